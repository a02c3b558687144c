/* A vibe: when its next phrase starts, and which one that is. */
#include "seq/state.h"

enum { PHRASE_SALT = 48, EMPTY_SALT, HANDFUL_SALT };

/* How often it looks again when it has nobody to sing and no empty phrases. */
#define RETRY_PERIOD (TICKS_PER_SECOND / 4)

static bool is_deserted(const Seq *seq, const Vibe *vibe)
{
    return vibe->from != NULL && seq->stage->fields[vibe->from->index].memory.reading.member_count == 0;
}

/* The handful for a place is the next few of a round, wrapping within it so that all differ. They come in that order
 * at first, and each moves the round on, so a listener who does not stay misses none. */
static uint32_t next_of_handful(const Vibe *vibe, History *history, Draw draw)
{
    const uint32_t count = vibe->phrases.count;
    const uint32_t size = vibe->same_count < count ? vibe->same_count : count;
    const uint32_t visit = history->visits++;
    const Draw within = draw_with(draw_with(draw, HANDFUL_SALT), history->handful);
    const uint64_t place =
        history->handful % count + (visit < size ? visit : selection_at(vibe->order, within, visit, size));
    history->turn += visit < size && place < count;
    return selection_at(vibe->order == ORDER_RANDOM ? ORDER_SHUFFLE : vibe->order, draw,
                        history->handful / count * count + place % count, count);
}

static uint32_t choose_for_place(const Seq *seq, const Vibe *vibe, History *history, Draw draw)
{
    if (history->visits == 0 ||
        vec3_length(vec3_subtract(seq->listener.position, history->place)) > vibe->same_within) {
        history->place = seq->listener.position;
        history->handful = history->turn;
        history->visits = 0;
    }
    uint32_t phrase = next_of_handful(vibe, history, draw);
    if (phrase + 1 == history->last_phrase) {
        phrase = next_of_handful(vibe, history, draw);
    }
    history->last_phrase = phrase + 1;
    return phrase;
}

/* Moves `history` on, so a copy of it gives a look ahead. Returns false if there is nothing to play. */
static bool choose_phrase(const Seq *seq, const Vibe *vibe, History *history, PhraseState *choice)
{
    const Draw own = draw_for(seq, vibe->piece.playable.named.id);
    choice->empty = is_deserted(seq, vibe);
    if (choice->empty) {
        const uint32_t count = vibe->empty_phrases.count;
        choice->index = selection_at(vibe->order, draw_with(own, EMPTY_SALT), history->side_turn, count);
        history->side_turn += count > 0;
        return count > 0;
    }
    const Draw draw = draw_with(own, PHRASE_SALT);
    choice->index = vibe->same_within > 0 ? choose_for_place(seq, vibe, history, draw)
                                          : selection_at(vibe->order, draw, history->turn++, vibe->phrases.count);
    return true;
}

static bool may_reverse(const Phrasing *phrasing)
{
    return phrasing->each_phrase.reverse != NULL || phrasing->each_layer.reverse != NULL;
}

bool vibe_prefetch(Seq *seq, const Vibe *vibe)
{
    History history = *history_of(seq, &vibe->piece.playable);
    PhraseState choice = {0};
    if (!choose_phrase(seq, vibe, &history, &choice)) {
        return true;
    }
    bool backwards = may_reverse(&vibe->phrasing) || vibe->piece.treatment.reverse != NULL;
    for (uint32_t index = 0; index < seq->bank->loadout_count; index++) {
        backwards |= may_reverse(&seq->bank->loadouts[index].phrasing);
    }
    const Phrase *phrase = &(choice.empty ? vibe->empty_phrases : vibe->phrases).items[choice.index];
    bool ready = true;
    for (uint32_t index = 0; index < phrase->layer_count; index++) {
        Tape tape = tape_of(phrase->layers[index].clip);
        ready &= mixer_prefetch(seq->mixer, &tape, 0, seq->frame_ticks);
        tape.reverse = true;
        ready &= !backwards || mixer_prefetch(seq->mixer, &tape, 0, seq->frame_ticks);
    }
    return ready;
}

