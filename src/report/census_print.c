/* Prints a census, in the order of the config. */
#include "report/census.h"
#include "report/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *share_text(const Census *census, uint64_t part, uint64_t whole)
{
    return arena_format(census->texts.arena, "%.1f%%", whole ? 100.0 * (double)part / (double)whole : 0);
}

static const char *each_run(const Census *census, uint64_t times)
{
    const double mean = (double)times / census->runs;
    return arena_format(census->texts.arena, "%.*f", mean < 0.1 ? 3 : mean < 1 ? 2 : 1, mean);
}

static const char *repeat_text(const Census *census, const CensusEntry *entry)
{
    if (entry->shortest_repeat == UINT64_MAX) {
        return "-";
    }
    return arena_format(census->texts.arena, "%.2f s (seed %" PRIu64 ", at %.1f s)",
                        (double)entry->shortest_repeat / census->rate, entry->repeat_seed,
                        (double)entry->repeat_frame / census->rate);
}

static void print_music(const Census *census, FILE *stream)
{
    TextTable table = {.arena = census->texts.arena, .layout = "lrrl"};
    ADD_ROW(&table, "", "of the time", "times a run", "shortest repeat");
    for (uint32_t i = 0; i < census->bank->playable_count; i++) {
        const char *name = census->bank->playables[i]->named.name;
        const CensusEntry *entry = census_of_music(census, name);
        if (entry->times > 0) {
            ADD_ROW(&table, name, share_text(census, entry->frames, census->frames), each_run(census, entry->times),
                    repeat_text(census, entry));
        }
    }
    if (table.count > 1) {
        ADD_ROW(&table, "none", share_text(census, census_of_music(census, "none")->frames, census->frames));
        text_table_print(&table, "Music", stream);
    }
}

static const Phrase *phrase_at(const Vibe *vibe, uint32_t index)
{
    if (index < vibe->phrases.count) {
        return &vibe->phrases.items[index];
    }
    index -= vibe->phrases.count;
    return index < vibe->empty_phrases.count ? &vibe->empty_phrases.items[index] : NULL;
}

static void print_phrases(const Census *census, const Vibe *vibe, FILE *stream)
{
    const char *name = vibe->piece.playable.named.name;
    uint64_t total = 0;
    for (uint32_t i = 0; phrase_at(vibe, i); i++) {
        total += census_of_phrase(census, name, phrase_at(vibe, i)->name)->times;
    }
    TextTable table = {.arena = census->texts.arena, .layout = "lrrl"};
    ADD_ROW(&table, "", "share", "times a run", "shortest repeat");
    for (uint32_t i = 0; phrase_at(vibe, i); i++) {
        const CensusEntry *entry = census_of_phrase(census, name, phrase_at(vibe, i)->name);
        if (entry->times > 0) {
            ADD_ROW(&table, phrase_at(vibe, i)->name, share_text(census, entry->times, total),
                    each_run(census, entry->times), repeat_text(census, entry));
        }
    }
    if (total > 0) {
        text_table_print(&table, arena_format(table.arena, "Phrases of %s", name), stream);
    }
}

static void print_sounds(const Census *census, FILE *stream)
{
    TextTable table = {.arena = census->texts.arena, .layout = "lrl"};
    ADD_ROW(&table, "", "starts a run", "shortest repeat of one file");
    for (uint32_t i = 0; i < census->bank->playable_count; i++) {
        const Playable *playable = census->bank->playables[i];
        const CensusEntry *entry = census_of_starts(census, playable->named.name);
        if (playable->kind == PLAY_SOUND && entry->times > 0) {
            ADD_ROW(&table, playable->named.name, each_run(census, entry->times), repeat_text(census, entry));
        }
    }
    if (table.count > 1) {
        text_table_print(&table, "Sounds", stream);
    }
}

static int by_name_and_text(const void *left, const void *right)
{
    const CensusEntry *one = left;
    const CensusEntry *other = right;
    const int order = natural_compare(one->name, other->name);
    return order ? order : strcmp(one->text, other->text);
}

