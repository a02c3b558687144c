/* Emitters: their slots, their attachment to each other, and the list of those that have changed. */
#include "world/state.h"

#include <string.h>

static const Vec3 facing_at_rest = {0, 0, -1};

static Vec3 in_frame(const Listener *frame, Vec3 vector)
{
    const Vec3 across = vec3_add(vec3_scale(frame->right, vector.x), vec3_scale(frame->up, vector.y));
    return vec3_subtract(across, vec3_scale(frame->forward, vector.z));
}

Pose emitter_pose(const World *world, EmitterSlot emitter)
{
    const Emitter *own = &world->emitters[emitter];
    Pose pose = {own->position, own->facing, own->pose.shape, own->pose.parent};
    for (EmitterSlot above = pose.parent; above != NO_EMITTER; above = world->emitters[above].pose.parent) {
        const Emitter *parent = &world->emitters[above];
        if (!vec3_equal(parent->facing, facing_at_rest)) {
            Listener frame = listener_at_rest();
            listener_turn(&frame, parent->facing, (Vec3){0});
            pose.position = in_frame(&frame, pose.position);
            pose.facing = in_frame(&frame, pose.facing);
        }
        pose.position = vec3_add(pose.position, parent->position);
    }
    return pose;
}

/* The one after `emitter` in a walk of `root` and its descendants. With `skip`, the walk passes over its children. */
static EmitterSlot next_in_family(const World *world, EmitterSlot root, EmitterSlot emitter, bool skip)
{
    if (!skip && world->emitters[emitter].first_child != NO_EMITTER) {
        return world->emitters[emitter].first_child;
    }
    while (emitter != root && world->details[emitter].next == NO_EMITTER) {
        emitter = world->emitters[emitter].pose.parent;
    }
    return emitter == root ? NO_EMITTER : world->details[emitter].next;
}

static inline void mark_moved(World *world, EmitterSlot root)
{
    for (EmitterSlot emitter = root; emitter != NO_EMITTER;) {
        const bool already = world->emitters[emitter].moved;
        if (!already) {
            world->emitters[emitter].moved = true;
            world->changes[world->change_count++] = emitter;
        }
        emitter = next_in_family(world, root, emitter, already);
    }
}

EmitterSlot world_find_emitter(const World *world, NameId id)
{
    _Static_assert(MAP_ABSENT == NO_EMITTER, "a name that is absent gives no emitter");
    return map_get(&world->slots_by_id, id);
}

static segue_result make_emitter(World *world, NameId id, const char *name, EmitterSlot *slot)
{
    const EmitterSlot fresh = world->first_spare != NO_EMITTER ? world->first_spare : world->used;
    if (fresh == world->capacity) {
        return SEGUE_ERROR_FULL;
    }
    if (!map_put(&world->slots_by_id, &world->allocator, id, fresh)) {
        return SEGUE_ERROR_MEMORY;
    }
    EmitterDetails *details = &world->details[fresh];
    if (fresh == world->used) {
        world->used++;
    } else {
        world->first_spare = details->next;
    }
    *details = (EmitterDetails){.id = id, .next = NO_EMITTER, .previous = NO_EMITTER};
    memcpy(details->name, name, strnlen(name, sizeof details->name - 1));
    world->emitters[fresh] = (Emitter){
        .pose = {.facing = facing_at_rest, .parent = NO_EMITTER},
        .facing = facing_at_rest,
        .first_child = NO_EMITTER,
        .newborn = true,
    };
    world->birth_count++;
    mark_moved(world, fresh);
    *slot = fresh;
    return SEGUE_OK;
}

segue_result world_name_emitter(World *world, NameId id, const char *name, EmitterSlot *slot)
{
    const EmitterSlot found = world_find_emitter(world, id);
    if (found == NO_EMITTER) {
        return make_emitter(world, id, name, slot);
    }
    *slot = found;
    return SEGUE_OK;
}

void world_move(World *world, EmitterSlot emitter, Vec3 position, Vec3 facing)
{
    Emitter *own = &world->emitters[emitter];
    const bool turns = !vec3_equal(facing, (Vec3){0}) && !vec3_equal(facing, own->facing);
    if (turns) {
        own->facing = facing;
    }
    if (turns || !vec3_equal(position, own->position)) {
        own->position = position;
        mark_moved(world, emitter);
    }
}

void world_set_shape(World *world, EmitterSlot emitter, Shape shape)
{
    Shape *own = &world->emitters[emitter].pose.shape;
    if (shape.kind != own->kind || !vec3_equal(shape.size, own->size)) {
        *own = shape;
        mark_moved(world, emitter);
    }
}

