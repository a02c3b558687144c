/* Explores every case of a table, by halving the inputs' ranges until the first row that is left is sure to match. */
#include "analysis/survey.h"

/* Deciding a condition can take exponential time, so work is counted, in comparisons. */
#define STARTING_WORK   20000000
#define WORK_PER_PART   500
#define MOST_WORK       150000000 /* for the whole config: a second or two */
#define MOST_DEPTH      2000
#define MOST_IN_EXAMPLE 12

struct Surveyor {
    const Bank *bank;
    Arena *arena;
    Range *ranges;
    int64_t work_left, work_granted;
    Draw draw;

    /* Of the survey in hand. With no `results`, it looks for a gap among the choices. */
    const SurveyRow *rows;
    SurveyRow *results;
    const Input *wanted; /* the only input whose comparisons are of interest, or null */
    uint32_t split[MOST_DEPTH];
    bool gave_up;
    const char *example;
};

typedef enum { NEVER, SOMETIMES, ALWAYS } Truth;

Surveyor *surveyor_create(const Bank *bank, Arena *arena)
{
    Surveyor *surveyor = ARENA_NEW(arena, Surveyor);
    surveyor->bank = bank;
    surveyor->arena = arena;
    surveyor->ranges = input_ranges(bank, arena);
    surveyor->work_left = STARTING_WORK;
    return surveyor;
}

static Truth compare(const Surveyor *surveyor, const Condition *comparison, const Condition **open)
{
    const Input input = comparison->input;
    const Range *range = &surveyor->ranges[range_index(surveyor->bank, input)];
    const Range part = range_accepted(range, comparison);
    if (part.low > part.high) {
        return NEVER;
    }
    if (part.low == range->low && part.high == range->high) {
        return ALWAYS;
    }
    const Input *wanted = surveyor->wanted;
    if (*open == NULL && (surveyor->results != NULL || range->is_choice) &&
        (wanted == NULL || (wanted->kind == input.kind && wanted->index == input.index))) {
        *open = comparison;
    }
    return SOMETIMES;
}

/* Within the ranges as they are now. For SOMETIMES, a null `*open` becomes a comparison worth deciding, if any is. */
static Truth judge(Surveyor *surveyor, const Condition *condition, const Condition **open)
{
    surveyor->work_left--;
    if (condition == NULL) {
        return ALWAYS;
    }
    if (condition->kind == CONDITION_BETWEEN) {
        return compare(surveyor, condition, open);
    }
    if (condition->kind == CONDITION_NOT) {
        return (Truth)(ALWAYS - judge(surveyor, condition->parts, open));
    }
    const Condition *open_before = *open;
    const Truth decisive = condition->kind == CONDITION_ANY ? ALWAYS : NEVER;
    Truth truth = (Truth)(ALWAYS - decisive);
    for (uint32_t i = 0; i < condition->count; i++) {
        const Truth part = judge(surveyor, &condition->parts[i], open);
        if (part == decisive) {
            *open = open_before;
            return decisive;
        }
        truth = part == SOMETIMES ? SOMETIMES : truth;
    }
    return truth;
}

/* The rows that still matter in the ranges as they are now. They are in no order, and `live` is only ever shuffled. */
typedef struct {
    uint32_t *live;
    uint32_t count;
    uint32_t first, sure;  /* the earliest, and the earliest that is sure to match; or NO_ROW */
    const Condition *open; /* in the first */
} Contest;

static void drop(Contest *contest, uint32_t position)
{
    const uint32_t row = contest->live[position];
    contest->live[position] = contest->live[--contest->count];
    contest->live[contest->count] = row;
}

static Contest hold_contest(Surveyor *surveyor, uint32_t *live, uint32_t count)
{
    Contest contest = {.count = count, .first = NO_ROW, .sure = NO_ROW};
    contest.live = live;
    for (uint32_t position = count; position-- > 0;) {
        const uint32_t row = live[position];
        const Condition *open = NULL;
        if (judge(surveyor, surveyor->rows[row].when, &open) == NEVER) {
            drop(&contest, position);
            continue;
        }
        if (open == NULL && row < contest.sure) {
            contest.sure = row;
        }
        if (row < contest.first) {
            contest.first = row;
            contest.open = open;
        }
    }
    return contest;
}

/* Drops the rows after a sure one, and after the last that has yet to win. Returns whether any is left to settle. */
static bool record_contest(SurveyRow *results, Contest *contest)
{
    if (contest->first != NO_ROW && contest->first == contest->sure) {
        results[contest->first].can_win = true;
    }
    uint32_t end = 0;
    for (uint32_t position = 0; position < contest->count; position++) {
        const uint32_t row = contest->live[position];
        if (row > contest->sure) {
            results[row].beaten_by = contest->sure;
        } else if (!results[row].can_win && row >= end) {
            end = row + 1;
        }
    }
    for (uint32_t position = contest->count; position-- > 0;) {
        if (contest->live[position] >= end) {
            drop(contest, position);
        }
    }
    return contest->count > 0;
}

