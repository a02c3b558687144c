/* The survey of tables, against trying every case. */
#include "analysis/survey.h"
#include "support/support.h"

#include <math.h>

enum { INPUTS = 4, CHOICES = 3, MOST_ROWS = 8 };

static const char *choice_names[CHOICES] = {"a", "b", "c"};

/* With `numbers`, the last two inputs run from 0 to 2 and are compared with whole numbers. */
typedef struct {
    Scope scope;
    Arena arena;
    Parameter parameters[INPUTS];
    Bank bank;
    float values[INPUTS];
    Draw draw;
} Bench;

static float read_value(Scope *scope, Input input)
{
    return ((Bench *)scope)->values[input.index];
}

static uint32_t roll(Bench *bench, uint32_t sides)
{
    bench->draw = draw_with(bench->draw, 0);
    return draw_below(bench->draw, sides);
}

static void set_up(Bench *bench, uint64_t seed, bool numbers)
{
    *bench = (Bench){.scope.read = read_value, .arena.allocator = system_allocator(), .draw = seed};
    for (uint32_t i = 0; i < INPUTS; i++) {
        bench->parameters[i] = (Parameter){.named.name = "input",
                                           .kind = numbers && i >= 2 ? PARAMETER_NUMBER : PARAMETER_CHOICE,
                                           .most = CHOICES - 1,
                                           .choices = choice_names,
                                           .choice_count = CHOICES};
    }
    bench->bank = (Bank){.parameters = bench->parameters, .parameter_count = INPUTS};
}

static void make_condition(Bench *bench, Condition *condition, uint32_t depth)
{
    condition->kind = depth == 0 ? CONDITION_BETWEEN : (ConditionKind)roll(bench, 4);
    if (condition->kind == CONDITION_BETWEEN) {
        const float pivot = (float)roll(bench, CHOICES);
        const float ends[][2] = {{pivot, pivot}, {nextafterf(pivot, 9), INFINITY}, {-INFINITY, pivot}, {pivot, 9}};
        const uint32_t form = roll(bench, COUNT_OF(ends));
        *condition = (Condition){.input = {INPUT_PARAMETER, roll(bench, INPUTS)}, ends[form][0], ends[form][1]};
        return;
    }
    condition->count = condition->kind == CONDITION_NOT ? 1 : 2 + roll(bench, 2);
    Condition *parts = ARENA_ARRAY(&bench->arena, Condition, condition->count);
    for (uint32_t i = 0; i < condition->count; i++) {
        make_condition(bench, &parts[i], depth - 1);
    }
    condition->parts = parts;
}

/* One more than the rows: the last is whether any case matches none. */
static void try_every_case(Bench *bench, const SurveyRow *rows, uint32_t count, bool *wins)
{
    for (uint32_t number = 0; number < 5 * 5 * 5 * 5; number++) {
        for (uint32_t i = 0, rest = number; i < INPUTS; i++, rest /= 5) {
            const float value = (float)(rest % 5) / 2;
            bench->values[i] = bench->parameters[i].kind == PARAMETER_CHOICE ? floorf(value) : value;
        }
        uint32_t winner = 0;
        while (winner < count && !condition_holds(rows[winner].when, &bench->scope)) {
            winner++;
        }
        wins[winner] = true;
    }
}

START_TEST(it_agrees_with_trying_every_case)
{
    uint32_t losers = 0;
    uint32_t gaps = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Bench bench;
        set_up(&bench, seed, seed % 2 == 1);
        const uint32_t count = 1 + roll(&bench, MOST_ROWS);
        Condition conditions[MOST_ROWS] = {0};
        SurveyRow rows[MOST_ROWS];
        for (uint32_t i = 0; i < count; i++) {
            make_condition(&bench, &conditions[i], 3);
            rows[i].when = &conditions[i];
        }
        bool wins[MOST_ROWS + 1] = {0};
        try_every_case(&bench, rows, count, wins);
        Surveyor *surveyor = surveyor_create(&bench.bank, &bench.arena);
        bool agrees = survey_rows(surveyor, rows, count);
        for (uint32_t i = 0; i < count; i++) {
            agrees &= rows[i].can_win == wins[i];
            losers += !wins[i];
        }
        const char *example = NULL;
        const bool has_gap = survey_choices(surveyor, rows, count, &example) == GAP_FOUND;
        agrees &= seed % 2 == 1 ? wins[count] || !has_gap : wins[count] == has_gap;
        gaps += has_gap;
        arena_free(&bench.arena);
        ck_assert_msg(agrees, "with seed %d", (int)seed);
    }
    ck_assert(losers > 500 && gaps > 100);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("survey");
    tcase_add_test(add_case(suite, "tables"), it_agrees_with_trying_every_case);
    return suite;
}
