/* Makes a join: sees the old song out, and brings in a bridge or the new one. */
#include "seq/state.h"

static const Value *first_set(const Value *first, const Value *second)
{
    return first != NULL ? first : second;
}

Ticks deck_fade_in(const Seq *seq, const Piece *piece, const Value *given)
{
    Reader reader = piece_reader(
        seq, piece, 0, draw_with(draw_for(seq, piece->playable.named.id), history_of(seq, &piece->playable)->plays));
    return value_time(first_set(given, first_set(piece->fade_in, piece->fade_time)), &reader.scope, 0);
}

Ticks deck_fade_out(const Seq *seq, const Deck *deck, const Piece *next)
{
    if (deck->piece->fade_out == NULL && next != NULL) {
        return deck_fade_in(seq, next, next->fade_time);
    }
    Reader reader = deck_reader(seq, deck);
    return value_time(first_set(deck->piece->fade_out, deck->piece->fade_time), &reader.scope, 0);
}

static Ticks planned_fade_out(const Seq *seq, const Plan *plan, const Deck *deck)
{
    if (plan->row != NULL && plan->row->fade_out != NULL) {
        Reader reader = deck_reader(seq, deck);
        return value_time(plan->row->fade_out, &reader.scope, 0);
    }
    return plan->fade >= 0 ? plan->fade : deck_fade_out(seq, deck, plan->to.piece);
}

static bool is_fading_out(const Deck *deck)
{
    return deck->piece != NULL && deck->leaving && !deck->ran_out;
}

static bool anything_sounds(const Seq *seq)
{
    bool sounds = seq->music.current != NULL;
    for (const Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        sounds |= is_fading_out(deck);
    }
    return sounds;
}

/* It keeps its attack, unless a Fade In says otherwise. */
static bool is_jingle(const Plan *plan)
{
    const Piece *piece = plan->to.piece;
    return plan->reason == BY_INTERRUPT && piece->playable.kind == PLAY_SONG && !((const Song *)piece)->loop &&
           piece->fade_in == NULL && plan->fade < 0;
}

static Ticks planned_fade_in(const Seq *seq, const Plan *plan)
{
    if (plan->bridged && plan->fade >= 0) {
        return plan->fade;
    }
    const Value *given = plan->row != NULL ? plan->row->fade_in : NULL;
    const bool crossfades =
        plan->reason == BY_RETURN || (!plan->follows_on && anything_sounds(seq) && !is_jingle(plan));
    if (given != NULL || !crossfades) {
        return given != NULL ? deck_fade_in(seq, plan->to.piece, given) : 0;
    }
    return plan->fade >= 0 ? plan->fade : deck_fade_in(seq, plan->to.piece, NULL);
}

void join_notify(Seq *seq, const Piece *piece, Reason reason, Place place, Ticks delay)
{
    static const char *const reasons[] = {
        [BY_GAME] = "game",         [BY_RULE] = "rule",           [BY_NEXT] = "next",
        [BY_PLAYLIST] = "playlist", [BY_INTERRUPT] = "interrupt", [BY_RETURN] = "return",
        [BY_RESTORE] = "restore",   [BY_BRIDGE] = "bridge",       [BY_ENDING] = "end",
    };
    segue_notice notice = notice_about(seq, SEGUE_NOTICE_MUSIC, piece != NULL ? &piece->playable.named : NULL);
    notice.frame = frame_after(seq, delay);
    notice.name = piece != NULL ? notice.name : "none";
    notice.text = reasons[reason];
    notice.cause = seq->music.playlist != NULL ? seq->music.playlist->playable.named.name : NULL;
    notice_decided_at(&notice, place);
    notify(seq, &notice);
}

void join_mark_leaving(Seq *seq, Deck *deck, Ticks position, Ticks delay)
{
    Instance *vibe = deck_vibe(deck);
    deck->leaving = true;
    deck->leads_until = position;
    deck->stopped = bus_is_frozen(seq, deck->piece->bus);
    if (vibe != NULL) {
        vibe->vibe.last_start = ticks_min(vibe->vibe.last_start, deck_clock(seq, deck) + delay - 1);
    }
}

