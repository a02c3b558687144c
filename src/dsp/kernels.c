/* The one source of the kernels, compiled once for each instruction set. */
#include "dsp/kernels.h"

#include "dsp/kernels_ramp.h"
#include "dsp/kernels_resample.h"
#include "dsp/kernels_reverb.h"
#include "dsp/vector.h"

#define SQRT_2 1.41421356F

INLINE void accumulate(float *sum, Vec samples, Vec gain)
{
    vec_store(sum, vec_fma(samples, gain, vec_load(sum)));
}

static void scale(Row *row, Ramp gain, uint32_t hold)
{
    Vec slope = vec_all((gain.to - gain.from) / (float)(ROW_FRAMES - hold));
    IntVec moved = (IntVec)LANE_NUMBERS - (int32_t)hold;
    UNROLLED
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        Vec now = vec_fma(vec_from_ints(ints_max(moved, (IntVec){0})), slope, vec_all(gain.from));
        vec_store(row->at + frame, vec_load(row->at + frame) * now);
        moved += LANES;
    }
}

static void add(const float *in, Row *out, Ramp gain)
{
    UNROLLED
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        accumulate(out->at + frame, vec_load(in + frame), ramp_at(gain, frame));
    }
}

INLINE void add_to_sides(const Row *in_left, const Row *in_right, Row out[2], Ramp left, Ramp right)
{
    bool flat = left.from == left.to && right.from == right.to;
    if (flat) {
        UNROLLED
        for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
            Vec samples[2] = {vec_load(in_left->at + frame), vec_load(in_right->at + frame)};
            accumulate(out[0].at + frame, samples[0], vec_all(left.from));
            accumulate(out[1].at + frame, samples[1], vec_all(right.from));
        }
        return;
    }
    UNROLLED
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        Vec samples[2] = {vec_load(in_left->at + frame), vec_load(in_right->at + frame)};
        accumulate(out[0].at + frame, samples[0], ramp_at(left, frame));
        accumulate(out[1].at + frame, samples[1], ramp_at(right, frame));
    }
}

static void pan(const Row *in, Row out[2], const Ramp *left, const Ramp *right, Ramp by)
{
    add_to_sides(in, in, out, ramp_times(*left, by), ramp_times(*right, by));
}

static void add_stereo(const Row in[2], Row out[2], const Ramp *left, const Ramp *right, Ramp by)
{
    add_to_sides(&in[0], &in[1], out, ramp_times(*left, by), ramp_times(*right, by));
}

/* With no `shares`, the frames are those of one step. */
INLINE void add_stored_sides(StoredSides in, float *left, float *right, size_t count, const Ramp gains[2],
                             const float *shares)
{
    const Ramp ramps[2] = {gains[0], gains[1]};
    UNROLLED
    for (size_t frame = 0; frame < count; frame += LANES) {
        Vec along = shares ? vec_load(shares + frame) : shares_at(frame);
        accumulate(left + frame, load_stored(in.at[0], in.shorts, frame), ramp_along(ramps[0], along));
        accumulate(right + frame, load_stored(in.at[1], in.shorts, frame), ramp_along(ramps[1], along));
    }
}

/* Each form of sample gets a loop of its own. */
INLINE void add_either_form(const StoredSides *in, float *left, float *right, size_t count, const Ramp gains[2],
                            const float *shares)
{
    if (in->shorts) {
        add_stored_sides((StoredSides){{in->at[0], in->at[1]}, true}, left, right, count, gains, shares);
    } else {
        add_stored_sides((StoredSides){{in->at[0], in->at[1]}, false}, left, right, count, gains, shares);
    }
}

static void add_stored(const StoredSides *in, Row out[2], const Ramp gains[2])
{
    add_either_form(in, out[0].at, out[1].at, ROW_FRAMES, gains, NULL);
}

static void add_window(const StoredSides *in, float out[2][SHORT_WINDOW], const Ramp gains[2],
                       const float shares[SHORT_WINDOW])
{
    add_either_form(in, out[0], out[1], SHORT_WINDOW, gains, shares);
}

/* Sizes are compared as integers, among which a NaN is the greatest. */
static Loudness measure(const Row *rows, uint32_t count)
{
    Vec energy = {0};
    IntVec peak = {0};
    for (uint32_t row = 0; row < count; row++) {
        Vec row_energy = {0};
        UNROLLED
        for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
            Vec samples = vec_load(rows[row].at + frame);
            row_energy = vec_fma(samples, samples, row_energy);
            peak = ints_max(peak, (IntVec)samples & INT32_MAX);
        }
        energy += row_energy;
    }
    UNROLLED
    for (int width = LANES; width > 1; width /= 2) {
        energy = vec_zip_low(energy, energy) + vec_zip_high(energy, energy);
        peak = ints_max((IntVec)vec_zip_low((Vec)peak, (Vec)peak), (IntVec)vec_zip_high((Vec)peak, (Vec)peak));
    }
    return (Loudness){energy[0], ((Vec)peak)[0]};
}

