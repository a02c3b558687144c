/* The sound device, through SDL_mixer. */
#pragma once

#include <segue.h>

/* Opens it for stereo floats at this rate, which SDL converts if it must. On false it has said why. */
bool speaker_open(uint32_t rate);
bool speaker_attach(segue *engine);

/* After the engine has been closed. */
void speaker_close(void);
