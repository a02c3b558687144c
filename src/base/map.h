/* A hash table from keys that are not zero to indices. */
#pragma once

#include "base/arena.h"

#define MAP_ABSENT UINT32_MAX

/* Zeros are an empty map. It grows either by map_put or by map_put_in, never both. */
typedef struct {
    struct MapSlot *slots;
    uint32_t capacity, count;
} Map;

/* Never allocates, so rendering may call it. */
uint32_t map_get(const Map *map, uint64_t key);

/* Add or replace. They return false if memory runs out. */
bool map_put(Map *map, const Allocator *allocator, uint64_t key, uint32_t value);
bool map_put_in(Map *map, Arena *arena, uint64_t key, uint32_t value);

void map_remove(Map *map, uint64_t key);
void map_clear(Map *map);
void map_free(Map *map, const Allocator *allocator);