static void leave_siblings(World *world, EmitterSlot emitter)
{
    EmitterDetails *details = &world->details[emitter];
    const EmitterSlot parent = world->emitters[emitter].pose.parent;
    if (details->previous != NO_EMITTER) {
        world->details[details->previous].next = details->next;
    } else if (parent != NO_EMITTER) {
        world->emitters[parent].first_child = details->next;
    }
    if (details->next != NO_EMITTER) {
        world->details[details->next].previous = details->previous;
    }
    details->next = details->previous = NO_EMITTER;
}

static void let_go(World *world, EmitterSlot emitter)
{
    Emitter *own = &world->emitters[emitter];
    if (own->pose.parent == NO_EMITTER) {
        return;
    }
    const Pose pose = emitter_pose(world, emitter);
    leave_siblings(world, emitter);
    own->position = pose.position;
    own->facing = pose.facing;
    own->pose.parent = NO_EMITTER;
    mark_moved(world, emitter);
}

/* How many emitters there are from `emitter` up to `top`, counting the first and not the last. */
static uint32_t chain_length(const World *world, EmitterSlot emitter, EmitterSlot top)
{
    uint32_t length = 0;
    for (; emitter != top; emitter = world->emitters[emitter].pose.parent) {
        length++;
    }
    return length;
}

static bool may_attach(const World *world, EmitterSlot emitter, EmitterSlot parent)
{
    const uint32_t above = chain_length(world, parent, NO_EMITTER);
    for (EmitterSlot member = emitter; member != NO_EMITTER; member = next_in_family(world, emitter, member, false)) {
        if (member == parent || above + 1 + chain_length(world, member, emitter) > MAX_ATTACHMENT_DEPTH) {
            return false;
        }
    }
    return true;
}

bool world_attach(World *world, EmitterSlot emitter, EmitterSlot parent)
{
    if (parent == NO_EMITTER) {
        let_go(world, emitter);
        return true;
    }
    if (!may_attach(world, emitter, parent)) {
        return false;
    }
    leave_siblings(world, emitter);
    const EmitterSlot sibling = world->emitters[parent].first_child;
    world->details[emitter].next = sibling;
    if (sibling != NO_EMITTER) {
        world->details[sibling].previous = emitter;
    }
    world->emitters[parent].first_child = emitter;
    Emitter *own = &world->emitters[emitter];
    own->pose.parent = parent;
    own->position = (Vec3){0};
    own->facing = facing_at_rest;
    mark_moved(world, emitter);
    return true;
}

void world_remove_emitter(World *world, EmitterSlot emitter)
{
    Emitter *own = &world->emitters[emitter];
    if (world->listener_on == emitter) {
        world_set_listener_on(world, NO_EMITTER);
    }
    while (own->first_child != NO_EMITTER) {
        let_go(world, own->first_child);
    }
    while (own->memberships) {
        Membership *membership = own->memberships;
        own->memberships = membership->next;
        membership_end(membership);
    }
    /* Its last report keeps its parent, whose parameters a sound played just before the removal still needs. */
    own->pose = emitter_pose(world, emitter);
    leave_siblings(world, emitter);
    map_remove(&world->slots_by_id, world->details[emitter].id);
    own->removed = true;
    world->details[emitter].next = world->first_removed;
    world->first_removed = emitter;
}

WorldBacklog world_backlog(const World *world)
{
    return (WorldBacklog){world->birth_count, world->change_count};
}

static void report_births(World *world, const WorldSink *sink)
{
    for (uint32_t change = 0; world->birth_count > 0; change++) {
        const EmitterSlot emitter = world->changes[change];
        if (world->emitters[emitter].newborn) {
            world->emitters[emitter].newborn = false;
            world->birth_count--;
            sink->born(sink->user, emitter, world->details[emitter].id, world->details[emitter].name);
        }
    }
}

static void report_move(World *world, const WorldSink *sink, EmitterSlot emitter)
{
    Emitter *own = &world->emitters[emitter];
    own->moved = false;
    if (own->pose.parent == NO_EMITTER) {
        own->pose.position = own->position;
        own->pose.facing = own->facing;
    } else if (!own->removed) {
        own->pose = emitter_pose(world, emitter);
    }
    world->wanted.has_depth |= own->pose.position.z != 0;
    for (Membership *membership = own->memberships; membership; membership = membership->next) {
        membership_follow(membership);
    }
    sink->moved(sink->user, emitter, &own->pose);
}

bool emitters_report(World *world, const WorldSink *sink)
{
    const bool any = world->change_count > 0 || world->first_removed != NO_EMITTER;
    report_births(world, sink);
    for (uint32_t change = 0; change < world->change_count; change++) {
        report_move(world, sink, world->changes[change]);
    }
    world->change_count = 0;
    while (world->first_removed != NO_EMITTER) {
        const EmitterSlot emitter = world->first_removed;
        world->first_removed = world->details[emitter].next;
        world->details[emitter].next = world->first_spare;
        world->first_spare = emitter;
    }
    return any;
}
