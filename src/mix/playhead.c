/* Chooses how a tape is resampled, and does it. */
#include "mix/playhead.h"

#include <math.h>
#include <string.h>

#define HEARING_HERTZ 20000.0
#define SOON_STEPS    48
#define LATER_STEPS   192 /* or half a second, if that is more */

/* From this many source frames a second, all that the short sinc lets through is above hearing. */
#define LEAST_SHORT_RATE 44000.0

bool resampler_init(Resampler *resampler, const Allocator *allocator, uint32_t rate)
{
    memset(resampler->windows, 0, sizeof resampler->windows);
    resampler->kernels = kernels_available(0);
    resampler->alias_limit = fmax(0.5, 1 - HEARING_HERTZ / fmin(rate, 48000));
    resampler->later_steps = (uint32_t)ticks_max(LATER_STEPS, rate / 2 / ROW_FRAMES);
    resampler->step = 0;
    resampler->underruns = 0;
    for (uint32_t band = 0; band < BAND_COUNT; band++) {
        band_filter_design(&resampler->bands[0][band], band, 2);
        band_filter_design(&resampler->bands[1][band], band, 4);
    }
    resampler->least_short_stride = (uint64_t)(LEAST_SHORT_RATE / rate * PHASE_ONE);
    short_sinc_design(&resampler->short_sinc);
    for (uint32_t index = 0; index < KEPT_WEIGHTS; index++) {
        resampler->weights[index].phase = (Phase){0};
    }
    resampler->oldest_weights = 0;
    resampler->sinc = sinc_tables_create(allocator);
    return resampler->sinc != NULL;
}

void resampler_free(Resampler *resampler, const Allocator *allocator)
{
    memory_free(allocator, resampler->sinc);
}

static void drop_shortcut(Playhead *playhead)
{
    playhead->shortcut.first = INT64_MAX;
    playhead->shortcut.end = 0;
}

static bool same_method(Method left, Method right)
{
    return left.kind == right.kind && left.index == right.index;
}

void playhead_start(Playhead *playhead, const Resampler *resampler, const Tape *tape, Ticks position, Ticks speed)
{
    reel_load(&playhead->reel, tape);
    Ticks frame_ticks = playhead->reel.frame_ticks;
    playhead->frame = ticks_floor(position, frame_ticks);
    playhead->ticks = position - playhead->frame * frame_ticks;
    playhead->phase_per_tick = PHASE_ONE / (double)frame_ticks;
    playhead->factor = band_factor(asset_info(tape->asset)->rate);
    playhead->pitched = tape->pitched;
    playhead->method = playhead->last_method = (Method){METHOD_NONE, 0};
    playhead_set_speed(playhead, resampler, speed);
}

/* In cycles per source frame. */
static double alias_limit_of(const Playhead *playhead, const Resampler *resampler)
{
    return resampler->alias_limit * PHASE_ONE / (double)(playhead->stride + 1);
}

static bool suits_short_sinc(const Playhead *playhead, const Resampler *resampler)
{
    return playhead->stride >= resampler->least_short_stride && alias_limit_of(playhead, resampler) >= SHORT_SINC_STOP;
}

static Method choose_method(const Playhead *playhead, const Resampler *resampler)
{
    if (playhead->speed == playhead->reel.frame_ticks && playhead->ticks == 0) {
        return (Method){METHOD_DIRECT, 0};
    }
    if (!playhead->pitched && suits_short_sinc(playhead, resampler)) {
        return (Method){METHOD_SHORT_SINC, 0};
    }
    double limit = alias_limit_of(playhead, resampler);
    uint32_t band = playhead->pitched ? band_for(limit) : BAND_COUNT;
    return band < BAND_COUNT ? (Method){METHOD_BAND, band} : (Method){METHOD_SINC, sinc_width_for(limit)};
}

