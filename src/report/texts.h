/* Text that is kept once however often it comes, and the memory that reports are made in. */
#pragma once

#include "base/decibels.h"
#include "base/map.h"

/* For a report that is only printed, and so has nothing to undo: if memory runs out, the command says so and ends. */
Arena report_arena(void);

/* Adds a zeroed item to an array that has grown only this way, and gives its address. */
#define APPEND(arena, items, count)                                                                                    \
    ((items) = arena_grow((arena), (items), (count), sizeof *(items)), &(items)[(count)++])

/* Ready to use once `arena` is set. */
typedef struct {
    Arena *arena;
    Map numbers;
    const char **items;
    uint32_t count;
} Texts;

/* Its place among the items, from 1, or 0 for null. What is kept is valid UTF-8 with no control characters. */
uint32_t texts_number(Texts *texts, const char *text);
const char *texts_keep(Texts *texts, const char *text);

/* A key for a Map, from any number of texts, which may be null. */
uint64_t key_of_texts(const char *const *texts, size_t count);
#define KEY_OF(...) key_of_texts((const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

/* The index that `key` has in a map; if it has none, it is given `next`. */
uint32_t index_for(Map *map, Arena *arena, uint64_t key, uint32_t next);

/* Such as "-6.0 dB", or "silent" for a gain of zero. */
const char *decibel_text(Arena *arena, double gain);

/* "file:line", or "" for nowhere. */
const char *place_text(Arena *arena, const char *file, uint32_t line);

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
