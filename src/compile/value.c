/* Reads values: fixed numbers, ranges, choices and curves. */
#include "compile/amount.h"
#include "compile/nodes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define MOST_TERMS  64
#define MOST_POINTS 4096

typedef struct {
    const Setting *setting;
    Cursor cursor;
    bool stacks, numbers_choices;
} ValueReader;

typedef struct {
    float input;
    Written output;
} WrittenPoint;

static bool report_mixed(const ValueReader *reader, const Written *one, const Written *other)
{
    const Item text = written_text(other);
    MISTAKE(reader->setting->compiler, text.place, "mixed-units",
            "%s and %s are in units that cannot be mixed in one value; write both in the same one",
            written_text(one).text, text.text);
    return false;
}

/* A number that is followed by a stray unit or comma is better explained by that than by its size. */
static bool ends_cleanly(ValueReader *reader)
{
    Cursor ahead = reader->cursor;
    return cursor_done(&ahead) || cursor_take_word(&ahead, "or") || cursor_take_word(&ahead, "per") ||
           report_leftover(reader->setting, &reader->cursor);
}

static bool read_range(ValueReader *reader, Value *value, Written *first)
{
    const Setting *setting = reader->setting;
    if (!take_written(setting, &reader->cursor, first)) {
        return false;
    }
    Written last = *first;
    const bool is_range = cursor_take(&reader->cursor, "..");
    if ((is_range && !take_written(setting, &reader->cursor, &last)) || !ends_cleanly(reader)) {
        return false;
    }
    first->quantity.suffix = first->quantity.suffix == SUFFIX_NONE ? last.quantity.suffix : first->quantity.suffix;
    last.quantity.suffix = last.quantity.suffix == SUFFIX_NONE ? first->quantity.suffix : last.quantity.suffix;
    Amount low = {0};
    if (!amount_of(setting, first, reader->stacks, &low)) {
        return false;
    }
    Amount high = low;
    if (is_range) {
        if (!amount_of(setting, &last, reader->stacks, &high)) {
            return false;
        }
        low = amount_to_run_in(setting, low);
        high = amount_to_run_in(setting, high);
    } else if (setting->type->measure == MEASURE_HIGH_PASS) {
        high.number = low.number = fmax(low.number, HIGH_PASS_OPEN);
    }
    value->form = is_range ? FORM_RANGE : FORM_FIXED;
    value->unit = low.unit;
    value->low = fmin(low.number, high.number);
    value->high = fmax(low.number, high.number);
    return low.unit == high.unit || report_mixed(reader, first, &last);
}

static bool read_options(ValueReader *reader, Value *value)
{
    Written first;
    if (!read_range(reader, value, &first)) {
        return false;
    }
    Value *options = NULL;
    uint32_t count = 0;
    while (cursor_take_word(&reader->cursor, "or")) {
        if (count == 0) {
            *APPEND(reader->setting->compiler->arena, options, count) = *value;
        }
        Value *option = APPEND(reader->setting->compiler->arena, options, count);
        *option = *value;
        Written written;
        if (!read_range(reader, option, &written)) {
            return false;
        }
        if ((option->unit == UNIT_DECIBELS) != (value->unit == UNIT_DECIBELS)) {
            return report_mixed(reader, &first, &written);
        }
    }
    value->form = count > 0 ? FORM_CHOICE : value->form;
    value->options = options;
    value->count = count;
    value->per_emitter = cursor_take_word(&reader->cursor, "per");
    if (value->per_emitter && !cursor_take_word(&reader->cursor, "emitter")) {
        return cursor_expected(&reader->cursor, "bad-value", "\"emitter\"");
    }
    return cursor_done(&reader->cursor) || cursor_expected(&reader->cursor, "bad-value", "the end of the value");
}

static int compare_points(const void *left, const void *right)
{
    const WrittenPoint *one = left;
    const WrittenPoint *other = right;
    if (one->input != other->input) {
        return one->input < other->input ? -1 : 1;
    }
    return one->output.start < other->output.start ? -1 : 1;
}

