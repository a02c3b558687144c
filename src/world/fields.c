/* All the fields: their numbering, the chunks and emitters in them, and their turns at the budget of work. */
#include "world/state.h"

/* A unit of work is about what it takes to look at one cell or one point. */
#define WORK_PER_UPDATE 3072U
#define WORK_PER_TURN   1024U

static Field *find_field(Field *first, NameId id)
{
    while (first && first->spec.id != id) {
        first = first->next;
    }
    return first;
}

bool world_set_fields(World *world, const FieldSpec *fields, uint32_t count)
{
    Field **numbered = (Field **)memory_alloc(&world->allocator, (size_t)count + 1, sizeof(Field *));
    if (!numbered) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        Field *field = find_field(world->known_fields, fields[index].id);
        if (!field) {
            field = field_create(&world->allocator, &fields[index]);
            if (!field) {
                memory_free(&world->allocator, (void *)numbered);
                return false;
            }
            field->next = world->known_fields;
            world->known_fields = field;
        }
        numbered[index] = field;
    }
    for (uint32_t index = 0; index < count; index++) {
        field_set_spec(numbered[index], &fields[index]);
    }
    memory_free(&world->allocator, (void *)world->fields);
    world->fields = numbered;
    world->field_count = count;
    world->next_turn = 0;
    return true;
}

void fields_free(World *world)
{
    while (world->known_fields) {
        Field *field = world->known_fields;
        world->known_fields = field->next;
        field_destroy(field, &world->allocator);
    }
    memory_free(&world->allocator, (void *)world->fields);
    memory_free(&world->allocator, world->parts);
    map_free(&world->parts_by_chunk, &world->allocator);
}

static bool reserve_spare_part(World *world)
{
    if (world->first_spare_part != MAP_ABSENT) {
        return true;
    }
    ChunkPart *parts =
        memory_reserve(&world->allocator, world->parts, &world->part_capacity, world->part_count + 1, sizeof *parts);
    if (!parts) {
        return false;
    }
    world->parts = parts;
    parts[world->part_count].next = MAP_ABSENT;
    world->first_spare_part = (uint32_t)world->part_count++;
    return true;
}

/* Takes the chunk's first part away, with its members. */
static void drop_first_part(World *world, NameId chunk)
{
    const uint32_t index = map_get(&world->parts_by_chunk, chunk);
    ChunkPart *part = &world->parts[index];
    for (MemberKind kind = 0; kind < MEMBER_EMITTER; kind++) {
        field_remove_list(part->field, kind, part->first[kind]);
    }
    uint32_t spare = index;
    if (part->next == MAP_ABSENT) {
        map_remove(&world->parts_by_chunk, chunk);
    } else {
        spare = part->next;
        *part = world->parts[spare];
    }
    world->parts[spare].next = world->first_spare_part;
    world->first_spare_part = spare;
}

/* The new part becomes the chunk's first. */
static ChunkPart *add_part(World *world, NameId chunk, Field *field)
{
    const uint32_t next = map_get(&world->parts_by_chunk, chunk);
    if (!reserve_spare_part(world) ||
        !map_put(&world->parts_by_chunk, &world->allocator, chunk, world->first_spare_part)) {
        return NULL;
    }
    ChunkPart *part = &world->parts[world->first_spare_part];
    world->first_spare_part = part->next;
    *part = (ChunkPart){field, {NO_NODE, NO_NODE}, next};
    return part;
}

static bool add_members(World *world, Field *field, NameId chunk, MemberKind kind, const Vec3 *points, size_t count)
{
    if (chunk == 0) {
        NodeIndex unlisted = NO_NODE;
        return field_add(field, &world->allocator, kind, points, count, &unlisted);
    }
    for (uint32_t index = map_get(&world->parts_by_chunk, chunk); index != MAP_ABSENT;
         index = world->parts[index].next) {
        if (world->parts[index].field == field) {
            return field_add(field, &world->allocator, kind, points, count, &world->parts[index].first[kind]);
        }
    }
    ChunkPart *part = add_part(world, chunk, field);
    if (part && !field_add(field, &world->allocator, kind, points, count, &part->first[kind])) {
        drop_first_part(world, chunk);
        return false;
    }
    return part != NULL;
}

bool world_add_points(World *world, uint32_t field, NameId chunk, const Vec3 *points, size_t count)
{
    return add_members(world, world->fields[field], chunk, MEMBER_POINT, points, count);
}

bool world_add_line(World *world, uint32_t field, NameId chunk, const Vec3 *points, size_t count)
{
    return add_members(world, world->fields[field], chunk, MEMBER_SEGMENT, points, count);
}

bool world_remove_chunk(World *world, NameId chunk)
{
    bool found = false;
    while (chunk != 0 && map_get(&world->parts_by_chunk, chunk) != MAP_ABSENT) {
        drop_first_part(world, chunk);
        found = true;
    }
    return found;
}

/* The link that leads to the emitter's membership of the field, or else the null at the end of its list. */
static Membership **find_membership(World *world, uint32_t field, EmitterSlot emitter)
{
    Membership **link = &world->emitters[emitter].memberships;
    while (*link && (*link)->field != world->fields[field]) {
        link = &(*link)->next;
    }
    return link;
}

bool world_join(World *world, uint32_t field, EmitterSlot emitter)
{
    Membership **link = find_membership(world, field, emitter);
    if (!*link) {
        /* So that it enters the grid where it is, and not where it was last reported. */
        Emitter *own = &world->emitters[emitter];
        own->pose = emitter_pose(world, emitter);
        *link = field_join(world->fields[field], &world->allocator, emitter, &own->pose);
    }
    return *link != NULL;
}

void world_leave(World *world, uint32_t field, EmitterSlot emitter)
{
    Membership **link = find_membership(world, field, emitter);
    Membership *membership = *link;
    if (membership) {
        *link = membership->next;
        membership_end(membership);
    }
}

/* Goes round until every field is up to date or the budget is spent, and starts there next time. */
static bool take_turns(World *world)
{
    uint32_t work = 0;
    uint32_t turn = world->next_turn;
    for (uint32_t idle = 0; idle < world->field_count && work < WORK_PER_UPDATE;) {
        Field *field = world->fields[turn];
        turn = turn + 1 < world->field_count ? turn + 1 : 0;
        if (!field_needs_work(field)) {
            idle++;
            continue;
        }
        const uint32_t left = WORK_PER_UPDATE - work;
        work += field_work(field, &world->listener, left < WORK_PER_TURN ? left : WORK_PER_TURN);
        world->next_turn = turn;
        idle = 0;
    }
    return work > 0;
}

bool fields_report(World *world, const WorldSink *sink, bool listener_moved)
{
    for (uint32_t index = 0; listener_moved && index < world->field_count; index++) {
        world->fields[index]->stale = true;
    }
    bool did_anything = take_turns(world);
    for (uint32_t index = 0; index < world->field_count; index++) {
        Field *field = world->fields[index];
        if (field->has_news) {
            field->has_news = false;
            did_anything = true;
            sink->field(sink->user, index, &field->reading);
        }
    }
    return did_anything;
}
