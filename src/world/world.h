/* Emitters, the listener and fields, on the game's side of the engine. A call that fails changes nothing. */
#pragma once

#include "base/memory.h"
#include "base/name.h"
#include "base/readings.h"

typedef struct World World;

typedef struct {
    NameId id;
    FieldMode mode;
    float near, far, full_at;
} FieldSpec;

World *world_create(const Allocator *allocator, uint32_t emitter_capacity);
void world_destroy(World *world);

/* Fields are numbered as here until the next call. Members are kept by id, even while a field is absent, and every
 * field is reported afresh. */
bool world_set_fields(World *world, const FieldSpec *fields, uint32_t count);

/* NO_EMITTER if there is none. */
EmitterSlot world_find_emitter(const World *world, NameId id);

/* Finds it, or makes it at the origin, facing -z. `name` fits SEGUE_EMITTER_NAME_SIZE. */
segue_result world_name_emitter(World *world, NameId id, const char *name, EmitterSlot *slot);

/* Vectors are usable. A zero direction keeps the old one. An attached emitter moves in its parent's frame. */
void world_move(World *world, EmitterSlot emitter, Vec3 position, Vec3 facing);
void world_set_shape(World *world, EmitterSlot emitter, Shape shape);

/* Puts it on its parent; with NO_EMITTER, leaves it where it is. Returns false for a circle, or a chain too long. */
bool world_attach(World *world, EmitterSlot emitter, EmitterSlot parent);

/* Its name is free at once, and its slot after the next world_update, which still reports its birth and last move.
 * Its children and the listener stay where they are. */
void world_remove_emitter(World *world, EmitterSlot emitter);

/* While the listener is on an emitter it takes that emitter's position and facing, and only `up` counts here. */
void world_set_listener(World *world, Vec3 position, Vec3 facing, Vec3 up);
void world_set_listener_on(World *world, EmitterSlot emitter);

/* `chunk` may be 0. One chunk may span several calls and fields. These return false if memory runs out. */
bool world_add_points(World *world, uint32_t field, NameId chunk, const Vec3 *points, size_t count);
bool world_add_line(World *world, uint32_t field, NameId chunk, const Vec3 *points, size_t count);
bool world_join(World *world, uint32_t field, EmitterSlot emitter);
void world_leave(World *world, uint32_t field, EmitterSlot emitter);

/* Returns whether there was one. */
bool world_remove_chunk(World *world, NameId chunk);

/* Called in this order, and only for what has changed: at most once for each emitter, the listener and each field. */
typedef struct {
    void *user;
    void (*born)(void *user, EmitterSlot emitter, NameId id, const char *name);
    void (*moved)(void *user, EmitterSlot emitter, const Pose *pose);
    void (*listener)(void *user, const Listener *listener, EmitterSlot on);
    void (*field)(void *user, uint32_t field, const FieldReading *reading);
} WorldSink;

typedef struct {
    uint32_t births, moves; /* the most that the next update can report */
} WorldBacklog;

WorldBacklog world_backlog(const World *world);

/* Queries fields within a budget of work, taking turns; one that is not reached keeps its last reading. What it reports
 * depends only on the calls made so far. Returns whether it did anything: if not, it might as well not have been
 * called. */
bool world_update(World *world, const WorldSink *sink);
