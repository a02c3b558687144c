/* Describes all that is not sounding, and what holds each back. */
#include "seq/inspect/input_text.h"
#include "seq/state.h"

typedef struct {
    void (*visit)(void *user, const segue_hold *hold);
    void *user;
} Visitor;

static void tell(const Visitor *visitor, segue_hold_kind kind, segue_notice about, const char *why, Ticks wait)
{
    about.text = why;
    const bool is_known = wait > 0 && wait < TICKS_NEVER / 2;
    visitor->visit(visitor->user, &(segue_hold){kind, about, is_known ? ticks_to_seconds(wait) : 0});
}

static segue_notice decided_by(segue_notice about, const Condition *condition, Reader reader, InputText *inputs)
{
    about.inputs = inputs_of_condition(inputs, reader, condition);
    notice_decided_at(&about, condition != NULL ? condition->place : (Place){0});
    return about;
}

static void tell_vibe(const Seq *seq, Instance *instance, segue_notice about, const Visitor *visitor)
{
    const Vibe *vibe = (const Vibe *)instance->playable;
    const VibeState *state = &instance->vibe;
    const Ticks clock = bus_clock(seq, instance->bus);
    InputText inputs;
    if (state->held_back) {
        tell(visitor, SEGUE_HOLD_WAITING, decided_by(about, vibe->wait_while, instance_reader(seq, instance), &inputs),
             "its Wait While holds back the next phrase", 0);
    } else if (state->phrase_end <= clock && state->phrase_end + state->gap > clock) {
        notice_decided_at(&about, vibe->phrasing.gap != NULL ? vibe->phrasing.gap->place : (Place){0});
        tell(visitor, SEGUE_HOLD_WAITING, about, "it is in the Gap before its next phrase",
             state->phrase_end + state->gap - clock);
    } else if (state->phrase_end <= clock && vibe->from != NULL && vibe->empty_phrases.count == 0 &&
               seq->stage->fields[vibe->from->index].memory.reading.member_count == 0) {
        tell(visitor, SEGUE_HOLD_WAITING, about, "its field has no member in range, and it has no Empty Phrases", 0);
    } else if (state->phrase_end > clock && (state->phrase == NULL || state->phrase->children == NULL)) {
        tell(visitor, SEGUE_HOLD_WAITING, about, "all of its phrase was left out, and the phrase still takes its time",
             state->phrase_end + state->gap - clock);
    }
}

static void tell_layers(const Seq *seq, Instance *instance, segue_notice about, const Visitor *visitor)
{
    const Sound *sound = (const Sound *)instance->playable;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        const Sound *layer = sound->layers[index];
        if (((instance->sound.layers_on >> index) & 1U) == 0 && layer->when != NULL) {
            InputText inputs;
            about.name = layer->playable.named.name;
            about.layer = NULL;
            tell(visitor, SEGUE_HOLD_LAYER, decided_by(about, layer->when, instance_reader(seq, instance), &inputs),
                 "this layer is left out by its When", 0);
        }
    }
}

static void tell_silent_route(const Seq *seq, Instance *instance, segue_notice about, const Visitor *visitor)
{
    const Route *route = (const Route *)instance->playable;
    const RouteRow *row = instance->route.index < route->row_count ? &route->rows[instance->route.index] : NULL;
    InputText inputs;
    about.inputs = inputs_of_route(&inputs, instance_reader(seq, instance), route, row);
    notice_decided_at(&about, row != NULL ? row->place : (Place){0});
    tell(visitor, SEGUE_HOLD_WAITING, about, row != NULL ? "the row that matches says none" : "no row matches yet", 0);
}

static void tell_instance(Seq *seq, Instance *instance, void *visitor)
{
    char emitter[EMITTER_LABEL_SIZE];
    segue_notice about = instance_label(seq, instance, SEGUE_NOTICE_DROP, emitter);
    const Sound *sound = (const Sound *)instance->playable;
    const Ticks time_to_start = instance->start - bus_clock(seq, instance->bus);
    if (instance->stopping) {
        return;
    }
    if (instance->queued) {
        notice_decided_at(&about, sound->limit.place);
        tell(visitor, SEGUE_HOLD_WAITING, about, "it is queued behind a Limit", 0);
    } else if (instance->voices != NULL && time_to_start >= seq->step_ticks) {
        const bool on_music = instance->kind == INSTANCE_SOUND && sound->at.kind > AT_NOW;
        notice_decided_at(&about, on_music ? sound->at.place : (Place){0});
        tell(visitor, SEGUE_HOLD_WAITING, about, on_music ? "it is waiting for its At" : "it is waiting out a Delay",
             time_to_start);
    } else if (instance->kind == INSTANCE_VIBE && instance->vibe.running) {
        tell_vibe(seq, instance, about, visitor);
    } else if (instance->kind == INSTANCE_SOUND) {
        tell_layers(seq, instance, about, visitor);
    } else if (instance->kind == INSTANCE_ROUTE && instance->route.plays == 0) {
        tell_silent_route(seq, instance, about, visitor);
    } else if (instance->kind == INSTANCE_REPEAT && instance->children == NULL && sound->every != NULL) {
        notice_decided_at(&about, sound->every->place);
        tell(visitor, SEGUE_HOLD_WAITING, about, "it is between the repeats of its Every",
             time_to_start + instance->repeat.last + instance->repeat.period);
    }
}

static const char *why_music_waits(const Plan *plan)
{
    if (plan->follows_on) {
        return "it follows the music before it";
    }
    switch (plan->at.kind) {
    case AT_BEATS:
        return "the transition to it is waiting for the beat";
    case AT_BARS:
        return "the transition to it is waiting for the bar";
    case AT_MARKER:
        return "the transition to it is waiting for a marker";
    case AT_END:
        return "the transition to it is waiting for the end";
    default:
        return plan->takes_turn && plan->to.piece == NULL ? "none of its items can play now" : "it is about to start";
    }
}

