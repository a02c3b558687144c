/* Tries a command on an engine without sending it, and reports each fault at its own place. */
#include "scene/command_check.h"

#include "scene/performer.h"

#include <math.h>
#include <string.h>

static bool is_accepted(segue *engine, const segue_command *command, Place place, Diagnostics *diagnostics)
{
    const segue_result result = segue_check_command(engine, command);
    if (result != SEGUE_OK) {
        diagnose_refusal(diagnostics, place, engine, result);
    }
    return result == SEGUE_OK;
}

static bool can_glide(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    const segue_value *value = line->command.values;
    segue_parameter_status status = {0};
    segue_get_parameter(engine, value->parameter.text, &status);
    if (status.choice_count || status.is_flag || isnan(setting_number(value))) {
        diagnose_error(diagnostics, line->value_places[0], "scene-syntax", "only a number can glide; leave out `over`");
        return false;
    }
    return true;
}

/* Each override is tried alone, so that every wrong one is reported at its own place. */
static bool check_play(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    segue_command part = line->command;
    part.value_count = 0;
    bool accepted = is_accepted(engine, &part, line->name_place, diagnostics);
    for (size_t i = 0; i < line->command.value_count; i++) {
        part = (segue_command){.verb = SEGUE_SET, .values = &line->command.values[i], .value_count = 1};
        accepted &= is_accepted(engine, &part, line->value_places[i], diagnostics);
    }
    return accepted && is_accepted(engine, &line->command, line->place, diagnostics);
}

/* For a name that was given to the wrong verb: what to write in its place, or null. */
static const char *better_line(segue *engine, const segue_command *command, Arena *arena)
{
    static const segue_verb starters[] = {SEGUE_PLAY, SEGUE_MUSIC, SEGUE_EVENT};
    const char *name = command->name.text;
    segue_command other = {.verb = SEGUE_MUSIC, .name = command->name};
    if (command->verb == SEGUE_STOP) {
        return names_match(name, "music") || segue_check_command(engine, &other) == SEGUE_OK ? "music none" : NULL;
    }
    const bool starts = command->verb == SEGUE_PLAY || command->verb == SEGUE_MUSIC || command->verb == SEGUE_EVENT;
    for (size_t i = 0; starts && i < COUNT_OF(starters); i++) {
        other.verb = starters[i];
        if (segue_check_command(engine, &other) == SEGUE_OK) {
            const char *quote = other.verb == SEGUE_PLAY && strchr(name, ' ') ? "\"" : "";
            return arena_format(arena, "%s %s%s%s", verb_for(&other)->words, quote, name, quote);
        }
    }
    return NULL;
}

static void report_unknown_name(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    char reason[REASON_SIZE];
    segue_last_error(engine, reason, sizeof reason);
    const char *better = better_line(engine, &line->command, diagnostics->arena);
    if (better) {
        diagnose_error(diagnostics, line->name_place, "unknown-name", "`%s` does not take '%s'; write `%s`",
                       line->verb->words, line->command.name.text, better);
    } else if (line->command.verb == SEGUE_WAIT) {
        diagnose_error(diagnostics, line->name_place, "unknown-name",
                       "%s; to let time pass, start the next line with a time such as +2", reason);
    } else {
        diagnose_error(diagnostics, line->name_place, "unknown-name", "%s", reason);
    }
}

bool check_command_line(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    const segue_command *command = &line->command;
    if (line->slot || (line->label && command->verb == SEGUE_STOP)) {
        return true;
    }
    if (command->verb == SEGUE_SET) {
        return is_accepted(engine, command, line->value_places[0], diagnostics) &&
               (!line->glide || can_glide(engine, line, diagnostics));
    }
    const segue_result result = segue_check_command(engine, command);
    if (result != SEGUE_OK && command->value_count) {
        return check_play(engine, line, diagnostics);
    }
    if (result == SEGUE_ERROR_UNKNOWN_NAME) {
        report_unknown_name(engine, line, diagnostics);
    } else if (result != SEGUE_OK) {
        diagnose_refusal(diagnostics, line->place, engine, result);
    }
    return result == SEGUE_OK;
}
