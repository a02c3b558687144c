/* An echo: the first repeat is the input itself, and each later one is quieter and darker. */
#include "base/number.h"
#include "dsp/effect.h"
#include "dsp/filter.h"

#include <math.h>
#include <string.h>

/* The cut-off at a damping of 1. */
#define DARKEST_HERTZ 1000.0F

typedef struct {
    Effect effect;
    float feedback, smoothing;
    float smoothed[2];
    Biquad smoother;
    BiquadMemory memories[2];
    uint32_t length, next;
    bool filled;   /* until the lines have been written once through, what they hold is stale */
    float lines[]; /* the left's, and then the right's */
} Echo;

/* An echo shorter than a step hears its own repeats within it, and so goes a frame at a time. */
static void run_short(Echo *echo, const Row in[2], Row wet[2])
{
    float smoothed[2] = {echo->smoothed[0], echo->smoothed[1]};
    uint32_t next = echo->next;
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        bool filled = echo->filled || frame >= echo->length;
        for (size_t side = 0; side < 2; side++) {
            float *slot = echo->lines + side * echo->length + next;
            float repeat = filled ? *slot : 0;
            smoothed[side] = repeat * (1 - echo->smoothing) + smoothed[side] * echo->smoothing;
            *slot = in[side].at[frame] + smoothed[side] * echo->feedback;
            wet[side].at[frame] = repeat;
        }
        next = next + 1 < echo->length ? next + 1 : 0;
    }
    memcpy(echo->smoothed, smoothed, sizeof smoothed);
}

static void run_long(Echo *echo, const Kernels *kernels, const Row in[2], Row wet[2])
{
    size_t to_end = echo->length - echo->next < ROW_FRAMES ? echo->length - echo->next : ROW_FRAMES;
    size_t wrapped = ROW_FRAMES - to_end;
    for (size_t side = 0; side < 2; side++) {
        float *line = echo->lines + side * echo->length;
        if (echo->filled) {
            memcpy(wet[side].at, line + echo->next, to_end * sizeof *line);
        } else {
            memset(wet[side].at, 0, to_end * sizeof *line);
        }
        memcpy(wet[side].at + to_end, line, wrapped * sizeof *line);
        Row fed;
        kernels->biquad(&echo->smoother, &echo->memories[side], &wet[side], &fed);
        kernels->add(in[side].at, &fed, (Ramp){1, 1});
        memcpy(line + echo->next, fed.at, to_end * sizeof *line);
        memcpy(line, fed.at + to_end, wrapped * sizeof *line);
    }
}

static void echo_process(Effect *effect, const Kernels *kernels, const Row in[2], Row wet[2])
{
    Echo *echo = (Echo *)effect;
    if (echo->length < ROW_FRAMES) {
        run_short(echo, in, wet);
    } else {
        run_long(echo, kernels, in, wet);
    }
    echo->filled |= echo->next + ROW_FRAMES >= echo->length;
    echo->next = (echo->next + ROW_FRAMES) % echo->length;
}

static void echo_forget(Effect *effect)
{
    Echo *echo = (Echo *)effect;
    echo->smoothed[0] = echo->smoothed[1] = 0;
    memset(echo->memories, 0, sizeof echo->memories);
    echo->next = 0;
    echo->filled = false;
}

Effect *echo_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate)
{
    uint32_t length = (uint32_t)fmax(1, round((double)spec->time * rate));
    Echo *echo = memory_zeroed(allocator, 1, sizeof *echo + 2 * sizeof echo->lines[0] * length);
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
    echo->smoother = fixed_smoother(echo->smoothing, echo->feedback);
    return &echo->effect;
}
