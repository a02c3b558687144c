/* What a World holds, for the files of this folder. */
#pragma once

#include "base/map.h"
#include "world/field.h"

typedef struct {
    Pose pose;             /* as last reported */
    Vec3 position, facing; /* in its parent's frame */
    EmitterSlot first_child;
    bool moved; /* it is among the changes, and so are all its descendants */
    bool newborn, removed;
    Membership *memberships;
} Emitter;

/* What moving an emitter never touches, kept apart so that it stays out of the cache. */
typedef struct {
    NameId id;
    EmitterSlot next, previous; /* among its parent's children; `next` also chains spare and removed slots */
    char name[SEGUE_EMITTER_NAME_SIZE];
} EmitterDetails;

/* The members of one chunk in one field. */
typedef struct {
    Field *field;
    NodeIndex first[MEMBER_EMITTER];
    uint32_t next; /* of the same chunk, or among the spare; MAP_ABSENT ends either */
} ChunkPart;

struct World {
    Allocator allocator;

    Emitter *emitters;
    EmitterDetails *details;
    Map slots_by_id;
    uint32_t capacity, used;
    EmitterSlot first_spare, first_removed;
    EmitterSlot *changes;
    uint32_t change_count, birth_count;

    Listener listener; /* as last reported */
    EmitterSlot reported_on;
    Listener wanted; /* as the game has it now, unless it is on an emitter */
    Vec3 facing, up; /* as given: if up were squared to each gaze in turn, the horizon would drift */
    EmitterSlot listener_on;

    Field *known_fields;
    Field **fields;
    uint32_t field_count, next_turn;

    Map parts_by_chunk;
    ChunkPart *parts;
    size_t part_count, part_capacity;
    uint32_t first_spare_part;
};

/* Where it is now, which may not have been reported yet. */
Pose emitter_pose(const World *world, EmitterSlot emitter);

/* Tells the sink of births and moves, and frees the slots of those removed. Returns whether there were any. */
bool emitters_report(World *world, const WorldSink *sink);

/* Works within the budget, and tells the sink of new readings. Returns whether there was anything to do. */
bool fields_report(World *world, const WorldSink *sink, bool listener_moved);
void fields_free(World *world);