static bool start_next_phrase(Seq *seq, Instance *instance, Ticks delay)
{
    const Vibe *vibe = (const Vibe *)instance->playable;
    PhraseState choice = {0};
    if (!choose_phrase(seq, vibe, history_of(seq, instance->playable), &choice)) {
        return false;
    }
    const Cue cue = instance_cue(seq, instance);
    phrase_start(seq, instance, choice, next_draw(seq, &cue, instance->playable), delay);
    return true;
}

Instance *vibe_start(Seq *seq, const Cue *cue, const Vibe *vibe, bool running)
{
    const Playable *playable = &vibe->piece.playable;
    const BusIndex bus = cue->heritage.bus != NO_BUS ? cue->heritage.bus : vibe->piece.bus;
    Instance *instance =
        instance_create(seq, cue, INSTANCE_VIBE, playable, bus, running ? cue->script : next_draw(seq, cue, playable));
    if (instance == NULL) {
        return NULL;
    }
    instance->heritage.scripted = false;
    instance->fades_whole = true;
    instance->vibe = (VibeState){.running = running, .phrase_end = instance->start, .last_start = TICKS_NEVER};
    if (!running && !start_next_phrase(seq, instance, cue->delay)) {
        instance_drop(seq, instance, "its field has no member in range, and it has no Empty Phrases", (Place){0});
    }
    if (!running) {
        limits_list(seq, instance);
    }
    return instance;
}

static bool has_more(const Seq *seq, const Instance *instance)
{
    const VibeState *state = &instance->vibe;
    return state->running &&
           ticks_max(state->phrase_end + state->gap, bus_clock(seq, instance->bus)) <= state->last_start;
}

Ticks vibe_time_to_finish(const Seq *seq, const Instance *instance)
{
    if (has_more(seq, instance)) {
        return TICKS_NEVER;
    }
    return ticks_max(instance->vibe.phrase_end, instance->vibe.last_start) - bus_clock(seq, instance->bus);
}

static Ticks advance(Seq *seq, Instance *instance)
{
    VibeState *state = &instance->vibe;
    const Ticks clock = bus_clock(seq, instance->bus);
    /* The pitch may be drifting, so the end is worked out afresh. */
    const Ticks time_to_end = state->phrase != NULL ? instance_time_to_end(seq, state->phrase) : -TICKS_NEVER;
    if (time_to_end > -TICKS_NEVER) {
        state->phrase_end = clock + time_to_end;
    }
    if (!has_more(seq, instance)) {
        return TICKS_NEVER;
    }
    const Ticks due = state->phrase_end + state->gap - clock;
    if (due >= LEAD_STEPS * seq->step_ticks || state->held_back) {
        if (due < PREFETCH_AHEAD && clock >= state->prefetched_at + PREFETCH_AHEAD / 8) {
            state->prefetched_at = clock;
            vibe_prefetch(seq, (const Vibe *)instance->playable);
        }
        return state->held_back ? PREFETCH_AHEAD
                                : ticks_min(due - (LEAD_STEPS - 1) * seq->step_ticks, PREFETCH_AHEAD / 4);
    }
    const bool unheard_yet = state->phrase != NULL && state->phrase->start >= clock;
    return unheard_yet || start_next_phrase(seq, instance, ticks_max(due, 0)) ? 0 : RETRY_PERIOD;
}

static void evaluate(Seq *seq, Instance *instance, Reader *reader)
{
    (void)seq;
    const Vibe *vibe = (const Vibe *)instance->playable;
    instance->tone = tone_of(&vibe->piece.treatment, &reader->scope);
    instance->vibe.held_back = vibe->wait_while != NULL && condition_holds(vibe->wait_while, &reader->scope);
}

static bool persists(const Instance *instance)
{
    return instance->vibe.running;
}

const Behaviour vibe_behaviour = {.evaluate = evaluate, .advance = advance, .persists = persists};
