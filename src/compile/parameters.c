/* Reads parameters. */
#include "compile/graph.h"
#include "compile/stages.h"
#include "syntax/bounds.h"

#include <math.h>
#include <string.h>

#define MOST_CHOICES 65536

static void read_choices(Compiler *compiler, uint32_t index, const Node *entry, Parameter *parameter)
{
    const ItemList items = syntax_items(entry, compiler->scratch);
    if (items.count == 0 || items.count > MOST_CHOICES) {
        MISTAKE(compiler, place_of_value(entry), "bad-value", "Choices takes from 1 to %d names", MOST_CHOICES);
        return;
    }
    NameId *ids = ARENA_ARRAY(compiler->arena, NameId, items.count);
    parameter->choices = ARENA_ARRAY(compiler->arena, const char *, items.count);
    for (const Item *item = items.items; item < items.items + items.count; item++) {
        spend(compiler, 1, item->place);
        const NameId id = name_id(item->text);
        if (!*item->text) {
            MISTAKE(compiler, item->place, "bad-value", "a choice needs a name; remove the extra comma");
        } else if (strlen(item->text) > MAX_NAME_BYTES) {
            MISTAKE(compiler, item->place, "limit", "a name may be at most %u bytes long", MAX_NAME_BYTES);
        } else if (find_choice(compiler, index, id) != MAP_ABSENT) {
            MISTAKE(compiler, item->place, "duplicate-name", "\"%s\" is already one of the choices; remove it",
                    item->text);
        } else {
            map_put_in(&compiler->choices, compiler->scratch, choice_key(index, id), parameter->choice_count);
            ids[parameter->choice_count] = id;
            parameter->choices[parameter->choice_count++] = keep_text(compiler, item->text);
        }
    }
    parameter->choice_ids = ids;
    parameter->kind = parameter->choice_count > 0 ? PARAMETER_CHOICE : PARAMETER_NUMBER;
}

/* Comes first, since one parameter's Value may name another's choices. */
static void settle_kind(Compiler *compiler, uint32_t index, Parameter *parameter)
{
    Definition *definition = &compiler->parameters.items[index];
    const Node *choices = find_entry(definition->node, "Choices");
    const Node *initial = find_entry(definition->node, "Default");
    const char *initial_text = initial ? syntax_text(initial, compiler->scratch).text : "";
    bool flag = false;
    parameter->named = definition->named;
    if (choices) {
        read_choices(compiler, index, choices, parameter);
        definition->flawed = parameter->kind != PARAMETER_CHOICE;
    } else if (flag_read(initial_text, strlen(initial_text), &flag)) {
        parameter->kind = PARAMETER_FLAG;
    }
}

static void refuse_number_keys(const Reading *reading, const ParameterDraft *draft, ParameterKind kind)
{
    const Parameter *read = &draft->parameter;
    const void *const members[] = {draft->range, &read->rise, &read->fall, &read->noise, &read->value, &read->scale};
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        report_conflict(reading, members[index], kind == PARAMETER_CHOICE ? &draft->choices : &draft->initial,
                        kind == PARAMETER_CHOICE ? "only a number has one"
                                                 : "yes or no makes a flag, so write 1 or 0 for a number");
    }
}

static void settle_range(const Reading *reading, ParameterDraft *draft)
{
    Parameter *parameter = &draft->parameter;
    if (parameter->kind != PARAMETER_NUMBER) {
        parameter->most = parameter->kind == PARAMETER_FLAG ? 1 : (float)(parameter->choice_count - 1);
        refuse_number_keys(reading, draft, parameter->kind);
    } else if (draft->range[0] < draft->range[1]) {
        parameter->least = draft->range[0];
        parameter->most = draft->range[1];
    } else if (parameter->noise > 0) {
        parameter->most = 1;
    } else {
        parameter->least = -INFINITY;
        parameter->most = INFINITY;
        if ((parameter->rise > 0 || parameter->fall > 0) && !given(reading, draft->range) &&
            !given(reading, &parameter->noise)) {
            report_missing(reading, "a Range for Rise and Fall to cross");
        }
    }
}

/* Returns false if it is not of the parameter's kind. */
static bool read_initial(Compiler *compiler, uint32_t index, const Node *entry, Parameter *parameter)
{
    parameter->initial = fminf(fmaxf(0, parameter->least), parameter->most);
    if (!entry || !expect_entry(compiler, entry, "Default")) {
        return true;
    }
    const Item text = syntax_text(entry, compiler->scratch);
    const uint32_t choice = find_choice(compiler, index, name_id(text.text));
    Cursor cursor = cursor_on(compiler, text);
    float initial = (float)choice;
    if (choice == MAP_ABSENT &&
        (!read_input_value(&cursor, (Input){INPUT_PARAMETER, index}, &initial) ||
         (!cursor_done(&cursor) &&
          !cursor_expected(&cursor, "bad-value", "one value, with a point for any decimals")))) {
        return parameter->kind != PARAMETER_NUMBER;
    }
    if (initial < parameter->least || initial > parameter->most) {
        MISTAKE(compiler, text.place, "out-of-range", "this parameter runs from %s to %s, and %s is outside that",
                shown(compiler, parameter->least), shown(compiler, parameter->most), text.text);
    } else {
        parameter->initial = initial;
    }
    return true;
}

static void read_parameter(Compiler *compiler, uint32_t index, Parameter *parameter)
{
    Definition *definition = &compiler->parameters.items[index];
    Reading reading;
    ParameterDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    Parameter *read = &draft.parameter;
    read->named = parameter->named;
    read->kind = parameter->kind;
    read->choices = parameter->choices;
    read->choice_ids = parameter->choice_ids;
    read->choice_count = parameter->choice_count;
    const bool lost_choices = draft.choices && !expect_entry(compiler, draft.choices, "Choices");
    definition->flawed |= read->kind == PARAMETER_NUMBER && (reading.incomplete || lost_choices);
    settle_range(&reading, &draft);
    definition->flawed |= !read_initial(compiler, index, draft.initial, read);
    report_conflict(&reading, &read->value, &read->noise, "give the noise a parameter of its own");
    const void *const derived[] = {&read->value, &read->scale, &read->noise};
    for (size_t key = 0; read->player && key < COUNT_OF(derived); key++) {
        report_conflict(&reading, &read->player, derived[key], "the player cannot set what is worked out");
    }
    *parameter = *read;
}

static void link_followed(Compiler *compiler, Graph *graph, uint32_t index, const Value *value)
{
    for (const Value *term = value; term; term = term->next) {
        if (term->form == FORM_CURVE && term->input.kind == INPUT_PARAMETER) {
            graph_link(compiler, graph,
                       (Link){.from = index, .to = term->input.index, .verb = "follows", .place = term->place});
        }
    }
}

void read_parameters(Compiler *compiler)
{
    Parameter *parameters = unfinished(compiler->bank->parameters);
    Graph graph = {0};
    for (uint32_t index = 0; index < compiler->parameters.count; index++) {
        settle_kind(compiler, index, &parameters[index]);
    }
    for (uint32_t index = 0; index < compiler->parameters.count; index++) {
        read_parameter(compiler, index, &parameters[index]);
        link_followed(compiler, &graph, index, parameters[index].value);
        link_followed(compiler, &graph, index, parameters[index].scale);
    }
    graph_order(compiler, &graph, &compiler->parameters);
}
