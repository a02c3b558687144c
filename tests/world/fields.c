/* How each mode of field sounds. Loops run each test in a world on x and z, and in one on x and y. */
#include "observer.h"

#define FAR    60.0F
#define PLANES 2

static Vec3 on_plane(int plane, float across, float ahead)
{
    return plane == 0 ? (Vec3){across, 0, -ahead} : (Vec3){across, ahead, 0};
}

static Observer *open_field(FieldMode mode)
{
    return observer_open(&(FieldSpec){name_id("field"), mode, FAR / 5, FAR, 20}, 1);
}

static void add_point(Observer *seen, Vec3 point)
{
    ck_assert(world_add_points(seen->world, 0, 0, &point, 1));
}

typedef enum { SHORE_OF_POINTS, SHORE_OF_SEGMENTS, SHORE_OF_ONE_SEGMENT, SHORE_OF_A_BOX, SHORE_KINDS } ShoreKind;

/* Along the line where x is 0. */
static Observer *open_shore(int plane, ShoreKind kind, FieldMode mode)
{
    Observer *seen = open_field(mode);
    Vec3 points[101];
    for (int step = 0; step <= 100; step++) {
        points[step] = on_plane(plane, 0, 5 * (float)(step - 50));
    }
    const Vec3 ends[] = {on_plane(plane, 0, -1e6F), on_plane(plane, 0, 1e6F)};
    if (kind == SHORE_OF_A_BOX) {
        const EmitterSlot lake = observer_emitter(seen, "lake", (Vec3){500, 0, 0});
        world_set_shape(seen->world, lake, (Shape){SEGUE_SHAPE_BOX, {1000, 1000, 1000}});
        ck_assert(world_join(seen->world, 0, lake));
    } else if (kind == SHORE_OF_ONE_SEGMENT) {
        ck_assert(world_add_line(seen->world, 0, 0, ends, 2));
    } else {
        ck_assert((kind == SHORE_OF_POINTS ? world_add_points : world_add_line)(seen->world, 0, 0, points, 101));
    }
    return seen;
}

START_TEST(a_shore_to_one_side_is_narrow_and_on_that_side)
{
    Observer *seen = open_shore(_i % PLANES, _i / PLANES, FIELD_DIRECTION);
    const FieldReading reading = observer_read_at(seen, (Vec3){-20, 0, 0});
    ck_assert_float_eq_tol(reading.distance, 20, 1e-3F);
    ck_assert_float_gt(reading.pan, 0.85F);
    ck_assert_float_lt(reading.width, 0.15F);
    observer_close(seen);
}

START_TEST(standing_in_the_water_is_wide_and_centred)
{
    Observer *seen = open_shore(_i % PLANES, _i / PLANES, FIELD_DIRECTION);
    const FieldReading reading = observer_read_at(seen, on_plane(_i % PLANES, 0.2F, 1));
    ck_assert_float_eq_tol(reading.pan, 0, 0.05F);
    ck_assert_float_gt(reading.width, 0.9F);
    observer_close(seen);
}

START_TEST(a_shore_ahead_is_centred_and_broad)
{
    Observer *seen = open_shore(0, _i, FIELD_DIRECTION);
    world_set_listener(seen->world, (Vec3){0}, (Vec3){1, 0, 0}, no_direction);
    const FieldReading reading = observer_read_at(seen, (Vec3){-15, 0, 0});
    ck_assert_float_eq_tol(reading.pan, 0, 0.01F);
    ck_assert_float_eq_tol(reading.width, 0.55F, 0.1F);
    ck_assert_float_eq_tol(reading.facing, 0, 0.01F);
    observer_close(seen);
}

START_TEST(an_island_surrounds_and_leans_to_its_nearer_shore)
{
    Observer *seen = open_field(FIELD_DIRECTION);
    for (int step = 0; step < 32; step++) {
        add_point(seen, on_plane(_i, 25 * cosf((float)step * 0.19635F), 25 * sinf((float)step * 0.19635F)));
    }
    const FieldReading middle = observer_read_at(seen, (Vec3){0});
    ck_assert_float_eq_tol(middle.pan, 0, 0.01F);
    ck_assert_float_gt(middle.width, 0.98F);
    const FieldReading aside = observer_read_at(seen, (Vec3){-12, 0, 0});
    ck_assert_float_lt(aside.pan, -0.2F);
    ck_assert_float_gt(aside.width, 0.5F);
    observer_close(seen);
}

START_TEST(woods_sound_from_where_the_nearer_trees_are)
{
    Observer *seen = open_field(FIELD_LOCATION);
    add_point(seen, on_plane(_i, -12, 9));
    FieldReading reading = observer_read_at(seen, (Vec3){0});
    ck_assert_float_eq_tol(reading.pan, -0.8F, 1e-4F);
    ck_assert_float_lt(reading.width, 0.01F);
    add_point(seen, on_plane(_i, 40, 0));
    reading = observer_read_at(seen, (Vec3){0});
    ck_assert(reading.pan > -0.8F && reading.pan < -0.6F && reading.width > 0.3F);
    add_point(seen, on_plane(_i, 12, 9));
    reading = observer_read_at(seen, (Vec3){0});
    ck_assert(fabsf(reading.pan) < 0.1F && reading.width > 0.95F);
    observer_close(seen);
}

