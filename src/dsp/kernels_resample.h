/* The kernels that read samples and change their rate. Only kernels.c includes this. */
#pragma once

#include "dsp/kernels.h"
#include "dsp/vector.h"

#define SHORT_TO_FLOAT 0x1p-15F
#define FETCHED_AHEAD  ((size_t)2 * ROW_FRAMES)
#define LINE_BYTES     (LINE_FLOATS * sizeof(float))

INLINE Vec load_shorts(const int16_t *in)
{
    return vec_from_ints(ints_load_shorts(in)) * SHORT_TO_FLOAT;
}

/* Stems are more streams than a processor will follow by itself, so this also sends for a later step's samples. */
INLINE Vec load_stored(const void *in, bool shorts, size_t frame)
{
    const size_t size = shorts ? sizeof(int16_t) : sizeof(float);
    if (frame * size % LINE_BYTES == 0) {
        __builtin_prefetch((const char *)in + (frame + FETCHED_AHEAD) * size + LINE_BYTES);
    }
    return shorts ? load_shorts((const int16_t *)in + frame) : vec_load((const float *)in + frame);
}

static void read_shorts(const int16_t *in, Row *out)
{
    UNROLLED
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        vec_store(out->at + frame, load_stored(in, true, frame));
    }
}

static void read_floats(const float *in, Row *out)
{
    UNROLLED
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        vec_store(out->at + frame, load_stored(in, false, frame));
    }
}

static void widen(const int16_t *in, float *out, size_t count)
{
    size_t frame = 0;
    for (; frame + LANES <= count; frame += LANES) {
        vec_store(out + frame, load_shorts(in + frame));
        __builtin_prefetch(in + frame + count);
    }
    for (; frame < count; frame++) {
        out[frame] = (float)in[frame] * SHORT_TO_FLOAT;
    }
}

/* sin(pi / 2 * share), by its Taylor series, to within 2e-7. */
INLINE Vec quarter_sine(Vec share)
{
    static const float terms[] = {1.6044118e-4F, -4.6817541e-3F, 7.9692626e-2F, -0.64596410F, 1.5707963F};
    Vec square = share * share;
    Vec sum = vec_all(-3.5426e-6F);
    UNROLLED
    for (int term = 0; term < 5; term++) {
        sum = vec_fma(sum, square, vec_all(terms[term]));
    }
    return sum * share;
}

static void add_faded(const float *in, float *out, size_t count, int32_t first, int32_t direction, int32_t length)
{
    IntVec place = (IntVec)LANE_NUMBERS * direction + first;
    float per_frame = 1.0F / (float)length;
    size_t frame = 0;
    for (; frame + LANES <= count; frame += LANES) {
        Vec gain = quarter_sine(vec_from_ints(place) * per_frame);
        vec_store(out + frame, vec_load(in + frame) * gain + vec_load(out + frame));
        place += direction * LANES;
    }
    Vec gain = quarter_sine(vec_from_ints(place) * per_frame);
    for (int lane = 0; frame < count; frame++, lane++) {
        out[frame] += in[frame] * gain[lane];
    }
}

INLINE void store_interleaved(float *out, Vec left, Vec right)
{
    vec_store(out, vec_zip_low(left, right));
    vec_store(out + LANES, vec_zip_high(left, right));
}

static void interleave(const float *left, const float *right, float *out, size_t count)
{
    for (size_t frame = 0; frame < count; frame += LANES) {
        store_interleaved(out + 2 * frame, vec_load(left + frame), vec_load(right + frame));
    }
}

/* The sums for this many vectors still fit in sixteen registers. */
#define MOST_UPSAMPLED 6

/* Every lane does the same sums in the same order, so a sample does not depend on where the run began. */
INLINE void upsample_vectors(const float *in, const float *even, const float *odd, uint32_t taps, float *out,
                             size_t vectors)
{
    Vec evens[MOST_UPSAMPLED] = {{0}};
    Vec odds[MOST_UPSAMPLED] = {{0}};
    for (size_t tap = 0; tap < taps; tap++) {
        UNROLLED
        for (size_t part = 0; part < vectors; part++) {
            Vec samples = vec_load_once(in + tap + part * LANES);
            evens[part] = vec_fma(samples, vec_all(even[tap]), evens[part]);
            odds[part] = vec_fma(samples, vec_all(odd[tap]), odds[part]);
        }
    }
    UNROLLED
    for (size_t part = 0; part < vectors; part++) {
        store_interleaved(out + 2 * part * LANES, evens[part], odds[part]);
    }
}

