/* Reports each beat, bar, marker and pass of a song, once, on its frame. */
#include "seq/state.h"

static const At every_beat = {AT_BEATS, 1, {0}};
static const At every_bar = {AT_BARS, 1, {0}};
static const At every_marker = {AT_MARKER, 1, {0}};

static segue_notice notice_at(const Seq *seq, const Deck *deck, segue_notice_kind kind, Ticks position)
{
    const Count count = song_count(deck->song, song_spot(deck->song, deck->passes, position).in_file);
    segue_notice notice = notice_about(seq, kind, &deck->piece->playable.named);
    notice.frame = frame_after(seq, deck_time_to(seq, deck, position));
    notice.bar = count.bar;
    notice.beat = count.beat;
    return notice;
}

static void tell(Seq *seq, const Deck *deck, segue_notice_kind kind, Ticks position)
{
    segue_notice notice = notice_at(seq, deck, kind, position);
    if (kind != SEGUE_NOTICE_MARKER) {
        notify(seq, &notice);
        return;
    }
    const Song *song = deck->song;
    const SongSpot spot = song_spot(song, deck->passes, position);
    const Ticks earliest = spot.pass > 0 && spot.in_file == song->loop_start ? spot.in_file - SAME_POINT : spot.in_file;
    for (uint32_t index = 0; index < song->marker_count; index++) {
        if (song->markers[index].position >= earliest && song->markers[index].position <= spot.in_file) {
            notice.text = song->markers[index].named.name;
            notify(seq, &notice);
        }
    }
}

static Ticks next_pass(const Deck *deck, Ticks from)
{
    const bool is_last = song_spot(deck->song, deck->passes, from - 1).pass == deck->passes - 1;
    const Ticks end = is_last ? TICKS_NEVER : song_pass_end(deck->song, deck->passes, from - 1);
    return end > deck->entry ? end : end + song_period(deck->song);
}

void beats_tell(Seq *seq, Deck *deck)
{
    if (bus_is_frozen(seq, deck->piece->bus)) {
        return;
    }
    /* The beat at a join belongs to the song that begins there. */
    const Ticks horizon = ticks_min(deck_position_after(seq, deck, seq->step_ticks), deck->leads_until - SAME_POINT);
    const bool is_first = deck->told_up_to == deck->entry;
    Ticks from = deck->told_up_to - (is_first ? deck->song->frame : 0);
    while (deck->next_to_tell < horizon) {
        const Ticks points[] = {next_pass(deck, from), song_next_point(deck->song, deck->passes, every_bar, from),
                                song_next_point(deck->song, deck->passes, every_beat, from),
                                song_next_point(deck->song, deck->passes, every_marker, from)};
        const segue_notice_kind kinds[] = {SEGUE_NOTICE_LOOP, SEGUE_NOTICE_BAR, SEGUE_NOTICE_BEAT, SEGUE_NOTICE_MARKER};
        deck->next_to_tell = ticks_min(ticks_min(points[0], points[1]), ticks_min(points[2], points[3]));
        for (size_t index = 0; index < COUNT_OF(points) && deck->next_to_tell < horizon; index++) {
            if (points[index] == deck->next_to_tell) {
                tell(seq, deck, kinds[index], points[index]);
            }
        }
        from = deck->next_to_tell + 1;
    }
    deck->told_up_to = ticks_max(deck->told_up_to, horizon);
}
