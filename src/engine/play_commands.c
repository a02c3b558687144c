/* The commands that carry parameters' values: set, play and say. */
#include "base/number.h"
#include "engine/engine.h"
#include "syntax/quantity.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* More than could ever be heard. The rest of a flood is dropped here, and costs the audio thread nothing. */
#define MOST_ONE_SHOTS_PER_UPDATE 2048

#define PLAYED_KINDS                                                                                                   \
    (KIND_BIT(SEGUE_KIND_SOUND) | KIND_BIT(SEGUE_KIND_ROUTE) | KIND_BIT(SEGUE_KIND_VIBE) | KIND_BIT(SEGUE_KIND_RULE))

static segue_result read_choice(segue *engine, const Parameter *parameter, const char *text, float *value)
{
    const uint32_t choice = parameter_choice(parameter, name_id(text));
    if (choice != MAP_ABSENT) {
        *value = (float)choice;
        return SEGUE_OK;
    }
    Suggestion suggestion = suggestion_for(text);
    for (uint32_t index = 0; index < parameter->choice_count; index++) {
        suggestion_offer(&suggestion, parameter->choices[index]);
    }
    return engine_fail(engine, SEGUE_ERROR_UNKNOWN_NAME,
                       suggestion.best != NULL ? "%s has no choice named %s; did you mean %s?"
                                               : "%s has no choice named %s; its choices begin with %s",
                       parameter->named.name, text, suggestion.best != NULL ? suggestion.best : parameter->choices[0]);
}

static segue_result read_text(segue *engine, const Parameter *parameter, const char *text, float *value)
{
    if (parameter->kind == PARAMETER_CHOICE) {
        return read_choice(engine, parameter, text, value);
    }
    const size_t length = strlen(text);
    bool flag = false;
    Quantity quantity = {0};
    if (flag_read(text, length, &flag)) {
        *value = flag ? 1.0F : 0.0F;
        return SEGUE_OK;
    }
    const bool is_read = length > 0 && quantity_read(text, length, &quantity) == length;
    const bool is_percentage = quantity.suffix == SUFFIX_PERCENT;
    if (!is_read || (quantity.suffix != SUFFIX_NONE && !is_percentage)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s takes %s, and not %s", parameter->named.name,
                           parameter->kind == PARAMETER_FLAG ? "yes or no" : "a plain number", text);
    }
    if (is_percentage && quantity.number != 0 && !range_takes_percentages(parameter->least, parameter->most)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT,
                           "%s does not run from 0 to 1, so %s could mean either %g or %g; write the number",
                           parameter->named.name, text, quantity.number, quantity.number / 100);
    }
    const double number = is_percentage ? quantity.number / 100 : quantity.number;
    *value = fabs(number) < 1e38 ? (float)number : INFINITY;
    return SEGUE_OK;
}

static segue_result check_number(segue *engine, const Parameter *parameter, float value)
{
    const char *name = parameter->named.name;
    if (!isfinite(value)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the value for %s is infinite or not a number", name);
    }
    if (value < parameter->least || value > parameter->most) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s runs from %g to %g, and cannot be %.8g", name,
                           (double)parameter->least, (double)parameter->most, (double)value);
    }
    if (parameter->kind != PARAMETER_NUMBER && value != floorf(value)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s takes %s, and cannot be %g", name,
                           parameter->kind == PARAMETER_FLAG ? "yes or no" : "one of its choices", (double)value);
    }
    return SEGUE_OK;
}

static segue_result read_value(segue *engine, const segue_value *given, Override *value)
{
    const Bank *bank = engine->newest->bank;
    Name name = {0};
    segue_result result = name_resolve(engine, given->parameter, &name);
    if (result == SEGUE_OK) {
        result = name_find(engine, bank, name, KIND_BIT(SEGUE_KIND_PARAMETER), &value->parameter);
    }
    if (result != SEGUE_OK) {
        return result;
    }
    const Parameter *parameter = &bank->parameters[value->parameter];
    value->value = given->number;
    if (given->choice != NULL) {
        result = read_text(engine, parameter, given->choice, &value->value);
    } else if (parameter->kind == PARAMETER_NUMBER && isfinite(given->number)) {
        /* A game's numbers overshoot, as health does below zero. Refusing one would leave the last value sounding. */
        value->value = held_within(given->number, parameter->least, parameter->most);
    }
    return result != SEGUE_OK ? result : check_number(engine, parameter, value->value);
}

static bool remember_for_player(segue *engine, const Parameter *parameter, float value)
{
    char number[NUMBER_TEXT_SIZE];
    const char *text = value != 0 ? "yes" : "no";
    if (parameter->kind != PARAMETER_FLAG) {
        text = parameter->kind == PARAMETER_CHOICE ? parameter->choices[(uint32_t)value] : number_text(value, number);
    }
    return player_remember(engine, (Setting){.kind = SETTING_PARAMETER, .name = parameter->named.name, .text = text});
}

