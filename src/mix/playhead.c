/* Chooses how a tape is resampled, and does it. */
#include "mix/playhead.h"

#include <math.h>
#include <string.h>

#define HEARING_HERTZ 20000.0
#define SOON_STEPS    48
#define LATER_STEPS   192 /* or half a second, if that is more */

bool resampler_init(Resampler *resampler, const Allocator *allocator, uint32_t rate)
{
    memset(resampler->windows, 0, sizeof resampler->windows);
    resampler->kernels = kernels_available(0);
    resampler->alias_limit = fmax(0.5, 1 - HEARING_HERTZ / fmin(rate, 48000));
    resampler->later_steps = (uint32_t)ticks_max(LATER_STEPS, rate / 2 / ROW_FRAMES);
    resampler->underruns = 0;
    for (uint32_t band = 0; band < BAND_COUNT; band++) {
        band_filter_design(&resampler->bands[0][band], band, 2);
        band_filter_design(&resampler->bands[1][band], band, 4);
    }
    resampler->sinc = sinc_tables_create(allocator);
    return resampler->sinc != NULL;
}

void resampler_free(Resampler *resampler, const Allocator *allocator)
{
    memory_free(allocator, resampler->sinc);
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
    playhead->last_method = (Method){METHOD_NONE, 0};
    playhead_set_speed(playhead, resampler, speed);
}

static Method choose_method(const Playhead *playhead, const Resampler *resampler)
{
    if (playhead->speed == playhead->reel.frame_ticks && playhead->ticks == 0) {
        return (Method){METHOD_DIRECT, 0};
    }
    double limit = resampler->alias_limit * PHASE_ONE / (double)(playhead->stride + 1);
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
    playhead->method = choose_method(playhead, resampler);
}

static uint64_t fraction_of(const Playhead *playhead)
{
    return (uint64_t)(int64_t)((double)playhead->ticks * playhead->phase_per_tick);
}

static bool read_direct(Playhead *playhead, const Resampler *resampler, Row *out)
{
    bool whole = true;
    for (uint32_t side = 0; side < playhead->reel.sides; side++) {
        whole &= reel_read(&playhead->reel, resampler->kernels, side, playhead->frame, ROW_FRAMES, out[side].at);
    }
    return whole;
}

/* Away from seams and cuts the cache may have the band ready; otherwise the same samples are made here. */
static bool read_band(Playhead *playhead, Resampler *resampler, uint32_t band, Row *out)
{
    Reel *reel = &playhead->reel;
    const Kernels *kernels = resampler->kernels;
    uint32_t factor = playhead->factor;
    const BandFilter *filter = &resampler->bands[factor / 4][band];
    Phase phase = {fraction_of(playhead) * factor, playhead->stride * factor};
    /* The spline reaches into the frame before the first, and the frame after the last. */
    size_t frames = (size_t)playhead->step_frames + 4;
    int64_t margin = filter->taps / 2 - 1;
    int64_t first = playhead->frame - 1 - margin;
    bool whole = true;
    for (uint32_t side = 0; side < reel->sides; side++) {
        int64_t plain = reel_plain_frame(reel, side, first, first + (int64_t)(frames + filter->taps));
        const float *samples = plain < 0 ? NULL : pages_band(reel->asset, reel->reverse, reel->channels[side], band);
        if (samples) {
            samples += (plain + margin) * factor;
        } else {
            whole &= reel_read(reel, kernels, side, first, frames + filter->taps, resampler->windows[0]);
            band_filter_run(kernels, filter, resampler->windows[0], resampler->windows[1], frames);
            samples = resampler->windows[1];
        }
        kernels->spline(samples + factor - 1, phase, &out[side]);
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
        uint64_t place = fraction_of(playhead) + done * playhead->stride;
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

static bool read_by(Method method, Playhead *playhead, Resampler *resampler, Row *out)
{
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
    /* Off a whole frame, the narrowest sinc is the nearest thing to no filter. A leap in speed hides any click. */
    if (last.kind == METHOD_DIRECT) {
        last = (Method){METHOD_SINC, 0};
    }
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

bool playhead_read(Playhead *playhead, Resampler *resampler, Row *out)
{
    const Reel *reel = &playhead->reel;
    Method method = playhead->method;
    if (playhead->frame < reel->plain.first || playhead->frame >= reel->plain.end) {
        int64_t reach = reach_of(method);
        if (reel_is_silent(reel, playhead->frame - reach, playhead->frame + playhead->step_frames + reach)) {
            return false;
        }
    }
    resampler->underruns += !read_by(method, playhead, resampler, out);
    Method last = playhead->last_method;
    if ((last.kind != method.kind || last.index != method.index) && last.kind != METHOD_NONE) {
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