static void print_refusals(const Census *census, FILE *stream)
{
    TextTable table = {.arena = census->texts.arena, .layout = "lrl"};
    CensusEntry *refusals = ARENA_ARRAY(table.arena, CensusEntry, census->count);
    size_t count = 0;
    for (uint32_t i = 0; i < census->count; i++) {
        if (census->entries[i].is_refusal) {
            refusals[count++] = census->entries[i];
        }
    }
    qsort(refusals, count, sizeof *refusals, by_name_and_text);
    for (size_t i = 0; i < count; i++) {
        ADD_ROW(&table, refusals[i].name, arena_format(table.arena, "%s a run", each_run(census, refusals[i].times)),
                refusals[i].text);
    }
    text_table_print(&table, "Refused", stream);
}

/* The parts of one definition that never played, as many as fit a line or two. */
typedef struct {
    Arena *arena;
    const char *text;
    uint32_t missing, total;
} Parts;

static void note_part(Parts *parts, const char *name, const CensusEntry *entry)
{
    enum { MOST_LISTED = 12 };
    parts->total++;
    if (entry->times == 0 && ++parts->missing <= MOST_LISTED + 1) {
        parts->text = arena_format(parts->arena, "%s%s%s", parts->text, parts->missing > 1 ? ", " : "",
                                   parts->missing > MOST_LISTED ? "..." : name);
    }
}

static const char *unplayed_parts(const Census *census, const Playable *playable)
{
    Parts parts = {.arena = census->texts.arena, .text = ""};
    const char *word = "files";
    if (playable->kind == PLAY_VIBE) {
        word = "phrases";
        for (const Phrase *phrase; (phrase = phrase_at((const Vibe *)playable, parts.total));) {
            note_part(&parts, phrase->name, census_of_phrase(census, playable->named.name, phrase->name));
        }
    } else if (playable->kind == PLAY_ROUTE) {
        const Route *route = (const Route *)playable;
        word = "rows, on lines";
        for (uint32_t i = 0; i < route->row_count; i++) {
            const Place place = route->rows[i].place;
            note_part(&parts, arena_format(parts.arena, "%u", (unsigned)place.line), census_of_row(census, place));
        }
    } else if (playable->kind == PLAY_SOUND) {
        const ClipList *files = &((const Sound *)playable)->files;
        for (uint32_t i = 0; i < files->count; i++) {
            note_part(&parts, files->items[i]->name, census_of_file(census, files->items[i]->name));
        }
    }
    return parts.missing ? arena_format(parts.arena, "%u of %u %s: %s", (unsigned)parts.missing, (unsigned)parts.total,
                                        word, parts.text)
                         : NULL;
}

static void print_unplayed(const Census *census, FILE *stream)
{
    Arena *arena = census->texts.arena;
    TextTable whole = {.arena = arena, .layout = "lll"};
    TextTable partly = whole;
    for (uint32_t i = 0; i < census->bank->playable_count; i++) {
        const Playable *playable = census->bank->playables[i];
        const char *name = playable->named.name;
        const char *title = arena_format(arena, "%s %s", playable_word(playable), name);
        const char *dot = playable->is_layer ? strrchr(name, '.') : NULL;
        const char *parts = unplayed_parts(census, playable);
        if (census_has_name(census, name) && parts) {
            const Route *route = (const Route *)playable;
            ADD_ROW(&partly, title,
                    where_is(arena, playable->kind == PLAY_ROUTE ? route->rows[0].place : playable->named.place),
                    parts);
        } else if (!census_has_name(census, name) &&
                   (!dot || census_has_name(census, arena_text(arena, name, (size_t)(dot - name))))) {
            ADD_ROW(&whole, title, where_is(arena, playable->named.place));
        }
    }
    if (whole.count == 0) {
        ADD_ROW(&whole, "nothing");
    }
    text_table_print(&whole, "Never played", stream);
    text_table_print(&partly, "Parts that never played", stream);
}

void census_print(const Census *census, FILE *stream)
{
    print_music(census, stream);
    for (uint32_t i = 0; i < census->bank->playable_count; i++) {
        if (census->bank->playables[i]->kind == PLAY_VIBE) {
            print_phrases(census, (const Vibe *)census->bank->playables[i], stream);
        }
    }
    print_sounds(census, stream);
    print_refusals(census, stream);
    print_unplayed(census, stream);
}
