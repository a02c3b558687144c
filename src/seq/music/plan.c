/* Works out the join that is to come: its row of the Transitions, its point, and where the next song enters. */
#include "seq/state.h"

#include <math.h>

enum { ENTER_SALT = 144 };

Selection selection_of(const Playable *playable)
{
    if (playable != NULL && playable->kind == PLAY_PLAYLIST) {
        return (Selection){NULL, (const Playlist *)playable};
    }
    return (Selection){(const Piece *)playable, NULL};
}

const Named *selection_name(Selection selection)
{
    if (selection.piece != NULL) {
        return &selection.piece->playable.named;
    }
    return selection.playlist != NULL ? &selection.playlist->playable.named : NULL;
}

static bool names(const PlayableList *list, Selection selection)
{
    const bool by_playlist = selection.playlist != NULL && playable_list_has(list, &selection.playlist->playable);
    return by_playlist || playable_list_has(list, (const Playable *)selection.piece);
}

static const Transition *first_row(const Seq *seq, Selection to)
{
    const Selection from = music_selection(seq);
    Reader reader = reader_for(seq, 0);
    for (uint32_t index = 0; index < seq->bank->transition_count; index++) {
        const Transition *row = &seq->bank->transitions[index];
        if ((row->from.count == 0 ? from.piece != NULL : names(&row->from, from)) &&
            (row->to.count == 0 || names(&row->to, to)) && condition_holds(row->when, &reader.scope)) {
            return row;
        }
    }
    return NULL;
}

void plan_find_row(const Seq *seq, Plan *plan)
{
    plan->row = first_row(seq, plan->to);
    plan->at = plan->row != NULL ? plan->row->at : (At){0};
    plan->enter = plan->row != NULL ? plan->row->enter : (Enter){0};
    plan->place = plan->row != NULL ? plan->row->place : plan->place;
}

Plan plan_for(const Seq *seq, Selection to, Reason reason, Place place)
{
    Plan plan = {.active = true, .to = to, .reason = reason, .place = place, .fade = DEFAULT_FADE};
    plan.takes_turn = to.playlist != NULL && to.piece == NULL;
    plan.fresh = to.playlist != seq->music.playlist && reason != BY_RETURN && reason != BY_RESTORE;
    plan.resumes = reason == BY_RETURN && !plan.takes_turn;
    if (plan.takes_turn) {
        plan.to.piece = playlist_peek(seq, to.playlist, plan.fresh);
    }
    return plan;
}

bool plan_is_awaited(const Seq *seq)
{
    const Plan *plan = &seq->music.plan;
    return plan->active && (!plan->follows_on || plan->bridged || seq->music.current == NULL);
}

bool plan_is_timed(const Plan *plan)
{
    return plan->follows_on || (plan->at.kind != AT_UNSET && plan->at.kind != AT_NOW);
}

static Ticks resumed_position(const Seq *seq, const Song *song, Ticks delay, bool running)
{
    const History *history = history_of(seq, &song->piece.playable);
    if (!history->has_spot) {
        return TICKS_NEVER;
    }
    const Ticks away = bus_clock(seq, song->piece.bus) + delay - history->left_at;
    /* After a restore, it may be wanted back before the time at which its fade would have ended. */
    const Ticks travelled = running || away < 0 ? away : 0;
    const double speed = (double)speed_for_pitch(history->left_pitch, seq->frame_ticks) / (double)seq->frame_ticks;
    const Ticks distance = ticks_rounded(fmin((double)travelled * speed, (double)TICKS_NEVER / 4));
    return song_spot_position(song, history->spot) + distance;
}

static Ticks random_position(const Seq *seq, const Song *song)
{
    const Draw draw =
        draw_with(draw_for(seq, song->piece.playable.named.id), history_of(seq, &song->piece.playable)->plays);
    const Ticks position = (Ticks)((double)(song->loop_end - song->overlap) * draw_share(draw_with(draw, ENTER_SALT)));
    if (song->tempo.count == 0) {
        return position;
    }
    const double bar = floor(tempo_count_at(&song->tempo, GRID_BARS, position));
    return tempo_position_of(&song->tempo, GRID_BARS, fmax(bar, 0));
}

