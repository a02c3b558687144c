/* Faults in a song that show in the text and in the files' headers. */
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

void check_songs(const Checker *checker)
{
    for (uint32_t i = 0; i < checker->bank->playable_count; i++) {
        if (checker->bank->playables[i]->kind == PLAY_SONG) {
            check_song(checker, (const Song *)checker->bank->playables[i]);
        }
    }
}