/* Those already on their way out take the same time, which keeps the total power steady through any run of requests. */
static void fade_away(Seq *seq, Deck *deck, Ticks delay, Ticks fade)
{
    if (deck != NULL && !deck_has_begun(seq, deck, delay)) {
        deck_free(seq, deck, 0);
    } else if (deck != NULL) {
        join_mark_leaving(seq, deck, deck_position_after(seq, deck, delay), delay);
    }
    for (Deck *other = seq->music.decks; other < seq->music.decks + MAX_DECKS; other++) {
        if (is_fading_out(other) && other->until == TICKS_NEVER) {
            deck_fade(seq, other, 0, delay, fade);
        }
    }
}

static bool ends_a_pass(const Deck *deck, Ticks position)
{
    const int64_t passes = deck->song != NULL && deck->song->loop ? 0 : 1;
    return deck->song != NULL && position > deck->entry && position == song_pass_end(deck->song, passes, position - 1);
}

/* No other pass follows, and whatever comes after the loop's end rings on. */
static void let_ring(Seq *seq, Deck *deck, Ticks position)
{
    deck->ran_out = true;
    if (deck->song != NULL) {
        deck_set_ending(seq, deck, song_spot(deck->song, deck->passes, position - 1).pass + 1, TICKS_NEVER);
    }
}

/* Returns the fade in that the next song should match. */
static Ticks run_out(Seq *seq, const Plan *plan, Deck *deck, Ticks delay)
{
    const Song *song = deck->song;
    const bool handing_over =
        plan->to.piece != NULL && plan->gap == 0 && ends_a_pass(deck, plan->position) && !song->tail;
    join_mark_leaving(seq, deck, plan->position, delay);
    let_ring(seq, deck, plan->position);
    notify_ended(seq, &deck->piece->playable, delay);
    if (handing_over && song->overlap > 0) {
        const Ticks length = deck_time_to(seq, deck, plan->position + song->overlap) - delay;
        deck_fade(seq, deck, 0, delay, length);
        return length;
    }
    if (handing_over && plan->reason == BY_NEXT) {
        deck_set_ending(seq, deck, deck->passes, plan->position);
    }
    return 0;
}

static bool ends_its_files(const Deck *deck, Ticks position)
{
    return ends_a_pass(deck, position) && deck->song->loop_end - deck->song->overlap >= deck->song->length;
}

/* The song is silent from the point on. Where its files end there and another's begin, they join sample for sample. */
static void cut(Seq *seq, const Plan *plan, Deck *deck, Ticks delay)
{
    const bool is_seam = ends_its_files(deck, plan->position) && !plan_entry(seq, plan, delay).midway;
    const Ticks ramp_delay = cut_ramp_delay(seq, delay);
    join_mark_leaving(seq, deck, plan->position, delay);
    if (is_seam || ramp_delay >= 0) {
        deck_set_ending(seq, deck, deck->passes, plan->position);
    }
    if (!is_seam) {
        deck_fade(seq, deck, 0, ramp_delay >= 0 ? ramp_delay : delay, seq->step_ticks);
    }
}

/* Returns the shortest fade in with which the next song can enter midway and make no click, or 0 if it may cut in. */
static Ticks see_out(Seq *seq, const Plan *plan, Deck *deck, Ticks delay)
{
    const Ticks fade = planned_fade_out(seq, plan, deck);
    const bool timed = plan_is_timed(plan) && deck->song != NULL && deck_has_begun(seq, deck, delay);
    const bool fade_was_given = plan->row != NULL && plan->row->fade_out != NULL && fade > 0;
    if (timed && ends_a_pass(deck, plan->position) && (deck->song->tail || !deck->song->loop)) {
        join_mark_leaving(seq, deck, plan->position, delay);
        let_ring(seq, deck, plan->position);
        if (fade_was_given) {
            deck_fade(seq, deck, 0, delay, fade);
        }
        return 0;
    }
    /* With nothing to make way for, and no new pass to keep out, the ramp can come after the point. */
    const bool is_covered = plan->to.piece != NULL || plan_bridge(plan) != NULL || ends_a_pass(deck, plan->position);
    if (timed && fade == 0 && is_covered) {
        cut(seq, plan, deck, delay);
        return 0;
    }
    fade_away(seq, deck, delay, ticks_max(fade, seq->step_ticks));
    if (timed) {
        deck->leads_until = plan->position;
    }
    return fade == 0 ? seq->step_ticks : QUICK_FADE;
}