static Ticks marker_position(const Song *song, NameId id)
{
    for (uint32_t index = 0; index < song->marker_count; index++) {
        if (song->markers[index].named.id == id) {
            return song->markers[index].position;
        }
    }
    return TICKS_NEVER;
}

/* From each song's first beat, so that their bars line up whatever their pick-ups. */
Ticks plan_same_time(const Seq *seq, const Plan *plan, Ticks delay)
{
    const Deck *deck = seq->music.current;
    if (plan->bridged || deck == NULL || deck->song == NULL) {
        return plan->bridged ? plan->same_time : TICKS_NEVER;
    }
    const Ticks position = plan_is_timed(plan) ? plan->position : deck_position_after(seq, deck, delay);
    return song_spot(deck->song, deck->passes, position).in_file - deck->song->first_beat;
}

/* TICKS_NEVER is its start. */
static Ticks entry_position(const Seq *seq, const Plan *plan, const Song *song, Ticks delay)
{
    const bool running = song->resume == RESUME_RUNNING && !plan->resumes;
    switch (plan->enter.kind) {
    case ENTER_UNSET:
        return plan->resumes || song->resume != RESUME_NO ? resumed_position(seq, song, delay, running) : TICKS_NEVER;
    case ENTER_RESUME:
        return resumed_position(seq, song, delay, running);
    case ENTER_SAME_TIME:
        return plan_same_time(seq, plan, delay) + song->first_beat;
    case ENTER_RANDOM:
        return random_position(seq, song);
    case ENTER_MARKER:
        return marker_position(song, plan->enter.marker);
    default:
        return TICKS_NEVER;
    }
}

Entry plan_entry(const Seq *seq, const Plan *plan, Ticks delay)
{
    if (plan->to.piece == NULL || plan->to.piece->playable.kind != PLAY_SONG) {
        return (Entry){0};
    }
    const Song *song = (const Song *)plan->to.piece;
    const Deck *current = seq->music.current;
    if (plan->reason == BY_NEXT && current != NULL && current->song == song &&
        (song->loop_start > 0 || song->intro.count > 0)) {
        return (Entry){.position = song->loop_start};
    }
    const Ticks position = entry_position(seq, plan, song, delay);
    if (position < (song->loop ? TICKS_NEVER / 2 : song->loop_end) && position >= -song->intro_length) {
        return (Entry){.position = ticks_nearest(position, song->frame) * song->frame, .midway = position != 0};
    }
    const bool has_lead = current != NULL ? plan_is_timed(plan) : plan->follows_on;
    return (Entry){.position = -song->intro_length,
                   .lead = has_lead ? song_time_to_play(seq, song, song_pick_up(song)) : 0};
}

const Playable *plan_bridge(const Plan *plan)
{
    return plan->row != NULL && !plan->bridged ? plan->row->bridge : NULL;
}

Ticks plan_bridge_lead(const Seq *seq, const Plan *plan)
{
    const Playable *bridge = plan_bridge(plan);
    const bool has_lead = bridge->kind == PLAY_SONG && plan_is_timed(plan) && seq->music.current != NULL;
    return has_lead ? song_time_to_play(seq, (const Song *)bridge, song_pick_up((const Song *)bridge)) : 0;
}

/* How long before the join the first new sound is heard. */
static Ticks lead_time(const Seq *seq, const Plan *plan)
{
    if (plan_bridge(plan) != NULL) {
        return plan_bridge_lead(seq, plan);
    }
    return plan->gap > 0 ? 0 : plan_entry(seq, plan, 0).lead;
}

