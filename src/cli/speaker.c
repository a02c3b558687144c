/* Opens the sound device for `segue play`. */
#include "cli/speaker.h"

#include "cli/options.h"

#include <segue_sdl.h>

#include <SDL.h>
#include <SDL_mixer.h>

#include <fcntl.h>
#include <unistd.h>

#define BUFFER_FRAMES 512

static bool open_device(uint32_t rate)
{
    return SDL_Init(SDL_INIT_AUDIO) == 0 &&
           Mix_OpenAudioDevice((int)rate, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
}

/* With no sound card, ALSA prints a screenful of its own before SDL can give the cause. */
static bool open_device_quietly(uint32_t rate)
{
    const int errors = dup(STDERR_FILENO);
    const int nowhere = errors < 0 ? -1 : open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    const bool opened = open_device(rate);
    if (errors >= 0) {
        dup2(errors, STDERR_FILENO);
        close(errors);
    }
    return opened;
}

bool speaker_open(uint32_t rate)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!open_device_quietly(rate)) {
        fault("no sound device (%s); `segue render` writes a scene to a file instead", SDL_GetError());
        return false;
    }
    return true;
}

segue_result speaker_attach(segue *engine)
{
    return segue_sdl_attach(engine);
}

int speaker_fault(segue_result result)
{
    return fault("no sound device (%s)", result == SEGUE_ERROR_DEVICE ? SDL_GetError() : segue_result_text(result));
}

void speaker_close(void)
{
    Mix_CloseAudio();
    SDL_Quit();
}
