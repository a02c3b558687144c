/* A world, and everything that it has reported. */
#include "observer.h"

#include <stdio.h>
#include <stdlib.h>

static void on_born(void *user, EmitterSlot emitter, NameId id, const char *name)
{
    Observer *observer = user;
    ck_assert(id == name_id(name));
    (void)snprintf(observer->names[emitter], SEGUE_EMITTER_NAME_SIZE, "%s", name);
    observer->births++;
}

static void on_moved(void *user, EmitterSlot emitter, const Pose *pose)
{
    Observer *observer = user;
    observer->poses[emitter] = *pose;
    observer->moves++;
}

static void on_listener(void *user, const Listener *listener, EmitterSlot on)
{
    Observer *observer = user;
    observer->listener = *listener;
    observer->listener_on = on;
    observer->listener_reports++;
}

static void on_field(void *user, uint32_t field, const FieldReading *reading)
{
    Observer *observer = user;
    observer->readings[field] = *reading;
    observer->reports[field]++;
}

Observer *observer_open(const FieldSpec *fields, uint32_t count)
{
    Observer *observer = calloc(1, sizeof *observer);
    ck_assert_ptr_nonnull(observer);
    counting_allocator_init(&observer->counting);
    observer->listener = listener_at_rest();
    observer->listener_on = NO_EMITTER;
    observer->world = world_create(&observer->counting.allocator, OBSERVED_EMITTERS);
    ck_assert(observer->world && world_set_fields(observer->world, fields, count));
    return observer;
}

void observer_close(Observer *observer)
{
    world_destroy(observer->world);
    ck_assert_uint_eq(observer->counting.live_blocks, 0);
    free(observer);
}

bool observer_update(Observer *observer)
{
    const WorldBacklog backlog = world_backlog(observer->world);
    const uint32_t births = observer->births;
    const uint32_t moves = observer->moves;
    const bool did = world_update(observer->world, &(WorldSink){observer, on_born, on_moved, on_listener, on_field});
    if (observer->births - births > backlog.births || observer->moves - moves > backlog.moves) {
        ck_abort_msg("an update reported more than its backlog");
    }
    return did;
}

uint32_t observer_settle(Observer *observer)
{
    uint32_t updates = 0;
    while (observer_update(observer)) {
        if (++updates > 100000) {
            ck_abort_msg("the world never settles");
        }
    }
    return updates;
}

FieldReading observer_read_at(Observer *observer, Vec3 position)
{
    world_set_listener(observer->world, position, no_direction, no_direction);
    observer_settle(observer);
    return observer->readings[0];
}

EmitterSlot observer_emitter(Observer *observer, const char *name, Vec3 position)
{
    EmitterSlot slot = NO_EMITTER;
    ck_assert_int_eq(world_name_emitter(observer->world, name_id(name), name, &slot), SEGUE_OK);
    world_move(observer->world, slot, position, no_direction);
    return slot;
}

uint32_t random_below(Draw *draw, uint32_t count)
{
    *draw = draw_with(*draw, 0);
    return draw_below(*draw, count);
}

float random_between(Draw *draw, float least, float most)
{
    *draw = draw_with(*draw, 0);
    return least + (most - least) * draw_share(*draw);
}
