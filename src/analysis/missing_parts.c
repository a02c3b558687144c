/* Songs that lack an event, and phrases that lack a layer, which most of their fellows have. */
#include "analysis/checker.h"

/* Counts how many of a group of songs or phrases have each name, to find those that lack what most of them have. */
typedef struct {
    struct Tally {
        const char *name;
        uint32_t count;
        uint32_t last_member; /* the last found to have it, from 1 */
    } * items;
    uint32_t count;
    Map indices;
    uint32_t members;
    struct Tally **usual;
    uint32_t usual_count;
} Tallies;

static struct Tally *tally_of(Arena *arena, Tallies *tallies, const char *name)
{
    uint32_t index = map_get(&tallies->indices, name_id(name));
    if (index == MAP_ABSENT) {
        index = tallies->count++;
        tallies->items = arena_grow(arena, tallies->items, index, sizeof *tallies->items);
        tallies->items[index] = (struct Tally){.name = name};
        map_put_in(&tallies->indices, arena, name_id(name), index);
    }
    return &tallies->items[index];
}

/* What over half have, or all but one. */
static void find_usual(Arena *arena, Tallies *tallies)
{
    tallies->usual = ARENA_ARRAY(arena, struct Tally *, tallies->count);
    for (uint32_t i = 0; i < tallies->count; i++) {
        const uint32_t count = tallies->items[i].count;
        if (count * 2 > tallies->members || count + 1 == tallies->members) {
            tallies->usual[tallies->usual_count++] = &tallies->items[i];
        }
    }
}

static const Song *as_song_with_events(const Playable *playable)
{
    return playable->kind == PLAY_SONG && ((const Song *)playable)->event_count > 1 ? (const Song *)playable : NULL;
}

static bool follows_an_input(const Value *value)
{
    while (value != NULL && value->form != FORM_CURVE) {
        value = value->next;
    }
    return value != NULL;
}

/* Stems are there to be mixed, by events or by curves. A song of one file, such as a title tune, may do without. */
static bool has_stems_that_nothing_mixes(const Playable *playable)
{
    if (playable->kind != PLAY_SONG) {
        return false;
    }
    const Song *song = (const Song *)playable;
    for (uint32_t i = 0; i < song->stem_count; i++) {
        if (follows_an_input(song->stems[i].treatment.volume) || follows_an_input(song->events[0].volumes[i]) ||
            song->stems[i].treatment.chance != NULL) {
            return false;
        }
    }
    return song->stem_count > 1 && song->event_count == 1;
}

/* Only where they are the exception, and the commonest event is named. */
static void check_songs_without_events(const Checker *checker, const Tallies *tallies)
{
    const Bank *bank = checker->bank;
    const struct Tally *commonest = NULL;
    for (uint32_t i = 0; i < tallies->usual_count; i++) {
        commonest = commonest == NULL || tallies->usual[i]->count > commonest->count ? tallies->usual[i] : commonest;
    }
    uint32_t songs = tallies->members;
    for (uint32_t i = 0; i < bank->playable_count; i++) {
        songs += has_stems_that_nothing_mixes(bank->playables[i]);
    }
    for (uint32_t i = 0; commonest != NULL && 2 * commonest->count >= songs && i < bank->playable_count; i++) {
        if (has_stems_that_nothing_mixes(bank->playables[i])) {
            const Named *named = &bank->playables[i]->named;
            diagnose_warning(checker->diagnostics, named->place, "missing-event",
                             "%s has several stems but no Events, so it will not answer to %s as %u other song%s; "
                             "give it Events",
                             named->name, commonest->name, commonest->count, commonest->count == 1 ? " does" : "s do");
        }
    }
}

static void report_missing_events(const Checker *checker, Tallies *tallies, const Song *song)
{
    const Playable *playable = &song->piece.playable;
    for (uint32_t i = 1; i < song->event_count; i++) {
        tally_of(checker->arena, tallies, song->events[i].named.name)->last_member = playable->index + 1;
    }
    for (uint32_t i = 0; i < tallies->usual_count; i++) {
        const struct Tally *event = tallies->usual[i];
        if (event->last_member != playable->index + 1) {
            diagnose_warning(checker->diagnostics, playable->named.place, "missing-event",
                             "%s lacks the event %s, which %u other song%s, and will use its default volumes; add it "
                             "to its Events",
                             playable->named.name, event->name, event->count, event->count == 1 ? " has" : "s have");
        }
    }
}

static void check_events(const Checker *checker)
{
    const Bank *bank = checker->bank;
    Tallies tallies = {0};
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        const Song *song = as_song_with_events(bank->playables[index]);
        tallies.members += song != NULL;
        for (uint32_t i = 1; song != NULL && i < song->event_count; i++) {
            tally_of(checker->arena, &tallies, song->events[i].named.name)->count++;
        }
    }
    find_usual(checker->arena, &tallies);
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        const Song *song = as_song_with_events(bank->playables[index]);
        if (song != NULL) {
            report_missing_events(checker, &tallies, song);
        }
    }
    check_songs_without_events(checker, &tallies);
}

static void check_phrases(const Checker *checker, const PhraseList *phrases)
{
    Tallies tallies = {.members = phrases->count};
    for (uint32_t index = 0; index < phrases->count; index++) {
        for (uint32_t i = 0; i < phrases->items[index].layer_count; i++) {
            tally_of(checker->arena, &tallies, phrases->items[index].layers[i].name)->count++;
        }
    }
    find_usual(checker->arena, &tallies);
    for (uint32_t index = 0; index < phrases->count; index++) {
        const Phrase *phrase = &phrases->items[index];
        for (uint32_t i = 0; i < phrase->layer_count; i++) {
            tally_of(checker->arena, &tallies, phrase->layers[i].name)->last_member = index + 1;
        }
        for (uint32_t i = 0; i < tallies.usual_count; i++) {
            if (tallies.usual[i]->last_member != index + 1) {
                diagnose_warning(checker->diagnostics, phrase->place, "missing-layer",
                                 "phrase %s lacks layer %s, which %u of the %u phrases have; add its file, or check "
                                 "the file's name",
                                 phrase->name, tallies.usual[i]->name, tallies.usual[i]->count, phrases->count);
            }
        }
    }
}

void check_missing_parts(const Checker *checker)
{
    for (uint32_t i = 0; i < checker->bank->playable_count; i++) {
        const Playable *playable = checker->bank->playables[i];
        if (playable->kind == PLAY_VIBE) {
            check_phrases(checker, &((const Vibe *)playable)->phrases);
            check_phrases(checker, &((const Vibe *)playable)->empty_phrases);
        }
    }
    check_events(checker);
}