/* Choices are also numbered from 0, so that a curve can run across many of them. */
static bool take_point_input(ValueReader *reader, Input input, float *number)
{
    Cursor *cursor = &reader->cursor;
    Cursor by_name = *cursor;
    Quantity quantity = {0};
    if (input_choices(cursor->compiler, input) &&
        find_choice(cursor->compiler, input.index, name_id(cursor_name(&by_name).text)) == MAP_ABSENT) {
        Cursor by_number = *cursor;
        if (cursor_take_quantity(&by_number, &quantity) && by_number.at == by_name.at &&
            quantity.suffix == SUFFIX_NONE && fabs(quantity.number) <= FLT_MAX) {
            *cursor = by_number;
            *number = (float)quantity.number;
            reader->numbers_choices = true;
            return true;
        }
    }
    return read_input_value(cursor, input, number);
}

static WrittenPoint *take_points(ValueReader *reader, Value *value)
{
    Cursor *cursor = &reader->cursor;
    WrittenPoint *points = NULL;
    do {
        WrittenPoint *point = APPEND(cursor->compiler->scratch, points, value->count);
        if (!take_point_input(reader, value->input, &point->input) ||
            (!cursor_take(cursor, "->") && !cursor_expected(cursor, "bad-curve", "\"->\"")) ||
            !take_written(reader->setting, cursor, &point->output)) {
            return NULL;
        }
    } while (cursor_take(cursor, ",") && !cursor_done(cursor) && value->count < MOST_POINTS);
    if (!cursor_done(cursor) && value->count == MOST_POINTS) {
        MISTAKE(cursor->compiler, value->place, "limit", "a curve may have %d points at most", MOST_POINTS);
        return NULL;
    }
    if (!cursor_done(cursor)) {
        cursor_expected(cursor, "bad-curve", "a comma and another point");
        return NULL;
    }
    qsort(points, value->count, sizeof *points, compare_points);
    return points;
}

/* A bare 0 is the same in every unit but decibels and ratios, so it takes that of the other points. */
static void share_unit_with_zeros(WrittenPoint *points, uint32_t count)
{
    Suffix suffix = SUFFIX_NONE;
    for (uint32_t index = 0; index < count && suffix == SUFFIX_NONE; index++) {
        suffix = points[index].output.quantity.suffix;
    }
    for (uint32_t index = 0; index < count && suffix != SUFFIX_DECIBELS && suffix != SUFFIX_TIMES; index++) {
        Quantity *quantity = &points[index].output.quantity;
        quantity->suffix = quantity->suffix == SUFFIX_NONE && quantity->number == 0 ? suffix : quantity->suffix;
    }
}

static void warn_of_unnamed_choice(Compiler *compiler, const Value *value)
{
    const Parameter *parameter = input_choices(compiler, value->input);
    if (!parameter || value->count == parameter->choice_count) {
        return;
    }
    uint32_t choice = 0;
    while (choice < value->count && value->points[choice].input == choice) {
        choice++;
    }
    diagnose_warning(
        compiler->diagnostics, value->place, "unnamed-choice",
        "this curve says nothing for %s, which gets its value from the choices beside it; add \"%s -> ...\"",
        parameter->choices[choice], parameter->choices[choice]);
}

static bool settle_points(ValueReader *reader, Value *value, WrittenPoint *written)
{
    Compiler *compiler = reader->setting->compiler;
    CurvePoint *points = ARENA_ARRAY(compiler->arena, CurvePoint, value->count);
    share_unit_with_zeros(written, value->count);
    for (uint32_t index = 0; index < value->count; index++) {
        Amount amount = {0};
        if (!amount_of(reader->setting, &written[index].output, reader->stacks, &amount)) {
            return false;
        }
        amount = amount_to_run_in(reader->setting, amount);
        if (index > 0 && amount.unit != value->unit) {
            return report_mixed(reader, &written[0].output, &written[index].output);
        }
        if (index > 0 && written[index].input == written[index - 1].input) {
            MISTAKE(compiler, written_text(&written[index].output).place, "bad-curve",
                    "the curve already has a point there; for a step, put the two a little apart");
            return false;
        }
        value->unit = amount.unit;
        points[index] = (CurvePoint){written[index].input, amount.number};
    }
    value->points = points;
    if (!reader->numbers_choices) {
        warn_of_unnamed_choice(compiler, value);
    }
    return true;
}

