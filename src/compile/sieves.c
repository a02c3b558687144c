/* Works out which of a route's rows can match for each choice of a parameter, so that a play need not try them all. */
#include "compile/stages.h"

#include <string.h>

#define WORD_BITS 64U
/* A row with more tests than this passes every sieve, since sifting it would cost their square. */
#define MOST_TESTS     256U
#define TESTS_PER_WORK 64U

typedef enum { NEVER, MAYBE, ALWAYS } Verdict;

/* A row names one of a parameter's choices. */
typedef struct {
    uint32_t row, choice;
} Mention;

typedef struct {
    uint32_t parameter;
    Mention *mentions;
    uint32_t count;
} Column;

typedef struct {
    Compiler *compiler;
    Column *columns;
    uint32_t count;
    Map of_parameter;
} Columns;

/* Whether it holds when only this parameter's value is known. */
static Verdict verdict(const Condition *condition, uint32_t parameter, float value)
{
    if (condition->kind == CONDITION_BETWEEN) {
        if (condition->input.kind != INPUT_PARAMETER || condition->input.index != parameter) {
            return MAYBE;
        }
        return value >= condition->low && value <= condition->high ? ALWAYS : NEVER;
    }
    if (condition->kind == CONDITION_NOT) {
        return (Verdict)(ALWAYS - verdict(condition->parts, parameter, value));
    }
    const bool all = condition->kind == CONDITION_ALL;
    Verdict result = all ? ALWAYS : NEVER;
    for (uint32_t index = 0; index < condition->count; index++) {
        const Verdict part = verdict(&condition->parts[index], parameter, value);
        result = (all ? part < result : part > result) ? part : result;
    }
    return result;
}

static uint32_t test_count(const Condition *condition)
{
    uint32_t count = condition->kind == CONDITION_BETWEEN;
    for (uint32_t index = 0; index < condition->count; index++) {
        count += test_count(&condition->parts[index]);
    }
    return count;
}

static void note_mentions(Columns *columns, const Condition *condition, uint32_t row)
{
    Compiler *compiler = columns->compiler;
    for (uint32_t index = 0; index < condition->count; index++) {
        note_mentions(columns, &condition->parts[index], row);
    }
    const Input input = condition->input;
    if (condition->kind != CONDITION_BETWEEN || input.kind != INPUT_PARAMETER ||
        compiler->bank->parameters[input.index].kind == PARAMETER_NUMBER) {
        return;
    }
    const uint32_t known = map_get(&columns->of_parameter, input.index + 1);
    if (known == MAP_ABSENT) {
        map_put_in(&columns->of_parameter, compiler->scratch, input.index + 1, columns->count);
    }
    Column *column =
        known < columns->count ? &columns->columns[known] : APPEND(compiler->scratch, columns->columns, columns->count);
    column->parameter = input.index;
    *APPEND(compiler->scratch, column->mentions, column->count) = (Mention){row, (uint32_t)condition->low};
}

static void sift(uint64_t *words, const Route *route, uint32_t row, uint32_t parameter, float value)
{
    const uint64_t bit = UINT64_C(1) << (row % WORD_BITS);
    words[row / WORD_BITS] &= ~bit;
    words[row / WORD_BITS] |= verdict(route->rows[row].when, parameter, value) == NEVER ? 0 : bit;
}

/* A row treats all the choices that it does not name alike, so each choice starts as a copy of that case. */
static const uint64_t *sieve_rows(Compiler *compiler, const Route *route, const Column *column, size_t choices,
                                  size_t words)
{
    uint64_t *rows = ARENA_ARRAY(compiler->arena, uint64_t, choices * words);
    memset(rows, UINT8_MAX, words * sizeof *rows);
    rows[words - 1] >>= words * WORD_BITS - route->row_count;
    for (uint32_t index = 0; index < column->count; index++) {
        sift(rows, route, column->mentions[index].row, column->parameter, -1);
    }
    for (size_t choice = 1; choice < choices; choice++) {
        memcpy(rows + choice * words, rows, words * sizeof *rows);
    }
    for (uint32_t index = 0; index < column->count; index++) {
        const Mention mention = column->mentions[index];
        sift(rows + mention.choice * words, route, mention.row, column->parameter, (float)mention.choice);
    }
    return rows;
}

/* A sieve only saves time, so one that would take more than its share of memory is left out. */
void build_sieves(Compiler *compiler, Route *route)
{
    Columns columns = {.compiler = compiler};
    for (uint32_t row = 0; row < route->row_count; row++) {
        const Condition *when = route->rows[row].when;
        const uint32_t tests = when ? test_count(when) : 0;
        if (when && tests <= MOST_TESTS) {
            spend(compiler, tests * tests / TESTS_PER_WORK, route->rows[row].place);
            note_mentions(&columns, when, row);
        }
    }
    RouteSieve *sieves = ARENA_ARRAY(compiler->arena, RouteSieve, columns.count);
    const size_t words = (route->row_count + WORD_BITS - 1) / WORD_BITS;
    route->sieves = sieves;
    for (uint32_t index = 0; index < columns.count; index++) {
        const Column *column = &columns.columns[index];
        const size_t choices = (size_t)compiler->bank->parameters[column->parameter].most + 1;
        const int64_t bytes = (int64_t)choices * (int64_t)(words * sizeof(uint64_t));
        if (bytes <= compiler->sieve_bytes_left) {
            compiler->sieve_bytes_left -= bytes;
            sieves[route->sieve_count++] =
                (RouteSieve){column->parameter, sieve_rows(compiler, route, column, choices, words)};
        }
    }
}
