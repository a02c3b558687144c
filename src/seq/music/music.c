/* Takes requests for music, and runs the decks. */
#include "seq/state.h"

static void set_tempo(Music *music, const TempoSpan *span)
{
    music->beat_ticks = span->beat_ticks;
    music->bar_ticks = span->beat_ticks * span->beats_per_bar;
}

void music_assume_tempo(Seq *seq)
{
    if (!seq->music.has_had_tempo && seq->bank->first_tempo != NULL) {
        set_tempo(&seq->music, seq->bank->first_tempo);
    }
}

void music_init(Seq *seq)
{
    Music *music = &seq->music;
    music->event = seq->bank->events[0].id;
    music->pitch = 1;
    const uint32_t bus = map_get(&seq->bank->bus_names, name_id("music"));
    music->bus = bus != MAP_ABSENT ? (BusIndex)bus : MASTER_BUS;
    music_assume_tempo(seq);
}

Deck *music_lead(const Seq *seq)
{
    const Music *music = &seq->music;
    const bool before_join = bus_clock(seq, music->bus) + seq->frame_ticks / 2 < music->join_at;
    return music->previous != NULL && before_join ? music->previous : music->current;
}

Selection music_selection(const Seq *seq)
{
    return (Selection){seq->music.current != NULL ? seq->music.current->piece : NULL, seq->music.playlist};
}

static bool is_already_planned(const Plan *plan, Selection to)
{
    if (!plan->active || plan->ends_interruption || plan->to.playlist != to.playlist) {
        return false;
    }
    return to.playlist != NULL || (plan->to.piece == to.piece && (!plan->follows_on || plan->bridged));
}

/* The bridge is already playing, so the newest request comes after it. */
static void retarget_bridge(Plan *plan, const Plan *wanted)
{
    plan->to = wanted->to;
    plan->reason = wanted->reason;
    plan->takes_turn = wanted->takes_turn;
    plan->fresh = wanted->fresh;
    plan->resumes = wanted->resumes;
    plan->enter = wanted->enter;
    plan->fade = DEFAULT_FADE;
}

void music_cancel_plan(Seq *seq)
{
    Music *music = &seq->music;
    if (music->plan.active && music->current != NULL) {
        music->current->decided_pass = -1;
    }
    music->plan.active = false;
}

void music_go_to(Seq *seq, Plan wanted)
{
    Music *music = &seq->music;
    Deck *current = music->current;
    if (is_already_planned(&music->plan, wanted.to)) {
        return;
    }
    Deck *fading = deck_fading(seq, wanted.to.piece);
    if (music->plan.active && music->plan.bridged && fading == NULL) {
        retarget_bridge(&music->plan, &wanted);
        return;
    }
    music_cancel_plan(seq);
    if (current != NULL && wanted.to.playlist != NULL && wanted.to.playlist == music->playlist) {
        return;
    }
    if (current != NULL ? current->piece == wanted.to.piece : wanted.to.piece == NULL && wanted.to.playlist == NULL) {
        if (wanted.takes_turn) {
            playlist_take(seq, wanted.to.playlist, wanted.fresh, wanted.to.piece);
        }
        if (current != NULL && music->playlist != wanted.to.playlist) {
            deck_play_once(seq, current, wanted.to.playlist != NULL);
        }
        music->playlist = wanted.to.playlist;
        return;
    }
    /* A song that has not made a sound yet was never playing. */
    if (current != NULL && !deck_has_begun(seq, current, 0) && music->previous == NULL) {
        deck_free(seq, current, 0);
    }
    music->plan = wanted;
    plan_find_row(seq, &music->plan);
    if (fading != NULL) {
        join_turn_round(seq, fading);
    }
}

void music_request(Seq *seq, const Playable *playable, Reason reason, Place place, Ticks fade)
{
    const Selection to = selection_of(playable);
    if (reason == BY_RULE && interruptions_defer(seq, to)) {
        return;
    }
    restore_finish(seq);
    seq->music.interruption_count = 0;
    Plan plan = plan_for(seq, to, reason, place);
    plan.fade = fade;
    music_go_to(seq, plan);
}

