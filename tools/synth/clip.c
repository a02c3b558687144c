/* Audio in memory, and the edits made to a whole piece of it. */
#include "clip.h"

#include "dsp.h"
#include "fail.h"

#include <stdlib.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        fail("memory", "none left");
    }
    return memory;
}

Clip clip_new(double seconds, int rate)
{
    Clip clip = {.rate = rate};
    clip.length = clip_frames(&clip, seconds);
    clip.frames = allocate(clip.length, sizeof(Frame));
    return clip;
}

void clip_free(Clip *clip)
{
    free(clip->frames);
    *clip = (Clip){0};
}

size_t clip_frames(const Clip *clip, double seconds)
{
    return (size_t)llround(fmax(seconds, 0) * clip->rate);
}

double clip_seconds(const Clip *clip)
{
    return (double)clip->length / clip->rate;
}

Frame pan_gains(double pan)
{
    const double angle = (fmin(fmax(pan, -1), 1) + 1) * TURN / 8;
    return (Frame){{cos(angle), sin(angle)}};
}

void clip_mix(Clip *into, const Clip *from, double at_seconds, Frame gains)
{
    const size_t start = clip_frames(into, at_seconds);
    for (size_t i = 0; i < from->length && start + i < into->length; i++) {
        for (int side = 0; side < 2; side++) {
            into->frames[start + i].side[side] += from->frames[i].side[side] * gains.side[side];
        }
    }
}

static void scale_frame(Frame *frame, double gain)
{
    frame->side[0] *= gain;
    frame->side[1] *= gain;
}

void clip_scale(Clip *clip, double gain)
{
    for (size_t i = 0; i < clip->length; i++) {
        scale_frame(&clip->frames[i], gain);
    }
}

/* Bends what lies above -13 dBFS to stay under -8 dBFS: a bang keeps its loudness, and an encoder may overshoot. */
void clip_round_peaks(Clip *clip)
{
    const double knee = db_to_gain(-13);
    const double room = db_to_gain(-8) - knee;
    for (size_t i = 0; i < clip->length; i++) {
        for (int side = 0; side < 2; side++) {
            double *sample = &clip->frames[i].side[side];
            if (fabs(*sample) > knee) {
                *sample = copysign(knee + room * tanh((fabs(*sample) - knee) / room), *sample);
            }
        }
    }
}

void clip_make_mono(Clip *clip)
{
    for (size_t i = 0; i < clip->length; i++) {
        const double middle = (clip->frames[i].side[0] + clip->frames[i].side[1]) / 2;
        clip->frames[i] = (Frame){{middle, middle}};
    }
    clip->mono = true;
}

static void filter_clip(Clip *clip, double hz, bool keep_low)
{
    for (int side = 0; side < 2; side++) {
        Filter filter = {0};
        filter_tune(&filter, hz, 0.707, clip->rate);
        for (size_t i = 0; i < clip->length; i++) {
            const Bands bands = filter_run(&filter, clip->frames[i].side[side]);
            clip->frames[i].side[side] = keep_low ? bands.low : bands.high;
        }
    }
}

void clip_low_pass(Clip *clip, double hz)
{
    filter_clip(clip, hz, true);
}

void clip_high_pass(Clip *clip, double hz)
{
    filter_clip(clip, hz, false);
}

void clip_fade(Clip *clip, double in_seconds, double out_seconds)
{
    const size_t in = clip_frames(clip, in_seconds);
    const size_t out = clip_frames(clip, out_seconds);
    for (size_t i = 0; i < in && i < clip->length; i++) {
        scale_frame(&clip->frames[i], ease((double)i / (double)in));
    }
    for (size_t i = 0; i < out && i < clip->length; i++) {
        scale_frame(&clip->frames[clip->length - 1 - i], ease((double)i / (double)out));
    }
}

void clip_fold(Clip *clip, double seconds)
{
    const size_t length = clip_frames(clip, seconds);
    for (size_t i = length; i < clip->length; i++) {
        clip_add(clip, i % length, 1, clip->frames[i]);
    }
    clip->length = length;
}