void playhead_set_speed(Playhead *playhead, const Resampler *resampler, Ticks speed)
{
    Ticks frame_ticks = playhead->reel.frame_ticks;
    playhead->speed = speed = ticks_max(speed, 0);
    playhead->step_frames = speed * ROW_FRAMES / frame_ticks;
    playhead->step_ticks = speed * ROW_FRAMES % frame_ticks;
    Ticks heard_speed = ticks_min(speed, FASTEST_STRIDE * frame_ticks);
    playhead->stride = (uint64_t)((double)heard_speed * playhead->phase_per_tick + 0.5);
    Method method = choose_method(playhead, resampler);
    if (!same_method(method, playhead->method)) {
        playhead->method = method;
        drop_shortcut(playhead);
    }
}

void playhead_set_ending(Playhead *playhead, int64_t passes, Ticks until)
{
    reel_set_ending(&playhead->reel, passes, until);
    drop_shortcut(playhead);
}

/* Over the plain run that was last found, for a method that reads this many frames before and after a step. */
static void make_shortcut(Playhead *playhead, const View *view, int64_t before, int64_t after)
{
    const Reel *reel = &playhead->reel;
    int64_t origin = view->first + reel->plain.shift;
    playhead->shortcut = (Shortcut){
        .first = ticks_max(reel->plain.first, origin) + before,
        .end = ticks_min(reel->plain.end, view->end + reel->plain.shift) - after + 1,
        .origin = origin,
        .view = *view,
    };
    for (size_t side = 0; side < 2; side++) {
        playhead->shortcut.view.channels[side] = view->channels[reel->channels[side]];
    }
}

/* Into the page that holds a frame, if the reel is just the file there. */
static void try_page_shortcut(Playhead *playhead, int64_t frame, int64_t before, int64_t after)
{
    Reel *reel = &playhead->reel;
    int64_t plain = reel->reverse || reel->lead ? -1 : reel_plain_frame(reel, 0, frame, frame + 1);
    View view;
    if (plain >= 0 && pages_view(reel->asset, plain, &view)) {
        make_shortcut(playhead, &view, before, after);
    }
}

static bool read_direct(Playhead *playhead, const Resampler *resampler, Row *out)
{
    Reel *reel = &playhead->reel;
    bool whole = true;
    for (uint32_t side = 0; side < reel->sides; side++) {
        whole &= reel_read(reel, resampler->kernels, side, playhead->frame, ROW_FRAMES, out[side].at);
    }
    if (whole) {
        try_page_shortcut(playhead, playhead->frame + ROW_FRAMES - 1, 0, 0);
    }
    return whole;
}

/* Away from seams and cuts the cache may have the band ready; otherwise the same samples are made here. */
static bool read_band(Playhead *playhead, Resampler *resampler, uint32_t band, Row *out)
{
    Reel *reel = &playhead->reel;
    uint32_t factor = playhead->factor;
    const BandFilter *filter = &resampler->bands[factor / 4][band];
    /* The spline reaches into the frame before the first, and the frame after the last. */
    size_t frames = (size_t)playhead->step_frames + 4;
    int64_t before = filter->taps / 2;
    int64_t first = playhead->frame - before;
    bool whole = true;
    for (uint32_t side = 0; side < reel->sides; side++) {
        int64_t plain = reel_plain_frame(reel, side, first, first + (int64_t)(frames + filter->taps));
        const float *samples = resampler->windows[1] + factor;
        View view;
        if (plain >= 0 && pages_view_band(reel->asset, reel->reverse, band, &view)) {
            samples = (const float *)view.channels[reel->channels[side]] + (plain + before) * factor;
            if (reel->lead == 0 && band == playhead->method.index && playhead->method.kind == METHOD_BAND) {
                make_shortcut(playhead, &view, before, before + 4);
            }
        } else {
            whole &= reel_read(reel, resampler->kernels, side, first, frames + filter->taps, resampler->windows[0]);
            band_filter_run(resampler->kernels, filter, resampler->windows[0], resampler->windows[1], frames);
        }
        playhead_read_band(playhead, resampler->kernels, samples, &out[side]);
    }
    return whole;
}