static segue_notice about_selection(const Seq *seq, Selection selection)
{
    segue_notice about = notice_about(seq, SEGUE_NOTICE_MUSIC, selection_name(selection));
    about.name = about.name != NULL ? about.name : "none";
    return about;
}

static void tell_music(const Seq *seq, const Visitor *visitor)
{
    const Music *music = &seq->music;
    const Plan *plan = &music->plan;
    const Deck *deck = music->current;
    if (plan->active) {
        segue_notice about = about_selection(seq, plan->to);
        notice_decided_at(&about, plan->place);
        const Ticks wait =
            deck != NULL ? deck_time_to(seq, deck, plan->position) : plan->due - bus_clock(seq, music->bus);
        tell(visitor, SEGUE_HOLD_WAITING, about, why_music_waits(plan), plan_is_timed(plan) ? wait + plan->gap : 0);
    }
    if (deck != NULL && deck->song != NULL && deck->blend.waiting != NULL) {
        segue_notice about = notice_about(seq, SEGUE_NOTICE_EVENT, &deck->blend.waiting->named);
        notice_decided_at(&about, deck->blend.waiting->at.place);
        tell(visitor, SEGUE_HOLD_WAITING, about, "this event is waiting for its At",
             deck_time_to(seq, deck, deck->blend.waiting_position));
    }
    for (uint32_t index = 0; index < music->interruption_count; index++) {
        tell(visitor, SEGUE_HOLD_WAITING, about_selection(seq, music->interruptions[index].interrupted),
             "it comes back when the interruption ends", 0);
    }
}

static void tell_rules(const Seq *seq, const Visitor *visitor)
{
    const Rule *has_music = NULL;
    for (uint32_t index = 0; index < seq->bank->rule_count; index++) {
        const Rule *rule = seq->bank->rules[index];
        has_music = seq->stage->rules[index].holds && rule->music.is_set ? rule : has_music;
    }
    for (uint32_t index = 0; index < seq->bank->rule_count; index++) {
        const Rule *rule = seq->bank->rules[index];
        const RuleState *state = &seq->stage->rules[index];
        InputText inputs;
        segue_notice about = notice_about(seq, SEGUE_NOTICE_RULE, &rule->playable.named);
        about = decided_by(about, rule->when, reader_for(seq, 0), &inputs);
        if (state->condition && !state->holds) {
            tell(visitor, SEGUE_HOLD_WAITING, about, "this rule is waiting out its After",
                 state->changes_at - seq->now);
        } else if (state->holds && !state->condition) {
            tell(visitor, SEGUE_HOLD_WAITING, about, "this rule's When fails, but it holds for its Linger",
                 state->changes_at - seq->now);
        } else if (rule->when != NULL && !state->holds) {
            tell(visitor, SEGUE_HOLD_IDLE, about, "this rule's When fails", 0);
        } else if (state->holds && rule->music.is_set && has_music != NULL && rule != has_music) {
            notice_decided_at(&about, has_music->playable.named.place);
            tell(visitor, SEGUE_HOLD_WAITING, about, "this rule holds, but a later one chooses the music", 0);
        }
    }
}

static void tell_if_failing(const Seq *seq, const Named *named, const Condition *when, const char *why,
                            const Visitor *visitor)
{
    Reader reader = reader_for(seq, 0);
    InputText inputs;
    if (!condition_holds(when, &reader.scope)) {
        tell(visitor, SEGUE_HOLD_IDLE, decided_by(notice_about(seq, SEGUE_NOTICE_DROP, named), when, reader, &inputs),
             why, 0);
    }
}

static const char *why_field_is_silent(const FieldMemory *memory)
{
    if (memory->reading.count == 0) {
        return "this field has nothing within its Far";
    }
    if (memory->stop == FIELD_STOPPED) {
        return "this field was stopped, until it is out of range and in again";
    }
    return memory->stop == FIELD_HUSHED ? "everything was stopped, and this field waits for it or the listener to move"
                                        : NULL;
}

static void tell_idle(const Seq *seq, const Visitor *visitor)
{
    const Bank *bank = seq->bank;
    for (uint32_t index = 0; index < bank->loadout_count; index++) {
        const Loadout *loadout = &bank->loadouts[index];
        tell_if_failing(seq, &loadout->named, loadout->when, "this loadout's When fails", visitor);
    }
    for (uint32_t index = 0; index < bank->mix_count; index++) {
        tell_if_failing(seq, &bank->mixes[index].named, bank->mixes[index].when, "this mix's When fails", visitor);
    }
    for (uint32_t index = 0; index < bank->field_count; index++) {
        const char *why = why_field_is_silent(&seq->stage->fields[index].memory);
        if (bank->fields[index].sound != NULL && why != NULL) {
            tell(visitor, SEGUE_HOLD_IDLE, notice_about(seq, SEGUE_NOTICE_DROP, &bank->fields[index].named), why, 0);
        }
    }
}

void seq_each_hold(Seq *seq, void (*visit)(void *user, const segue_hold *hold), void *user)
{
    Visitor visitor = {visit, user};
    tell_music(seq, &visitor);
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Instance *tree = seq->watches[index].play->tree;
        if (tree != NULL && tree->queued) {
            tell_instance(seq, tree, &visitor);
        } else if (tree != NULL) {
            instance_each(seq, tree, tell_instance, &visitor);
        }
    }
    tell_rules(seq, &visitor);
    tell_idle(seq, &visitor);
}
