/* Reads conditions, and the tests in a route's cells. */
#include "compile/nodes.h"
#include "compile/setting.h"

#include <math.h>
#include <string.h>

#define MOST_DEPTH 32

typedef struct {
    Cursor cursor;
    const BlockSpec *block;
    Input input; /* the one being tested */
    uint32_t depth;
    bool in_list;
} ConditionReader;

typedef bool (*ReadPart)(ConditionReader *reader, Condition *part);

static bool expected(const ConditionReader *reader, const char *what)
{
    return cursor_expected(&reader->cursor, "bad-condition", what);
}

static void negate(const ConditionReader *reader, Condition *condition)
{
    Condition *part = ARENA_NEW(reader->cursor.compiler->arena, Condition);
    *part = *condition;
    *condition = (Condition){.kind = CONDITION_NOT, .count = 1, .parts = part, .place = part->place};
}

/* Parts with `word` between them, or commas if `commas`. One part is left as it is. */
static bool read_joined(ConditionReader *reader, ReadPart read_part, const char *word, bool commas, Condition *joined)
{
    Cursor *cursor = &reader->cursor;
    const size_t start = cursor->at;
    const bool was_in_list = reader->in_list;
    reader->in_list |= commas;
    if (!read_part(reader, joined)) {
        return false;
    }
    Condition *parts = NULL;
    uint32_t count = 0;
    while (cursor_take_word(cursor, word) || (commas && cursor_take(cursor, ",") && !cursor_done(cursor))) {
        if (count == 0) {
            *APPEND(cursor->compiler->arena, parts, count) = *joined;
        }
        if (!read_part(reader, APPEND(cursor->compiler->arena, parts, count))) {
            return false;
        }
    }
    reader->in_list = was_in_list;
    if (count > 0) {
        *joined = (Condition){.kind = strcmp(word, "and") == 0 ? CONDITION_ALL : CONDITION_ANY,
                              .count = count,
                              .parts = parts,
                              .place = cursor_place_since(cursor, start)};
    }
    return true;
}

static bool is_ordered(const ConditionReader *reader)
{
    Compiler *compiler = reader->cursor.compiler;
    const bool has_choices = input_choices(compiler, reader->input) != NULL;
    if (has_choices || input_is_flag(compiler, reader->input)) {
        const char *name = input_name(compiler, reader->input);
        MISTAKE(compiler, cursor_place_since(&reader->cursor, 0), "bad-condition",
                "%s is %s, so it cannot be more or less than something; name the values that it may have", name,
                has_choices ? "a choice" : "a flag");
        return false;
    }
    return true;
}

static bool read_inequality(ConditionReader *reader, bool below, Condition *test)
{
    const bool inclusive = cursor_take(&reader->cursor, "=");
    float limit = 0;
    if (!is_ordered(reader) || !read_input_value(&reader->cursor, reader->input, &limit)) {
        return false;
    }
    limit = inclusive ? limit : nextafterf(limit, below ? -INFINITY : INFINITY);
    test->low = below ? -INFINITY : limit;
    test->high = below ? limit : INFINITY;
    return true;
}

static bool read_interval(ConditionReader *reader, Condition *test)
{
    float first = 0;
    if (!read_input_value(&reader->cursor, reader->input, &first)) {
        return false;
    }
    float last = first;
    if (cursor_take(&reader->cursor, "..") &&
        (!is_ordered(reader) || !read_input_value(&reader->cursor, reader->input, &last))) {
        return false;
    }
    test->low = fminf(first, last);
    test->high = fmaxf(first, last);
    return true;
}

/* `2,5` is a list to some and a decimal to others, so a list of numbers needs its spaces. */
static bool is_at_doubtful_comma(const ConditionReader *reader)
{
    const Compiler *compiler = reader->cursor.compiler;
    return cursor_at_digit_comma(&reader->cursor) && !input_choices(compiler, reader->input) &&
           !input_is_flag(compiler, reader->input);
}

