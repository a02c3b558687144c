/* Rows and conditions that can never match, and choices that no row covers. */
#include "analysis/checker.h"
#include "analysis/survey.h"

/* The cases in which rules and other routes play a route. */
typedef struct {
    Condition *cases;
    uint32_t count;
} Callers;

typedef struct {
    const Bank *bank;
    Arena *arena;
    Diagnostics *diagnostics;
    Surveyor *surveyor;
    Callers *callers; /* for each playable */
} Logic;

static Condition joined(ConditionKind kind, const Condition *parts, uint32_t count)
{
    return (Condition){.kind = kind, .parts = parts, .count = count};
}

static Condition or_always(const Condition *condition)
{
    return condition != NULL ? *condition : joined(CONDITION_ALL, NULL, 0);
}

static const Condition *keep(const Logic *logic, Condition condition)
{
    Condition *kept = ARENA_NEW(logic->arena, Condition);
    *kept = condition;
    return kept;
}

static void report_too_intricate(const Logic *logic, Place place, const char *what)
{
    diagnose_warning(logic->diagnostics, place, "too-intricate",
                     "%s has too many cases to check them all; split it into simpler ones", what);
}

/* True as well if that could not be decided. */
static bool can_hold(const Logic *logic, const Condition *condition)
{
    SurveyRow row = {.when = condition};
    survey_rows(logic->surveyor, &row, 1);
    return row.can_win;
}

/* `When = no` is how a designer switches something off. */
static bool is_switched_off(const Condition *condition)
{
    return condition != NULL && condition->kind == CONDITION_ANY && condition->count == 0;
}

/* Returns whether it can hold. */
static bool check_condition(const Logic *logic, const Condition *condition, const char *name, const char *result)
{
    if (condition == NULL || is_switched_off(condition)) {
        return condition == NULL;
    }
    SurveyRow row = {.when = condition};
    if (!survey_rows(logic->surveyor, &row, 1)) {
        report_too_intricate(logic, condition->place, "this condition");
        return true;
    }
    if (!row.can_win) {
        diagnose_warning(logic->diagnostics, condition->place, "never-holds",
                         "this condition can never hold, so %s %s; check its 'and's and the ranges of what it tests",
                         name, result);
        return false;
    }
    for (uint32_t i = 0; condition->kind == CONDITION_ANY && i < condition->count; i++) {
        const Condition *part = &condition->parts[i];
        if (!is_switched_off(part) && !can_hold(logic, part)) {
            diagnose_warning(logic->diagnostics, part->place.source != NULL ? part->place : condition->place,
                             "never-holds", "this side of the 'or' can never hold; correct it or remove it");
        }
    }
    return true;
}

static void report_losing_row(const Logic *logic, const SurveyRow *row, Place place, Place beaten_by)
{
    if (row->beaten_by == NO_ROW || !can_hold(logic, row->when)) {
        diagnose_warning(logic->diagnostics, place, "never-matches",
                         "this row can never match, since its tests rule each other out or are out of range; "
                         "correct it or remove it");
        return;
    }
    diagnose_warning(logic->diagnostics, place, "hidden-row",
                     "this row is never used, since earlier rows match all that it does; move it up or remove it");
    diagnose_note(logic->diagnostics, beaten_by, "this row matches first");
}

/* ---- Routes ---- */

static void add_caller(const Logic *logic, const Playable *called, Condition when)
{
    if (called != NULL && called->kind == PLAY_ROUTE) {
        Callers *callers = &logic->callers[called->index];
        callers->cases = arena_grow(logic->arena, callers->cases, callers->count, sizeof(Condition));
        callers->cases[callers->count++] = when;
    }
}

static void note_calls_of_route(const Logic *logic, const Route *route)
{
    Condition *tests = ARENA_ARRAY(logic->arena, Condition, route->row_count);
    for (uint32_t i = 0; i < route->row_count; i++) {
        tests[i] = or_always(route->rows[i].when);
        const Playable *plays = route->rows[i].plays;
        if (plays != NULL && plays->kind == PLAY_ROUTE) {
            Condition *wins = ARENA_ARRAY(logic->arena, Condition, 2);
            wins[0] = tests[i];
            wins[1] = joined(CONDITION_NOT, keep(logic, joined(CONDITION_ANY, tests, i)), 1);
            add_caller(logic, plays, joined(CONDITION_ALL, wins, 2));
        }
    }
}

static void note_calls(const Logic *logic, const Playable *playable)
{
    if (playable->kind == PLAY_ROUTE) {
        note_calls_of_route(logic, (const Route *)playable);
    } else if (playable->kind == PLAY_RULE) {
        const Rule *rule = (const Rule *)playable;
        for (uint32_t i = 0; i < rule->sounds.count; i++) {
            add_caller(logic, rule->sounds.items[i], or_always(rule->when));
        }
    }
}

