/* Allocation through the game's allocator. */
#pragma once

#include <segue.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef segue_allocator Allocator;

/* malloc and free. */
const Allocator *system_allocator(void);

/* These return null on failure, and on a size that overflows. Every block is aligned to a cache line. */
void *memory_alloc(const Allocator *allocator, size_t count, size_t size);
void *memory_zeroed(const Allocator *allocator, size_t count, size_t size);
char *memory_text(const Allocator *allocator, const char *text);
void memory_free(const Allocator *allocator, void *block);

/* Returns `items`, or a larger copy that replaces it, with room for `needed`. Null leaves `items` as it was. */
void *memory_reserve(const Allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size);
