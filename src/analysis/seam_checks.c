/* Clicks and gaps where a loop goes round, and where one file runs into the next. */
#include "analysis/hearing.h"
#include "analysis/joins.h"
#include "base/decibels.h"

static void report_padding(const Checker *checker, Place place, const Clip *clip)
{
    if (clip->info.padded) {
        diagnose_warning(checker->diagnostics, place, "mp3-gap",
                         "%s does not say how much silence its encoder added, so it cannot loop or join without "
                         "a gap; export it as Ogg Vorbis, or as an MP3 with a LAME header",
                         clip->name);
        return;
    }
    diagnose_warning(checker->diagnostics, place, "mp3-gap",
                     "%s seems to be converted from an MP3, with the silence that its encoder added, so it cannot "
                     "loop or join without a gap; export it again from the original",
                     clip->name);
}

static bool report_loop_padding(const Checker *checker, const PlanItem *item)
{
    const Listening *listening = &item->listening;
    bool reported = false;
    for (uint32_t i = 0; i < listening->track_count; i++) {
        const Track *track = &listening->tracks[i];
        /* Padding is only a guess in any other format, and loop points show that the designer has seen to the ends. */
        const bool cuts_start = listening->loop_start > 0;
        const bool cuts_end = listening->loop_end < track->clip->info.frames;
        const bool is_trimmed = track->clip->info.padded ? cuts_start && cuts_end : cuts_start || cuts_end;
        if (track->is_padded && !is_trimmed) {
            report_padding(checker, track_place(item, i), track->clip);
            reported = true;
        }
    }
    return reported;
}

static void report_gap(const Checker *checker, const PlanItem *item)
{
    const Listening *listening = &item->listening;
    const Song *song = song_of(item);
    const Clip *clip = listening->tracks[0].clip;
    diagnose_warning(checker->diagnostics, song != NULL ? song_loop_place(song) : track_place(item, 0), "loop-gap",
                     "%s breaks off for %.0f ms each time it loops; trim the silence, or set Loop Start = %.0f frames "
                     "and Loop End = %.0f frames",
                     song != NULL ? item->owner->named.name : clip->name,
                     1000.0 * (double)(listening->lead + listening->trail) / clip->info.rate,
                     (double)(listening->loop_start + listening->lead),
                     (double)(listening->loop_end - listening->trail));
}

static void check_loop(const Checker *checker, const PlanItem *item)
{
    const Listening *listening = &item->listening;
    if (report_loop_padding(checker, item)) {
        return;
    }
    /* With a tempo, the count of bars tells a rest from padding. */
    const bool has_tempo = song_of(item) != NULL && song_of(item)->tempo.count > 0;
    if (listening->lead + listening->trail > 0 && !has_tempo) {
        report_gap(checker, item);
        return;
    }
    for (uint32_t i = 0; i < listening->track_count; i++) {
        const Track *track = &listening->tracks[i];
        if (track->click > 0) {
            diagnose_warning(checker->diagnostics, track_place(item, i), "loop-click",
                             "%s clicks at %.0f dB each time it loops; move Loop Start or Loop End to where the "
                             "waveform matches, or set Overlap = 20ms",
                             track->clip->name, decibels_of(track->click));
        }
    }
}

static bool report_side_padding(const Hearing *hearing, const Join *join, const JoinSide *side)
{
    for (uint32_t i = 0; i < side->count; i++) {
        const JoinPart *part = &side->parts[i];
        const bool is_at_edge = part->frame == 0 || part->frame >= part->clip->info.frames;
        if (is_at_edge && planned_track(&hearing->plan, part->clip)->is_padded) {
            report_padding(hearing->checker, join->place, part->clip);
            return true;
        }
    }
    return false;
}

static void check_join(const Hearing *hearing, const Join *join)
{
    const bool end_is_padded = report_side_padding(hearing, join, &join->before);
    const bool start_is_padded = report_side_padding(hearing, join, &join->after);
    if (!end_is_padded && !start_is_padded && join->click > 0) {
        diagnose_warning(hearing->checker->diagnostics, join->place, "join-click",
                         "there is a click at %.0f dB where %s runs into %s; cut both from one recording at the same "
                         "frame, or fade their edges",
                         decibels_of(join->click), join->before.name, join->after.name);
    }
}

void check_seams(const Hearing *hearing)
{
    for (uint32_t i = 0; i < hearing->plan.count; i++) {
        const PlanItem *item = &hearing->plan.items[i];
        if (item->listening.loop_end > 0 && !item->listening.failed) {
            check_loop(hearing->checker, item);
        }
    }
    const Joins joins = joins_measure(hearing->checker);
    for (uint32_t i = 0; i < joins.count; i++) {
        check_join(hearing, &joins.items[i]);
    }
}
