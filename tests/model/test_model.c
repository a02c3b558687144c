/* Seeded properties of selection, values and tempo maps. */
#include "base/memory.h"
#include "model/selection.h"
#include "model/tempo.h"
#include "model/value.h"
#include "support/support.h"

#include <math.h>

#define SEEDS      200
#define MOST_ITEMS 70
#define SPANS      5

/* Each call gives the next number of a seed's own series. */
static double between(Draw *draw, double low, double high)
{
    *draw = draw_with(*draw, 0);
    return low + (high - low) * draw_share(*draw);
}

typedef struct {
    Scope scope;
    float input;
} FixedScope;

static float read_fixed(Scope *scope, Input input)
{
    (void)input;
    return ((FixedScope *)scope)->input;
}

static double number_at(const Value *value, Draw draw, double input)
{
    FixedScope fixed = {{.read = read_fixed, .draw = draw, .emitter_draw = 7}, (float)input};
    return value_number(value, &fixed.scope, NAN);
}

static Value any_term(Draw *draw, Stacking stacking)
{
    Value term = {.form = (Form)between(draw, 0, 4),
                  .unit = (Unit)between(draw, 0, 4),
                  .stacking = stacking,
                  .count = 3,
                  .salt = *draw};
    term.low = between(draw, -4, 4);
    term.high = between(draw, -4, 4);
    Value *options = scratch_alloc(term.count, sizeof(Value));
    CurvePoint *points = scratch_alloc(term.count, sizeof(CurvePoint));
    for (uint32_t index = 0; index < term.count; index++) {
        options[index] = (Value){.form = FORM_RANGE, .unit = term.unit, .low = between(draw, -4, 4), .high = term.high};
        points[index].input = index + between(draw, 0, 0.9);
        points[index].output = between(draw, -4, 4);
    }
    term.options = options;
    term.points = points;
    return term;
}

static TempoMap any_map(Draw *draw)
{
    TempoSpan *spans = scratch_alloc(SPANS, sizeof(TempoSpan));
    spans[0].start = ticks_from_seconds(between(draw, 0, 2));
    for (uint32_t index = 0; index < SPANS; index++) {
        TempoSpan *span = &spans[index];
        span->beat_ticks = 60.0 * (double)TICKS_PER_SECOND / between(draw, 30, 300);
        span->beats_per_bar = (uint32_t)between(draw, 2, 8);
        if (index + 1 < SPANS) {
            const double beats = between(draw, 1, 100);
            span[1] = (TempoSpan){.start = span->start + ticks_rounded(beats * span->beat_ticks),
                                  .beat = span->beat + beats,
                                  .bar = span->bar + beats / span->beats_per_bar};
        }
    }
    return (TempoMap){spans, SPANS};
}

START_TEST(a_shuffle_gives_each_once_a_round_and_never_one_twice_running)
{
    for (Draw seed = 0; seed < SEEDS; seed++) {
        const uint32_t count = 2 + (uint32_t)seed % (MOST_ITEMS - 1);
        const uint64_t first = seed % 2 == 0 ? 0 : (UINT64_C(1) << 33U) * count;
        uint64_t rounds[MOST_ITEMS] = {0};
        uint32_t last = count;
        for (uint64_t turn = 0; turn < UINT64_C(20) * count; turn++) {
            const uint32_t item = selection_at(ORDER_SHUFFLE, draw_with(seed, 0), first + turn, count);
            if (item >= count || item == last || rounds[item]++ != turn / count) {
                ck_abort_msg("seed %u, turn %u", (unsigned)seed, (unsigned)turn);
            }
            last = item;
        }
    }
}
END_TEST

START_TEST(every_item_is_as_likely_at_every_turn)
{
    enum { TRIES = 4000 };
    for (uint32_t count = 2; count <= 9; count++) {
        for (uint64_t turn = 0; turn < UINT64_C(4) * count; turn++) {
            const Order order = turn < UINT64_C(3) * count ? ORDER_SHUFFLE : ORDER_RANDOM;
            uint32_t times[MOST_ITEMS] = {0};
            for (Draw seed = 0; seed < TRIES; seed++) {
                times[selection_at(order, draw_with(seed, 0), turn, count)]++;
            }
            const double fair = (double)TRIES / count;
            for (uint32_t item = 0; item < count; item++) {
                ck_assert_double_eq_tol(times[item], fair, 4.5 * sqrt(fair));
            }
        }
    }
}
END_TEST

