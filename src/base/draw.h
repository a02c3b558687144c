/* Random draws as hashes, so that one draw never disturbs another. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint64_t Draw;

/* A new draw from an old one and whatever tells its uses apart. The mixing is SplitMix64's. */
static inline Draw draw_with(Draw draw, uint64_t salt)
{
    uint64_t bits = (draw ^ (draw >> 29U)) * 0xD6E8FEB86659FD93U + (salt + 1U) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

static inline Draw draw_with_text(Draw draw, const char *text)
{
    for (; *text; text++) {
        draw = draw_with(draw, (unsigned char)*text);
    }
    return draw;
}

/* From 0 up to, and never reaching, 1. */
static inline float draw_share(Draw draw)
{
    return (float)(draw >> 40U) * 0x1p-24F;
}

static inline uint32_t draw_below(Draw draw, uint32_t count)
{
    return (uint32_t)(((draw >> 32U) * count) >> 32U);
}

/* 64-bit FNV-1a. Saves hold its results, so it never changes. */
#define EMPTY_DIGEST UINT64_C(0xCBF29CE484222325)

static inline uint64_t digest_with(uint64_t digest, unsigned char byte)
{
    return (digest ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t bytes_digest(const void *bytes, size_t size)
{
    uint64_t digest = EMPTY_DIGEST;
    for (size_t index = 0; index < size; index++) {
        digest = digest_with(digest, ((const unsigned char *)bytes)[index]);
    }
    return digest;
}