START_TEST(grass_surrounds_and_fills_up)
{
    Observer *seen = open_field(FIELD_DENSITY);
    for (int tuft = 1; tuft <= 25; tuft++) {
        add_point(seen, on_plane(_i, 15, (float)tuft / 5));
        const FieldReading reading = observer_read_at(seen, (Vec3){0});
        ck_assert_float_eq(reading.density, fminf((float)tuft / 20, 1));
        ck_assert(reading.width == 1 && reading.pan > 0.1F && reading.pan < 0.35F);
    }
    const FieldReading away = observer_read_at(seen, (Vec3){-100, 0, 0});
    ck_assert(isinf(away.distance) && away.count == 0 && away.density == 0 && away.width == 0);
    observer_close(seen);
}

static Observer *open_scatter(FieldMode mode)
{
    Observer *seen = open_field(mode);
    Draw draw = 7;
    for (int member = 0; member < 30; member++) {
        const Vec3 from = on_plane(0, random_between(&draw, -150, 150), random_between(&draw, -70, 70));
        const Vec3 line[] = {from, vec3_add(from, on_plane(0, random_between(&draw, -40, 40), 30))};
        const char name[] = {(char)('a' + member / 3), 0};
        if (member % 3 == 0) {
            const EmitterSlot emitter = observer_emitter(seen, name, from);
            world_set_shape(seen->world, emitter, (Shape){(segue_shape_kind)(member % 4), {12, 12, 12}});
            ck_assert(world_join(seen->world, 0, emitter));
        } else {
            ck_assert(member % 3 == 1 ? world_add_points(seen->world, 0, 0, line, 1)
                                      : world_add_line(seen->world, 0, 0, line, 2));
        }
    }
    return seen;
}

START_TEST(pan_and_width_never_jump_as_members_come_and_go)
{
    Observer *seen = open_scatter((FieldMode)_i);
    FieldReading last = observer_read_at(seen, (Vec3){-120, 0, 0});
    float largest_step = 0;
    int comings_and_goings = 0;
    for (int step = 1; step <= 12000; step++) {
        const FieldReading next = observer_read_at(seen, (Vec3){-120 + 0.02F * (float)step, 0, 0});
        largest_step = fmaxf(largest_step, fmaxf(fabsf(next.pan - last.pan), fabsf(next.width - last.width)));
        comings_and_goings += next.count != last.count;
        last = next;
    }
    ck_assert_int_gt(comings_and_goings, 20);
    ck_assert_float_lt(largest_step, 0.01F);
    observer_close(seen);
}

START_TEST(the_further_members_are_sampled_fairly)
{
    Observer *seen = open_field(FIELD_LOCATION);
    for (int place = 0; place < 40; place++) {
        add_point(seen, (Vec3){(float)place, 0, 0});
    }
    int picks[40] = {0};
    for (int query = 1; query <= 2000; query++) {
        const FieldReading reading = observer_read_at(seen, (Vec3){-1, (float)query * 1e-3F, 0});
        for (uint32_t member = 0; member < reading.member_count; member++) {
            picks[(int)reading.members[member].position.x]++;
        }
    }
    for (int place = 0; place < 40; place++) {
        ck_assert(place < NEAREST_MEMBERS ? picks[place] == 2000 : picks[place] > 420 && picks[place] < 580);
    }
    observer_close(seen);
}

START_TEST(the_nearest_emitter_gives_its_bearing)
{
    Observer *seen = open_field(FIELD_LOCATION);
    const EmitterSlot stone = observer_emitter(seen, "stone", (Vec3){0});
    world_move(seen->world, stone, (Vec3){0, 0, -10}, (Vec3){1, 0, 0});
    ck_assert(world_join(seen->world, 0, stone) && world_join(seen->world, 0, stone));
    const FieldReading reading = observer_read_at(seen, (Vec3){0});
    ck_assert(reading.count == 1 && reading.members[0].emitter == stone);
    ck_assert_float_eq_tol(reading.bearing, 90, 1e-3F);
    observer_close(seen);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("fields");
    TCase *tests = add_case(suite, "modes");
    tcase_add_loop_test(tests, a_shore_to_one_side_is_narrow_and_on_that_side, 0, PLANES * SHORE_KINDS);
    tcase_add_loop_test(tests, standing_in_the_water_is_wide_and_centred, 0, PLANES * SHORE_KINDS);
    tcase_add_loop_test(tests, a_shore_ahead_is_centred_and_broad, 0, SHORE_KINDS);
    tcase_add_loop_test(tests, an_island_surrounds_and_leans_to_its_nearer_shore, 0, PLANES);
    tcase_add_loop_test(tests, woods_sound_from_where_the_nearer_trees_are, 0, PLANES);
    tcase_add_loop_test(tests, grass_surrounds_and_fills_up, 0, PLANES);
    tcase_add_loop_test(tests, pan_and_width_never_jump_as_members_come_and_go, 0, FIELD_DENSITY + 1);
    tcase_add_test(tests, the_further_members_are_sampled_fairly);
    tcase_add_test(tests, the_nearest_emitter_gives_its_bearing);
    return suite;
}
