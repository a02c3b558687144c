/* Directions, pans, bearings and shapes. */
#include "base/geometry.h"
#include "support/support.h"

static const Vec3 origin = {0};
static const Vec3 north = {0, 0, -1};

static Listener listener_at(float x, float y, float z)
{
    Listener listener = listener_at_rest();
    listener.position = (Vec3){x, y, z};
    return listener;
}

static float bearing_from(float x, float y, float z, Vec3 facing)
{
    const Listener listener = listener_at(x, y, z);
    return bearing_degrees(&listener, origin, facing);
}

START_TEST(nan_infinite_and_huge_vectors_are_unusable)
{
    ck_assert(vec3_is_usable((Vec3){-1e9F, 0, 1e9F}));
    ck_assert(!vec3_is_usable((Vec3){NAN, 0, 0}));
    ck_assert(!vec3_is_usable((Vec3){0, -INFINITY, 0}));
    ck_assert(!vec3_is_usable((Vec3){0, 0, 2e9F}));
}

START_TEST(any_two_directions_give_a_square_frame)
{
    const Vec3 directions[] = {{0, 0, 0}, {1, 0, 0},      {0, 1, 0},    {0, -1, 0},   {0, 0, -1},
                               {3, 4, 5}, {1e-30F, 0, 0}, {1e9F, 1, 0}, {1e-3F, 1, 0}};
    const size_t count = sizeof directions / sizeof *directions;
    Listener listener = listener_at_rest();
    for (size_t pair = 0; pair < count * count; pair++) {
        listener_turn(&listener, directions[pair / count], directions[pair % count]);
        ck_assert_float_eq_tol(vec3_length(listener.forward), 1, 1e-5F);
        ck_assert_float_eq_tol(vec3_dot(vec3_cross(listener.forward, listener.up), listener.right), 1, 1e-5F);
        ck_assert_float_eq_tol(vec3_dot(listener.forward, listener.right), 0, 1e-5F);
    }
}

START_TEST(looking_straight_down_keeps_left_and_right)
{
    Listener listener = listener_at_rest();
    listener_turn(&listener, (Vec3){1, 0, 0}, (Vec3){0, 1, 0});
    listener_turn(&listener, (Vec3){0, -1, 0}, (Vec3){0, 1, 0});
    ck_assert_float_eq_tol(listener.right.z, 1, 1e-6F);
}

START_TEST(pan_follows_the_side_and_eases_within_near)
{
    const Listener listener = listener_at(10, 0, 0);
    ck_assert_float_eq(pan_towards(&listener, (Vec3){30, 0, 0}, 2), 1);
    ck_assert_float_eq(pan_towards(&listener, (Vec3){9, 0, 0}, 2), -0.5F);
    ck_assert_float_eq(pan_towards(&listener, (Vec3){13, 4, 0}, 2), 0.6F);
    ck_assert_float_eq(pan_towards(&listener, (Vec3){13, 0, 4}, 2), 0.6F);
    ck_assert_float_eq(pan_towards(&listener, listener.position, 0), 0);
}

START_TEST(bearing_runs_clockwise_seen_from_above)
{
    ck_assert_float_eq(bearing_from(0, 2, -5, north), 0);
    ck_assert_float_eq_tol(bearing_from(5, 2, -5, north), 45, 1e-3F);
    ck_assert_float_eq_tol(bearing_from(5, 0, 0, north), 90, 1e-3F);
    ck_assert_float_eq_tol(bearing_from(0, 0, 5, north), 180, 1e-3F);
    ck_assert_float_eq_tol(bearing_from(0, 0, -5, (Vec3){1, 0, 0}), 270, 1e-3F);
    ck_assert_float_eq(bearing_from(-1e-12F, 0, -5, north), 0);
    ck_assert_float_eq(bearing_from(0, 0, 0, north), 0);
}

START_TEST(bearing_goes_all_the_way_round_in_a_flat_game)
{
    ck_assert_float_eq_tol(bearing_from(5, 5, 0, north), 45, 1e-3F);
    ck_assert_float_eq_tol(bearing_from(0, -5, 0, north), 180, 1e-3F);
    ck_assert_float_eq_tol(bearing_from(0, 5, 0, (Vec3){1, 0, 0}), 270, 1e-3F);
}

START_TEST(facing_is_the_angle_off_the_gaze)
{
    const Listener listener = listener_at_rest();
    ck_assert_float_eq_tol(facing_degrees(&listener, (Vec3){0, 3, -3}), 45, 1e-3F);
    ck_assert_float_eq_tol(facing_degrees(&listener, (Vec3){0, 0, 3}), 180, 1e-3F);
    ck_assert_float_eq(facing_degrees(&listener, origin), 0);
}

START_TEST(a_shape_sounds_from_its_edge_outside_and_its_centre_inside)
{
    const Shape shapes[] = {{SEGUE_SHAPE_SPHERE, {8, 0, 0}},
                            {SEGUE_SHAPE_BOX, {16, 4, 4}},
                            {SEGUE_SHAPE_BOX, {16, 16, 0}},
                            {SEGUE_SHAPE_CAPSULE, {8, 30, 0}}};
    const Vec3 position = {100, 0, 0};
    ShapeSighting last = shape_sighting(&shapes[_i], position, (Vec3){112, 0, 0});
    ck_assert_float_eq(last.distance, 4);
    ck_assert_float_eq(last.point.x, 108);
    for (int step = 1; step <= 600; step++) {
        const ShapeSighting next = shape_sighting(&shapes[_i], position, (Vec3){112 - 0.01F * (float)step, 0, 0});
        ck_assert_float_lt(fabsf(next.point.x - last.point.x), 0.06F);
        last = next;
    }
    ck_assert_float_eq(last.distance, 0);
    ck_assert_float_eq_tol(last.point.x, 100, 1e-3F);
}

START_TEST(a_capsule_sounds_along_its_height)
{
    const Shape tree = {SEGUE_SHAPE_CAPSULE, {2, 15, 0}};
    ck_assert(vec3_equal(shape_sighting(&tree, origin, (Vec3){6, 9, 0}).point, (Vec3){2, 9, 0}));
    ck_assert_float_eq(shape_sighting(&tree, origin, (Vec3){0, 20, 0}).distance, 3);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("geometry");
    TCase *tests = add_case(suite, "geometry");
    tcase_add_test(tests, nan_infinite_and_huge_vectors_are_unusable);
    tcase_add_test(tests, any_two_directions_give_a_square_frame);
    tcase_add_test(tests, looking_straight_down_keeps_left_and_right);
    tcase_add_test(tests, pan_follows_the_side_and_eases_within_near);
    tcase_add_test(tests, bearing_runs_clockwise_seen_from_above);
    tcase_add_test(tests, bearing_goes_all_the_way_round_in_a_flat_game);
    tcase_add_test(tests, facing_is_the_angle_off_the_gaze);
    tcase_add_loop_test(tests, a_shape_sounds_from_its_edge_outside_and_its_centre_inside, 0, 4);
    tcase_add_test(tests, a_capsule_sounds_along_its_height);
    return suite;
}
