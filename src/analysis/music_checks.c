/* Faults in songs and vibes that show in the text and in the files' headers. */
#include "analysis/checker.h"

#include <math.h>

/* Below this, a late or early downbeat is not heard. */
#define BAR_TOLERANCE_SECONDS 0.003

bool song_can_repeat(const Song *song)
{
    bool always_leaves = false;
    for (uint32_t i = 0; i < song->next_count; i++) {
        if (song->next[i].playable == &song->piece.playable) {
            return true;
        }
        always_leaves |= song->next[i].when == NULL;
    }
    return song->loop && !always_leaves;
}

static void check_stem_against_song(const Checker *checker, const Song *song, const Stem *stem)
{
    const Clip *first = song->stems[0].clip;
    const ClipInfo *info = &stem->clip->info;
    if (info->rate != first->info.rate) {
        diagnose_warning(checker->diagnostics, stem->named.place, "stem-rate",
                         "%s is at %u Hz, but %s is at %u Hz; export a song's stems at one rate", stem->clip->name,
                         info->rate, first->name, first->info.rate);
    }
    /* What follows Loop End is a tail, and each stem's may ring for as long as it likes. */
    const Ticks missing = song->loop_end - clip_length(info);
    const Ticks rounding = info->rate == first->info.rate ? 0 : ticks_max(song->frame, ticks_per_frame(info->rate));
    if (missing > ticks_max(rounding, song->frame / 2)) {
        diagnose_warning(checker->diagnostics, stem->named.place, "stem-length",
                         "%s ends %.4g s (%.0f frames) before the rest of %s, and is silent there; export all its "
                         "stems over the same span",
                         stem->clip->name, ticks_to_seconds(missing), ticks_to_seconds(missing) * info->rate,
                         song->piece.playable.named.name);
    }
}

static void check_bars(const Checker *checker, const Song *song)
{
    if (song->tempo.count == 0 || !song_can_repeat(song)) {
        return;
    }
    const Ticks wrap = song->loop_end - song->overlap;
    const double first = tempo_count_at(&song->tempo, GRID_BARS, song->loop_start);
    const double bars = tempo_count_at(&song->tempo, GRID_BARS, wrap) - first;
    const double whole = fmax(1, round(bars));
    const Ticks on_the_bar = tempo_position_of(&song->tempo, GRID_BARS, first + whole);
    if (fabs(ticks_to_seconds(on_the_bar - wrap)) > BAR_TOLERANCE_SECONDS) {
        diagnose_warning(checker->diagnostics, song_loop_place(song), "loop-bars",
                         "%s repeats every %.3f bars, so its beat stumbles at each pass; check its Tempo and Meter, "
                         "or set Loop End = %.0f frames for %.0f",
                         song->piece.playable.named.name, bars,
                         (double)(on_the_bar + song->overlap) / (double)song->frame, whole);
    }
}

static void check_stem_is_heard(const Checker *checker, const Song *song, uint32_t index)
{
    for (uint32_t i = 0; i < song->event_count; i++) {
        if (value_bounds(song->events[i].volumes[index], &(Scope){0}, 1).most > 0) {
            return;
        }
    }
    const Stem *stem = &song->stems[index];
    diagnose_warning(checker->diagnostics, stem->named.place, "unheard-stem",
                     "%s is at 0%% in every event of %s; give it a volume in one, or remove it", stem->clip->name,
                     song->piece.playable.named.name);
}

static void check_song(const Checker *checker, const Song *song)
{
    for (uint32_t i = 0; i < song->stem_count; i++) {
        check_stem_is_heard(checker, song, i);
        if (checker->bank->has_audio) {
            check_stem_against_song(checker, song, &song->stems[i]);
        }
    }
    if (checker->bank->has_audio) {
        check_bars(checker, song);
    }
}

