/* Opens the sound device for `segue play`. */
#include "cli/speaker.h"

#include "cli/options.h"

#include <segue_sdl.h>

#include <SDL.h>
#include <SDL_mixer.h>

#define BUFFER_FRAMES 512

bool speaker_open(uint32_t rate)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_AUDIO) != 0 || Mix_OpenAudioDevice((int)rate, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        fault("no sound device (%s); `segue render` writes a scene to a file instead", SDL_GetError());
        return false;
    }
    return true;
}

bool speaker_attach(segue *engine)
{
    const segue_result result = segue_sdl_attach(engine);
    if (result != SEGUE_OK) {
        fault("no sound device (%s)", result == SEGUE_ERROR_DEVICE ? SDL_GetError() : segue_result_text(result));
    }
    return result == SEGUE_OK;
}

void speaker_close(void)
{
    Mix_CloseAudio();
    SDL_Quit();
}
