/* A place on a tape, moving at some speed, and the samples that this gives at the output's rate. */
#pragma once

#include "dsp/bands.h"
#include "dsp/sinc.h"
#include "mix/reel.h"

/* Source frames for each output frame. Past this a voice keeps time, but skips. */
#define FASTEST_STRIDE 256

#define WINDOW_FRAMES (MOST_LANES * FASTEST_STRIDE + SINC_MOST_TAPS + 8)

/* What all of a mixer's playheads share. */
typedef struct {
    _Alignas(64) float windows[2][WINDOW_FRAMES];
    Row fading[2];
    const Kernels *kernels;
    SincTables *sinc;
    BandFilter bands[2][BAND_COUNT]; /* oversampling by 2, and by 4 */
    double alias_limit;              /* in cycles per output frame: what lies below folds to nothing audible */
    uint32_t later_steps;
    uint64_t underruns;
} Resampler;

bool resampler_init(Resampler *resampler, const Allocator *allocator, uint32_t rate);
void resampler_free(Resampler *resampler, const Allocator *allocator);

typedef struct {
    enum { METHOD_NONE, METHOD_DIRECT, METHOD_BAND, METHOD_SINC } kind;
    uint32_t index; /* the band, or the sinc's width */
} Method;

typedef struct {
    int64_t frame, step_frames;
    Ticks ticks, step_ticks; /* what is left over: less than a frame */
    double phase_per_tick;
    uint64_t stride;
    Method method, last_method;
    uint32_t factor;
    bool pitched;
    Ticks speed;
    Reel reel;
} Playhead;

void playhead_start(Playhead *playhead, const Resampler *resampler, const Tape *tape, Ticks position, Ticks speed);
void playhead_set_speed(Playhead *playhead, const Resampler *resampler, Ticks speed);

/* Writes this step, a row for each side. Returns false, and writes nothing, where the tape is silent. */
bool playhead_read(Playhead *playhead, Resampler *resampler, Row *out);

/* Moves on by a step, whether or not it was read. */
static inline void playhead_advance(Playhead *playhead)
{
    Ticks ticks = playhead->ticks + playhead->step_ticks;
    bool carry = ticks >= playhead->reel.frame_ticks;
    playhead->ticks = ticks - (carry ? playhead->reel.frame_ticks : 0);
    playhead->frame += playhead->step_frames + carry;
    playhead->last_method = playhead->method;
}

/* Asks for the pages ahead, and returns whether the nearest are ready. */
bool playhead_want(const Playhead *playhead, const Resampler *resampler);