/* Fewer than four vectors take as long as four, since each sum waits for the last. So a short end joins the run before.
 */
static void upsample(const float *in, const float *even, const float *odd, uint32_t taps, float *out, size_t count)
{
    for (size_t frame = 0; frame < count; frame += (size_t)4 * LANES) {
        size_t vectors_left = (count - frame + LANES - 1) / LANES;
        if (vectors_left == 5) {
            upsample_vectors(in + frame, even, odd, taps, out + 2 * frame, 5);
            return;
        }
        if (vectors_left == MOST_UPSAMPLED) {
            upsample_vectors(in + frame, even, odd, taps, out + 2 * frame, MOST_UPSAMPLED);
            return;
        }
        upsample_vectors(in + frame, even, odd, taps, out + 2 * frame, 4);
    }
}

INLINE Vec spline_between(const Vec taps[4], Vec after)
{
    Vec before = 1.0F - after;
    Vec bend_before = vec_fma(taps[1], vec_all(-2), taps[0] + taps[2]);
    Vec bend_after = vec_fma(taps[2], vec_all(-2), taps[1] + taps[3]);
    Vec pull_before = vec_fma(before * before, vec_all(1.0F / 6), vec_all(SPLINE_SHARPENING));
    Vec pull_after = vec_fma(after * after, vec_all(1.0F / 6), vec_all(SPLINE_SHARPENING));
    return vec_fma(before, vec_fma(bend_before, pull_before, taps[1]),
                   after * vec_fma(bend_after, pull_after, taps[2]));
}

#if defined(VECTOR_AVX512)

/* Here one instruction picks any 16 of 32 samples, which beats a load for each lane. */
INLINE void spline_by_permuting(const float *in, Phase phase, size_t windows, Row *out)
{
    const BitsVec offsets = (BitsVec)LANE_NUMBERS * (uint32_t)(phase.stride >> 8U);
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES, phase.at += phase.stride * LANES) {
        const float *first = in + (phase.at >> 32U);
        BitsVec places = offsets + ((uint32_t)phase.at >> 8U);
        Vec samples[4];
        UNROLLED
        for (size_t window = 0; window < windows; window++) {
            samples[window] = vec_load(first + window * LANES);
        }
        Vec taps[4];
        UNROLLED
        for (uint32_t tap = 0; tap < 4; tap++) {
            __m512i index = (__m512i)((places >> 24U) + tap);
            taps[tap] = _mm512_permutex2var_ps(samples[0], index, samples[1]);
            if (windows == 3) {
                __mmask16 far = _mm512_test_epi32_mask(index, _mm512_set1_epi32(2 * LANES));
                taps[tap] = _mm512_mask_permutexvar_ps(taps[tap], far, index, samples[2]);
            } else if (windows == 4) {
                __mmask16 far = _mm512_test_epi32_mask(index, _mm512_set1_epi32(2 * LANES));
                taps[tap] = _mm512_mask_blend_ps(far, taps[tap], _mm512_permutex2var_ps(samples[2], index, samples[3]));
            }
        }
        vec_store(out->at + frame, spline_between(taps, vec_from_ints((IntVec)(places & 0xFFFFFFU)) * 0x1p-24F));
    }
}

#endif

static void spline(const float *in, Phase phase, Row *out)
{
#if defined(VECTOR_AVX512)
    uint64_t windows = ((phase.stride * (LANES - 1) >> 32U) + 4) / LANES + 1;
    if (windows <= 2) {
        spline_by_permuting(in, phase, 2, out);
        return;
    }
    if (windows == 3) {
        spline_by_permuting(in, phase, 3, out);
        return;
    }
    if (windows == 4) {
        spline_by_permuting(in, phase, 4, out);
        return;
    }
#endif
    BitsVec fractions = (BitsVec)LANE_NUMBERS * (uint32_t)phase.stride + (uint32_t)phase.at;
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        const float *places[LANES];
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            places[lane] = in + (phase.at >> 32U);
            phase.at += phase.stride;
        }
        Vec taps[4];
        vec_load_columns(places, taps);
        vec_store(out->at + frame, spline_between(taps, vec_from_ints((IntVec)(fractions >> 8U)) * 0x1p-24F));
        fractions += (uint32_t)phase.stride * LANES;
    }
}

/* The narrowest of the full sincs has this many. */
#define COMMON_TAPS 64

