/* Inputs: the parameters, built-ins and read-outs that curves and conditions follow, and the values they can have. */
#include "compile/catalogue.h"
#include "compile/setting.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define CHOICES_LISTED 8

const char *input_name(Compiler *compiler, Input input)
{
    if (input.kind == INPUT_PARAMETER) {
        return compiler->parameters.items[input.index].named.name;
    }
    if (input.kind < INPUT_FIELD_DISTANCE) {
        return input_kind_name(input.kind);
    }
    return arena_format(compiler->scratch, "%s.%s", compiler->fields.items[input.index].named.name,
                        input_kind_name(input.kind));
}

void offer_inputs(Compiler *compiler, Suggestion *suggestion)
{
    catalogue_offer(compiler, &compiler->parameters, NULL, suggestion);
    for (InputKind kind = INPUT_DISTANCE; kind <= INPUT_LISTENER_SPEED; kind++) {
        offer(compiler, suggestion, input_kind_name(kind));
    }
    for (uint32_t field = 0;
         field < compiler->fields.count && compiler->offers_left > 0 && strchr(suggestion->typed, '.'); field++) {
        for (InputKind kind = INPUT_FIELD_DISTANCE; kind <= INPUT_FIELD_FACING; kind++) {
            offer(compiler, suggestion, input_name(compiler, (Input){kind, field}));
        }
    }
}

Input resolve_input(Compiler *compiler, const BlockSpec *block, Item name)
{
    const Input input = bank_input(compiler->bank, name.text, strlen(name.text));
    if (input.kind == INPUT_NONE) {
        Suggestion suggestion = suggestion_for(name.text);
        offer_inputs(compiler, &suggestion);
        const Definition *field = catalogue_find(&compiler->fields, name.text);
        suggestion.best = field ? arena_format(compiler->scratch, "%s.distance", field->named.name) : suggestion.best;
        report_unknown(compiler, name, strchr(name.text, '.') ? "parameter or read-out" : "parameter", &suggestion);
    } else if (block->global && input.kind >= INPUT_DISTANCE && input.kind <= INPUT_EMITTER_ROLL) {
        MISTAKE(compiler, name.place, "nothing-playing",
                "%s describes something that is playing, and %s is not played; use a parameter or a field's read-out",
                name.text, block->noun);
        return (Input){INPUT_NONE, 0};
    }
    return input;
}

const Parameter *input_choices(const Compiler *compiler, Input input)
{
    const Parameter *parameter = input.kind == INPUT_PARAMETER ? &compiler->bank->parameters[input.index] : NULL;
    return parameter && parameter->kind == PARAMETER_CHOICE ? parameter : NULL;
}

bool input_is_flag(const Compiler *compiler, Input input)
{
    return input.kind == INPUT_OWN ||
           (input.kind == INPUT_PARAMETER && compiler->bank->parameters[input.index].kind == PARAMETER_FLAG);
}

uint64_t choice_key(uint32_t parameter, NameId choice)
{
    return draw_with(choice, parameter) | 1U;
}

uint32_t find_choice(const Compiler *compiler, uint32_t parameter, NameId choice)
{
    return map_get(&compiler->choices, choice_key(parameter, choice));
}

static void report_choice(Compiler *compiler, const Parameter *parameter, Item name)
{
    Suggestion suggestion = suggestion_for(name.text);
    for (uint32_t index = 0; index < parameter->choice_count; index++) {
        if (!offer(compiler, &suggestion, parameter->choices[index])) {
            break;
        }
    }
    const char *list = NULL;
    for (uint32_t index = 0; index < parameter->choice_count && index < CHOICES_LISTED; index++) {
        list = list_with(compiler, list, parameter->choices[index], index + 1 == parameter->choice_count);
    }
    MISTAKE(compiler, name.place, "unknown-choice", "\"%s\" is not a choice of %s%s", name.text, parameter->named.name,
            suggestion.best ? did_you_mean(compiler, &suggestion)
                            : arena_format(compiler->scratch, ", which is %s%s", list,
                                           parameter->choice_count > CHOICES_LISTED ? "..." : ""));
}

static bool read_choice(Cursor *cursor, Input input, float *number)
{
    const Item name = cursor_name(cursor);
    if (!*name.text) {
        return cursor_expected(cursor, "bad-value", "one of its choices");
    }
    const uint32_t choice = find_choice(cursor->compiler, input.index, name_id(name.text));
    if (choice == MAP_ABSENT) {
        report_choice(cursor->compiler, input_choices(cursor->compiler, input), name);
    }
    *number = (float)choice;
    return choice != MAP_ABSENT;
}

static bool read_flag_value(Cursor *cursor, Input input, float *number)
{
    const Cursor before = *cursor;
    const Item word = cursor_word(cursor);
    bool flag = false;
    if (!flag_or_digit_read(word.text, strlen(word.text), &flag)) {
        return cursor_expected(&before, "bad-value",
                               arena_format(cursor->compiler->scratch, "yes or no, since %s is a flag",
                                            input_name(cursor->compiler, input)));
    }
    *number = flag ? 1.0F : 0.0F;
    return true;
}

static bool read_plain_value(Cursor *cursor, Input input, float *number)
{
    const Cursor before = *cursor;
    Quantity quantity = {0};
    double value = 0;
    if (cursor_take_quantity(cursor, &quantity) &&
        (quantity.suffix == SUFFIX_PERCENT ? quantity_gain(quantity, &value) : quantity_seconds(quantity, &value)) &&
        fabs(value) <= FLT_MAX) {
        *number = (float)value;
        if (quantity.suffix == SUFFIX_PERCENT && quantity.number != 0) {
            *APPEND(cursor->compiler->scratch, cursor->compiler->percentages, cursor->compiler->percentage_count) =
                (Percentage){input, quantity.number, cursor_place_since(cursor, before.at)};
        }
        return true;
    }
    return cursor_expected(
        &before, "bad-value",
        arena_format(cursor->compiler->scratch, "a number, since %s is one", input_name(cursor->compiler, input)));
}

bool read_input_value(Cursor *cursor, Input input, float *number)
{
    Compiler *compiler = cursor->compiler;
    if (input.kind == INPUT_PARAMETER && compiler->parameters.items[input.index].flawed) {
        compiler->mistakes++;
        return false;
    }
    if (input_choices(compiler, input)) {
        return read_choice(cursor, input, number);
    }
    return input_is_flag(compiler, input) ? read_flag_value(cursor, input, number)
                                          : read_plain_value(cursor, input, number);
}

static bool is_share(const Compiler *compiler, Input input)
{
    if (input.kind != INPUT_PARAMETER) {
        return input.kind == INPUT_ROLL || input.kind == INPUT_EMITTER_ROLL || input.kind == INPUT_FIELD_DENSITY;
    }
    const Parameter *parameter = &compiler->bank->parameters[input.index];
    return range_takes_percentages(parameter->least, parameter->most);
}

void check_percentages(Compiler *compiler)
{
    for (uint32_t index = 0; index < compiler->percentage_count; index++) {
        const Percentage *written = &compiler->percentages[index];
        if (!is_share(compiler, written->input)) {
            MISTAKE(compiler, written->place, "wrong-unit",
                    "%s does not run from 0 to 1, so a percentage of it could mean either %s or %s; write the number",
                    input_name(compiler, written->input), shown(compiler, written->number),
                    shown(compiler, written->number / 100));
        }
    }
}
