/* Reads routes and their rows. */
#include "compile/stages.h"

#include <string.h>

typedef struct {
    const Reading *reading; /* the route's */
    Input either[2];        /* INPUT_NONE without Either Order */
} RouteReader;

static bool same_input(Input left, Input right)
{
    return left.kind == right.kind && left.index == right.index;
}

static void read_either_order(RouteReader *reader, const Node *entry)
{
    Compiler *compiler = reader->reading->compiler;
    if (!entry || !expect_entry(compiler, entry, "Either Order")) {
        return;
    }
    const ItemList names = syntax_items(entry, compiler->scratch);
    if (names.count != 2 || same_name(names.items[0].text, names.items[1].text)) {
        MISTAKE(compiler, place_of_value(entry), "bad-value",
                "Either Order takes two different columns, as in \"Either Order = a, b\"");
        return;
    }
    const Input one = resolve_input(compiler, &row_block, names.items[0]);
    const Input other = resolve_input(compiler, &row_block, names.items[1]);
    if (one.kind == INPUT_NONE || other.kind == INPUT_NONE) {
        return;
    }
    if (!input_choices(compiler, one) != !input_choices(compiler, other) ||
        input_is_flag(compiler, one) != input_is_flag(compiler, other)) {
        MISTAKE(compiler, entry->value_place, "wrong-kind",
                "%s and %s cannot be swapped; both must be choices, numbers or flags", names.items[0].text,
                names.items[1].text);
        return;
    }
    reader->either[0] = one;
    reader->either[1] = other;
}

/* A choice that the other parameter lacks can never match there. */
static void swap_test(const Compiler *compiler, Input other, Condition *test)
{
    const Parameter *parameter = input_choices(compiler, test->input);
    const uint32_t choice =
        parameter ? find_choice(compiler, other.index, parameter->choice_ids[(uint32_t)test->low]) : 0;
    test->input = other;
    if (choice == MAP_ABSENT) {
        *test = (Condition){.kind = CONDITION_ANY, .place = test->place};
    } else if (parameter) {
        test->low = test->high = (float)choice;
    }
}

/* Makes `condition` a copy of itself with the two inputs swapped. Returns whether it names either. */
static bool swap_inputs(const RouteReader *reader, Condition *condition)
{
    Compiler *compiler = reader->reading->compiler;
    if (condition->kind == CONDITION_BETWEEN) {
        const bool is_first = same_input(condition->input, reader->either[0]);
        const bool named = is_first || same_input(condition->input, reader->either[1]);
        if (named) {
            swap_test(compiler, reader->either[is_first], condition);
        }
        return named;
    }
    Condition *parts = ARENA_ARRAY(compiler->arena, Condition, condition->count);
    bool named = false;
    for (uint32_t index = 0; index < condition->count; index++) {
        parts[index] = condition->parts[index];
        named |= swap_inputs(reader, &parts[index]);
    }
    condition->parts = parts;
    return named;
}

static const Condition *joined(Compiler *compiler, ConditionKind kind, const Condition *parts, uint32_t count,
                               Place place)
{
    if (count <= 1) {
        return count == 1 ? parts : NULL;
    }
    Condition *condition = ARENA_NEW(compiler->arena, Condition);
    *condition = (Condition){.kind = kind, .count = count, .parts = parts, .place = place};
    return condition;
}

static const Condition *in_either_order(const RouteReader *reader, const Condition *when, Place place)
{
    Compiler *compiler = reader->reading->compiler;
    if (!when || reader->either[0].kind == INPUT_NONE) {
        return when;
    }
    Condition *orders = ARENA_ARRAY(compiler->arena, Condition, 2);
    orders[0] = orders[1] = *when;
    return swap_inputs(reader, &orders[1]) ? joined(compiler, CONDITION_ANY, orders, 2, place) : when;
}

static Input column_input(Reading *reading, const Node *cell)
{
    Compiler *compiler = reading->compiler;
    const Input input = bank_input(compiler->bank, cell->key, strlen(cell->key));
    if (input.kind == INPUT_NONE && compiler->root->damaged) {
        reading->incomplete = true;
        compiler->mistakes++;
    } else if (input.kind == INPUT_NONE) {
        /* Every row repeats a heading's mistake, and one search for what it meant is enough. */
        const uint64_t heading = draw_with((uintptr_t)cell->key_place.source, cell->key_place.offset) | 1U;
        reading->incomplete = true;
        compiler->mistakes++;
        if (!cell->is_row || unique_salt(compiler, heading) == draw_with(heading, 0)) {
            Suggestion suggestion = suggestion_for(cell->key);
            offer_inputs(compiler, &suggestion);
            report_unknown_key(compiler, &row_block, cell, &suggestion);
        }
    }
    return input;
}