/* The trapezoidal state-variable filter, arranged so that only two operations lie in its feedback path. */
INLINE Vec filter_sample(Vec input, const Vec shape[SHAPE_TERMS], Vec *band, Vec *low, bool high)
{
    Vec error = input - *low;
    Vec next_band = vec_fma(shape[SHAPE_BAND], error, shape[SHAPE_KEEP] * *band);
    Vec next_low = vec_fma(shape[SHAPE_LOW], error, vec_fma(shape[SHAPE_BAND], *band, *low));
    Vec change = high ? vec_fma(*band + next_band, vec_all(SQRT_2), *low + next_low) * -0.5F
                      : vec_fma(*low + next_low, vec_all(0.5F), -input);
    *band = next_band;
    *low = next_low;
    return vec_fma(change, shape[SHAPE_WET], input);
}

/* A filter cannot be spread along time, so each lane takes a row. */
INLINE void filter_rows(FilterLanes *lanes, Row *rows, size_t first, bool high, bool moving)
{
    Vec shape[SHAPE_TERMS];
    Vec slope[SHAPE_TERMS];
    UNROLLED
    for (int term = 0; term < SHAPE_TERMS; term++) {
        shape[term] = vec_load(lanes->from[term] + first);
        slope[term] = (vec_load(lanes->to[term] + first) - shape[term]) * (1.0F / ROW_FRAMES);
    }
    Vec band = vec_load(lanes->band + first);
    Vec low = vec_load(lanes->low + first);
    for (size_t frame = 0; frame < ROW_FRAMES; frame += 4) {
        const float *places[LANES];
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++) {
            places[lane] = rows[first + lane].at + frame;
        }
        Vec samples[4];
        vec_load_columns(places, samples);
        UNROLLED
        for (int column = 0; column < 4; column++) {
            samples[column] = filter_sample(samples[column], shape, &band, &low, high);
            UNROLLED
            for (int term = 0; term < SHAPE_TERMS; term++) {
                shape[term] = moving ? shape[term] + slope[term] : shape[term];
            }
        }
        vec_transpose_quads(samples);
        UNROLLED
        for (size_t row = 0; row < 4; row++) {
            vec_store_quads((float *)(rows + first + row) + frame, (size_t)4 * ROW_FRAMES, samples[row]);
        }
    }
    vec_store(lanes->band + first, band);
    vec_store(lanes->low + first, low);
}

INLINE void filter_all_rows(FilterLanes *lanes, Row *rows, uint32_t count, bool high)
{
    for (size_t first = 0; first < count; first += LANES) {
        if (lanes->moving) {
            filter_rows(lanes, rows, first, high, true);
        } else {
            filter_rows(lanes, rows, first, high, false);
        }
    }
}

static void low_pass(FilterLanes *lanes, Row rows[MOST_LANES], uint32_t count)
{
    filter_all_rows(lanes, rows, count, false);
}

static void high_pass(FilterLanes *lanes, Row rows[MOST_LANES], uint32_t count)
{
    filter_all_rows(lanes, rows, count, true);
}

#if defined(VECTOR_AVX512)
#define SET_TABLE kernels_avx512
#define SET_NAME  "AVX-512"
#elif defined(VECTOR_AVX2)
#define SET_TABLE kernels_avx2
#define SET_NAME  "AVX2"
#else
#define SET_TABLE kernels_base
#if defined(__SSE2__)
#define SET_NAME "SSE2"
#elif defined(__aarch64__)
#define SET_NAME "NEON"
#else
#define SET_NAME "portable"
#endif
#endif

const Kernels SET_TABLE = {
    .name = SET_NAME,
    .read_floats = read_floats,
    .read_shorts = read_shorts,
    .widen = widen,
    .add_faded = add_faded,
    .interleave = interleave,
    .upsample = upsample,
    .spline = spline,
    .polyphase = polyphase,
    .weigh_step = weigh_step,
    .convolve_step = convolve_step,
    .scale = scale,
    .add = add,
    .pan = pan,
    .add_stereo = add_stereo,
    .add_stored = add_stored,
    .add_window = add_window,
    .measure = measure,
    .low_pass = low_pass,
    .high_pass = high_pass,
    .biquad = biquad,
    .hadamard = hadamard,
    .circulate = circulate,
};