/* The input comes from the first row, and the comparison from any, which as in quicksort keeps the halves even. */
static const Condition *choose_comparison(Surveyor *surveyor, const Contest *contest)
{
    const Condition *open = NULL;
    surveyor->draw = draw_with(surveyor->draw, 0);
    surveyor->wanted = &contest->open->input;
    judge(surveyor, surveyor->rows[contest->live[draw_below(surveyor->draw, contest->count)]].when, &open);
    surveyor->wanted = NULL;
    return open != NULL ? open : contest->open;
}

static const char *describe_example(Surveyor *surveyor, uint32_t depth)
{
    const char *example = "";
    for (uint32_t i = 0; i < depth && i < MOST_IN_EXAMPLE; i++) {
        const Parameter *parameter = &surveyor->bank->parameters[surveyor->split[i]];
        const char *choice = parameter->choices[(uint32_t)surveyor->ranges[surveyor->split[i]].low];
        example =
            arena_format(surveyor->arena, "%s%s%s is %s", example, i > 0 ? " and " : "", parameter->named.name, choice);
    }
    return depth > MOST_IN_EXAMPLE ? arena_format(surveyor->arena, "%s, and so on", example) : example;
}

static bool is_settled(Surveyor *surveyor, Contest *contest, uint32_t inputs_split)
{
    if (surveyor->results != NULL) {
        return !record_contest(surveyor->results, contest);
    }
    if (contest->count == 0) {
        surveyor->example = describe_example(surveyor, inputs_split);
    }
    return contest->count == 0 || contest->sure != NO_ROW;
}

static void give_up(Surveyor *surveyor, const Contest *contest)
{
    surveyor->gave_up = true;
    for (uint32_t position = 0; surveyor->results != NULL && position < contest->count; position++) {
        surveyor->results[contest->live[position]].can_win = true;
    }
}

static void explore(Surveyor *surveyor, uint32_t *live, uint32_t count, uint32_t depth, uint32_t inputs_split)
{
    Contest contest = hold_contest(surveyor, live, count);
    if (is_settled(surveyor, &contest, inputs_split)) {
        return;
    }
    if (surveyor->work_left < 0 || depth == MOST_DEPTH) {
        give_up(surveyor, &contest);
        return;
    }
    const Condition *comparison = choose_comparison(surveyor, &contest);
    const uint32_t index = range_index(surveyor->bank, comparison->input);
    Range *range = &surveyor->ranges[index];
    const Range before = *range;
    const Range part = range_accepted(range, comparison);
    if (!before.is_split) {
        surveyor->split[inputs_split++] = index;
    }
    range->is_split = true;
    range->high = part.low > before.low ? range_step(range, part.low, -1) : part.high;
    explore(surveyor, live, contest.count, depth + 1, inputs_split);
    range->low = range_step(range, range->high, 1);
    range->high = before.high;
    if (surveyor->example == NULL) {
        explore(surveyor, live, contest.count, depth + 1, inputs_split);
    }
    *range = before;
}

static int64_t count_parts(const Condition *condition, int levels)
{
    int64_t parts = 1;
    for (uint32_t i = 0; condition != NULL && levels > 0 && i < condition->count; i++) {
        parts += count_parts(&condition->parts[i], levels - 1);
    }
    return parts;
}

static void survey(Surveyor *surveyor, const SurveyRow *rows, SurveyRow *results, uint32_t count)
{
    surveyor->rows = rows;
    surveyor->results = results;
    surveyor->gave_up = false;
    surveyor->example = NULL;
    surveyor->work_left = surveyor->work_left < 0 ? 0 : surveyor->work_left;
    uint32_t *live = ARENA_ARRAY(surveyor->arena, uint32_t, count);
    for (uint32_t row = 0; row < count; row++) {
        live[row] = row;
        const int64_t more = surveyor->work_granted < MOST_WORK ? WORK_PER_PART * count_parts(rows[row].when, 2) : 0;
        surveyor->work_left += more;
        surveyor->work_granted += more;
    }
    explore(surveyor, live, count, 0, 0);
}

bool survey_rows(Surveyor *surveyor, SurveyRow *rows, uint32_t count)
{
    for (uint32_t row = 0; row < count; row++) {
        rows[row] = (SurveyRow){.when = rows[row].when, .beaten_by = NO_ROW};
    }
    survey(surveyor, rows, rows, count);
    return !surveyor->gave_up;
}

Gap survey_choices(Surveyor *surveyor, const SurveyRow *rows, uint32_t count, const char **example)
{
    survey(surveyor, rows, NULL, count);
    *example = surveyor->example;
    if (surveyor->example != NULL) {
        return GAP_FOUND;
    }
    return surveyor->gave_up ? GAP_UNKNOWN : GAP_NONE;
}