void join_arrive(Seq *seq, Deck *deck, const Playlist *playlist, Ticks delay)
{
    Music *music = &seq->music;
    if (music->current != NULL && music->current != deck) {
        music->previous = music->current;
    }
    music->current = deck;
    music->playlist = playlist;
    music->bus = deck != NULL ? deck->piece->bus : music->bus;
    music->join_at = bus_clock(seq, music->bus) + delay;
    if (deck != NULL) {
        deck_play_once(seq, deck, playlist != NULL);
    }
}

/* The plan lives on, to be carried out when the bridge or the gap ends. */
static void wait_in_silence(Seq *seq, Plan plan, Ticks delay, Ticks length)
{
    join_arrive(seq, NULL, plan.to.playlist, delay);
    plan.follows_on = true;
    plan.fresh &= plan.takes_turn;
    plan.gap = 0;
    plan.due = bus_clock(seq, seq->music.bus) + delay + length;
    seq->music.plan = plan;
}

static Ticks play_bridging_sound(Seq *seq, const Playable *sound, Ticks delay)
{
    Play *play = play_create(seq, sound, NO_EMITTER, PLAYED_BY_RULE);
    if (play == NULL) {
        return 0;
    }
    Cue cue = play_cue(seq, play);
    cue.delay = ticks_max(delay, 0);
    instance_start(seq, &cue, sound);
    instances_update(seq, play, 0);
    seq->watches[play->watch].wake = -TICKS_NEVER;
    const Ticks time_to_end = play->tree != NULL ? instance_time_to_end(seq, play->tree) : 0;
    return time_to_end < TICKS_NEVER ? ticks_max(time_to_end - delay, 0) : 0;
}

static void start_bridge(Seq *seq, Plan plan, Ticks delay)
{
    const Playable *bridge = plan_bridge(&plan);
    const Ticks lead = plan_bridge_lead(seq, &plan);
    const bool has_fade_in = plan.row->fade_in != NULL && plan.to.piece != NULL;
    plan.fade = has_fade_in ? deck_fade_in(seq, plan.to.piece, plan.row->fade_in) : DEFAULT_FADE;
    plan.row = NULL;
    plan.bridged = true;
    if (bridge->kind != PLAY_SONG) {
        const Ticks length = play_bridging_sound(seq, bridge, delay);
        plan.same_time += length;
        wait_in_silence(seq, plan, delay, length);
        return;
    }
    const Song *song = (const Song *)bridge;
    Deck *deck = deck_start(seq, &song->piece, (DeckStart){.position = -song->intro_length, .delay = delay - lead});
    join_arrive(seq, deck, NULL, delay);
    deck_play_once(seq, deck, true);
    join_notify(seq, &song->piece, BY_BRIDGE, plan.place, delay);
    plan.position = song->loop_end - song->overlap;
    plan.same_time += plan.position - (lead > 0 ? song_pick_up(song) : 0) + song->intro_length;
    plan.follows_on = true;
    seq->music.plan = plan;
}

/* What was under way on the section before goes on through the next. */
static void carry_on(Seq *seq, Deck *deck, const Deck *before)
{
    if (deck->song == NULL || before->song == NULL) {
        return;
    }
    blend_carry_on(seq, deck, before);
    if (before->fade.to == 1 && fade_end(&deck->fade) < deck_clock(seq, deck)) {
        deck->fade = before->fade;
        deck->fade.start += deck_clock(seq, deck) - deck_clock(seq, before);
    }
}

