/* Allocation through the game's allocator. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define CACHE_LINE     64U
#define FIRST_CAPACITY 8U

static void *system_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *block)
{
    (void)user;
    free(block);
}

const Allocator *system_allocator(void)
{
    static const Allocator allocator = {NULL, system_allocate, system_release};
    return &allocator;
}

/* The byte before each block says how far back the allocator's own block begins. */
void *memory_alloc(const Allocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > (PTRDIFF_MAX - CACHE_LINE) / size) {
        return NULL;
    }
    unsigned char *start = allocator->allocate(allocator->user, count * size + CACHE_LINE);
    if (!start) {
        return NULL;
    }
    const size_t padding = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    start[padding - 1] = (unsigned char)padding;
    return start + padding;
}

void *memory_zeroed(const Allocator *allocator, size_t count, size_t size)
{
    void *block = memory_alloc(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

char *memory_text(const Allocator *allocator, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = memory_alloc(allocator, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void memory_free(const Allocator *allocator, void *block)
{
    if (block) {
        unsigned char *bytes = block;
        allocator->release(allocator->user, bytes - bytes[-1]);
    }
}

void *memory_reserve(const Allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t doubled = *capacity < FIRST_CAPACITY ? FIRST_CAPACITY : *capacity * 2;
    const size_t larger = doubled < needed ? needed : doubled;
    void *copy = memory_alloc(allocator, larger, size);
    if (!copy) {
        return NULL;
    }
    if (items) {
        memcpy(copy, items, *capacity * size);
        memory_free(allocator, items);
    }
    *capacity = larger;
    return copy;
}
