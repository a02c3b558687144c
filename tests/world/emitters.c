/* Emitters, attachment and the listener. */
#include "observer.h"

#include <stdio.h>

static Observer *seen;
static World *world;

static void open_world(void)
{
    seen = observer_open(NULL, 0);
    world = seen->world;
}

static void close_world(void)
{
    observer_close(seen);
}

static EmitterSlot numbered_emitter(int number)
{
    char name[16];
    (void)snprintf(name, sizeof name, "e%d", number);
    return observer_emitter(seen, name, (Vec3){0});
}

START_TEST(only_changes_are_reported_and_once_each)
{
    const EmitterSlot bob = observer_emitter(seen, "Bob", (Vec3){1, 2, 3});
    ck_assert_uint_eq(observer_emitter(seen, "bob", (Vec3){4, 5, 6}), bob);
    ck_assert_uint_eq(observer_settle(seen), 1);
    ck_assert_str_eq(seen->names[bob], "Bob");
    ck_assert(seen->births == 1 && seen->moves == 1);
    ck_assert(seen->listener_reports == 1 && seen->listener.has_depth);
    assert_near(seen->poses[bob].position, ((Vec3){4, 5, 6}));

    world_move(world, bob, (Vec3){4, 5, 6}, (Vec3){0, 0, -1});
    ck_assert(!observer_update(seen));
    for (int repeat = 0; repeat < 3; repeat++) {
        world_set_listener(world, (Vec3){1, 0, 0}, (Vec3){0.3F, 0.7F, 0.1F}, no_direction);
        ck_assert_int_eq(observer_update(seen), repeat == 0);
    }
}

START_TEST(an_attached_emitter_moves_in_its_parents_frame)
{
    const EmitterSlot tip = observer_emitter(seen, "tip", (Vec3){9, 9, 9});
    const EmitterSlot drill = observer_emitter(seen, "drill", (Vec3){0});
    const EmitterSlot ship = observer_emitter(seen, "ship", (Vec3){10, 0, 0});
    ck_assert(world_attach(world, tip, drill) && world_attach(world, drill, ship));
    world_move(world, drill, (Vec3){0, 0, -2}, (Vec3){1, 0, 0});
    world_move(world, tip, (Vec3){0, 1, -1}, no_direction);
    observer_update(seen);
    assert_near(seen->poses[tip].position, ((Vec3){11, 1, -2}));

    world_move(world, ship, (Vec3){20, 0, 0}, (Vec3){5, 0, 0});
    observer_update(seen);
    assert_near(seen->poses[drill].position, ((Vec3){22, 0, 0}));
    assert_near(seen->poses[tip].position, ((Vec3){22, 1, 1}));
    assert_near(seen->poses[tip].facing, ((Vec3){0, 0, 1}));

    ck_assert(world_attach(world, drill, NO_EMITTER));
    world_move(world, ship, (Vec3){0}, no_direction);
    observer_update(seen);
    assert_near(seen->poses[tip].position, ((Vec3){22, 1, 1}));
    ck_assert_uint_eq(seen->poses[drill].parent, NO_EMITTER);
}

START_TEST(circles_and_long_chains_are_refused)
{
    for (int link = 1; link < MAX_ATTACHMENT_DEPTH; link++) {
        ck_assert(world_attach(world, numbered_emitter(link), numbered_emitter(link - 1)));
    }
    observer_settle(seen);
    ck_assert(!world_attach(world, numbered_emitter(1), numbered_emitter(1)));
    ck_assert(!world_attach(world, numbered_emitter(0), numbered_emitter(1)));
    ck_assert(!observer_update(seen));
    ck_assert(!world_attach(world, numbered_emitter(99), numbered_emitter(MAX_ATTACHMENT_DEPTH - 1)));
    ck_assert(!world_attach(world, numbered_emitter(0), numbered_emitter(99)));
    ck_assert(world_attach(world, numbered_emitter(1), numbered_emitter(99)));
}

