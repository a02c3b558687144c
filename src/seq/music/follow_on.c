/* What comes after the end of a pass: a song's Next, the music that was interrupted, a playlist's next item, or
 * silence. */
#include "seq/state.h"

enum { GAP_SALT = 160 };

/* Options are many and only one will play, so they are not asked for in every step. */
#define PREFETCH_EVERY_STEPS 16

static Ticks ready_options(Seq *seq, const Song *song, bool prefetching)
{
    Ticks longest_pick_up = 0;
    for (uint32_t index = 0; index < song->next_count; index++) {
        const Playable *option = song->next[index].playable;
        Reader reader = reader_for(seq, 0);
        if (prefetching && condition_holds(song->next[index].when, &reader.scope)) {
            playable_prepare(seq, option);
        }
        if (option != NULL && option->kind == PLAY_SONG) {
            longest_pick_up = ticks_max(
                longest_pick_up, song_time_to_play(seq, (const Song *)option, song_pick_up((const Song *)option)));
        }
    }
    return longest_pick_up;
}

static void follow_with(Seq *seq, Plan plan, Ticks position)
{
    plan.follows_on = true;
    plan.fixed = true;
    plan.position = position;
    seq->music.plan = plan;
}

static void follow_with_what_is_left(Seq *seq, const Deck *deck, Ticks position)
{
    Music *music = &seq->music;
    const Playlist *playlist = music->playlist;
    Plan plan = plan_for(seq, (Selection){0}, BY_ENDING, (Place){0});
    if (playlist != NULL && !playlist_is_over(seq, playlist)) {
        Reader reader = deck_reader(seq, deck);
        reader.scope.draw = draw_with(deck->draw, GAP_SALT);
        plan = plan_for(seq, (Selection){NULL, playlist}, BY_PLAYLIST, playlist->playable.named.place);
        plan.gap = ticks_max(value_time(playlist->gap, &reader.scope, 0), 0);
    } else if (music->interruption_count > 0) {
        plan = plan_for(seq, music->interruptions[music->interruption_count - 1].interrupted, BY_RETURN, (Place){0});
        plan.ends_interruption = true;
    }
    follow_with(seq, plan, position);
}

/* It is drawn as late as it can be, so that its conditions see the game as it is. Returns whether the pass is settled.
 */
static bool decide_next(Seq *seq, Deck *deck, int64_t pass)
{
    const Song *song = deck->song;
    const Ticks end = song_pass_end(song, song->loop ? 0 : 1, ticks_max(deck_position(seq, deck), deck->entry));
    const Ticks delay = deck_time_to(seq, deck, end);
    const bool on_beat = seq->frame / STEP_FRAMES % PREFETCH_EVERY_STEPS == 0;
    deck->next_pick_up = on_beat || deck->next_pick_up < 0
                             ? ready_options(seq, song, delay - deck->next_pick_up < 2 * PREFETCH_AHEAD)
                             : deck->next_pick_up;
    if (delay - deck->next_pick_up >= LEAD_STEPS * seq->step_ticks) {
        return false;
    }
    deck->decided_pass = pass;
    Reader reader = deck_reader(seq, deck);
    reader.scope.draw = draw_with(deck->draw, (uint64_t)pass);
    const NextOption *option = option_draw(song->next, song->next_count, &reader, 0);
    if (option != NULL && option->playable == NULL) {
        follow_with_what_is_left(seq, deck, end);
    } else if (option != NULL) {
        Selection to = selection_of(option->playable);
        to.playlist = to.piece != NULL ? seq->music.playlist : to.playlist;
        follow_with(seq, plan_for(seq, to, BY_NEXT, option->place), end);
    }
    return true;
}

void follow_on_decide(Seq *seq)
{
    Deck *deck = seq->music.current;
    if (seq->music.plan.active) {
        return;
    }
    if (deck == NULL) {
        /* An edit has removed the playlist's song, or a request made in its gap was withdrawn. */
        if (seq->music.playlist != NULL) {
            seq->music.plan = plan_for(seq, (Selection){NULL, seq->music.playlist}, BY_PLAYLIST, (Place){0});
        }
        return;
    }
    if (deck->song == NULL) {
        const Ticks delay = deck_vibe(deck) != NULL ? vibe_time_to_finish(seq, deck_vibe(deck)) : 0;
        if (delay < LEAD_STEPS * seq->step_ticks) {
            follow_with_what_is_left(seq, deck, deck_position(seq, deck) + ticks_max(delay, 0));
        }
        return;
    }
    if (deck->passes == 0 && deck->song->next_count == 0) {
        return;
    }
    const int64_t pass = deck_spot(seq, deck).pass;
    const bool settled = deck->song->next_count == 0 || deck->decided_pass == pass || decide_next(seq, deck, pass);
    if (settled && !seq->music.plan.active && pass == deck->passes - 1) {
        follow_with_what_is_left(
            seq, deck, song_pass_end(deck->song, deck->passes, ticks_max(deck_position(seq, deck), deck->entry)));
    }
}
