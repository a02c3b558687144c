/* Reads a song's events, and keeps the list of every song's. */
#include "compile/stages.h"

#include <inttypes.h>

#define DEFAULT_EVENT "Default"

typedef struct {
    Reading reading;
    const Song *song;
    const Catalogue *stems; /* null if a mistake leaves their number in doubt */
    const char *name;       /* as written */
    const Value **volumes;
    const Node *named_by[MAX_STEMS];
} EventReader;

static void list_event(Compiler *compiler, Named named)
{
    Bank *bank = compiler->bank;
    if (map_get(&bank->event_names, named.id) == MAP_ABSENT) {
        map_put_in(&bank->event_names, compiler->arena, named.id, bank->event_count);
        *APPEND(compiler->arena, compiler->events, bank->event_count) = named;
        bank->events = compiler->events;
    }
}

void start_songs(Compiler *compiler)
{
    list_event(compiler, (Named){.id = name_id(DEFAULT_EVENT), .name = DEFAULT_EVENT});
    map_put_in(&compiler->bank->event_names, compiler->arena, name_id("Default Volume"), 0);
    Reading reading;
    BgmDraft draft;
    read_block(&reading, compiler, &bgm_block, compiler->bgm_keys, 0, &draft);
    compiler->default_fade_time = draft.fade_time;
}

static Setting volume_setting(const EventReader *reader, uint32_t stem)
{
    Setting setting = setting_within(&reader->reading, "Volume", TYPE_VOLUME);
    setting.name = reader->name;
    setting.salt = draw_with(setting.salt, stem < reader->song->stem_count ? reader->song->stems[stem].named.id : 0);
    return setting;
}

/* A curve has commas of its own, so it is one volume. */
static ItemList volume_items(Compiler *compiler, const Node *entry)
{
    Cursor cursor = cursor_on(compiler, (Item){.text = entry->value});
    if (!cursor_take_word(&cursor, "by")) {
        return syntax_items(entry, compiler->scratch);
    }
    Item *curve = ARENA_NEW(compiler->scratch, Item);
    *curve = syntax_text(entry, compiler->scratch);
    return (ItemList){curve, 1};
}

static void read_volume_list(EventReader *reader, const Node *entry)
{
    Compiler *compiler = reader->reading.compiler;
    const uint32_t stem_count = reader->song->stem_count;
    const ItemList items = volume_items(compiler, entry);
    if (reader->stems && items.count != stem_count) {
        MISTAKE(compiler, place_of_value(entry), "volume-count",
                "%s gives %" PRIu32 " volume%s, but %s has %" PRIu32 " channel%s", reader->name, items.count,
                items.count == 1 ? "" : "s", reader->song->piece.playable.named.name, stem_count,
                stem_count == 1 ? "" : "s");
    }
    for (uint32_t index = 0; index < items.count && index <= MAX_STEMS; index++) {
        const Setting setting = volume_setting(reader, index);
        const Value *volume = read_value(&setting, items.items[index]);
        if (index < stem_count) {
            reader->volumes[index] = volume;
        }
    }
}

/* The terms are copied, since the default event may share them. */
static const Value *copy_of(Compiler *compiler, const Value *value)
{
    if (!value) {
        return NULL;
    }
    Value *copy = ARENA_NEW(compiler->arena, Value);
    *copy = *value;
    copy->next = copy_of(compiler, value->next);
    return copy;
}

static void read_one_volume(EventReader *reader, const Node *entry, uint32_t stem)
{
    Compiler *compiler = reader->reading.compiler;
    const Setting setting = volume_setting(reader, stem);
    if (!expect_entry(compiler, entry, entry->key)) {
        return;
    }
    if (reader->named_by[stem] && !entry->stacks) {
        report_twice(compiler, arena_format(compiler->scratch, "Volume[%s]", entry->key), entry->key_place,
                     reader->named_by[stem]->key_place);
        return;
    }
    reader->named_by[stem] = entry;
    reader->volumes[stem] = entry->stacks ? copy_of(compiler, reader->volumes[stem]) : NULL;
    read_value_term(&setting, entry, &reader->volumes[stem], entry->stacks);
}