INLINE void polyphase_sides(const Polyphase *table, const float *const *in, float *const *out, uint32_t sides,
                            size_t taps, Phase phase, size_t count)
{
    for (size_t frame = 0; frame < count; frame += LANES) {
        Vec sums[2][LANES];
        for (int lane = 0; lane < LANES; lane++) {
            uint64_t row = (phase.at & UINT32_MAX) * table->phases;
            const float *weights = table->weights + (row >> 32U) * taps;
            Vec between = vec_all((float)(uint32_t)row * 0x1p-32F);
            Vec sum[2] = {{0}};
            UNROLLED_BY_FOUR
            for (size_t tap = 0; tap < taps; tap += LANES) {
                Vec before = vec_load_once(weights + tap);
                Vec weight = vec_fma(vec_load(weights + taps + tap) - before, between, before);
                UNROLLED
                for (uint32_t side = 0; side < sides; side++) {
                    sum[side] = vec_fma(vec_load(in[side] + (phase.at >> 32U) + tap), weight, sum[side]);
                }
            }
            sums[0][lane] = sum[0];
            sums[1][lane] = sum[1];
            phase.at += phase.stride;
        }
        UNROLLED
        for (uint32_t side = 0; side < sides; side++) {
            vec_store(out[side] + frame, vec_sum_rows(sums[side]));
        }
    }
}

static void polyphase(const Polyphase *table, const float *const *in, float *const *out, uint32_t sides, Phase phase,
                      size_t count)
{
    if (table->taps == COMMON_TAPS && sides == 1) {
        polyphase_sides(table, in, out, 1, COMMON_TAPS, phase, count);
    } else if (table->taps == COMMON_TAPS) {
        polyphase_sides(table, in, out, 2, COMMON_TAPS, phase, count);
    } else if (sides == 1) {
        polyphase_sides(table, in, out, 1, table->taps, phase, count);
    } else {
        polyphase_sides(table, in, out, 2, table->taps, phase, count);
    }
}

/* A vector's worth of frames all draw on this many vectors of samples. Moving the weights along to meet the samples,
 * and not the other way about, lets those stay in registers. */
#define SHORT_VECTORS (SHORT_TAPS / LANES + 1)

static void weigh_step(const ShortSinc *table, Phase phase, StepWeights *out)
{
    const size_t row_floats = sizeof table->rows[0] / sizeof(float);
    float *weights = out->weights;
    out->phase = phase;
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        uint64_t place = (phase.at + frame * phase.stride) & UINT32_MAX;
        BitsVec fractions = ((BitsVec)LANE_NUMBERS * (uint32_t)phase.stride + (uint32_t)place) * SHORT_PHASES;
        Vec between = vec_from_ints((IntVec)(fractions >> 8U)) * 0x1p-24F;
        for (int lane = 0; lane < LANES; lane++, place += phase.stride) {
            size_t number = (size_t)((place & UINT32_MAX) * SHORT_PHASES >> 32U);
            const float *row = (const float *)table + number * row_floats + MOST_LANES - (place >> 32U);
            UNROLLED
            for (size_t part = 0; part < SHORT_VECTORS; part++, weights += LANES) {
                Vec before = vec_load_once(row + part * LANES);
                Vec after = vec_load(row + row_floats + part * LANES);
                vec_store(weights, vec_fma(after - before, vec_all(between[lane]), before));
            }
        }
    }
}

INLINE Vec short_products(const float *weights, const Vec samples[SHORT_VECTORS])
{
    Vec sum = vec_load(weights) * samples[0];
    UNROLLED
    for (size_t part = 1; part < SHORT_VECTORS; part++) {
        sum = vec_fma(vec_load(weights + part * LANES), samples[part], sum);
    }
    return sum;
}

static void convolve_step(const StepWeights *step, const float *const *in, Row *out, uint32_t sides)
{
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        size_t first = (size_t)((step->phase.at + frame * step->phase.stride) >> 32U);
        for (uint32_t side = 0; side < sides; side++) {
            Vec samples[SHORT_VECTORS];
            UNROLLED
            for (size_t part = 0; part < SHORT_VECTORS; part++) {
                samples[part] = vec_load(in[side] + first + part * LANES);
            }
            Vec sums[LANES];
            UNROLLED
            for (size_t lane = 0; lane < LANES; lane++) {
                sums[lane] = short_products(step->weights + (frame + lane) * SHORT_VECTORS * LANES, samples);
            }
            vec_store(out[side].at + frame, vec_sum_rows(sums));
        }
    }
}
