/* The world's life, its listener, and the order of an update. */
#include "world/state.h"

World *world_create(const Allocator *allocator, uint32_t emitter_capacity)
{
    World *world = memory_alloc(allocator, 1, sizeof *world);
    if (!world) {
        return NULL;
    }
    *world = (World){
        .allocator = *allocator,
        .capacity = emitter_capacity,
        .first_spare = NO_EMITTER,
        .first_removed = NO_EMITTER,
        .listener = listener_at_rest(),
        .reported_on = NO_EMITTER,
        .wanted = listener_at_rest(),
        .facing = listener_at_rest().forward,
        .up = listener_at_rest().up,
        .listener_on = NO_EMITTER,
        .first_spare_part = MAP_ABSENT,
    };
    world->emitters = memory_alloc(allocator, emitter_capacity, sizeof *world->emitters);
    world->details = memory_alloc(allocator, emitter_capacity, sizeof *world->details);
    world->changes = memory_alloc(allocator, emitter_capacity, sizeof *world->changes);
    if (!world->emitters || !world->details || !world->changes) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

void world_destroy(World *world)
{
    if (!world) {
        return;
    }
    const Allocator allocator = world->allocator;
    fields_free(world);
    map_free(&world->slots_by_id, &allocator);
    memory_free(&allocator, world->emitters);
    memory_free(&allocator, world->details);
    memory_free(&allocator, world->changes);
    memory_free(&allocator, world);
}

/* Turning twice to the same directions can round differently, which would count as a move. */
static void place_listener(World *world, Vec3 position, Vec3 facing, Vec3 up)
{
    const Vec3 new_facing = vec3_equal(facing, (Vec3){0}) ? world->facing : facing;
    const Vec3 new_up = vec3_equal(up, (Vec3){0}) ? world->up : up;
    world->wanted.position = position;
    world->wanted.has_depth |= position.z != 0;
    if (!vec3_equal(new_facing, world->facing) || !vec3_equal(new_up, world->up)) {
        world->facing = new_facing;
        world->up = new_up;
        listener_turn(&world->wanted, new_facing, new_up);
    }
}

static void follow_emitter(World *world, Vec3 up)
{
    const Pose pose = emitter_pose(world, world->listener_on);
    place_listener(world, pose.position, pose.facing, up);
}

void world_set_listener(World *world, Vec3 position, Vec3 facing, Vec3 up)
{
    if (world->listener_on == NO_EMITTER) {
        place_listener(world, position, facing, up);
    } else {
        follow_emitter(world, up);
    }
}

void world_set_listener_on(World *world, EmitterSlot emitter)
{
    if (world->listener_on != NO_EMITTER) {
        follow_emitter(world, (Vec3){0});
    }
    world->listener_on = emitter;
}

static bool same_listener(const Listener *left, const Listener *right)
{
    return vec3_equal(left->position, right->position) && vec3_equal(left->forward, right->forward) &&
           vec3_equal(left->right, right->right) && left->has_depth == right->has_depth;
}

bool world_update(World *world, const WorldSink *sink)
{
    const bool emitters_changed = emitters_report(world, sink);
    if (world->listener_on != NO_EMITTER) {
        follow_emitter(world, (Vec3){0});
    }
    const bool listener_moved = !same_listener(&world->wanted, &world->listener);
    const bool listener_changed = listener_moved || world->listener_on != world->reported_on;
    if (listener_changed) {
        world->listener = world->wanted;
        world->reported_on = world->listener_on;
        sink->listener(sink->user, &world->listener, world->listener_on);
    }
    const bool fields_changed = fields_report(world, sink, listener_moved);
    return emitters_changed || listener_changed || fields_changed;
}