static bool read_curve(ValueReader *reader, Value *value)
{
    Cursor *cursor = &reader->cursor;
    const Cursor before = *cursor;
    const Item name = cursor_name(cursor);
    if (!*name.text || !cursor_take(cursor, ":")) {
        return cursor_expected(&before, "bad-curve", "a parameter and a colon, as in \"by speed: 0 -> 0%, 5 -> 100%\"");
    }
    value->form = FORM_CURVE;
    value->input = resolve_input(cursor->compiler, reader->setting->block, name);
    WrittenPoint *points = value->input.kind == INPUT_NONE ? NULL : take_points(reader, value);
    return points && settle_points(reader, value, points);
}

static bool read_term(const Setting *setting, Item text, bool stacks, Value *value)
{
    ValueReader reader = {setting, cursor_on(setting->compiler, text), stacks, false};
    *value = (Value){
        .stacking = stacking_of(setting->type),
        .whole = setting->type->measure == MEASURE_COUNT,
        .stacks = stacks,
        .salt = draw_with(setting->salt, 0),
        .place = text.place,
    };
    if (!(cursor_take_word(&reader.cursor, "by") ? read_curve(&reader, value) : read_options(&reader, value))) {
        return false;
    }
    if (value->form != FORM_FIXED && !setting->type->varies) {
        MISTAKE(setting->compiler, text.place, "must-be-fixed",
                "%s takes one fixed number, not a range, a choice or a curve", setting->name);
        return false;
    }
    return true;
}

const Value *read_value(const Setting *setting, Item text)
{
    Value *value = ARENA_NEW(setting->compiler->arena, Value);
    return read_term(setting, text, false, value) ? value : NULL;
}

/* Pans and parameters are held to their ranges as they play. */
static void check_total(const Setting *setting, const Value *value, Place place)
{
    const KeyType *type = setting->type;
    const bool adds_to_another = setting->block == &loadout_block && value->stacks;
    if (type != &key_types[TYPE_PAN] && !adds_to_another && !in_range(setting, usual_bounds(value, 0))) {
        MISTAKE(setting->compiler, place, "out-of-range", "%s runs from %s to %s, and this can take it outside that",
                setting->name, type->least, type->most);
    }
}

void read_value_term(const Setting *setting, const Node *entry, const Value **value, bool adds)
{
    Compiler *compiler = setting->compiler;
    const Item text = syntax_text(entry, compiler->scratch);
    const bool continues = adds && *value;
    Value *term = ARENA_NEW(compiler->arena, Value);
    if (!read_term(setting, text, entry->stacks, term)) {
        return;
    }
    uint32_t number = 0;
    const Value **end = value;
    while (continues && *end) {
        end = &((Value *)unfinished(*end))->next;
        number++;
    }
    if (number == MOST_TERMS) {
        MISTAKE(compiler, text.place, "limit", "%s may be stacked %d times at most", setting->name, MOST_TERMS);
        return;
    }
    term->salt = draw_with(setting->salt, number);
    *end = term;
    note_beats(setting, term);
    if (entry->stacks) {
        check_total(setting, *value, text.place);
    }
}

bool read_number(const Setting *setting, Item text, double *number)
{
    Value value;
    if (!read_term(setting, text, false, &value)) {
        return false;
    }
    *number = amount_number((Amount){value.low, value.unit});
    return true;
}

const Value *fixed_value(Compiler *compiler, double number)
{
    Value *value = ARENA_NEW(compiler->arena, Value);
    value->low = value->high = number;
    return value;
}
