/* A marsh to walk around in, while its config is edited. report.c is the part to read. */
#include "input.h"
#include "report.h"
#include "view.h"

#include <segue_sdl.h>

#include <SDL_mixer.h>
#include <stdio.h>

#define KEYS              "arrows or WASD walk, Shift runs, N night, R rain, Esc quits"
#define LONGEST_FRAME_MS  100U
#define SHORTEST_FRAME_MS 8U

static const char usage[] =
    "usage: marsh-walk [--script KEYS] [CONFIG]\n"
    "  --script \"d 2 WA 1.5 n 3\"  holds each group of keys for so many seconds, and then quits\n";

typedef struct {
    SDL_Window *window;
    segue *audio;
    Marsh marsh;
    View view;
    Script script;
    bool refused; /* the config turned down one of the last frame's calls */
} Game;

static void show_status(const Game *game, const char *status)
{
    char title[400];
    (void)snprintf(title, sizeof title, "Marsh walk: %s", status);
    SDL_SetWindowTitle(game->window, title);
}

static void on_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    (void)fprintf(stderr, "%s:%u:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->column,
                  diagnostic->message);
    if (diagnostic->severity == SEGUE_SEVERITY_ERROR) {
        show_status(user, diagnostic->message);
    }
}

static void on_notice(void *user, const segue_notice *notice)
{
    if (notice->kind == SEGUE_NOTICE_RELOADED) {
        (void)puts("reloaded");
        show_status(user, KEYS);
    } else if (notice->kind == SEGUE_NOTICE_MUSIC) {
        (void)printf("music: %s\n", notice->name);
    }
}

static void note_refusal(Game *game, bool accepted)
{
    if (!accepted && !game->refused) {
        char why[300];
        (void)fprintf(stderr, "marsh-walk: %s\n", segue_last_error(game->audio, why, sizeof why));
    }
    game->refused = !accepted;
}

static void play(Game *game)
{
    marsh_init(&game->marsh);
    note_refusal(game, report_landscape(game->audio, &game->marsh));
    Controls controls;
    for (Uint32 then = SDL_GetTicks(); keyboard_read(&controls);) {
        const Uint32 now = SDL_GetTicks();
        const float seconds = (float)SDL_min(now - then, LONGEST_FRAME_MS) / 1000;
        then = now;
        if (game->script.rest && !script_read(&game->script, seconds, &controls)) {
            return;
        }
        marsh_advance(&game->marsh, &controls, seconds);
        note_refusal(game, report_frame(game->audio, &game->marsh));
        segue_update(game->audio);

        /* The trees sway to the wind that is heard. */
        segue_parameter_status wind = {0};
        segue_get_parameter(game->audio, "wind", &wind);
        view_draw(&game->view, &game->marsh, wind.value);

        const Uint32 spent = SDL_GetTicks() - now;
        SDL_Delay(spent < SHORTEST_FRAME_MS ? SHORTEST_FRAME_MS - spent : 0);
    }
}

static bool open_window(Game *game)
{
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        game->window = SDL_CreateWindow("Marsh walk: " KEYS, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, VIEW_WIDTH,
                                        VIEW_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    SDL_Renderer *renderer = game->window ? SDL_CreateRenderer(game->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer || !view_init(&game->view, renderer)) {
        (void)fprintf(stderr, "marsh-walk: cannot open a window: %s\n", SDL_GetError());
        return false;
    }
    return true;
}

static bool open_audio(Game *game, const char *config)
{
    game->audio = segue_open(&(segue_desc){
        .config = config, .watch = true, .user = game, .on_diagnostic = on_diagnostic, .on_notice = on_notice});
    if (!game->audio) {
        return false;
    }
    if (Mix_OpenAudio(48000, AUDIO_F32SYS, 2, 512) != 0 || segue_sdl_attach(game->audio) != SEGUE_OK) {
        (void)fprintf(stderr, "marsh-walk: there will be no sound: %s\n", SDL_GetError());
    }
    (void)printf("Keys: " KEYS ".\nEdit %s as you walk.\n", config);
    return true;
}

int main(int argc, char **argv)
{
    static Game game;
    int next = 1;
    if (argc > 2 && SDL_strcmp(argv[1], "--script") == 0) {
        game.script.rest = argv[2];
        next = 3;
    }
    const char *config = next < argc ? argv[next] : DEFAULT_CONFIG;
    if (argc > next + 1 || config[0] == '-' || (game.script.rest && !script_is_valid(game.script.rest))) {
        (void)fputs(usage, stderr);
        return 2;
    }
    const bool opened = open_window(&game) && open_audio(&game, config);
    if (opened) {
        play(&game);
    }
    segue_close(game.audio);
    Mix_CloseAudio();
    if (game.view.renderer) {
        SDL_DestroyRenderer(game.view.renderer);
    }
    SDL_Quit();
    return opened && !game.refused ? 0 : 1;
}