/* `metal`, `5`, `2..10` or `> 5`. */
static bool read_match(ConditionReader *reader, Condition *test)
{
    Cursor *cursor = &reader->cursor;
    const size_t start = cursor->at;
    *test = (Condition){.kind = CONDITION_BETWEEN, .input = reader->input};
    const bool below = cursor_take(cursor, "<");
    const bool read =
        below || cursor_take(cursor, ">") ? read_inequality(reader, below, test) : read_interval(reader, test);
    test->place = cursor_place_since(cursor, start);
    return read && (!is_at_doubtful_comma(reader) || cursor_report_digit_comma(cursor, reader->in_list));
}

static bool read_matches(ConditionReader *reader, Condition *test)
{
    if (!cursor_take(&reader->cursor, "(")) {
        return read_match(reader, test);
    }
    return read_joined(reader, read_match, "or", true, test) &&
           (cursor_take(&reader->cursor, ")") || expected(reader, "a comma or \")\""));
}

static bool read_bare_flag(ConditionReader *reader, Item name, Condition *test)
{
    Compiler *compiler = reader->cursor.compiler;
    const Parameter *choices = input_choices(compiler, reader->input);
    if (input_is_flag(compiler, reader->input)) {
        *test = (Condition){.kind = CONDITION_BETWEEN, .input = reader->input, .low = 1, .high = 1};
        return true;
    }
    if (reader->input.kind == INPUT_PARAMETER && compiler->parameters.items[reader->input.index].flawed) {
        compiler->mistakes++;
    } else if (choices) {
        MISTAKE(compiler, name.place, "bad-condition", "%s is a choice, not a flag; did you mean \"%s is %s\"?",
                name.text, name.text, choices->choices[0]);
    } else {
        MISTAKE(compiler, name.place, "bad-condition", "%s is a number, not a flag; did you mean \"%s > 0\"?",
                name.text, name.text);
    }
    return false;
}

static bool read_comparison(ConditionReader *reader, Item name, Condition *test)
{
    Cursor *cursor = &reader->cursor;
    const char next = cursor->item.text[cursor->at];
    const bool equals = cursor_take_word(cursor, "is") || cursor_take(cursor, "==") || cursor_take(cursor, "=");
    const bool negated = cursor_take_word(cursor, "not") || (!equals && cursor_take(cursor, "!="));
    const bool within = cursor_take_word(cursor, "in");
    if (!equals && !negated && !within && next != '<' && next != '>') {
        return read_bare_flag(reader, name, test);
    }
    if (!read_matches(reader, test)) {
        return false;
    }
    if (negated) {
        negate(reader, test);
    }
    return true;
}

/* `biome is snow or sand` is how people speak, so it gets the spelling that works. */
static bool is_stray_choice(const ConditionReader *reader, Item name)
{
    Compiler *compiler = reader->cursor.compiler;
    if (!input_choices(compiler, reader->input) ||
        find_choice(compiler, reader->input.index, name_id(name.text)) == MAP_ABSENT ||
        bank_input(compiler->bank, name.text, strlen(name.text)).kind != INPUT_NONE) {
        return false;
    }
    MISTAKE(compiler, name.place, "bad-condition", "%s is a choice, not a test; did you mean \"%s in (..., %s)\"?",
            name.text, input_name(compiler, reader->input), name.text);
    return true;
}

static bool read_named(ConditionReader *reader, Condition *test)
{
    Cursor *cursor = &reader->cursor;
    const Item name = cursor_word(cursor);
    bool flag = false;
    if (!*name.text) {
        return expected(reader, cursor->item.text[cursor->at] == '!' ? "\"not\"" : "a parameter");
    }
    if (!name.quoted && flag_read(name.text, strlen(name.text), &flag) &&
        bank_input(cursor->compiler->bank, name.text, strlen(name.text)).kind == INPUT_NONE) {
        *test = (Condition){.kind = flag ? CONDITION_ALL : CONDITION_ANY};
        return true;
    }
    if (is_stray_choice(reader, name)) {
        return false;
    }
    reader->input = resolve_input(cursor->compiler, reader->block, name);
    return reader->input.kind != INPUT_NONE && read_comparison(reader, name, test);
}