/* A route that the config itself plays need only cover the cases that reach it. `rows` has room for one more. */
static Gap find_gap(const Logic *logic, const Route *route, SurveyRow *rows, const char **example)
{
    const Gap gap = survey_choices(logic->surveyor, rows, route->row_count, example);
    const Callers *callers = &logic->callers[route->playable.index];
    if (gap != GAP_FOUND || callers->count == 0) {
        return gap;
    }
    const Condition called = joined(CONDITION_ANY, callers->cases, callers->count);
    rows[route->row_count].when = keep(logic, joined(CONDITION_NOT, keep(logic, called), 1));
    return survey_choices(logic->surveyor, rows, route->row_count + 1, example);
}

static void check_route(const Logic *logic, const Route *route)
{
    const Named *named = &route->playable.named;
    SurveyRow *rows = ARENA_ARRAY(logic->arena, SurveyRow, route->row_count + 1);
    for (uint32_t i = 0; i < route->row_count; i++) {
        rows[i].when = route->rows[i].when;
    }
    const bool finished = survey_rows(logic->surveyor, rows, route->row_count);
    for (uint32_t i = 0; i < route->row_count; i++) {
        const RouteRow *row = &route->rows[i];
        /* A last row that takes all the rest is a safeguard against new choices. */
        const bool is_fallback = i + 1 == route->row_count && row->when == NULL && row->plays == NULL;
        if (!rows[i].can_win && !is_fallback && !is_switched_off(row->when)) {
            report_losing_row(logic, &rows[i], row->place,
                              route->rows[rows[i].beaten_by == NO_ROW ? i : rows[i].beaten_by].place);
        }
    }
    const char *example = NULL;
    const Gap gap = find_gap(logic, route, rows, &example);
    if (gap == GAP_FOUND && example[0] != '\0') {
        diagnose_warning(logic->diagnostics, named->place, "uncovered-choice",
                         "no row of %s matches when %s; add one, or end with a row whose Sound is none", named->name,
                         example);
    }
    if (!finished || gap == GAP_UNKNOWN) {
        report_too_intricate(logic, named->place, named->name);
    }
}

/* ---- Transitions ---- */

static Condition is_between(Input input, uint32_t first, uint32_t last)
{
    return (Condition){.kind = CONDITION_BETWEEN, .input = input, .low = (float)first, .high = (float)last};
}

static Condition is_listed(const Logic *logic, Input input, const PlayableList *list, Condition if_empty)
{
    Condition *parts = ARENA_ARRAY(logic->arena, Condition, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t index = list->items[i] != NULL ? list->items[i]->index : logic->bank->playable_count;
        parts[i] = is_between(input, index, index);
    }
    return list->count > 0 ? joined(CONDITION_ANY, parts, list->count) : if_empty;
}

static const Condition *transition_test(const Logic *logic, const Transition *transition)
{
    Condition *parts = ARENA_ARRAY(logic->arena, Condition, 3);
    const Condition any_music = is_between(INPUT_FROM, 0, logic->bank->playable_count - 1);
    parts[0] = is_listed(logic, INPUT_FROM, &transition->from, any_music);
    parts[1] = is_listed(logic, INPUT_TO, &transition->to, or_always(NULL));
    parts[2] = or_always(transition->when);
    return keep(logic, joined(CONDITION_ALL, parts, 3));
}

/* Asking for what already plays does nothing, so only a Next or a playlist can lead from a piece to itself. */
static bool *find_pieces_that_follow(const Logic *logic)
{
    bool *follows = ARENA_ARRAY(logic->arena, bool, logic->bank->playable_count);
    for (uint32_t index = 0; index < logic->bank->playable_count; index++) {
        const Playable *playable = logic->bank->playables[index];
        for (uint32_t i = 0; playable->kind == PLAY_SONG && i < ((const Song *)playable)->next_count; i++) {
            follows[index] |= ((const Song *)playable)->next[i].playable == playable;
        }
        for (uint32_t i = 0; playable->kind == PLAY_PLAYLIST && i < ((const Playlist *)playable)->items.count; i++) {
            follows[((const Playlist *)playable)->items.items[i]->index] = true;
        }
    }
    return follows;
}

static bool leads_nowhere(const Transition *transition, const bool *follows_itself)
{
    if (transition->from.count != 1 || transition->to.count != 1) {
        return false;
    }
    const Playable *from = transition->from.items[0];
    return from == transition->to.items[0] && (from == NULL || !follows_itself[from->index]);
}

