/* Audio in memory, and the edits made to a whole piece of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FULL_RATE = 48000 };

typedef struct {
    double side[2]; /* left, right */
} Frame;

/* A mono clip holds the same samples on both sides, and is measured and saved as one. */
typedef struct {
    Frame *frames;
    size_t length;
    int rate;
    bool mono;
} Clip;

void *allocate(size_t count, size_t size);

Clip clip_new(double seconds, int rate);
void clip_free(Clip *clip);
size_t clip_frames(const Clip *clip, double seconds);
double clip_seconds(const Clip *clip);

/* The gains that place a sound from -1 (left) to 1 (right) at constant power. */
Frame pan_gains(double pan);

/* Does nothing past the end, so that a voice need not know how long the clip is. */
static inline void clip_add(Clip *clip, size_t at, double sample, Frame gains)
{
    if (at >= clip->length) {
        return;
    }
    clip->frames[at].side[0] += sample * gains.side[0];
    clip->frames[at].side[1] += sample * gains.side[1];
}

void clip_mix(Clip *into, const Clip *from, double at_seconds, Frame gains);
void clip_scale(Clip *clip, double gain);
void clip_round_peaks(Clip *clip);
void clip_make_mono(Clip *clip);
void clip_low_pass(Clip *clip, double hz);
void clip_high_pass(Clip *clip, double hz);
void clip_fade(Clip *clip, double in_seconds, double out_seconds);

/* Shortens the clip to a seamless loop, by adding what rings past `seconds` to its start. */
void clip_fold(Clip *clip, double seconds);