static void choose_point(const Seq *seq, Plan *plan)
{
    const Deck *deck = seq->music.current;
    if (deck == NULL || (plan->follows_on && plan->at.kind != AT_END)) {
        return;
    }
    plan->position = deck_next_point(seq, deck, plan->at, lead_time(seq, plan));
    if (deck->song == NULL || !plan_is_timed(plan)) {
        return;
    }
    /* A file is cut between two of its frames. Joining there leaves no seam, if that is the same frame of the output.
     */
    const Ticks at_cut = ticks_nearest(plan->position, deck->song->frame) * deck->song->frame;
    if (frame_after(seq, deck_time_to(seq, deck, at_cut)) ==
        frame_after(seq, deck_time_to(seq, deck, plan->position))) {
        plan->position = at_cut;
    }
}

static Ticks time_to_join(const Seq *seq, const Plan *plan)
{
    const Deck *deck = seq->music.current;
    if (deck == NULL) {
        return plan->follows_on ? ticks_max(plan->due - bus_clock(seq, seq->music.bus), 0) : 0;
    }
    /* A join snapped to the file's frames may be a fraction of one in the past. */
    return plan_is_timed(plan) ? ticks_max(deck_time_to(seq, deck, plan->position), -seq->frame_ticks) : 0;
}

static bool prefetch(Seq *seq, const Plan *plan, Ticks delay)
{
    const Playable *bridge = plan_bridge(plan);
    const Entry entry = plan_entry(seq, plan, delay);
    bool ready = piece_prefetch(seq, plan->to.piece, entry.position);
    if (entry.midway && plan_is_timed(plan)) {
        ready &=
            piece_prefetch(seq, plan->to.piece, entry.position - LEAD_STEPS * seq->step_ticks); /* for a cut's ramp */
    }
    if (bridge != NULL && bridge->kind == PLAY_SONG) {
        ready &= piece_prefetch(seq, (const Piece *)bridge, -((const Song *)bridge)->intro_length);
    } else if (bridge != NULL) {
        playable_prepare(seq, bridge);
    }
    return ready;
}

/* Paused music never reaches its point, so a song on a bus that is running, such as a menu's, cannot wait for it. */
static bool waits_in_vain(const Seq *seq, const Plan *plan)
{
    const Deck *deck = seq->music.current;
    return !plan->follows_on && deck != NULL && plan->to.piece != NULL && bus_is_frozen(seq, deck->piece->bus) &&
           !bus_is_frozen(seq, plan->to.piece->bus);
}

void plan_decide(Seq *seq)
{
    Plan *plan = &seq->music.plan;
    if (plan->active && plan->takes_turn) {
        plan->to.piece = playlist_peek(seq, plan->to.playlist, plan->fresh);
    }
    if (!plan->active || (plan->takes_turn && plan->to.piece == NULL && seq->music.current == NULL)) {
        return;
    }
    if (waits_in_vain(seq, plan)) {
        plan->at.kind = AT_NOW;
    }
    if (!plan->fixed) {
        choose_point(seq, plan);
    }
    const Ticks delay = time_to_join(seq, plan);
    const Ticks time_to_sound = delay - lead_time(seq, plan);
    if (time_to_sound < 2 * PREFETCH_AHEAD) {
        const bool ready = prefetch(seq, plan, delay);
        /* A point is not promised until the song is ready for it. */
        if (!plan->fixed && plan->to.piece != NULL && !audio_ready(seq, &plan->to.piece->playable.named, ready) &&
            ++plan->steps_waited < LONGEST_WAIT_STEPS) {
            return;
        }
    }
    plan->fixed = true;
    /* Made during a pause, the join would take with it what the old song has yet to play. */
    const bool is_held = delay > 0 && seq->music.current != NULL && bus_is_frozen(seq, seq->music.current->piece->bus);
    if (time_to_sound < LEAD_STEPS * seq->step_ticks && !is_held) {
        join_make(seq, delay);
    }
}
