/* A fixed number of equal blocks. Those that have never been taken are never touched, so they cost no real memory. */
#pragma once

#include "base/memory.h"

#include <string.h>

typedef struct {
    char *blocks;
    void *returned;
    size_t size;
    uint32_t capacity, touched, taken;
} Pool;

static inline bool pool_init(Pool *pool, const Allocator *allocator, uint32_t capacity, size_t size)
{
    *pool = (Pool){.blocks = memory_alloc(allocator, capacity, size), .size = size, .capacity = capacity};
    return pool->blocks != NULL;
}

/* Not zeroed. Null if all are taken. */
static inline void *pool_take(Pool *pool)
{
    if (pool->taken == pool->capacity) {
        return NULL;
    }
    pool->taken++;
    void *block = pool->returned;
    if (block == NULL) {
        return pool->blocks + pool->size * pool->touched++;
    }
    memcpy(&pool->returned, block, sizeof(void *));
    return block;
}

static inline void pool_give(Pool *pool, void *block)
{
    memcpy(block, &pool->returned, sizeof(void *));
    pool->returned = block;
    pool->taken--;
}
