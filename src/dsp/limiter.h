/* The gain that keeps a signal within full scale, given one step's notice of each peak. */
#pragma once

#include "dsp/kernels.h"

typedef struct {
    float gain;
    float allowed; /* by the step that is waiting to be heard */
    float recovery;
    uint32_t hold_steps, held_for;
} Limiter;

Limiter limiter_at_rest(uint32_t rate);

/* Takes the peak of the newest step, and gives the gain for the step before it. */
Ramp limiter_step(Limiter *limiter, float peak);
