/* The sound device, through SDL_mixer. */
#pragma once

#include <segue.h>

/* Opens it for stereo floats at this rate, which SDL converts if it must. On false it has said why. */
bool speaker_open(uint32_t rate);
segue_result speaker_attach(segue *engine);

/* Says why attaching failed, and returns EXIT_FAULT. */
int speaker_fault(segue_result result);

/* After the engine has been closed. */
void speaker_close(void);
