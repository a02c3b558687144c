/* The latest stretch of the output. */
#pragma once

#include <stdint.h>

/* A ring for each side, whose length is a power of two. Before frame 0 it holds silence. */
typedef struct {
    float *sides[2];
    uint64_t mask;
    uint32_t rate;
} History;

static inline float history_at(const History *history, unsigned side, uint64_t frame)
{
    return history->sides[side][frame & history->mask];
}
