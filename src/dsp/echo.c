/* An echo: the first repeat is the input itself, and each later one is quieter and darker. */
#include "dsp/effect.h"
#include "dsp/sinc.h"

#include <math.h>
#include <string.h>

/* The cut-off at a damping of 1. */
#define DARKEST_HERTZ 1000.0F

typedef struct {
    Effect effect;
    float feedback, smoothing;
    float smoothed[2];
    uint32_t length, next;
    bool filled; /* until the line has been written once through, what it holds is stale */
    float line[][2];
} Echo;

static void echo_process(Effect *effect, const Kernels *kernels, const Row in[2], Row wet[2])
{
    (void)kernels;
    Echo *echo = (Echo *)effect;
    float smoothed[2] = {echo->smoothed[0], echo->smoothed[1]};
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        float *slot = echo->line[echo->next];
        for (size_t side = 0; side < 2; side++) {
            float repeat = echo->filled ? slot[side] : 0;
            smoothed[side] = repeat * (1 - echo->smoothing) + smoothed[side] * echo->smoothing;
            slot[side] = in[side].at[frame] + smoothed[side] * echo->feedback;
            wet[side].at[frame] = repeat;
        }
        if (++echo->next == echo->length) {
            echo->next = 0;
            echo->filled = true;
        }
    }
    memcpy(echo->smoothed, smoothed, sizeof smoothed);
}

static void echo_forget(Effect *effect)
{
    Echo *echo = (Echo *)effect;
    echo->smoothed[0] = echo->smoothed[1] = 0;
    echo->next = 0;
    echo->filled = false;
}

Effect *echo_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate)
{
    uint32_t length = (uint32_t)fmax(1, round((double)spec->time * rate));
    Echo *echo = memory_zeroed(allocator, 1, sizeof *echo + length * sizeof echo->line[0]);
    if (!echo) {
        return NULL;
    }
    echo->effect = (Effect){.process = echo_process, .forget = echo_forget, .longest_gap = length + ROW_FRAMES};
    echo->length = length;
    echo->feedback = decayed(spec->time, spec->decay);
    if (spec->damping > 0) {
        float cutoff = DARKEST_HERTZ / (spec->damping * spec->damping);
        echo->smoothing = expf(-2 * (float)PI * cutoff / (float)rate);
    }
    return &echo->effect;
}
