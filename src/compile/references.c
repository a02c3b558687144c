/* Reads the keys that name other definitions: playables, buses and fields. */
#include "compile/catalogue.h"
#include "compile/setting.h"

const Playable *resolve_playable(const Setting *setting, Item name)
{
    Compiler *compiler = setting->compiler;
    const unsigned accepts = setting->type->accepts;
    const Definition *found = catalogue_find(&compiler->playables, name.text);
    if (found && (accepts & ACCEPTS(found->playable->kind))) {
        return found->playable;
    }
    const bool none = same_name(name.text, "none");
    if (none && (accepts & ACCEPTS_NONE)) {
        return NULL;
    }
    if (found || none || !*name.text) {
        MISTAKE(compiler, name.place, "wrong-kind", "%s takes %s, but \"%s\" is %s", setting->name, setting->type->text,
                name.text, found ? found->spec->noun : "nothing");
        return NULL;
    }
    Suggestion suggestion = suggestion_for(name.text);
    const char *nouns = NULL;
    offer(compiler, &suggestion, (accepts & ACCEPTS_NONE) ? "none" : NULL);
    for (unsigned kind = PLAY_SOUND; kind <= PLAY_RULE; kind++) {
        if (accepts & ACCEPTS(kind)) {
            catalogue_offer(compiler, &compiler->playables, sections[kind].member, &suggestion);
            nouns = list_with(compiler, nouns, bare_noun(sections[kind].member),
                              (accepts & ~ACCEPTS_NONE) < ACCEPTS(kind + 1));
        }
    }
    report_unknown(compiler, name, nouns, &suggestion);
    return NULL;
}

void read_playables(const Setting *setting, const Node *entry, PlayableList *list)
{
    Compiler *compiler = setting->compiler;
    const ItemList names = syntax_items(entry, compiler->scratch);
    if (names.count == 0) {
        MISTAKE(compiler, place_of_value(entry), "bad-value", "%s takes %s, but is empty", setting->name,
                setting->type->text);
    }
    for (uint32_t index = 0; index < names.count; index++) {
        const uint32_t mistakes = compiler->mistakes;
        const Playable *playable = resolve_playable(setting, names.items[index]);
        if (compiler->mistakes == mistakes) {
            *APPEND(compiler->arena, list->items, list->count) = playable;
        }
    }
}

BusIndex resolve_bus(Compiler *compiler, Item name)
{
    const uint32_t index = catalogue_resolve(compiler, &compiler->buses, name, "bus");
    return index == MAP_ABSENT ? NO_BUS : (BusIndex)index;
}

void read_bus_name(const Setting *setting, Item name, BusIndex *member)
{
    const BusIndex bus = resolve_bus(setting->compiler, name);
    *member = bus == NO_BUS ? *member : bus;
}

void read_field_name(const Setting *setting, Item name, const Field **member)
{
    const uint32_t index = catalogue_resolve(setting->compiler, &setting->compiler->fields, name, "field");
    *member = index == MAP_ABSENT ? NULL : &setting->compiler->bank->fields[index];
}

static void read_send(const Setting *setting, const Node *entry, Treatment *treatment, const Node **firsts)
{
    Compiler *compiler = setting->compiler;
    const char *name = arena_format(compiler->scratch, "Send[%s]", entry->key);
    const BusIndex bus = expect_entry(compiler, entry, name) ? resolve_bus(compiler, key_item(entry)) : NO_BUS;
    if (bus == NO_BUS) {
        return;
    }
    map_put_in(&compiler->sent_to, compiler->scratch, name_id(entry->key), 0);
    SendValue *sends = unfinished(treatment->sends);
    uint32_t index = 0;
    while (index < treatment->send_count && sends[index].bus != bus) {
        index++;
    }
    const bool adds = index < treatment->send_count;
    if (index == MAX_SENDS) {
        MISTAKE(compiler, entry->key_place, "limit",
                "one block may send to %d buses at most; send to one that feeds the others", MAX_SENDS);
    } else if (adds && !entry->stacks) {
        report_twice(compiler, name, entry->key_place, firsts[index]->key_place);
    } else {
        const Setting volume = {compiler, setting->block, name, &key_types[TYPE_VOLUME],
                                draw_with(setting->salt, name_id(entry->key))};
        sends[index].bus = bus;
        firsts[index] = adds ? firsts[index] : entry;
        read_value_term(&volume, entry, &sends[index].volume, adds);
        treatment->send_count += !adds && sends[index].volume;
    }
}

void read_sends(const Setting *setting, const Node *block, void *member)
{
    if (block->value) {
        MISTAKE(setting->compiler, block->key_place, "needs-block",
                "Send needs a bus and a volume, as in \"Send[cave] = -6dB\"");
        return;
    }
    Treatment *treatment = (Treatment *)(void *)((char *)member - offsetof(Treatment, sends));
    const Node *firsts[MAX_SENDS] = {0};
    treatment->sends = ARENA_ARRAY(setting->compiler->arena, SendValue, MAX_SENDS);
    EACH_CHILD(child, block) {
        spend_on(setting->compiler, child);
        if (!is_remark(child) && child->key != inherited_key) {
            read_send(setting, child, treatment, firsts);
        }
    }
}