segue_result call_set(segue *engine, Call *call)
{
    if (call->command->values == NULL || call->command->value_count != 1) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "a set takes exactly one value");
    }
    Override value = {0};
    segue_result result = read_value(engine, call->command->values, &value);
    if (result != SEGUE_OK) {
        return result;
    }
    call->numbers[0] = value.value;
    const Parameter *parameter = &engine->newest->bank->parameters[value.parameter];
    const bool is_global = call->emitter.id == 0;
    if (is_global && parameter_is_computed(parameter)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s moves by itself, so it can be read but not set",
                           parameter->named.name);
    }
    Message message = {.kind = MESSAGE_SET, .index = value.parameter, .change.value = value.value};
    result = call_emitter(engine, call, call->emitter, &message.emitter);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    if (is_global && parameter->player && !remember_for_player(engine, parameter, value.value)) {
        return engine_out_of_memory(engine);
    }
    outbox_add(engine, &message, MESSAGE_SIZE(change));
    return SEGUE_OK;
}

static segue_result read_overrides(segue *engine, Call *call, PlayRequest *request)
{
    const segue_command *command = call->command;
    if (command->value_count > SEGUE_MAX_OVERRIDES || (command->value_count > 0 && command->values == NULL)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "a play can set at most %d parameters", SEGUE_MAX_OVERRIDES);
    }
    segue_result result = SEGUE_OK;
    for (size_t index = 0; index < command->value_count && result == SEGUE_OK; index++) {
        result = read_value(engine, &command->values[index], &request->overrides[request->override_count++]);
        call->numbers[index] = request->overrides[index].value;
    }
    return result;
}

/* Digits count as letters. Accents that are written apart, spaces and punctuation do not. */
static segue_result read_speech(segue *engine, const Call *call, PlayRequest *request)
{
    const char *text = call->command->text;
    if (text == NULL) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "there is no text to say");
    }
    request->spoken = true;
    request->script = draw_with(name_id(text), call->emitter.id);
    for (utf8proc_ssize_t length = 0; *text != '\0'; text += length) {
        utf8proc_int32_t character = 0;
        length = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
        if (length <= 0) {
            return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the text to say is not UTF-8");
        }
        const utf8proc_category_t category = utf8proc_category(character);
        request->letters +=
            (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_ND;
    }
    return SEGUE_OK;
}

static segue_result read_play(segue *engine, Call *call, Message *message)
{
    const Bank *bank = engine->newest->bank;
    const bool speaks = call->command->verb == SEGUE_SAY;
    segue_result result =
        name_find(engine, bank, call->name, speaks ? KIND_BIT(SEGUE_KIND_SOUND) : PLAYED_KINDS, &message->index);
    if (result == SEGUE_OK && speaks) {
        result = read_speech(engine, call, &message->play);
    }
    return result != SEGUE_OK ? result : read_overrides(engine, call, &message->play);
}

static bool has_room(const segue *engine, bool is_one_shot)
{
    const Handles *handles = &engine->handles;
    const bool flooded = engine->outbox.one_shots >= MOST_ONE_SHOTS_PER_UPDATE || outbox_is_crowded(engine);
    return (handles->first_free != NO_INDEX || handles->touched < handles->capacity) && !(is_one_shot && flooded);
}

static segue_result drop(segue *engine, const Playable *playable)
{
    Outbox *outbox = &engine->outbox;
    NameId *untold = engine->desc.trace
                         ? memory_reserve(&engine->loader.allocator, outbox->untold_drops, &outbox->untold_capacity,
                                          outbox->untold_count + 1, sizeof(NameId))
                         : NULL;
    if (untold != NULL) {
        outbox->untold_drops = untold;
        untold[outbox->untold_count++] = playable->named.id;
    }
    outbox->dropped++;
    return engine_fail(engine, SEGUE_ERROR_FULL, "too many plays at once, so this one was dropped");
}

segue_result call_play(segue *engine, Call *call)
{
    Message message = {.kind = MESSAGE_PLAY, .play = {0}};
    segue_result result = read_play(engine, call, &message);
    if (result != SEGUE_OK) {
        return result;
    }
    const Playable *playable = engine->newest->bank->playables[message.index];
    /* A rule may stop things, and a stop is never dropped. */
    const bool is_one_shot = playable->kind != PLAY_RULE && (message.play.spoken || !playable_is_endless(playable));
    if (!call->checking && !has_room(engine, is_one_shot)) {
        return drop(engine, playable);
    }
    result = call_emitter(engine, call, call->emitter, &message.emitter);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    char *speech = message.play.spoken ? memory_text(&engine->loader.allocator, call->command->text) : NULL;
    if (message.play.spoken && speech == NULL) {
        return engine_out_of_memory(engine);
    }
    call->handle = message.play.handle = handle_open(&engine->handles, playable->named.id, speech);
    engine->outbox.one_shots += is_one_shot;
    outbox_add(engine, &message, MESSAGE_SIZE(play));
    return SEGUE_OK;
}