static void read_volume_block(EventReader *reader, const Node *block)
{
    Compiler *compiler = reader->reading.compiler;
    EACH_CHILD(child, block) {
        if (child->key == inherited_key) {
            read_volume_list(reader, child);
        }
    }
    EACH_CHILD(child, block) {
        spend_on(compiler, child);
        if (child->key != inherited_key && !is_remark(child) && reader->stems) {
            const uint32_t stem = catalogue_resolve(compiler, reader->stems, key_item(child), "channel");
            if (stem != MAP_ABSENT) {
                read_one_volume(reader, child, stem);
            }
        }
    }
}

static void read_other(EventReader *reader, const Node *other)
{
    Compiler *compiler = reader->reading.compiler;
    const Definition *stem = reader->stems ? catalogue_find(reader->stems, other->key) : NULL;
    if (stem) {
        read_one_volume(reader, other, (uint32_t)(stem - reader->stems->items));
    } else if (reader->stems) {
        Suggestion suggestion = suggestion_for(other->key);
        catalogue_offer(compiler, reader->stems, NULL, &suggestion);
        report_unknown_key(compiler, &event_block, other, &suggestion);
    } else {
        compiler->mistakes++;
    }
}

/* An event starts from the default's volumes, so the default comes first. */
static void read_event(const Reading *song_reading, Song *song, const Catalogue *stems, const Definition *member)
{
    Compiler *compiler = song_reading->compiler;
    SongEvent *events = unfinished(song->events);
    const bool is_default = song->event_count == 0;
    const Named named =
        is_default ? (Named){name_id(DEFAULT_EVENT), DEFAULT_EVENT, member->named.place} : member->named;
    EventReader reader = {.song = song, .stems = stems, .name = member->named.name};
    reader.volumes = ARENA_ARRAY(compiler->arena, const Value *, song->stem_count);
    for (uint32_t index = 0; !is_default && index < song->stem_count; index++) {
        reader.volumes[index] = events[0].volumes[index];
    }
    EventDraft draft;
    read_block(&reader.reading, compiler, &event_block, member->node,
               draw_with(draw_with(song_reading->salt, name_id("Events")), named.id), &draft);
    if (draft.volumes && draft.volumes->value) {
        read_volume_list(&reader, draft.volumes);
    } else if (draft.volumes) {
        if (reader.reading.inherited) {
            read_volume_list(&reader, reader.reading.inherited);
        }
        read_volume_block(&reader, draft.volumes);
    }
    for (uint32_t index = 0; index < reader.reading.other_count; index++) {
        read_other(&reader, reader.reading.others[index]);
    }
    draft.event.named = named;
    draft.event.volumes = reader.volumes;
    events[song->event_count++] = draft.event;
    list_event(compiler, named);
}

static bool is_default_event(const Compiler *compiler, const Definition *member)
{
    return key_id(compiler, member->named.name) == name_id(DEFAULT_EVENT);
}

void read_events(const Reading *reading, SongDraft *draft, const Catalogue *stems)
{
    Compiler *compiler = reading->compiler;
    Catalogue members = {0};
    if (draft->default_event) {
        catalogue_add(compiler, &members, draft->default_event, &event_block);
    }
    if (draft->events && expect_block(compiler, draft->events)) {
        catalogue_add_members(compiler, &members, draft->events, &event_block);
    }
    catalogue_expand(compiler, &members, NULL);
    const Definition unwritten = {.named = {.name = DEFAULT_EVENT, .place = reading->block->key_place},
                                  .node = &(Node){.key = ""}};
    const Definition *normal = &unwritten;
    for (uint32_t index = 0; index < members.count; index++) {
        const Definition *member = &members.items[index];
        if (is_default_event(compiler, member) && normal != &unwritten) {
            report_twice(compiler, "Default Volume", member->named.place, normal->named.place);
        } else if (is_default_event(compiler, member)) {
            normal = member;
        }
    }
    draft->song.events = ARENA_ARRAY(compiler->arena, SongEvent, members.count + 1);
    read_event(reading, &draft->song, stems, normal);
    for (uint32_t index = 0; index < members.count; index++) {
        if (!is_default_event(compiler, &members.items[index])) {
            read_event(reading, &draft->song, stems, &members.items[index]);
        }
    }
}