/* A table's headings have been checked already. */
static bool is_tested_twice(const Reading *reading, uint32_t index, Map *tested)
{
    const Node *cell = reading->others[index];
    const uint32_t earlier = cell->is_row ? MAP_ABSENT : map_get(tested, name_id(cell->key));
    if (earlier != MAP_ABSENT) {
        report_twice(reading->compiler, cell->key, cell->key_place, reading->others[earlier]->key_place);
    } else if (!cell->is_row && index + 1 < reading->other_count) {
        map_put_in(tested, reading->compiler->scratch, name_id(cell->key), index);
    }
    return earlier != MAP_ABSENT;
}

static const Condition *read_tests(Reading *reading, const Condition *when)
{
    Compiler *compiler = reading->compiler;
    Condition *tests = ARENA_ARRAY(compiler->arena, Condition, reading->other_count + (when != NULL));
    uint32_t count = 0;
    Map tested = {0};
    for (uint32_t index = 0; index < reading->other_count; index++) {
        const Node *cell = reading->others[index];
        const Input input = column_input(reading, cell);
        count += input.kind != INPUT_NONE && expect_entry(compiler, cell, cell->key) &&
                 !is_tested_twice(reading, index, &tested) && read_test(compiler, input, cell, &tests[count]);
    }
    if (when) {
        tests[count++] = *when;
    }
    return joined(compiler, CONDITION_ALL, tests, count, reading->block->key_place);
}

static void warn_of_shadowed_parameters(Compiler *compiler, const Node *row)
{
    EACH_CHILD(cell, row) {
        if (cell->value && catalogue_find(&compiler->parameters, cell->key) &&
            (is_remark(cell) || block_has_key(compiler, &row_block, cell->key))) {
            diagnose_warning(compiler->diagnostics, cell->key_place, "shadowed-column",
                             "%s is read as the row's own key, not as a test of the parameter; rename the parameter, "
                             "or test it in When",
                             cell->key);
        }
    }
}

static void salt_value(const Value *value, Draw salt)
{
    for (Value *term = unfinished(value); term; term = unfinished(term->next)) {
        term->salt = draw_with(term->salt, salt);
    }
}

/* A row has no name, so its draws go by what it tests and plays, which are known only once it is read. */
static void salt_row(Compiler *compiler, RouteRow *row, Draw route_salt)
{
    const Treatment *treatment = &row->treatment;
    const Value *const values[] = {treatment->volume,    treatment->pitch, treatment->pan,    treatment->low_pass,
                                   treatment->high_pass, treatment->delay, treatment->chance, treatment->reverse};
    const Draw salt = unique_salt(compiler, draw_with(draw_with(route_salt, condition_salt(compiler, row->when)),
                                                      row->plays ? row->plays->named.id : 0));
    row->identity = salt;
    for (size_t index = 0; index < COUNT_OF(values); index++) {
        salt_value(values[index], salt);
    }
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        salt_value(treatment->sends[index].volume, salt);
    }
}

/* A row with a mistake in it never matches, so that later checks do not find it hiding the others. */
static void read_row(const RouteReader *reader, const Node *block, RouteRow *row)
{
    Compiler *compiler = reader->reading->compiler;
    const uint32_t mistakes = compiler->mistakes;
    Reading reading;
    read_block(&reading, compiler, &row_block, block, reader->reading->salt, row);
    row->place = block->key_place;
    row->bus = given(&reading, &row->bus) ? row->bus : NO_BUS;
    row->when = read_tests(&reading, row->when);
    warn_of_shadowed_parameters(compiler, block);
    if (!given(&reading, &row->plays)) {
        report_missing(&reading, "a Sound, if only \"none\"");
    }
    salt_row(compiler, row, reader->reading->salt);
    row->when = in_either_order(reader, row->when, row->place);
    if (compiler->mistakes != mistakes) {
        Condition *never = ARENA_NEW(compiler->arena, Condition);
        *never = (Condition){.kind = CONDITION_ANY};
        row->when = never;
    }
}

void read_route(Compiler *compiler, Definition *definition)
{
    Reading reading;
    RouteDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    RouteReader reader = {.reading = &reading};
    read_either_order(&reader, draft.either_order);
    Route *route = (Route *)definition->playable;
    draft.route.playable = route->playable;
    *route = draft.route;
    RouteRow *rows = ARENA_ARRAY(compiler->arena, RouteRow, reading.other_count);
    route->rows = rows;
    for (uint32_t index = 0; index < reading.other_count; index++) {
        const Node *other = reading.others[index];
        if (other->value) {
            reading.incomplete = true;
            report_unknown_key(compiler, &route_block, other, NULL);
        } else {
            read_row(&reader, other, &rows[route->row_count++]);
        }
    }
    if (route->row_count == 0) {
        report_missing(&reading, "a row");
    }
    build_sieves(compiler, route);
}