void music_stop(Seq *seq, Ticks fade)
{
    Music *music = &seq->music;
    const bool was_playing = music->current != NULL;
    music->plan.active = false;
    seq->restored.waiting = false;
    music->interruption_count = 0;
    for (Deck *deck = music->decks; deck < music->decks + MAX_DECKS; deck++) {
        if (deck->piece == NULL) {
            continue;
        }
        const Ticks length = ticks_max(fade >= 0 ? fade : deck_fade_out(seq, deck, NULL), seq->step_ticks);
        if (!deck_has_begun(seq, deck, 0)) {
            deck_free(seq, deck, 0);
            continue;
        }
        if (deck->fade.to > 0 || deck_clock(seq, deck) + length < fade_end(&deck->fade)) {
            deck_fade(seq, deck, 0, 0, length);
        }
        join_mark_leaving(seq, deck, ticks_min(deck->leads_until, deck_position(seq, deck)), 0);
        deck->stopped = true;
    }
    join_arrive(seq, NULL, NULL, 0);
    if (was_playing) {
        join_notify(seq, NULL, BY_GAME, (Place){0}, 0);
    }
}

static bool includes(Selection selection, const Playable *playable)
{
    return playable == (const Playable *)selection.piece || playable == (const Playable *)selection.playlist;
}

void music_stop_named(Seq *seq, const Playable *playable, Ticks fade)
{
    restore_finish(seq);
    const Music *music = &seq->music;
    const Plan plan = music->plan;
    const bool playing = includes(music_selection(seq), playable);
    const bool awaited = plan_is_awaited(seq) && includes(plan.to, playable);
    const bool requested = plan.active && !plan.follows_on && (plan.reason == BY_GAME || plan.reason == BY_RULE);
    if (awaited && requested && !playing) {
        music_cancel_plan(seq);
    } else if (playing || awaited) {
        music_stop(seq, fade);
        if (requested && !awaited) {
            music_go_to(seq, plan);
        }
    }
}

const Named *music_event(const Seq *seq)
{
    const uint32_t index = map_get(&seq->bank->event_names, seq->music.event);
    return &seq->bank->events[index != MAP_ABSENT ? index : 0];
}

void music_set_event(Seq *seq, const Named *event)
{
    if (event->id == seq->music.event) {
        return;
    }
    seq->music.event = event->id;
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL && deck->song != NULL) {
            blend_change(seq, deck);
        }
    }
    const segue_notice notice = notice_about(seq, SEGUE_NOTICE_EVENT, event);
    notify(seq, &notice);
}

void music_set_harmony(Seq *seq, Harmony harmony)
{
    if (harmony != seq->music.harmony) {
        seq->music.harmony = harmony;
        seq->changed |= CHANGED_HARMONY;
    }
}

Ticks music_time_to(const Seq *seq, At at)
{
    const Deck *deck = at.kind == AT_UNSET || at.kind == AT_NOW ? NULL : music_lead(seq);
    return deck == NULL ? 0 : ticks_max(deck_time_to(seq, deck, deck_next_point(seq, deck, at, 0)), 0);
}

Ticks music_pause_fade(const Seq *seq, BusIndex bus, bool pausing)
{
    const Deck *deck = seq->music.current;
    if (deck == NULL || bus == MASTER_BUS || !bus_is_within(seq->bank, deck->piece->bus, bus)) {
        return QUICK_FADE;
    }
    if (pausing) {
        return deck_fade_out(seq, deck, NULL);
    }
    return deck->piece->fade_in != NULL ? deck_fade_in(seq, deck->piece, NULL) : QUICK_FADE;
}

/* The rest of the sequencer takes its tempo, harmony and pitch from the music, and keeps them when that stops. */
static void follow_lead(Seq *seq, Deck *lead)
{
    Music *music = &seq->music;
    const Piece *piece = lead->piece;
    const bool has_tempo = lead->song != NULL && lead->song->tempo.count > 0;
    if (piece->harmony_count > 0 || has_tempo) {
        const Ticks in_file = deck_spot(seq, lead).in_file;
        if (has_tempo) {
            set_tempo(music, tempo_span_at(&lead->song->tempo, in_file));
            music->has_had_tempo = true;
        }
        const Harmony harmony = piece_harmony(piece, in_file);
        if (harmony != lead->harmony && harmony != 0) {
            music_set_harmony(seq, harmony);
        }
        lead->harmony = harmony;
    }
    const float own_pitch = lead->tone.pitch / seq->stage->buses[piece->bus].pitch;
    if (own_pitch != music->pitch) {
        music->pitch = own_pitch;
        seq->changed |= CHANGED_HARMONY;
    }
}

void music_decide(Seq *seq)
{
    Music *music = &seq->music;
    restore_decide(seq);
    follow_on_decide(seq);
    plan_decide(seq);
    for (Deck *deck = music->decks; deck < music->decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL) {
            deck_update(seq, deck);
        }
    }
    Deck *lead = music_lead(seq);
    if (lead != NULL) {
        follow_lead(seq, lead);
    }
}