/* Counts how many of a group of songs or phrases have each name, to find those that lack what most of them have. */
typedef struct {
    struct Tally {
        const char *name;
        uint32_t count;
        uint32_t last_member; /* the last found to have it, from 1 */
    } * tallies;
    uint32_t tally_count;
    Map indices;
    uint32_t members;
    struct Tally **usual;
    uint32_t usual_count;
} Census;

static struct Tally *tally_of(Arena *arena, Census *census, const char *name)
{
    uint32_t index = map_get(&census->indices, name_id(name));
    if (index == MAP_ABSENT) {
        index = census->tally_count++;
        census->tallies = arena_grow(arena, census->tallies, index, sizeof *census->tallies);
        census->tallies[index] = (struct Tally){.name = name};
        map_put_in(&census->indices, arena, name_id(name), index);
    }
    return &census->tallies[index];
}

/* What over half have, or all but one. */
static void find_usual(Arena *arena, Census *census)
{
    census->usual = ARENA_ARRAY(arena, struct Tally *, census->tally_count);
    for (uint32_t i = 0; i < census->tally_count; i++) {
        const uint32_t count = census->tallies[i].count;
        if (count * 2 > census->members || count + 1 == census->members) {
            census->usual[census->usual_count++] = &census->tallies[i];
        }
    }
}

/* A song with no events at all is one that does not follow them, such as a title tune. */
static const Song *as_song_with_events(const Playable *playable)
{
    return playable->kind == PLAY_SONG && ((const Song *)playable)->event_count > 1 ? (const Song *)playable : NULL;
}

static void report_missing_events(const Checker *checker, Census *census, const Song *song)
{
    const Playable *playable = &song->piece.playable;
    for (uint32_t i = 1; i < song->event_count; i++) {
        tally_of(checker->arena, census, song->events[i].named.name)->last_member = playable->index + 1;
    }
    for (uint32_t i = 0; i < census->usual_count; i++) {
        const struct Tally *event = census->usual[i];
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
    Census census = {0};
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        const Song *song = as_song_with_events(bank->playables[index]);
        census.members += song != NULL;
        for (uint32_t i = 1; song != NULL && i < song->event_count; i++) {
            tally_of(checker->arena, &census, song->events[i].named.name)->count++;
        }
    }
    find_usual(checker->arena, &census);
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        const Song *song = as_song_with_events(bank->playables[index]);
        if (song != NULL) {
            report_missing_events(checker, &census, song);
        }
    }
}

static void check_phrases(const Checker *checker, const PhraseList *phrases)
{
    Census census = {.members = phrases->count};
    for (uint32_t index = 0; index < phrases->count; index++) {
        for (uint32_t i = 0; i < phrases->items[index].layer_count; i++) {
            tally_of(checker->arena, &census, phrases->items[index].layers[i].name)->count++;
        }
    }
    find_usual(checker->arena, &census);
    for (uint32_t index = 0; index < phrases->count; index++) {
        const Phrase *phrase = &phrases->items[index];
        for (uint32_t i = 0; i < phrase->layer_count; i++) {
            tally_of(checker->arena, &census, phrase->layers[i].name)->last_member = index + 1;
        }
        for (uint32_t i = 0; i < census.usual_count; i++) {
            if (census.usual[i]->last_member != index + 1) {
                diagnose_warning(checker->diagnostics, phrase->place, "missing-layer",
                                 "phrase %s lacks layer %s, which %u of the %u phrases have; add its file, or check "
                                 "the file's name",
                                 phrase->name, census.usual[i]->name, census.usual[i]->count, phrases->count);
            }
        }
    }
}

void check_music(const Checker *checker)
{
    for (uint32_t i = 0; i < checker->bank->playable_count; i++) {
        const Playable *playable = checker->bank->playables[i];
        if (playable->kind == PLAY_SONG) {
            check_song(checker, (const Song *)playable);
        } else if (playable->kind == PLAY_VIBE) {
            check_phrases(checker, &((const Vibe *)playable)->phrases);
            check_phrases(checker, &((const Vibe *)playable)->empty_phrases);
        }
    }
    check_events(checker);
}
