/* A hash table with linear probing, at most half full. */
#include "base/map.h"

#include <string.h>

#define FIRST_CAPACITY 8U

typedef struct MapSlot {
    uint64_t key;
    uint32_t value;
} MapSlot;

static uint32_t home_of(const Map *map, uint64_t key)
{
    const uint64_t mixed = (key ^ (key >> 32U)) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(((mixed >> 32U) * map->capacity) >> 32U);
}

/* The key's slot, or the empty one where it would go. */
static MapSlot *find_slot(const Map *map, uint64_t key)
{
    uint32_t index = home_of(map, key);
    while (map->slots[index].key != key && map->slots[index].key != 0) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

uint32_t map_get(const Map *map, uint64_t key)
{
    if (map->count == 0) {
        return MAP_ABSENT;
    }
    const MapSlot *slot = find_slot(map, key);
    return slot->key ? slot->value : MAP_ABSENT;
}

static bool must_grow(const Map *map, uint64_t key)
{
    return map->count >= map->capacity / 2 && (map->capacity == 0 || find_slot(map, key)->key == 0);
}

static size_t larger_capacity(const Map *map)
{
    if (map->capacity > UINT32_MAX / 2) {
        return SIZE_MAX;
    }
    return map->capacity ? (size_t)map->capacity * 2 : FIRST_CAPACITY;
}

static bool move_to_larger(Map *map, MapSlot *slots)
{
    if (!slots) {
        return false;
    }
    const Map old = *map;
    map->slots = slots;
    map->capacity = (uint32_t)larger_capacity(&old);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *find_slot(map, old.slots[i].key) = old.slots[i];
        }
    }
    return true;
}

static void store(Map *map, uint64_t key, uint32_t value)
{
    MapSlot *slot = find_slot(map, key);
    map->count += slot->key == 0;
    *slot = (MapSlot){key, value};
}

bool map_put(Map *map, const Allocator *allocator, uint64_t key, uint32_t value)
{
    if (must_grow(map, key)) {
        MapSlot *old = map->slots;
        if (!move_to_larger(map, memory_zeroed(allocator, larger_capacity(map), sizeof(MapSlot)))) {
            return false;
        }
        memory_free(allocator, old);
    }
    store(map, key, value);
    return true;
}

bool map_put_in(Map *map, Arena *arena, uint64_t key, uint32_t value)
{
    if (must_grow(map, key) && !move_to_larger(map, ARENA_ARRAY(arena, MapSlot, larger_capacity(map)))) {
        return false;
    }
    store(map, key, value);
    return true;
}

/* Later keys move back into the gap, so that no marker is left to slow a search. */
void map_remove(Map *map, uint64_t key)
{
    if (map->count == 0) {
        return;
    }
    uint32_t gap = (uint32_t)(find_slot(map, key) - map->slots);
    if (map->slots[gap].key == 0) {
        return;
    }
    const uint32_t mask = map->capacity - 1;
    for (uint32_t i = (gap + 1) & mask; map->slots[i].key; i = (i + 1) & mask) {
        if (((i - home_of(map, map->slots[i].key)) & mask) >= ((i - gap) & mask)) {
            map->slots[gap] = map->slots[i];
            gap = i;
        }
    }
    map->slots[gap].key = 0;
    map->count--;
}

void map_clear(Map *map)
{
    if (map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof(MapSlot));
        map->count = 0;
    }
}

void map_free(Map *map, const Allocator *allocator)
{
    memory_free(allocator, map->slots);
    *map = (Map){0};
}
