/* A limiter that falls across one step, holds, and recovers to exactly 1. */
#include "dsp/limiter.h"

#include <math.h>

/* The hold spans half a cycle of the lowest note, so that bass is not distorted. */
#define HOLD_SECONDS     0.03F
#define RECOVERY_SECONDS 0.08F

/* Recovery aims past 1, so that it arrives. */
#define RECOVERY_AIM 1.01F

/* Leaves room for the rounding of a ramp, and of a sum of outputs. */
#define CEILING 0.99999F

Limiter limiter_at_rest(uint32_t rate)
{
    float steps_per_second = (float)rate / ROW_FRAMES;
    return (Limiter){
        .gain = 1,
        .allowed = 1,
        .recovery = 1 - expf(-1 / (RECOVERY_SECONDS * steps_per_second)),
        .hold_steps = (uint32_t)ceilf(HOLD_SECONDS * steps_per_second),
    };
}

Ramp limiter_step(Limiter *limiter, float peak)
{
    float allowed = peak > 1 ? CEILING / peak : 1;
    float most = allowed < limiter->allowed ? allowed : limiter->allowed;
    Ramp gain = {limiter->gain, limiter->gain};
    /* A peak near the last one renews the hold, or a steady tone would flutter. */
    if (most < 1 && most <= gain.from * RECOVERY_AIM) {
        limiter->held_for = 0;
    } else if (limiter->held_for < limiter->hold_steps) {
        limiter->held_for++;
    } else {
        gain.to += (RECOVERY_AIM - gain.to) * limiter->recovery;
    }
    gain.to = gain.to < most ? gain.to : most;
    limiter->gain = gain.to;
    limiter->allowed = allowed;
    return gain;
}
