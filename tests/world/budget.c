/* What fields cost: work in each update, and memory. */
#include "observer.h"

#include <stdio.h>

#define CROWD 40000U

static Observer *seen;
static World *world;
static Draw draw;

static void open_world(void)
{
    FieldSpec specs[OBSERVED_FIELDS];
    for (uint32_t field = 0; field < OBSERVED_FIELDS; field++) {
        specs[field] = (FieldSpec){field + 1, FIELD_LOCATION, 4, 20, 10};
    }
    seen = observer_open(specs, OBSERVED_FIELDS);
    world = seen->world;
    draw = 3;
}

static void close_world(void)
{
    observer_close(seen);
}

static Vec3 somewhere(float centre, float reach)
{
    return (Vec3){centre + random_between(&draw, -reach, reach), 0, random_between(&draw, -reach, reach)};
}

static void scatter(uint32_t field, NameId chunk, uint32_t count, float centre, float reach)
{
    bool added = true;
    for (uint32_t point = 0; point < count; point++) {
        const Vec3 position = somewhere(centre, reach);
        added &= world_add_points(world, field, chunk, &position, 1);
    }
    ck_assert(added);
}

static void wander(void)
{
    world_set_listener(world, somewhere(0, 1), no_direction, no_direction);
    observer_update(seen);
}

START_TEST(what_is_far_away_costs_no_work)
{
    scatter(0, 0, 100, 0, 10);
    scatter(0, 0, 5 * CROWD, 3000, 2000);
    ck_assert_uint_eq(observer_settle(seen), 1);
    scatter(0, name_id("far"), 100, 100, 10);
    ck_assert(world_add_line(world, 0, name_id("far"), (Vec3[]){{100, 0, 0}, {120, 0, 0}}, 2));
    ck_assert(!observer_update(seen));
    ck_assert(world_remove_chunk(world, name_id("far")) && !world_remove_chunk(world, name_id("far")));
    ck_assert(!observer_update(seen));
    ck_assert_uint_eq(seen->reports[0], 1);
}

START_TEST(past_the_budget_the_last_reading_carries_over)
{
    scatter(0, 0, 5, 0, 10);
    observer_settle(seen);
    scatter(0, 0, CROWD, 0, 10);
    observer_update(seen);
    ck_assert_uint_eq(seen->readings[0].count, 5);
    ck_assert_uint_gt(observer_settle(seen), 5);
    ck_assert_uint_eq(seen->readings[0].count, CROWD + 5);
}

START_TEST(no_field_starves_while_the_listener_moves_and_chunks_come_and_go)
{
    scatter(0, 0, CROWD, 0, 10);
    for (uint32_t field = 1; field < OBSERVED_FIELDS; field++) {
        scatter(field, 0, 300, 0, 10);
    }
    for (NameId update = 1; update <= 400; update++) {
        scatter(0, update + 8, 50, 0, 10);
        world_remove_chunk(world, update);
        wander();
        ck_assert(seen->reports[0] == 0 || seen->readings[0].count >= CROWD);
    }
    ck_assert_uint_ge(seen->reports[0], 3);
    for (uint32_t field = 1; field < OBSERVED_FIELDS; field++) {
        ck_assert_uint_ge(seen->reports[field], 100);
    }
    observer_settle(seen);
    ck_assert_uint_eq(seen->readings[0].count, CROWD + 8 * 50);
}

START_TEST(emitters_that_move_during_a_query_are_counted_exactly_once)
{
    for (uint32_t number = 0; number < OBSERVED_EMITTERS; number++) {
        char name[16];
        (void)snprintf(name, sizeof name, "bee%u", number);
        const EmitterSlot bee = observer_emitter(seen, name, somewhere(0, 12));
        ck_assert(world_join(world, 0, bee) && world_join(world, 1, bee) && world_join(world, 2, bee));
    }
    for (int update = 0; update < 200; update++) {
        for (uint32_t bee = 0; bee < 40; bee++) {
            world_move(world, random_below(&draw, OBSERVED_EMITTERS), somewhere(0, 12), no_direction);
        }
        wander();
        ck_assert(seen->reports[0] == 0 || seen->readings[0].count == OBSERVED_EMITTERS);
    }
    ck_assert(seen->reports[0] > 20 && seen->reports[0] < 150);
}

START_TEST(a_removed_emitter_leaves_the_reading_before_its_slot_is_used_again)
{
    scatter(0, 0, CROWD, 10, 5);
    const EmitterSlot frog = observer_emitter(seen, "frog", (Vec3){0});
    ck_assert(world_join(world, 0, frog));
    observer_settle(seen);
    ck_assert_uint_eq(seen->readings[0].members[0].emitter, frog);
    world_remove_emitter(world, frog);
    observer_update(seen);
    ck_assert_uint_eq(seen->readings[0].members[0].emitter, NO_EMITTER);
}

START_TEST(a_point_costs_at_most_32_bytes_however_it_is_spread)
{
    const float reaches[] = {1, 1000, 1e6F};
    const size_t before = seen->counting.live_bytes;
    const uint32_t count = 65537; /* just after a table has doubled */
    scatter(0, name_id("chunk"), count, 0, reaches[_i]);
    ck_assert_uint_le(seen->counting.peak_bytes - before, (size_t)32 * count);

    const size_t full = seen->counting.live_bytes;
    world_remove_chunk(world, name_id("chunk"));
    scatter(0, name_id("next"), count, 0, reaches[_i]);
    ck_assert_uint_eq(seen->counting.live_bytes, full);
}

START_TEST(creating_survives_each_allocation_failing)
{
    CountingAllocator counting;
    World *created = NULL;
    for (size_t fail_at = 1; !created; fail_at++) {
        counting_allocator_init(&counting);
        counting.fail_at = fail_at;
        created = world_create(&counting.allocator, 10);
        world_destroy(created);
        ck_assert_uint_eq(counting.live_blocks, 0);
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("budget");
    TCase *tests = add_case(suite, "budget");
    tcase_add_checked_fixture(tests, open_world, close_world);
    tcase_add_test(tests, what_is_far_away_costs_no_work);
    tcase_add_test(tests, past_the_budget_the_last_reading_carries_over);
    tcase_add_test(tests, no_field_starves_while_the_listener_moves_and_chunks_come_and_go);
    tcase_add_test(tests, emitters_that_move_during_a_query_are_counted_exactly_once);
    tcase_add_test(tests, a_removed_emitter_leaves_the_reading_before_its_slot_is_used_again);
    tcase_add_loop_test(tests, a_point_costs_at_most_32_bytes_however_it_is_spread, 0, 3);
    tcase_add_test(tests, creating_survives_each_allocation_failing);
    return suite;
}