static void fall_silent(Seq *seq, const Plan *plan, Ticks delay)
{
    const Playlist *ended = plan->reason == BY_ENDING ? seq->music.playlist : NULL;
    const bool was_playing = seq->music.current != NULL;
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        deck->stopped |= is_fading_out(deck);
    }
    if (plan->to.playlist != NULL) {
        wait_in_silence(seq, *plan, delay, plan->gap);
    } else {
        join_arrive(seq, NULL, NULL, delay);
    }
    if (ended != NULL) {
        notify_ended(seq, &ended->playable, delay);
    }
    if (was_playing) {
        join_notify(seq, NULL, plan->reason, plan->place, delay);
    }
}

static void turn_round(Seq *seq, Deck *deck, Ticks delay, Ticks fade_in)
{
    deck->leaving = deck->stopped = false;
    deck->leads_until = TICKS_NEVER;
    deck->told_up_to = ticks_max(deck->told_up_to, deck_position(seq, deck));
    deck->harmony = 0;
    deck_fade(seq, deck, 1, delay, ticks_max(fade_in, QUICK_FADE));
}

static void arrive_as_planned(Seq *seq, const Plan *plan, Deck *deck, Ticks delay)
{
    if (plan->takes_turn) {
        playlist_take(seq, plan->to.playlist, plan->fresh, plan->to.piece);
    }
    join_arrive(seq, deck, plan->to.playlist, delay);
    join_notify(seq, plan->to.piece, plan->reason, plan->place, delay);
}

void join_make(Seq *seq, Ticks delay)
{
    /* An interruption can be over before the music has faded. Looking for that music may show that it has ended. */
    Deck *fading = seq->music.plan.resumes ? deck_fading(seq, seq->music.plan.to.piece) : NULL;
    if (!seq->music.plan.active) {
        return;
    }
    Plan plan = seq->music.plan;
    Deck *old = seq->music.current;
    const Entry entry = plan_entry(seq, &plan, delay);
    Ticks fade_in = plan.to.piece != NULL ? planned_fade_in(seq, &plan) : 0;
    plan.same_time = plan_same_time(seq, &plan, delay);
    seq->music.plan.active = false;
    if (plan.ends_interruption && seq->music.interruption_count > 0) {
        seq->music.interruption_count--;
        plan.ends_interruption = false;
    }

    Ticks least_fade_in = QUICK_FADE;
    if (old != NULL && plan.follows_on) {
        const Ticks overlap = run_out(seq, &plan, old, delay);
        fade_in = overlap > 0 ? overlap : fade_in;
    } else if (old != NULL) {
        least_fade_in = see_out(seq, &plan, old, delay);
    }
    if (plan_bridge(&plan) != NULL) {
        start_bridge(seq, plan, delay);
        return;
    }
    if (plan.to.piece == NULL || plan.gap > 0) {
        fall_silent(seq, &plan, delay);
        return;
    }
    if (fading != NULL) {
        turn_round(seq, fading, delay, fade_in);
        arrive_as_planned(seq, &plan, fading, delay);
        return;
    }
    const DeckStart start = {.position = entry.position,
                             .delay = delay - entry.lead,
                             .fade_in = entry.midway ? ticks_max(fade_in, least_fade_in) : fade_in,
                             .cuts_in = entry.midway && fade_in == 0 && least_fade_in == 0};
    Deck *deck = deck_start(seq, plan.to.piece, start);
    if (plan.follows_on && seq->music.current != NULL) {
        carry_on(seq, deck, seq->music.current);
    }
    arrive_as_planned(seq, &plan, deck, delay);
}

void join_turn_round(Seq *seq, Deck *deck)
{
    const Plan plan = seq->music.plan;
    Deck *old = seq->music.current;
    const Ticks fade_in = ticks_max(planned_fade_in(seq, &plan), QUICK_FADE);
    const Ticks fade_out = old != NULL ? ticks_max(planned_fade_out(seq, &plan, old), QUICK_FADE) : fade_in;
    seq->music.plan.active = false;
    fade_away(seq, old, 0, fade_out);
    turn_round(seq, deck, 0, fade_in);
    arrive_as_planned(seq, &plan, deck, 0);
}