START_TEST(a_shuffle_does_not_favour_any_successor)
{
    enum { COUNT = 6, TURNS = 60000 };
    uint32_t times[COUNT][COUNT] = {0};
    for (uint64_t turn = 0; turn < TURNS; turn++) {
        times[selection_at(ORDER_SHUFFLE, 1, turn, COUNT)][selection_at(ORDER_SHUFFLE, 1, turn + 1, COUNT)]++;
    }
    for (uint32_t pair = 0; pair < COUNT * COUNT; pair++) {
        const double fair = pair / COUNT == pair % COUNT ? 0 : (double)TURNS / (COUNT * (COUNT - 1));
        const uint32_t first = pair / COUNT;
        const double found = times[first][pair % COUNT];
        ck_assert_double_eq_tol(found, fair, 200);
    }
}
END_TEST

START_TEST(a_value_stays_within_its_bounds_and_repeats_for_the_same_draw)
{
    for (Draw seed = 0; seed < SEEDS; seed++) {
        Draw draw = seed;
        Value value = any_term(&draw, (Stacking)(seed % 4));
        const Value second = any_term(&draw, value.stacking);
        value.next = &second;
        const Bounds bounds = value_bounds(&value, &(Scope){0}, NAN);
        for (Draw play = 0; play < 50; play++) {
            const double input = between(&draw, -1, 4);
            const double number = number_at(&value, play, input);
            ck_assert(number >= bounds.least - 1e-4 && number <= bounds.most + 1e-4 &&
                      number == number_at(&value, play, input));
        }
    }
}
END_TEST

START_TEST(a_curve_meets_its_points_and_is_straight_between_and_level_beyond)
{
    for (Draw seed = 0; seed < SEEDS; seed++) {
        Draw draw = seed;
        Value curve = any_term(&draw, STACK_ADD);
        curve.form = FORM_CURVE;
        curve.unit = UNIT_PLAIN;
        const CurvePoint *from = &curve.points[seed % 2];
        const double share = between(&draw, 0, 1);
        ck_assert_double_eq_tol(number_at(&curve, 0, from->input + share * (from[1].input - from->input)),
                                from->output + share * (from[1].output - from->output), 1e-4);
        ck_assert_double_eq_tol(number_at(&curve, 0, -INFINITY), curve.points[0].output, 1e-6);
        ck_assert_double_eq_tol(number_at(&curve, 0, INFINITY), curve.points[2].output, 1e-6);
    }
}
END_TEST

START_TEST(counts_are_even_and_two_keys_draw_apart)
{
    const Value first = {.form = FORM_RANGE, .whole = true, .low = 1, .high = 3, .salt = 1};
    const Value second = {.form = FORM_RANGE, .whole = true, .low = 3, .high = 1, .salt = 2};
    uint32_t times[9] = {0};
    for (Draw play = 0; play < 9000; play++) {
        times[(size_t)(3 * number_at(&first, play, 0) + number_at(&second, play, 0) - 4)]++;
    }
    for (size_t pair = 0; pair < COUNT_OF(times); pair++) {
        ck_assert_double_eq_tol(times[pair], 1000, 130);
    }
}
END_TEST

START_TEST(counts_and_positions_in_a_tempo_map_undo_each_other_and_only_rise)
{
    for (Draw seed = 0; seed < SEEDS; seed++) {
        Draw draw = seed;
        const TempoMap map = any_map(&draw);
        const Grid grid = (Grid)(seed % 2);
        Ticks last = -TICKS_NEVER;
        for (int count = -4; count < 400; count++) {
            const Ticks position = tempo_position_of(&map, grid, count);
            if (position <= last || fabs(tempo_count_at(&map, grid, position) - count) > 1e-9) {
                ck_abort_msg("seed %u, count %d", (unsigned)seed, count);
            }
            last = position;
        }
    }
}
END_TEST

START_TEST(the_grid_does_not_drift_in_a_day)
{
    const TempoSpan span = {.beat_ticks = 60.0 * (double)TICKS_PER_SECOND / 97, .beats_per_bar = 3};
    const Ticks day = TICKS_PER_SECOND * 24 * 60 * 60;
    ck_assert_double_eq_tol((double)(tempo_position_of(&(TempoMap){&span, 1}, GRID_BARS, 97 * 24 * 20) - day), 0, 2);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("model");
    TCase *tests = add_case(suite, "model");
    tcase_add_test(tests, a_shuffle_gives_each_once_a_round_and_never_one_twice_running);
    tcase_add_test(tests, every_item_is_as_likely_at_every_turn);
    tcase_add_test(tests, a_shuffle_does_not_favour_any_successor);
    tcase_add_test(tests, a_value_stays_within_its_bounds_and_repeats_for_the_same_draw);
    tcase_add_test(tests, a_curve_meets_its_points_and_is_straight_between_and_level_beyond);
    tcase_add_test(tests, counts_are_even_and_two_keys_draw_apart);
    tcase_add_test(tests, counts_and_positions_in_a_tempo_map_undo_each_other_and_only_rise);
    tcase_add_test(tests, the_grid_does_not_drift_in_a_day);
    return suite;
}
