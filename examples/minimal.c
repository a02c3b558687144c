/* A whole integration. Run it from the project's folder, and edit the config while it plays. */
#include <segue_sdl.h>

#include <SDL.h>
#include <SDL_mixer.h>

static void show(void *user, const segue_diagnostic *problem)
{
    (void)user;
    SDL_Log("%s:%u: %s", problem->file, problem->line, problem->message);
}

int main(int argc, char **argv)
{
    const char *config = argc > 1 ? argv[1] : "configs/stems/game.segue";
    segue *audio = segue_open(&(segue_desc){.config = config, .watch = true, .on_diagnostic = show});
    if (!audio) {
        return 1;
    }
    if (Mix_OpenAudio(48000, AUDIO_F32SYS, 2, 512) != 0 || segue_sdl_attach(audio) != SEGUE_OK) {
        SDL_Log("No sound: %s", SDL_GetError()); /* the game runs on in silence */
    }

    segue_music(audio, "meadow");
    for (int frame = 0; frame < 1200 && !SDL_QuitRequested(); frame++) {
        if (frame == 400) {
            segue_event(audio, "InCombat");
        }
        segue_update(audio);
        SDL_Delay(16);
    }

    segue_close(audio);
    Mix_CloseAudio();
    SDL_Quit();
    return 0;
}
