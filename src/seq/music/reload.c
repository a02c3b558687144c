/* Carries the music across a reload. */
#include "seq/state.h"

static Selection successor_of(const Seq *seq, Selection selection)
{
    return (Selection){(const Piece *)playable_successor(seq->bank, (const Playable *)selection.piece),
                       (const Playlist *)playable_successor(seq->bank, (const Playable *)selection.playlist)};
}

void music_prune(Seq *seq, const Bank *bank)
{
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL && playable_successor(bank, &deck->piece->playable) == NULL) {
            const bool was_current = deck == seq->music.current;
            deck_free(seq, deck, REMOVAL_STEPS);
            if (was_current) {
                join_notify(seq, NULL, BY_ENDING, (Place){0}, 0);
            }
        }
    }
}

static bool same_timeline(const Song *left, const Song *right)
{
    return left->loop == right->loop && left->loop_start == right->loop_start && left->loop_end == right->loop_end &&
           left->overlap == right->overlap && left->frame == right->frame && left->intro_length == right->intro_length;
}

/* The same place in the files, on a timeline whose passes have changed. */
static void carry_position(Seq *seq, Deck *deck, const Song *was)
{
    const Song *song = deck->song;
    const Ticks clock = deck_clock(seq, deck);
    playhead_set_speed(&deck->playhead, clock, seq->frame_ticks, deck->playhead.speed);
    SongSpot spot = song_spot(was, deck->passes, deck->playhead.position);
    spot.pass = ticks_min(spot.pass, MAX_RINGING_PASSES);
    Ticks position = deck->ran_out ? spot.in_file : song_spot_position(song, spot);
    position = song->frame != was->frame ? ticks_nearest(position, song->frame) * song->frame : position;
    const Ticks moved = position - deck->playhead.position;
    deck->playhead.position = position;
    deck->entry = clock > deck->playhead.time - seq->step_ticks ? -song->intro_length : position;
    deck->told_up_to = position + 1;
    deck->until += deck->until != TICKS_NEVER ? moved : 0;
    deck->leads_until += deck->leads_until != TICKS_NEVER ? moved : 0;
    deck->decided_pass = -1;
    const bool once = !song->loop || (deck->passes > 0 && (was->loop || deck->ran_out || seq->music.playlist != NULL));
    deck->passes = once ? song_spot(song, deck->ran_out || !song->loop ? 1 : 0, position).pass + 1 : 0;
}

static void rebind_deck(Seq *seq, Deck *deck, const Stage *old)
{
    const Song *was = deck->song;
    const BusIndex old_bus = deck->piece->bus;
    deck->piece = (const Piece *)playable_successor(seq->bank, &deck->piece->playable);
    const Ticks shift = clock_shift(seq, old, old_bus, deck->piece->bus);
    deck->playhead.time += shift;
    deck->fade.start += shift;
    deck->inputs = CHANGED_UNREAD;
    if (was == NULL) {
        return;
    }
    deck->song = (const Song *)deck->piece;
    deck->blend.share.start += shift;
    deck->next_to_tell = -TICKS_NEVER;
    deck->next_pick_up = -1;
    if (!same_timeline(was, deck->song)) {
        carry_position(seq, deck, was);
    }
    stems_rebind(seq, deck, old, was, shift);
    blend_rebind(seq, deck, old, was);
}

static void rebind_plan(Seq *seq, Ticks shift)
{
    Music *music = &seq->music;
    Plan *plan = &music->plan;
    if (!plan->active) {
        return;
    }
    const Selection was = plan->to;
    plan->to = successor_of(seq, was);
    plan->place = (Place){0};
    plan->at.place = (Place){0};
    plan->row = NULL;
    plan->due += shift;
    const bool lost = plan->takes_turn ? plan->to.playlist == NULL : was.piece != NULL && plan->to.piece == NULL;
    if (lost || (plan->follows_on && !plan->bridged && music->current != NULL)) {
        /* What follows on is worked out again from the new config. */
        music_cancel_plan(seq);
    } else if (plan->bridged) {
        plan->at.kind = AT_END;
        plan->fixed = music->current == NULL;
    } else if (!plan->follows_on) {
        plan->fixed = false;
        plan_find_row(seq, plan);
    }
}

void music_rebind(Seq *seq, const Stage *old)
{
    Music *music = &seq->music;
    const Ticks shift = clock_shift(seq, old, music->bus, old->buses[music->bus].successor);
    music->bus = old->buses[music->bus].successor;
    music->join_at += shift;
    music->playlist = successor_of(seq, (Selection){NULL, music->playlist}).playlist;
    for (uint32_t index = 0; index < music->interruption_count; index++) {
        music->interruptions[index].interrupted = successor_of(seq, music->interruptions[index].interrupted);
    }
    for (Deck *deck = music->decks; deck < music->decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL) {
            rebind_deck(seq, deck, old);
        }
    }
    rebind_plan(seq, shift);
}
