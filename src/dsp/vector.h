/* The widest vector of the instruction set being compiled for, and the few operations that differ between sets. */
#pragma once

#include <stdint.h>
#include <string.h>

#define INLINE           static inline __attribute__((always_inline))
#define UNROLLED         _Pragma("GCC unroll 16")
#define UNROLLED_BY_FOUR _Pragma("GCC unroll 4")

/* EACH_QUAD lists a pattern for each group of four lanes; ZIP interleaves two vectors from a lane onwards. */
#define ZIP_TWO(from) (from), (from) + LANES, (from) + 1, (from) + 1 + LANES
#if defined(VECTOR_AVX512)
#define LANES              16
#define EACH_QUAD(pattern) pattern(0), pattern(4), pattern(8), pattern(12)
#define ZIP(from)          ZIP_TWO(from), ZIP_TWO((from) + 2), ZIP_TWO((from) + 4), ZIP_TWO((from) + 6)
#elif defined(VECTOR_AVX2)
#define LANES              8
#define EACH_QUAD(pattern) pattern(0), pattern(4)
#define ZIP(from)          ZIP_TWO(from), ZIP_TWO((from) + 2)
#else
#define LANES              4
#define EACH_QUAD(pattern) pattern(0)
#define ZIP(from)          ZIP_TWO(from)
#endif

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef float Vec __attribute__((vector_size(LANES * 4)));
typedef int32_t IntVec __attribute__((vector_size(LANES * 4)));
typedef uint32_t BitsVec __attribute__((vector_size(LANES * 4)));

#if defined(__clang__)
#define SHUFFLE(left, right, ...) __builtin_shufflevector(left, right, __VA_ARGS__)
#else
#define SHUFFLE(left, right, ...) __builtin_shuffle(left, right, (IntVec){__VA_ARGS__})
#endif

#define QUAD_COUNTING(at)   (at), (at) + 1, (at) + 2, (at) + 3
#define QUAD_ZIP_HIGH(at)   ZIP_TWO((at) + 2)
#define QUAD_PAIRS_LOW(at)  (at), (at) + 1, (at) + LANES, (at) + 1 + LANES
#define QUAD_PAIRS_HIGH(at) QUAD_PAIRS_LOW((at) + 2)
#define LANE_NUMBERS                                                                                                   \
    {                                                                                                                  \
        EACH_QUAD(QUAD_COUNTING)                                                                                       \
    }

INLINE Vec vec_load(const float *from)
{
    Vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* For a vector that is used twice. gcc would read it again for each use, which is slow across two cache lines. */
INLINE Vec vec_load_once(const float *from)
{
    Vec value = vec_load(from);
#if defined(VECTOR_AVX512) || defined(VECTOR_AVX2)
    __asm__("" : "+v"(value));
#endif
    return value;
}

INLINE void vec_store(float *to, Vec value)
{
    memcpy(to, &value, sizeof value);
}

INLINE Vec vec_all(float value)
{
    return value - (Vec){0};
}

INLINE Vec vec_from_ints(IntVec value)
{
    return __builtin_convertvector(value, Vec);
}

INLINE IntVec ints_max(IntVec left, IntVec right)
{
#if defined(VECTOR_AVX512)
    return (IntVec)_mm512_max_epi32((__m512i)left, (__m512i)right);
#elif defined(VECTOR_AVX2)
    return (IntVec)_mm256_max_epi32((__m256i)left, (__m256i)right);
#else
    IntVec greater = left > right;
    return (left & greater) | (right & ~greater);
#endif
}

/* left * right + sum, fused where the set can. */
INLINE Vec vec_fma(Vec left, Vec right, Vec sum)
{
#if defined(VECTOR_AVX512)
    return _mm512_fmadd_ps(left, right, sum);
#elif defined(VECTOR_AVX2)
    return _mm256_fmadd_ps(left, right, sum);
#elif defined(__aarch64__)
    return vfmaq_f32(sum, left, right);
#else
    return left * right + sum;
#endif
}

INLINE IntVec ints_load_shorts(const int16_t *from)
{
#if defined(VECTOR_AVX512)
    return (IntVec)_mm512_cvtepi16_epi32(_mm256_loadu_si256((const void *)from));
#elif defined(VECTOR_AVX2)
    return (IntVec)_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from));
#elif defined(__SSE2__)
    __m128i shorts = _mm_loadl_epi64((const void *)from);
    return (IntVec)_mm_unpacklo_epi16(shorts, shorts) >> 16;
#elif defined(__aarch64__)
    return vmovl_s16(vld1_s16(from));
#else
    return (IntVec){from[0], from[1], from[2], from[3]};
#endif
}

