/* Spells out the values that conditions read. */
#include "seq/inspect/input_text.h"

#include "seq/state.h"

#include <math.h>
#include <stdio.h>

static void append(InputText *inputs, const char *text)
{
    const size_t length = strlen(text);
    if (inputs->length + length < sizeof inputs->text) {
        memcpy(inputs->text + inputs->length, text, length + 1);
        inputs->length += length;
    }
}

/* Whole numbers print alike in every locale, so the point is put in here. */
static void append_number(InputText *inputs, float number)
{
    char digits[64];
    size_t length = (size_t)snprintf(digits, sizeof digits, "%04.0f", fabs((double)number) * 1000);
    memmove(digits + length - 2, digits + length - 3, 4);
    digits[length - 3] = '.';
    for (; digits[length] == '0'; length--) {
        digits[length] = '\0';
    }
    digits[digits[length] == '.' ? length : length + 1] = '\0';
    append(inputs, number < 0 ? "-" : "");
    append(inputs, isfinite(number) ? digits : "infinite");
}

static void append_input(InputText *inputs, Reader *reader, Input input)
{
    const Bank *bank = reader->seq->bank;
    const Parameter *parameter = input.kind == INPUT_PARAMETER ? &bank->parameters[input.index] : NULL;
    const float value = reader->scope.read(&reader->scope, input);
    append(inputs, inputs->length > 0 ? ", " : "");
    if (input.kind >= INPUT_FIELD_DISTANCE) {
        append(inputs, bank->fields[input.index].named.name);
        append(inputs, ".");
    }
    append(inputs, parameter != NULL ? parameter->named.name : input_kind_name(input.kind));
    append(inputs, " = ");
    if (parameter != NULL && value >= 0 && value < (float)parameter->choice_count) {
        append(inputs, parameter->choices[(uint32_t)value]);
    } else if ((input.kind == INPUT_OWN || (parameter != NULL && parameter->kind == PARAMETER_FLAG)) &&
               (value == 0 || value == 1)) {
        append(inputs, value == 1 ? "yes" : "no");
    } else {
        append_number(inputs, value);
    }
}

static void gather(InputText *inputs, const Condition *condition)
{
    if (condition == NULL) {
        return;
    }
    if (condition->kind != CONDITION_BETWEEN) {
        for (uint32_t index = 0; index < condition->count; index++) {
            gather(inputs, &condition->parts[index]);
        }
        return;
    }
    for (uint32_t index = 0; index < inputs->count; index++) {
        if (inputs->told[index].kind == condition->input.kind && inputs->told[index].index == condition->input.index) {
            return;
        }
    }
    if (inputs->count < MOST_INPUTS_TOLD) {
        inputs->told[inputs->count++] = condition->input;
    }
}

static const char *spell(InputText *inputs, Reader reader)
{
    /* Reading a place moves the site on to its emitter. */
    Site site = reader.site != NULL ? *reader.site : (Site){0};
    reader.site = reader.site != NULL ? &site : NULL;
    inputs->length = 0;
    for (uint32_t index = 0; index < inputs->count; index++) {
        append_input(inputs, &reader, inputs->told[index]);
    }
    return inputs->length > 0 ? inputs->text : NULL;
}

const char *inputs_of_condition(InputText *inputs, Reader reader, const Condition *condition)
{
    inputs->count = 0;
    gather(inputs, condition);
    return spell(inputs, reader);
}

const char *inputs_of_route(InputText *inputs, Reader reader, const Route *route, const RouteRow *last)
{
    const RouteRow *end = last != NULL ? last + 1 : route->rows + route->row_count;
    inputs->count = 0;
    for (const RouteRow *row = route->rows; row < end; row++) {
        gather(inputs, row->when);
    }
    return spell(inputs, reader);
}