static void check_transitions(const Logic *logic)
{
    const Transition *transitions = logic->bank->transitions;
    const uint32_t count = logic->bank->transition_count;
    SurveyRow *rows = ARENA_ARRAY(logic->arena, SurveyRow, count);
    for (uint32_t i = 0; i < count; i++) {
        rows[i].when = transition_test(logic, &transitions[i]);
    }
    if (!survey_rows(logic->surveyor, rows, count)) {
        report_too_intricate(logic, transitions[0].place, "this table");
    }
    const bool *follows_itself = find_pieces_that_follow(logic);
    for (uint32_t i = 0; i < count; i++) {
        if (leads_nowhere(&transitions[i], follows_itself)) {
            diagnose_warning(logic->diagnostics, transitions[i].place, "never-matches",
                             "this row can never match, since asking for what already plays does nothing; "
                             "change its From or its To");
        } else if (!rows[i].can_win && !is_switched_off(transitions[i].when)) {
            report_losing_row(logic, &rows[i], transitions[i].place,
                              transitions[rows[i].beaten_by == NO_ROW ? i : rows[i].beaten_by].place);
        }
    }
}

/* ---- Vibes and loadouts ---- */

static bool can_start_phrase(const Logic *logic, const Vibe *vibe, const Condition *when)
{
    if (vibe->wait_while == NULL) {
        return true;
    }
    const Condition parts[] = {or_always(when), joined(CONDITION_NOT, vibe->wait_while, 1)};
    const Condition both = joined(CONDITION_ALL, parts, 2);
    return can_hold(logic, &both);
}

static void check_loadout(const Logic *logic, const Loadout *loadout)
{
    if (!check_condition(logic, loadout->when, loadout->named.name, "never applies")) {
        return;
    }
    const PlayableList all = {logic->bank->playables, logic->bank->playable_count};
    const PlayableList *targets = loadout->vibes.count > 0 ? &loadout->vibes : &all;
    const char *cause = "there are no vibes; add one, or remove the loadout";
    for (uint32_t i = 0; i < targets->count; i++) {
        if (targets->items[i]->kind != PLAY_VIBE) {
            continue;
        }
        if (can_start_phrase(logic, (const Vibe *)targets->items[i], loadout->when)) {
            return;
        }
        cause = "no phrase starts while it holds; change its When, or its vibes' Wait While";
    }
    diagnose_warning(logic->diagnostics, loadout->named.place, "never-applies", "%s can never apply, since %s",
                     loadout->named.name, cause);
}

static void check_vibe(const Logic *logic, const Vibe *vibe)
{
    const char *name = vibe->piece.playable.named.name;
    if (check_condition(logic, vibe->wait_while, name, "never waits") && !can_start_phrase(logic, vibe, NULL)) {
        diagnose_warning(logic->diagnostics, vibe->wait_while->place, "always-holds",
                         "this condition always holds, so %s never plays a phrase; check its 'or's", name);
    }
}

static void check_playable(const Logic *logic, const Playable *playable)
{
    const char *name = playable->named.name;
    if (playable->kind == PLAY_ROUTE) {
        check_route(logic, (const Route *)playable);
    } else if (playable->kind == PLAY_VIBE) {
        check_vibe(logic, (const Vibe *)playable);
    } else if (playable->kind == PLAY_RULE) {
        check_condition(logic, ((const Rule *)playable)->when, name, "never acts");
    } else if (playable->kind == PLAY_SOUND) {
        check_condition(logic, ((const Sound *)playable)->when, name, "never plays");
        check_condition(logic, ((const Sound *)playable)->follow, name, "never follows its emitter");
    }
    for (uint32_t i = 0; playable->kind == PLAY_SONG && i < ((const Song *)playable)->next_count; i++) {
        check_condition(logic, ((const Song *)playable)->next[i].when, name, "never goes on this way");
    }
    for (uint32_t i = 0; playable->kind == PLAY_PLAYLIST && i < ((const Playlist *)playable)->option_count; i++) {
        check_condition(logic, ((const Playlist *)playable)->options[i].when, name, "never draws this item");
    }
}

void check_logic(const Checker *checker)
{
    const Bank *bank = checker->bank;
    const Logic logic = {bank, checker->arena, checker->diagnostics, surveyor_create(bank, checker->arena),
                         ARENA_ARRAY(checker->arena, Callers, bank->playable_count)};
    for (uint32_t i = 0; i < bank->playable_count; i++) {
        note_calls(&logic, bank->playables[i]);
    }
    for (uint32_t i = 0; i < bank->playable_count; i++) {
        check_playable(&logic, bank->playables[i]);
    }
    for (uint32_t i = 0; i < bank->mix_count; i++) {
        check_condition(&logic, bank->mixes[i].when, bank->mixes[i].named.name, "never applies");
    }
    for (uint32_t i = 0; i < bank->loadout_count; i++) {
        check_loadout(&logic, &bank->loadouts[i]);
    }
    check_transitions(&logic);
}
