/* Moving many emitters in one call, through the public API. */
#include "support/support.h"

#include <math.h>

static segue *engine;
static int tapped_moves;

static void count_moves(void *user, const segue_tap_event *event)
{
    (void)user;
    tapped_moves += event->kind == SEGUE_TAP_CALL && event->command->verb == SEGUE_MOVE;
}

/* The listener is at the origin, and each of ant and bee is alone in a field of its own name. */
static void open_engine(bool tapped)
{
    write_text("game.segue", "Fields { ant { Far = 100 }; bee { Far = 100 } }");
    tapped_moves = 0;
    engine = segue_open(&(segue_desc){
        .config = "game.segue", .offline = true, .max_emitters = 3, .tap.observe = tapped ? count_moves : NULL});
    ck_assert_int_eq(segue_join(engine, "ant", "ant"), SEGUE_OK);
    ck_assert_int_eq(segue_join(engine, "bee", "bee"), SEGUE_OK);
}

static segue_placing placing(const char *emitter, float x)
{
    return (segue_placing){.emitter = segue_lookup(engine, emitter), .position = {x, 0, 0}};
}

static void assert_distances(float ant, float bee)
{
    float block[2 * SEGUE_STEP_FRAMES];
    segue_update(engine);
    for (int step = 0; step < 1000; step++) {
        segue_render(engine, block, SEGUE_STEP_FRAMES);
    }
    segue_parameter_status status;
    ck_assert_int_eq(segue_get_parameter(engine, "ant.distance", &status), SEGUE_OK);
    ck_assert_float_eq_tol(status.value, ant, 0.01F);
    ck_assert_int_eq(segue_get_parameter(engine, "bee.distance", &status), SEGUE_OK);
    ck_assert_float_eq_tol(status.value, bee, 0.01F);
}

START_TEST(each_emitter_moves_and_a_tap_sees_each_move)
{
    open_engine(_i == 1);
    for (int round = 1; round <= 3; round++) {
        const float x = (float)round;
        ck_assert_int_eq(segue_move_many(engine, (segue_placing[]){placing("ant", x), placing("bee", 10 * x)}, 2),
                         SEGUE_OK);
        assert_distances(x, 10 * x);
    }
    ck_assert_int_eq(tapped_moves, _i * 6);
    segue_close(engine);
}

START_TEST(one_bad_move_refuses_them_all)
{
    open_engine(false);
    const segue_placing bad[] = {placing("bee", NAN), {.emitter = 0}, {.emitter = 99}};
    for (size_t index = 0; index < 3; index++) {
        ck_assert_int_eq(segue_move_many(engine, (segue_placing[]){placing("ant", 5), bad[index]}, 2),
                         SEGUE_ERROR_ARGUMENT);
    }
    ck_assert_int_eq(segue_move_many(engine, NULL, 1), SEGUE_ERROR_ARGUMENT);
    ck_assert_int_eq(segue_move_many(NULL, bad, 0), SEGUE_ERROR_ARGUMENT);
    ck_assert_int_eq(segue_move_many(engine, NULL, 0), SEGUE_OK);
    assert_distances(0, 0);
    segue_close(engine);
}

START_TEST(an_id_never_moves_the_emitter_that_took_its_old_slot)
{
    open_engine(false);
    ck_assert_int_eq(segue_move_many(engine, (segue_placing[]){placing("ant", 5)}, 1), SEGUE_OK);
    ck_assert_int_eq(segue_remove(engine, "ant"), SEGUE_OK);
    segue_update(engine);
    ck_assert_int_eq(segue_join(engine, "ant", "wasp"), SEGUE_OK);
    ck_assert_int_eq(segue_move_many(engine, (segue_placing[]){placing("wasp", 7), placing("ant", 9)}, 2), SEGUE_OK);
    assert_distances(7, 0);
    segue_close(engine);
}

START_TEST(emitters_with_no_room_do_not_hold_up_the_rest)
{
    open_engine(false);
    const segue_placing moves[] = {placing("third", 1), placing("fourth", 1), placing("bee", 4)};
    ck_assert_int_eq(segue_move_many(engine, moves, 3), SEGUE_ERROR_FULL);
    assert_distances(0, 4);
    segue_close(engine);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("moving many");
    TCase *tests = add_case(suite, "moves");
    tcase_add_loop_test(tests, each_emitter_moves_and_a_tap_sees_each_move, 0, 2);
    tcase_add_test(tests, one_bad_move_refuses_them_all);
    tcase_add_test(tests, an_id_never_moves_the_emitter_that_took_its_old_slot);
    tcase_add_test(tests, emitters_with_no_room_do_not_hold_up_the_rest);
    return suite;
}
