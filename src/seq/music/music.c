/* Takes requests for music, and runs the decks. */
#include "seq/state.h"

/* With no tempo, beats and bars are those of 4/4 at 120. */
#define PLAIN_BEAT ((double)TICKS_PER_SECOND / 2)

void music_init(Seq *seq)
{
    Music *music = &seq->music;
    music->event = seq->bank->events[0].id;
    music->pitch = 1;
    music->beat_ticks = PLAIN_BEAT;
    music->bar_ticks = 4 * PLAIN_BEAT;
    const uint32_t bus = map_get(&seq->bank->bus_names, name_id("music"));
    music->bus = bus != MAP_ABSENT ? (BusIndex)bus : MASTER_BUS;
}

Deck *music_lead(const Seq *seq)
{
    const Music *music = &seq->music;
    const bool before_join = bus_clock(seq, music->bus) + seq->frame_ticks / 2 < music->join_at;
    return music->previous != NULL && before_join ? music->previous : music->current;
}

bool music_is(const Seq *seq, const Playable *playable)
{
    const Music *music = &seq->music;
    const bool planned =
        music->plan.active && music->current == NULL &&
        (playable == (const Playable *)music->plan.to.piece || playable == (const Playable *)music->plan.to.playlist);
    return planned || playable == (const Playable *)music->playlist ||
           (music->current != NULL && playable == &music->current->piece->playable);
}

static Deck *fading_deck_of(Seq *seq, const Piece *piece)
{
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS && piece != NULL; deck++) {
        if (deck->piece != piece || !deck->leaving || deck->ran_out) {
            continue;
        }
        const bool silent = deck->fade.to == 0 && fade_end(&deck->fade) <= deck_clock(seq, deck);
        if (!silent && deck_position(seq, deck) < deck->until && (deck->voices != NULL || deck_vibe(deck) != NULL)) {
            return deck;
        }
        /* It was about to be freed, and must leave its place for Resume first. */
        deck_free(seq, deck, SMOOTHING_STEPS);
    }
    return NULL;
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
    plan->enter = wanted->enter;
    plan->row = NULL;
}

static void go_to(Seq *seq, Plan wanted)
{
    Music *music = &seq->music;
    Deck *current = music->current;
    if (is_already_planned(&music->plan, wanted.to)) {
        return;
    }
    Deck *fading = fading_deck_of(seq, wanted.to.piece);
    if (music->plan.active && music->plan.bridged && fading == NULL) {
        retarget_bridge(&music->plan, &wanted);
        return;
    }
    music->plan.active = false;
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
    Music *music = &seq->music;
    const Selection to = selection_of(playable);
    if (reason == BY_RULE && music->interruption_count > 0 && music->interruptions[0].rule != 0) {
        /* The rules' own music changes underneath, to be heard when the interruption ends. */
        music->interruptions[0].interrupted = to;
        music->plan.active &= !music->plan.ends_interruption;
        return;
    }
    music->interruption_count = 0;
    music->restored.waiting = false;
    Plan plan = plan_for(seq, to, reason, place);
    plan.fade = fade;
    go_to(seq, plan);
}

void music_interrupt(Seq *seq, const Playable *playable, NameId rule, Place place)
{
    Music *music = &seq->music;
    const Selection to = selection_of(playable);
    const Plan *plan = &music->plan;
    const bool awaited = plan->active && (!plan->follows_on || plan->bridged || music->current == NULL);
    Selection was = {music->current != NULL ? music->current->piece : NULL, music->playlist};
    was = awaited ? (Selection){plan->takes_turn ? NULL : plan->to.piece, plan->to.playlist} : was;
    const bool repeats = music->interruption_count > 0 && rule == 0 &&
                         (to.piece != NULL ? to.piece == was.piece : to.playlist == was.playlist);
    if (!repeats && music->interruption_count < MAX_INTERRUPTIONS) {
        music->interruptions[music->interruption_count++] = (Interruption){was, rule};
    }
    go_to(seq, plan_for(seq, to, BY_INTERRUPT, place));
}

void music_return(Seq *seq, NameId rule)
{
    Music *music = &seq->music;
    uint32_t above = music->interruption_count;
    while (above > 0 && rule != 0 && music->interruptions[above - 1].rule != rule) {
        above--;
    }
    if (above == 0) {
        return;
    }
    Interruption *ended = &music->interruptions[above - 1];
    const Selection back_to = ended->interrupted;
    const uint32_t later = music->interruption_count-- - above;
    if (later > 0) {
        memmove(ended, ended + 1, later * sizeof(Interruption));
        ended->interrupted = back_to;
        return;
    }
    go_to(seq, plan_for(seq, back_to, BY_RETURN, (Place){0}));
}

void music_stop(Seq *seq, Ticks fade)
{
    Music *music = &seq->music;
    const bool was_playing = music->current != NULL;
    music->plan.active = false;
    music->restored.waiting = false;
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
    if (piece->harmony_count > 0 || (lead->song != NULL && lead->song->tempo.count > 0)) {
        const Ticks in_file = deck_spot(seq, lead).in_file;
        const Reader reader = piece_reader(seq, piece, in_file, 0);
        music->beat_ticks = reader.scope.beat_ticks;
        music->bar_ticks = reader.scope.bar_ticks;
        Harmony harmony = 0;
        for (uint32_t index = 0;
             index < piece->harmony_count && piece->harmonies[index].position <= ticks_max(in_file, 0); index++) {
            harmony = piece->harmonies[index].harmony;
        }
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
