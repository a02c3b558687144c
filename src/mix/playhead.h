/* A place on a tape, moving at some speed, and the samples that this gives at the output's rate. */
#pragma once

#include "dsp/bands.h"
#include "dsp/sinc.h"
#include "mix/reel.h"

/* Source frames for each output frame. Past this a voice keeps time, but skips. */
#define FASTEST_STRIDE 256

#define WINDOW_FRAMES (MOST_LANES * FASTEST_STRIDE + SINC_MOST_TAPS + 8)

/* From 44.1 to 48 kHz a voice's phase comes round every five steps, so this is enough for two songs. */
#define KEPT_WEIGHTS 10

/* What all of a mixer's playheads share. */
typedef struct {
    _Alignas(64) float windows[2][WINDOW_FRAMES];
    Row fading[2];
    ShortSinc short_sinc;
    StepWeights weights[KEPT_WEIGHTS];
    uint32_t oldest_weights;
    const Kernels *kernels;
    SincTables *sinc;
    BandFilter bands[2][BAND_COUNT]; /* oversampling by 2, and by 4 */
    double alias_limit;              /* in cycles per output frame: what lies below folds to nothing audible */
    uint64_t least_short_stride;
    uint32_t later_steps;
    uint32_t step; /* as the cache counts */
    uint64_t underruns;
} Resampler;

bool resampler_init(Resampler *resampler, const Allocator *allocator, uint32_t rate);
void resampler_free(Resampler *resampler, const Allocator *allocator);

/* By the short sinc, from a window of SHORT_WINDOW frames for each side. */
void resampler_convert(Resampler *resampler, Phase phase, const float *const *windows, Row *out, uint32_t sides);

typedef struct {
    enum { METHOD_NONE, METHOD_DIRECT, METHOD_BAND, METHOD_SHORT_SINC, METHOD_SINC } kind;
    uint32_t index; /* the band, or the sinc's width */
} Method;

/* Most steps read straight from the cache, with nothing to work out. */
typedef struct {
    int64_t first, end; /* a step may begin and end within these frames of the reel */
    int64_t origin;     /* the frame of the reel that the view begins with */
    View view;          /* its channels are the reel's sides */
} Shortcut;

typedef struct {
    int64_t frame, step_frames;
    Ticks ticks, step_ticks; /* what is left over: less than a frame */
    double phase_per_tick;
    uint64_t stride;
    Method method, last_method;
    uint32_t factor;
    bool pitched;
    Shortcut shortcut;
    Reel reel;
    Ticks speed;
} Playhead;

void playhead_start(Playhead *playhead, const Resampler *resampler, const Tape *tape, Ticks position, Ticks speed);
void playhead_set_speed(Playhead *playhead, const Resampler *resampler, Ticks speed);

void playhead_set_ending(Playhead *playhead, int64_t passes, Ticks until);

/* For playhead_read. */
bool playhead_read_slowly(Playhead *playhead, Resampler *resampler, Row *out);
void playhead_convert_shortcut(const Playhead *playhead, Resampler *resampler, Row *out);

static inline uint64_t playhead_fraction(const Playhead *playhead)
{
    return (uint64_t)(int64_t)((double)playhead->ticks * playhead->phase_per_tick);
}

static inline Phase playhead_phase(const Playhead *playhead)
{
    return (Phase){playhead_fraction(playhead), playhead->stride};
}

/* Whether this step may be read straight from the cache. */
static inline bool playhead_has_shortcut(const Playhead *playhead, const Resampler *resampler)
{
    const Shortcut *shortcut = &playhead->shortcut;
    return playhead->frame >= shortcut->first && playhead->frame + playhead->step_frames < shortcut->end &&
           view_is_still_there(&shortcut->view, resampler->step);
}

/* The samples of a shortcut into a page, from this many frames before the playhead. */
static inline StoredSides playhead_stored(const Playhead *playhead, int64_t before)
{
    const View *view = &playhead->shortcut.view;
    int64_t offset = (playhead->frame - playhead->shortcut.origin - before) * view_sample_size(view);
    return (StoredSides){{(const char *)view->channels[0] + offset, (const char *)view->channels[1] + offset},
                         view->shorts};
}

/* Whether the short sinc alone makes this step, with no other method to fade from. */
static inline bool playhead_converts_steadily(const Playhead *playhead)
{
    return playhead->method.kind == METHOD_SHORT_SINC &&
           (playhead->last_method.kind == METHOD_SHORT_SINC || playhead->last_method.kind == METHOD_NONE);
}

/* For such a step, in place of playhead_read: what it would convert. Returns false where the tape is silent. */
bool playhead_find_window(Playhead *playhead, Resampler *resampler, StoredSides *window);

/* `band` points to the sample that is at the playhead's whole frame. */
static inline void playhead_read_band(const Playhead *playhead, const Kernels *kernels, const float *band, Row *out)
{
    Phase phase = {playhead_fraction(playhead) * playhead->factor, playhead->stride * playhead->factor};
    kernels->spline(band - 1, phase, out);
}

/* Starts this step's part of a band on its way from memory. A fetch from a stale view is harmless. */
static inline __attribute__((always_inline)) void playhead_warm(const Playhead *playhead)
{
    const Shortcut *shortcut = &playhead->shortcut;
    if (playhead->method.kind != METHOD_BAND || playhead->frame >= shortcut->end || playhead->frame < shortcut->first) {
        return;
    }
    int64_t first = (playhead->frame - shortcut->origin) * playhead->factor;
    int64_t end = first + playhead->step_frames * playhead->factor + 2 * LINE_FLOATS;
    for (uint32_t side = 0; side < playhead->reel.sides; side++) {
        const float *band = shortcut->view.channels[side];
        for (int64_t sample = first; sample < end; sample += 2 * LINE_FLOATS) {
            __builtin_prefetch(band + sample);
            __builtin_prefetch(band + sample + LINE_FLOATS);
        }
    }
}

/* Writes this step, a row for each side. Returns false, and writes nothing, where the tape is silent. */
static inline __attribute__((always_inline)) bool playhead_read(Playhead *playhead, Resampler *resampler, Row *out)
{
    const Shortcut *shortcut = &playhead->shortcut;
    if (!playhead_has_shortcut(playhead, resampler)) {
        return playhead_read_slowly(playhead, resampler, out);
    }
    if (playhead->method.kind == METHOD_SHORT_SINC) {
        playhead_convert_shortcut(playhead, resampler, out);
        return true;
    }
    const Kernels *kernels = resampler->kernels;
    int64_t offset = playhead->frame - shortcut->origin;
    for (uint32_t side = 0; side < playhead->reel.sides; side++) {
        const void *samples = shortcut->view.channels[side];
        if (playhead->method.kind == METHOD_BAND) {
            playhead_read_band(playhead, kernels, (const float *)samples + offset * playhead->factor, &out[side]);
        } else if (shortcut->view.shorts) {
            kernels->read_shorts((const int16_t *)samples + offset, &out[side]);
        } else {
            kernels->read_floats((const float *)samples + offset, &out[side]);
        }
    }
    return true;
}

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
