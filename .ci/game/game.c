/* A game outside the checkout. It plays a song through SDL_mixer, and succeeds if the device is given sound. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_mixer.h>
#include <segue_sdl.h>

#include <stdio.h>

#define AUDIBLE       0.05F
#define MOST_FRAMES   2000
#define FRAME_TIME_MS 10

/* Segue has a function of this name inside. It must neither clash with this one nor call it. */
int memory_alloc(void);
int memory_alloc(void)
{
    return 0;
}

static void listen_for_sound(void *heard, Uint8 *stream, int size)
{
    for (size_t i = 0; i < (size_t)size / sizeof(float); i++) {
        if (((float *)stream)[i] > AUDIBLE) {
            SDL_AtomicSet(heard, 1);
        }
    }
}

static void print_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    (void)user;
    fprintf(stderr, "%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fprintf(stderr, "Usage: game CONFIG SONG\n");
        return 2;
    }
    if (SDL_Init(SDL_INIT_AUDIO) != 0 || Mix_OpenAudio(48000, AUDIO_F32SYS, 2, 512) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_atomic_t heard = {0};
    Mix_SetPostMix(listen_for_sound, &heard);
    segue *engine = segue_open(&(segue_desc){.config = arguments[1], .on_diagnostic = print_diagnostic});
    if (engine && segue_sdl_attach(engine) == SEGUE_OK && segue_music(engine, arguments[2]) == SEGUE_OK) {
        for (int frame = 0; frame < MOST_FRAMES && !SDL_AtomicGet(&heard); frame++) {
            segue_update(engine);
            SDL_Delay(FRAME_TIME_MS);
        }
    }
    segue_close(engine);
    Mix_CloseAudio();
    SDL_Quit();
    printf("Segue %s: %s was %s\n", segue_version(), arguments[2], SDL_AtomicGet(&heard) ? "heard" : "not heard");
    return !SDL_AtomicGet(&heard);
}
