/* Listens to all the audio, and finds the faults in its levels. */
#include "analysis/hearing.h"
#include "analysis/parallel.h"
#include "base/decibels.h"

#include <math.h>
#include <stdlib.h>

/* -66 dB, which is above dither. */
#define SILENT_LEVEL 0.0005F
/* Decibels over full scale. A lossy codec moves the peaks of stems whose masters added up to just below it. */
#define MOST_OVERLOAD       0.1
#define MOST_LOSSY_OVERLOAD 1.0
/* Songs differ by design, and 10 LU is twice or half as loud. */
#define MOST_LOUDNESS_DIFFERENCE 10.0
/* Anything shorter is a fill or a bridge. */
#define LEAST_SONG_SECONDS 5

static void listen_to_item(void *context, uint32_t index)
{
    Hearing *hearing = context;
    listen_to(&hearing->plan.items[index].listening, hearing->checker->files);
}

static Hearing hear(const Checker *checker, bool files_only)
{
    Hearing hearing = {checker, plan_listening(checker, files_only)};
    run_in_parallel(hearing.plan.count, listen_to_item, &hearing);
    for (uint32_t index = 0; index < hearing.plan.count; index++) {
        const Listening *listening = &hearing.plan.items[index].listening;
        for (const Track *track = listening->tracks; track < listening->tracks + listening->track_count; track++) {
            if (track->failed) {
                diagnose_error(checker->diagnostics, track->clip->place, track->problem.code, "%s %s",
                               track->clip->name, track->problem.text);
            }
        }
    }
    return hearing;
}

void check_decoding(const Checker *checker)
{
    hear(checker, true);
}

static void check_silence(const Checker *checker, const PlanItem *item)
{
    for (uint32_t i = 0; i < item->listening.track_count; i++) {
        const Track *track = &item->listening.tracks[i];
        if (track->peak < SILENT_LEVEL) {
            diagnose_warning(checker->diagnostics, track_place(item, i), "silent-audio",
                             "%s is silent from end to end; export it again with its track unmuted, or remove it",
                             track->clip->name);
        }
    }
}

static void check_headroom(const Checker *checker, const Song *song, const Listening *listening)
{
    const Named *named = &song->piece.playable.named;
    const double most = song->stems[0].clip->info.lossy ? MOST_LOSSY_OVERLOAD : MOST_OVERLOAD;
    for (uint32_t i = 0; i < listening->blend_count; i++) {
        const Blend *blend = &listening->blends[i];
        const Named *event = &song->events[i].named;
        if (decibels_of(blend->peak) > most) {
            diagnose_warning(checker->diagnostics, event->place.source != NULL ? event->place : named->place,
                             "hits-limiter",
                             "%s goes %.1f dB over full scale at %.1f s in its %s event, and the limiter will pump; "
                             "lower its volumes to %.0f%% of what they are",
                             named->name, decibels_of(blend->peak), ticks_to_seconds(blend->peak_frame * song->frame),
                             i == 0 ? "default" : event->name, floor(100 / (double)blend->peak));
        }
    }
}

typedef struct {
    const Song *song;
    double loudness;
} Measured;

static int by_bus_and_loudness(const void *left_item, const void *right_item)
{
    const Measured *left = left_item;
    const Measured *right = right_item;
    if (left->song->piece.bus != right->song->piece.bus) {
        return left->song->piece.bus - right->song->piece.bus;
    }
    return (left->loudness > right->loudness) - (left->loudness < right->loudness);
}

/* Against the median. Of two songs, nothing says which is wrong, and the quieter is named. */
static void compare_loudness(const Checker *checker, const Measured *songs, uint32_t count)
{
    const Measured *usual = &songs[count / 2];
    for (const Measured *each = songs; each < songs + count; each++) {
        const double difference = each->loudness - usual->loudness;
        const Named *named = &each->song->piece.playable.named;
        if (fabs(difference) > MOST_LOUDNESS_DIFFERENCE) {
            diagnose_warning(checker->diagnostics, named->place, "loudness",
                             "%s is %.0f dB %s than songs such as %s (%.0f against %.0f LUFS); change its Volume or "
                             "theirs",
                             named->name, fabs(difference), difference > 0 ? "louder" : "quieter",
                             usual->song->piece.playable.named.name, each->loudness, usual->loudness);
        }
    }
}

/* Songs on different buses are there to have different levels. */
static void check_loudness(const Hearing *hearing)
{
    Measured *songs = ARENA_ARRAY(hearing->checker->arena, Measured, hearing->plan.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < hearing->plan.count; i++) {
        const PlanItem *item = &hearing->plan.items[i];
        const Song *song = song_of(item);
        if (song != NULL && !item->listening.failed && isfinite(item->listening.loudness) &&
            song->length >= LEAST_SONG_SECONDS * TICKS_PER_SECOND) {
            songs[count++] = (Measured){song, item->listening.loudness};
        }
    }
    qsort(songs, count, sizeof *songs, by_bus_and_loudness);
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (end == count || songs[end].song->piece.bus != songs[first].song->piece.bus) {
            compare_loudness(hearing->checker, songs + first, end - first);
            first = end;
        }
    }
}

void check_audio(const Checker *checker)
{
    const Hearing hearing = hear(checker, false);
    for (uint32_t i = 0; i < hearing.plan.count; i++) {
        const PlanItem *item = &hearing.plan.items[i];
        if (item->listening.failed) {
            continue;
        }
        check_silence(checker, item);
        if (song_of(item) != NULL) {
            check_headroom(checker, song_of(item), &item->listening);
        }
    }
    check_seams(&hearing);
    check_loudness(&hearing);
    check_stereo_in_3d(&hearing);
}
