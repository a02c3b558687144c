/* Reads rules. */
#include "compile/stages.h"

static const Named *resolve_event(Compiler *compiler, const Node *entry)
{
    const Bank *bank = compiler->bank;
    const Item name = syntax_text(entry, compiler->scratch);
    const uint32_t found = map_get(&bank->event_names, name_id(name.text));
    if (found != MAP_ABSENT) {
        return &bank->events[found];
    }
    Suggestion suggestion = suggestion_for(name.text);
    for (uint32_t index = 0; index < bank->event_count; index++) {
        if (!offer(compiler, &suggestion, bank->events[index].name)) {
            break;
        }
    }
    if (compiler->events_lost && !suggestion.best) {
        compiler->mistakes++;
    } else {
        report_unknown(compiler, name, "event", &suggestion);
    }
    return NULL;
}

static void read_stops(const Reading *reading, const Node *entry, Rule *rule)
{
    const Setting setting = setting_within(reading, "Stop", TYPE_STOPPED);
    const Item text = syntax_text(entry, reading->compiler->scratch);
    rule->stop_all = !text.quoted && same_name(text.text, "all");
    if (!rule->stop_all) {
        read_playables(&setting, entry, &rule->stops);
    }
}

void read_rule(Compiler *compiler, Definition *definition)
{
    Reading reading;
    RuleDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    Rule *rule = &draft.rule;
    rule->playable = *definition->playable;
    if (draft.event && expect_entry(compiler, draft.event, "Event")) {
        rule->event = resolve_event(compiler, draft.event);
    }
    if (draft.stop && expect_entry(compiler, draft.stop, "Stop")) {
        read_stops(&reading, draft.stop, rule);
    }
    const void *const actions[] = {&rule->music,   &rule->interrupt, &draft.event,
                                   &rule->harmony, &rule->sounds,    &draft.stop};
    bool acts = false;
    for (size_t index = 0; index < COUNT_OF(actions); index++) {
        acts |= given(&reading, actions[index]) != NULL;
    }
    if (!acts) {
        report_missing(&reading, "Music, Interrupt, Event, Harmony, Sound or Stop");
    }
    *(Rule *)definition->playable = *rule;
}
