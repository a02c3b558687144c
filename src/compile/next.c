/* Reads what may follow a song, and playlists. */
#include "compile/stages.h"

typedef struct {
    Setting setting;
    NextOption *options;
    uint32_t count;
} NextReader;

static void add_option(NextReader *reader, NextOption option, Item name)
{
    Compiler *compiler = reader->setting.compiler;
    option.playable = resolve_playable(&reader->setting, name);
    option.place = name.place;
    *APPEND(compiler->arena, reader->options, reader->count) = option;
}

/* Names with `or` or commas between them. */
static void read_names(NextReader *reader, const Node *entry)
{
    Compiler *compiler = reader->setting.compiler;
    const NextOption even = {.weight = fixed_value(compiler, 1)};
    const Item text = syntax_text(entry, compiler->scratch);
    if (catalogue_find(&compiler->playables, text.text)) {
        add_option(reader, even, text);
        return;
    }
    Cursor cursor = cursor_on(compiler, text);
    do {
        const Item name = cursor_name(&cursor);
        if (!*name.text) {
            cursor_expected(&cursor, "bad-value", "a song's name");
            return;
        }
        add_option(reader, even, name);
    } while (cursor_take_word(&cursor, "or") || (cursor_take(&cursor, ",") && !cursor_done(&cursor)));
    if (!cursor_done(&cursor)) {
        cursor_expected(&cursor, "bad-value", "\"or\" and another name");
    }
}

static void read_member(NextReader *reader, const Node *member)
{
    Compiler *compiler = reader->setting.compiler;
    const Node *song = find_entry(member, "Song");
    const Item name = song ? syntax_text(song, compiler->scratch) : key_item(member);
    Reading reading;
    NextDraft draft;
    read_block(&reading, compiler, &next_block, member,
               unique_salt(compiler, draw_with(reader->setting.salt, name_id(name.text))), &draft);
    if (draft.song && !expect_entry(compiler, draft.song, "Song")) {
        return;
    }
    if (*name.text) {
        add_option(reader, draft.option, name);
    } else {
        report_missing(&reading, "a Song");
    }
}

static void read_options(NextReader *reader, const Node *node)
{
    if (node->value) {
        read_names(reader, node);
    }
    EACH_CHILD(member, node) {
        spend_on(reader->setting.compiler, member);
        if (member->value && !*member->key) {
            read_names(reader, member);
        } else if (member->key != inherited_key && !is_remark(member)) {
            read_member(reader, member);
        }
    }
}

void read_next(const Reading *reading, SongDraft *draft)
{
    if (!draft->next) {
        return;
    }
    NextReader reader = {.setting = setting_within(reading, "Next", TYPE_MUSIC)};
    read_options(&reader, draft->next);
    draft->song.next = reader.options;
    draft->song.next_count = reader.count;
}

static void read_drawn_items(const Reading *reading, PlaylistDraft *draft)
{
    Compiler *compiler = reading->compiler;
    Playlist *playlist = &draft->playlist;
    const uint32_t mistakes = compiler->mistakes;
    NextReader reader = {.setting = setting_within(reading, "Items", TYPE_PIECES)};
    read_options(&reader, draft->items);
    playlist->options = reader.options;
    playlist->option_count = reader.count;
    for (uint32_t index = 0; index < reader.count; index++) {
        if (reader.options[index].playable) {
            *APPEND(compiler->arena, playlist->items.items, playlist->items.count) = reader.options[index].playable;
        }
    }
    if (reader.count == 0 && compiler->mistakes == mistakes) {
        report_missing(reading, "a song or a vibe in its Items");
    }
    if (given(reading, &playlist->order)) {
        diagnose_warning(compiler->diagnostics, given_place(reading, &playlist->order), "no-effect",
                         "Order does nothing when Items is a block, whose items are drawn by weight; remove it");
    }
}

void read_playlist(Compiler *compiler, Definition *definition)
{
    Reading reading;
    PlaylistDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    if (draft.items && draft.items->value) {
        const Setting setting = setting_within(&reading, "Items", TYPE_PIECES);
        read_playables(&setting, draft.items, &draft.playlist.items);
    } else if (draft.items) {
        read_drawn_items(&reading, &draft);
    }
    draft.playlist.playable = *definition->playable;
    *(Playlist *)definition->playable = draft.playlist;
}