static bool read_sinc(Playhead *playhead, Resampler *resampler, uint32_t width, Row *out)
{
    Reel *reel = &playhead->reel;
    const Polyphase *table = sinc_table(resampler->sinc, width);
    size_t chunk = playhead->step_frames <= (int64_t)MOST_LANES * FASTEST_STRIDE ? ROW_FRAMES : MOST_LANES;
    const float *const windows[2] = {resampler->windows[0], resampler->windows[1]};
    bool whole = true;
    for (size_t done = 0; done < ROW_FRAMES; done += chunk) {
        uint64_t place = playhead_fraction(playhead) + done * playhead->stride;
        Phase phase = {place & UINT32_MAX, playhead->stride};
        int64_t first = playhead->frame + (int64_t)(place >> 32U) - (table->taps / 2 - 1);
        size_t count = (size_t)((phase.at + (chunk - 1) * phase.stride) >> 32U) + table->taps;
        float *parts[2] = {NULL, NULL};
        for (uint32_t side = 0; side < reel->sides; side++) {
            whole &= reel_read(reel, resampler->kernels, side, first, count, resampler->windows[side]);
            parts[side] = out[side].at + done;
        }
        resampler->kernels->polyphase(table, windows, parts, reel->sides, phase, chunk);
    }
    return whole;
}

static const StepWeights *weights_for(Resampler *resampler, Phase phase)
{
    for (uint32_t index = 0; index < KEPT_WEIGHTS; index++) {
        if (same_phase(phase, resampler->weights[index].phase)) {
            return &resampler->weights[index];
        }
    }
    StepWeights *weights = &resampler->weights[resampler->oldest_weights];
    resampler->oldest_weights = (resampler->oldest_weights + 1) % KEPT_WEIGHTS;
    resampler->kernels->weigh_step(&resampler->short_sinc, phase, weights);
    return weights;
}

void resampler_convert(Resampler *resampler, Phase phase, const float *const *windows, Row *out, uint32_t sides)
{
    resampler->kernels->convolve_step(weights_for(resampler, phase), windows, out, sides);
}

static bool fill_short_windows(Playhead *playhead, Resampler *resampler)
{
    Reel *reel = &playhead->reel;
    int64_t first = playhead->frame - SHORT_BEFORE;
    bool whole = true;
    for (uint32_t side = 0; side < reel->sides; side++) {
        whole &= reel_read(reel, resampler->kernels, side, first, SHORT_WINDOW, resampler->windows[side]);
    }
    if (whole && playhead->method.kind == METHOD_SHORT_SINC) {
        try_page_shortcut(playhead, first + SHORT_WINDOW - 1, SHORT_BEFORE, SHORT_WINDOW - SHORT_BEFORE);
    }
    return whole;
}

static bool read_short_sinc(Playhead *playhead, Resampler *resampler, Row *out)
{
    bool whole = fill_short_windows(playhead, resampler);
    const float *const windows[2] = {resampler->windows[0], resampler->windows[1]};
    resampler_convert(resampler, playhead_phase(playhead), windows, out, playhead->reel.sides);
    return whole;
}

void playhead_convert_shortcut(const Playhead *playhead, Resampler *resampler, Row *out)
{
    StoredSides stored = playhead_stored(playhead, SHORT_BEFORE);
    const float *windows[2] = {resampler->windows[0], resampler->windows[1]};
    for (uint32_t side = 0; side < playhead->reel.sides; side++) {
        if (stored.shorts) {
            resampler->kernels->widen(stored.at[side], resampler->windows[side], SHORT_WINDOW);
            continue;
        }
        windows[side] = stored.at[side];
        for (size_t frame = 0; frame <= ROW_FRAMES; frame += LINE_FLOATS) {
            __builtin_prefetch(windows[side] + SHORT_WINDOW + frame);
        }
    }
    resampler_convert(resampler, playhead_phase(playhead), windows, out, playhead->reel.sides);
}