static bool read_any(ConditionReader *reader, Condition *condition);

static bool read_factor(ConditionReader *reader, Condition *condition)
{
    Cursor *cursor = &reader->cursor;
    const size_t start = cursor->at;
    if (reader->depth > MOST_DEPTH) {
        MISTAKE(cursor->compiler, cursor->item.place, "too-deep", "a condition may nest %d deep at most", MOST_DEPTH);
        return false;
    }
    reader->depth++;
    bool read = false;
    if (cursor_take_word(cursor, "not")) {
        read = read_factor(reader, condition);
        negate(reader, condition);
    } else if (cursor_take(cursor, "(")) {
        read = read_any(reader, condition) && (cursor_take(cursor, ")") || expected(reader, "\")\""));
    } else {
        read = read_named(reader, condition);
    }
    reader->depth--;
    condition->place = cursor_place_since(cursor, start);
    return read;
}

static bool read_all(ConditionReader *reader, Condition *condition)
{
    return read_joined(reader, read_factor, "and", false, condition);
}

static bool read_any(ConditionReader *reader, Condition *condition)
{
    return read_joined(reader, read_all, "or", false, condition);
}

/* Quotes round all of it are a name's if there is such an input, and otherwise only protect the text. */
static Item condition_text(Compiler *compiler, const Node *entry)
{
    const Item text = syntax_text(entry, compiler->scratch);
    const bool is_name = text.quoted && bank_input(compiler->bank, text.text, strlen(text.text)).kind != INPUT_NONE;
    return is_name ? (Item){.text = entry->value, .place = entry->value_place} : text;
}

const Condition *read_condition(Compiler *compiler, const BlockSpec *block, const Node *entry)
{
    ConditionReader reader = {.cursor = cursor_on(compiler, condition_text(compiler, entry)), .block = block};
    Condition *condition = ARENA_NEW(compiler->arena, Condition);
    return read_any(&reader, condition) && (cursor_done(&reader.cursor) || expected(&reader, "\"and\" or \"or\""))
               ? condition
               : NULL;
}

static bool read_cell_part(ConditionReader *reader, Condition *test)
{
    return read_joined(reader, read_matches, "and", false, test);
}

bool read_test(Compiler *compiler, Input input, const Node *cell, Condition *test)
{
    const Item text = syntax_text(cell, compiler->scratch);
    const uint32_t choice =
        input_choices(compiler, input) ? find_choice(compiler, input.index, name_id(text.text)) : MAP_ABSENT;
    if (choice != MAP_ABSENT) {
        *test = (Condition){.kind = CONDITION_BETWEEN,
                            .input = input,
                            .low = (float)choice,
                            .high = (float)choice,
                            .place = text.place};
        return true;
    }
    ConditionReader reader = {.cursor = cursor_on(compiler, text), .block = &row_block, .input = input};
    const bool negated = cursor_take_word(&reader.cursor, "not") || cursor_take(&reader.cursor, "!=");
    if (!read_joined(&reader, read_cell_part, "or", true, test) ||
        !(cursor_done(&reader.cursor) || expected(&reader, "a comma, or the end of the test"))) {
        return false;
    }
    if (negated) {
        negate(&reader, test);
    }
    test->place = text.place;
    return true;
}

static uint32_t bits_of(float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

Draw condition_salt(Compiler *compiler, const Condition *condition)
{
    if (!condition) {
        return 0;
    }
    Draw salt = 0;
    for (uint32_t index = 0; index < condition->count; index++) {
        salt += condition_salt(compiler, &condition->parts[index]);
    }
    if (condition->kind == CONDITION_BETWEEN) {
        const Parameter *parameter = input_choices(compiler, condition->input);
        salt = draw_with(name_id(input_name(compiler, condition->input)),
                         parameter ? parameter->choice_ids[(uint32_t)condition->low]
                                   : draw_with(bits_of(condition->low), bits_of(condition->high)));
    }
    return draw_with(salt, condition->kind);
}
