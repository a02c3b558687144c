/* Reads songs and their stems. What depends on the audio's length waits for song_files.c. */
#include "compile/clips.h"
#include "compile/stages.h"
#include "syntax/quotes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* `channel = a, b` as the entries `0 = a` and `1 = b`. A pattern gives one for each file. False if it gave none. */
static bool add_listed(Compiler *compiler, BlockBuilder *builder, const Node *entry)
{
    const ItemList items = syntax_items(entry, compiler->scratch);
    uint32_t number = 0;
    bool counted = true;
    for (const Item *item = items.items; item < items.items + items.count; item++) {
        const bool is_pattern = strchr(item->text, '*') != NULL;
        const Matches matches = is_pattern ? find_clips(compiler, *item, NULL) : (Matches){.count = 1};
        counted &= matches.count > 0;
        for (uint32_t index = 0; index < matches.count; index++) {
            const char *file =
                is_pattern ? name_by_pattern(compiler->scratch, matches.clips[index]->path, item->text) : item->text;
            const Node stem = {.key = arena_format(compiler->scratch, "%" PRIu32, number++),
                               .value = enquote(compiler->scratch, span_of(file)),
                               .key_place = item->place,
                               .value_place = item->place};
            builder_add(compiler, builder, &stem);
        }
    }
    return counted;
}

static bool is_number(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

static int compare_numbered(const void *left, const void *right)
{
    return natural_compare(((const Definition *)left)->named.name, ((const Definition *)right)->named.name);
}

static void sort_if_numbered(Compiler *compiler, Catalogue *stems)
{
    for (uint32_t index = 0; index < stems->count; index++) {
        if (!is_number(stems->items[index].named.name)) {
            return;
        }
    }
    if (stems->count > 1) {
        qsort(stems->items, stems->count, sizeof *stems->items, compare_numbered);
    }
    for (uint32_t index = 0; index < stems->count; index++) {
        map_put_in(&stems->names, compiler->scratch, stems->items[index].named.id, index);
    }
}

/* Returns false if a mistake leaves their number in doubt. */
static bool list_stems(Compiler *compiler, const Node *channels, Catalogue *stems)
{
    const Node *list = channels->value ? channels : NULL;
    EACH_CHILD(child, channels) {
        list = child->key == inherited_key ? child : list;
    }
    BlockBuilder listed = builder_like(compiler, channels);
    const bool counted = !list || add_listed(compiler, &listed, list);
    const uint32_t mistakes = compiler->mistakes;
    const Node *block = list ? laid_over(compiler, listed.block, channels) : channels;
    catalogue_add_members(compiler, stems, block, &stem_block);
    catalogue_limit(compiler, stems, MAX_STEMS, "channels");
    const bool sure = counted && compiler->mistakes == mistakes && !channels->damaged;
    if (stems->count == 0 && sure) {
        MISTAKE(compiler, channels->key_place, "missing-key",
                "a song needs at least one channel, as in \"channel[0] = song.ogg\"");
    }
    catalogue_expand(compiler, stems, NULL);
    sort_if_numbered(compiler, stems);
    return sure && stems->count > 0;
}

static void read_stem(const Reading *song, const Definition *member, Stem *stem)
{
    Compiler *compiler = song->compiler;
    Reading reading;
    StemDraft draft;
    read_block(&reading, compiler, &stem_block, member->node,
               draw_with(draw_with(song->salt, name_id("Channel")), member->named.id), &draft);
    if (draft.files.count > 1) {
        MISTAKE(compiler, draft.files.place, "limit",
                "a channel plays one file, and this names %" PRIu32
                "; write \"channel = ...\" to make a channel of each",
                draft.files.count);
    }
    *stem = (Stem){member->named, draft.files.count == 1 ? draft.files.items[0] : NULL, draft.stem.treatment};
}

void read_song(Compiler *compiler, Definition *definition)
{
    const uint32_t mistakes = compiler->mistakes;
    SongDraft *draft = ARENA_NEW(compiler->scratch, SongDraft);
    Song *song = &draft->song;
    Reading reading;
    read_definition(&reading, compiler, definition, draft);
    *APPEND(compiler->scratch, compiler->songs, compiler->song_count) = draft;
    song->piece.playable = *definition->playable;
    song->piece.fade_time = song->piece.fade_time ? song->piece.fade_time : compiler->default_fade_time;
    const bool intro_whole = compiler->mistakes == mistakes;

    Catalogue members = {0};
    const bool counted = draft->channels && list_stems(compiler, draft->channels, &members) && !reading.incomplete;
    Stem *stems = ARENA_ARRAY(compiler->arena, Stem, members.count);
    song->stems = stems;
    song->stem_count = members.count;
    for (uint32_t index = 0; index < members.count; index++) {
        read_stem(&reading, &members.items[index], &stems[index]);
    }
    if (counted && intro_whole && song->intro.count > 1 && song->intro.count != song->stem_count) {
        MISTAKE(compiler, song->intro.place, "intro-count",
                "Intro gives %" PRIu32 " files, but %s has %" PRIu32 " channel%s; give one file, or one for each",
                song->intro.count, definition->named.name, song->stem_count, song->stem_count == 1 ? "" : "s");
    }
    read_events(&reading, draft, counted ? &members : NULL);
    read_next(&reading, draft);
    const Value *loop_key = draft->loop_end ? draft->loop_end : draft->loop_start;
    song->loop_place = loop_key ? loop_key->place : definition->named.place;
    compiler->events_lost |= reading.incomplete;
    draft->flawed = reading.incomplete;
}