/* Fills each group of four lanes from an address of its own: from[0], from[4] and so on. */
INLINE Vec vec_load_quads(const float *const *from)
{
#if defined(VECTOR_AVX512)
    __m512 value = _mm512_castps128_ps512(_mm_loadu_ps(from[0]));
    value = _mm512_insertf32x4(value, _mm_loadu_ps(from[4]), 1);
    value = _mm512_insertf32x4(value, _mm_loadu_ps(from[8]), 2);
    return _mm512_insertf32x4(value, _mm_loadu_ps(from[12]), 3);
#elif defined(VECTOR_AVX2)
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(from[0])), _mm_loadu_ps(from[4]), 1);
#else
    return vec_load(from[0]);
#endif
}

/* Stores each group of four lanes `stride` floats after the one before. */
INLINE void vec_store_quads(float *to, size_t stride, Vec value)
{
#if defined(VECTOR_AVX512)
    _mm_storeu_ps(to, _mm512_castps512_ps128(value));
    _mm_storeu_ps(to + stride, _mm512_extractf32x4_ps(value, 1));
    _mm_storeu_ps(to + 2 * stride, _mm512_extractf32x4_ps(value, 2));
    _mm_storeu_ps(to + 3 * stride, _mm512_extractf32x4_ps(value, 3));
#elif defined(VECTOR_AVX2)
    _mm_storeu_ps(to, _mm256_castps256_ps128(value));
    _mm_storeu_ps(to + stride, _mm256_extractf128_ps(value, 1));
#else
    (void)stride;
    vec_store(to, value);
#endif
}

INLINE Vec vec_zip_low(Vec left, Vec right)
{
    return SHUFFLE(left, right, ZIP(0));
}

INLINE Vec vec_zip_high(Vec left, Vec right)
{
    return SHUFFLE(left, right, ZIP(LANES / 2));
}

#define QUAD_LATE(at, lanes) QUAD_COUNTING((at) + LANES - (lanes) % LANES)
#define QUAD_LATE_1(at)      QUAD_LATE(at, 1)
#define QUAD_LATE_2(at)      QUAD_LATE(at, 2)
#define QUAD_LATE_4(at)      QUAD_LATE(at, 4)
#define QUAD_LATE_8(at)      QUAD_LATE(at, 8)

/* Of a stream of vectors, the one that begins `lanes` before `now`. That is a power of two, up to LANES. */
INLINE Vec vec_delayed(Vec earlier, Vec now, unsigned lanes)
{
    switch (lanes % LANES) {
    case 1:
        return SHUFFLE(earlier, now, EACH_QUAD(QUAD_LATE_1));
    case 2:
        return SHUFFLE(earlier, now, EACH_QUAD(QUAD_LATE_2));
    case 4:
        return SHUFFLE(earlier, now, EACH_QUAD(QUAD_LATE_4));
    case 8:
        return SHUFFLE(earlier, now, EACH_QUAD(QUAD_LATE_8));
    default:
        return earlier;
    }
}

/* Transposes four vectors within each group of four lanes. */
INLINE void vec_transpose_quads(Vec rows[4])
{
    Vec low_first = SHUFFLE(rows[0], rows[1], EACH_QUAD(ZIP_TWO));
    Vec high_first = SHUFFLE(rows[0], rows[1], EACH_QUAD(QUAD_ZIP_HIGH));
    Vec low_second = SHUFFLE(rows[2], rows[3], EACH_QUAD(ZIP_TWO));
    Vec high_second = SHUFFLE(rows[2], rows[3], EACH_QUAD(QUAD_ZIP_HIGH));
    rows[0] = SHUFFLE(low_first, low_second, EACH_QUAD(QUAD_PAIRS_LOW));
    rows[1] = SHUFFLE(low_first, low_second, EACH_QUAD(QUAD_PAIRS_HIGH));
    rows[2] = SHUFFLE(high_first, high_second, EACH_QUAD(QUAD_PAIRS_LOW));
    rows[3] = SHUFFLE(high_first, high_second, EACH_QUAD(QUAD_PAIRS_HIGH));
}

/* Lane n of columns[k] becomes from[n][k]. This is much faster than the processor's own gather. */
INLINE void vec_load_columns(const float *const from[LANES], Vec columns[4])
{
    UNROLLED
    for (int row = 0; row < 4; row++) {
        columns[row] = vec_load_quads(from + row);
    }
    vec_transpose_quads(columns);
}

/* Lane n of the result is the sum of the lanes of rows[n]. The rows are used up. */
INLINE Vec vec_sum_rows(Vec rows[LANES])
{
    UNROLLED
    for (int half = LANES / 2; half > 0; half /= 2) {
        UNROLLED
        for (int row = 0; row < half; row++) {
            rows[row] = vec_zip_low(rows[row], rows[row + half]) + vec_zip_high(rows[row], rows[row + half]);
        }
    }
    return rows[0];
}