static bool read_by(Method method, Playhead *playhead, Resampler *resampler, Row *out)
{
    if (method.kind == METHOD_SHORT_SINC) {
        return read_short_sinc(playhead, resampler, out);
    }
    if (method.kind == METHOD_BAND) {
        return read_band(playhead, resampler, method.index, out);
    }
    return method.kind == METHOD_SINC ? read_sinc(playhead, resampler, method.index, out)
                                      : read_direct(playhead, resampler, out);
}

/* Methods agree but for their highest notes, which would click if they came or went at once. */
static void fade_from_last_method(Playhead *playhead, Resampler *resampler, Row *out)
{
    Method last = playhead->last_method;
    /* The narrowest sinc is the nearest thing to a method that cannot run at this speed. */
    if (last.kind == METHOD_DIRECT || (last.kind == METHOD_SHORT_SINC && !suits_short_sinc(playhead, resampler))) {
        last = (Method){METHOD_SINC, 0};
    }
    /* A leap in speed hides any click. */
    if (last.kind == METHOD_BAND && playhead->step_frames > (int64_t)4 * ROW_FRAMES) {
        return;
    }
    read_by(last, playhead, resampler, resampler->fading);
    for (uint32_t side = 0; side < playhead->reel.sides; side++) {
        resampler->kernels->scale(&out[side], (Ramp){0, 1}, 0);
        resampler->kernels->add(resampler->fading[side].at, &out[side], (Ramp){1, 0});
    }
}

/* How far from the playhead any frame can still be heard. */
static int64_t reach_of(Method method)
{
    return method.kind == METHOD_SINC ? sinc_taps(method.index) / 2 + 2 : BAND_MOST_TAPS / 2 + 4;
}

static bool is_silent(const Playhead *playhead)
{
    const Reel *reel = &playhead->reel;
    if (playhead->frame >= reel->plain.first && playhead->frame < reel->plain.end) {
        return false;
    }
    int64_t reach = reach_of(playhead->method);
    return reel_is_silent(reel, playhead->frame - reach, playhead->frame + playhead->step_frames + reach);
}

bool playhead_find_window(Playhead *playhead, Resampler *resampler, StoredSides *window)
{
    if (playhead_has_shortcut(playhead, resampler)) {
        *window = playhead_stored(playhead, SHORT_BEFORE);
        return true;
    }
    if (is_silent(playhead)) {
        return false;
    }
    resampler->underruns += !fill_short_windows(playhead, resampler);
    *window = (StoredSides){{resampler->windows[0], resampler->windows[1]}, false};
    return true;
}

bool playhead_read_slowly(Playhead *playhead, Resampler *resampler, Row *out)
{
    if (is_silent(playhead)) {
        return false;
    }
    Method method = playhead->method;
    resampler->underruns += !read_by(method, playhead, resampler, out);
    if (!same_method(playhead->last_method, method) && playhead->last_method.kind != METHOD_NONE) {
        fade_from_last_method(playhead, resampler, out);
    }
    return true;
}

bool playhead_want(const Playhead *playhead, const Resampler *resampler)
{
    const Reel *reel = &playhead->reel;
    if (!pages_need_wanting(reel->asset)) {
        return true;
    }
    int64_t reach = reach_of(playhead->method);
    /* A tape that has yet to begin needs its opening, however long the wait. */
    int64_t first = ticks_max(playhead->frame, reel->from);
    int64_t soon = first + (playhead->step_frames + 1) * SOON_STEPS + reach;
    bool ready = reel_want(reel, first - reach, soon, WANT_SOON);
    reel_want(reel, soon, first + (playhead->step_frames + 1) * resampler->later_steps + reach, WANT_LATER);
    return ready;
}