START_TEST(removal_leaves_children_and_the_listener_where_they_are)
{
    const EmitterSlot ship = observer_emitter(seen, "ship", (Vec3){0});
    for (int child = 0; child < 3; child++) {
        ck_assert(world_attach(world, numbered_emitter(child), ship));
    }
    world_set_listener_on(world, ship);
    observer_update(seen);
    ck_assert_uint_eq(seen->listener_on, ship);
    world_move(world, ship, (Vec3){7, 0, 0}, no_direction);
    world_remove_emitter(world, ship);
    ck_assert_uint_eq(world_find_emitter(world, name_id("ship")), NO_EMITTER);
    ck_assert_uint_ne(observer_emitter(seen, "ship", (Vec3){0}), ship);
    observer_update(seen);
    for (EmitterSlot slot = 0; slot < 4; slot++) {
        assert_near(seen->poses[slot].position, ((Vec3){7, 0, 0}));
        ck_assert_uint_eq(seen->poses[slot].parent, NO_EMITTER);
    }
    assert_near(seen->listener.position, ((Vec3){7, 0, 0}));
    ck_assert_uint_eq(seen->listener_on, NO_EMITTER);
}

START_TEST(a_slot_is_free_after_the_update_that_follows_its_removal)
{
    for (int number = 0; number < OBSERVED_EMITTERS; number++) {
        numbered_emitter(number);
    }
    EmitterSlot slot = NO_EMITTER;
    world_remove_emitter(world, 5);
    ck_assert_int_eq(world_name_emitter(world, name_id("late"), "late", &slot), SEGUE_ERROR_FULL);
    observer_update(seen);
    ck_assert_uint_eq(seen->births, OBSERVED_EMITTERS);
    ck_assert_uint_eq(observer_emitter(seen, "late", (Vec3){0}), 5);
}

START_TEST(the_listener_rides_an_emitter)
{
    const EmitterSlot bob = observer_emitter(seen, "bob", (Vec3){0});
    world_set_listener_on(world, bob);
    world_move(world, bob, (Vec3){3, 4, 0}, (Vec3){0, 1, 0});
    world_set_listener(world, (Vec3){50, 0, 0}, (Vec3){-1, 0, 0}, (Vec3){0, 0, 1});
    observer_update(seen);
    assert_near(seen->listener.position, ((Vec3){3, 4, 0}));
    assert_near(seen->listener.right, ((Vec3){1, 0, 0}));
}

START_TEST(the_horizon_stays_level_however_the_listener_looks_about)
{
    Draw draw = 1;
    for (int turn = 0; turn < 100; turn++) {
        const Vec3 gaze = {random_between(&draw, -1, 1), random_between(&draw, -1, 1), random_between(&draw, -1, 1)};
        world_set_listener(world, (Vec3){0}, gaze, no_direction);
        observer_update(seen);
        ck_assert_float_eq_tol(seen->listener.right.y, 0, 1e-5F);
    }
}

START_TEST(a_world_that_has_had_depth_is_never_taken_for_a_flat_one)
{
    const Vec3 beside = {2.5F, 2, 0};
    world_set_listener(world, beside, no_direction, no_direction);
    observer_update(seen);
    ck_assert_float_eq_tol(bearing_degrees(&seen->listener, (Vec3){0}, (Vec3){0, 0, -1}), 51.34F, 0.01F);
    if (_i == 0) {
        observer_emitter(seen, "tree", (Vec3){0, 0, -9});
    } else {
        world_set_listener(world, (Vec3){2.5F, 2, 1}, no_direction, no_direction);
        world_set_listener(world, beside, no_direction, no_direction);
    }
    observer_update(seen);
    ck_assert_float_eq_tol(bearing_degrees(&seen->listener, (Vec3){0}, (Vec3){0, 0, -1}), 90, 0.01F);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("emitters");
    TCase *tests = add_case(suite, "emitters");
    tcase_add_checked_fixture(tests, open_world, close_world);
    tcase_add_test(tests, only_changes_are_reported_and_once_each);
    tcase_add_test(tests, an_attached_emitter_moves_in_its_parents_frame);
    tcase_add_test(tests, circles_and_long_chains_are_refused);
    tcase_add_test(tests, removal_leaves_children_and_the_listener_where_they_are);
    tcase_add_test(tests, a_slot_is_free_after_the_update_that_follows_its_removal);
    tcase_add_test(tests, the_listener_rides_an_emitter);
    tcase_add_test(tests, the_horizon_stays_level_however_the_listener_looks_about);
    tcase_add_loop_test(tests, a_world_that_has_had_depth_is_never_taken_for_a_flat_one, 0, 2);
    return suite;
}
