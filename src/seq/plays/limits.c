/* What holds plays back: cooldowns, doubles in one moment, and the Limit of a sound or a bus. */
#include "seq/state.h"

#include <math.h>

#define RECENT_PROBES 8
#define LONGEST_QUEUE 256
#define SAME_MOMENT   "it was already played here in this moment"

/* One Limit that a play counts towards. `bus` is NO_BUS for the sound's own. */
typedef struct {
    const Sound *sound;
    BusIndex bus;
    const Limit *limit;
} Gate;

/* The sound's own comes first, and then each bus's, up to the master's. A layer has only its own. */
static bool next_gate(const Seq *seq, Gate *gate, BusIndex first_bus)
{
    if (gate->limit == NULL) {
        *gate = (Gate){gate->sound, NO_BUS, &gate->sound->limit};
        return true;
    }
    if (gate->bus == MASTER_BUS || gate->sound->playable.is_layer) {
        return false;
    }
    gate->bus = gate->bus == NO_BUS ? first_bus : seq->bank->buses[gate->bus].parent;
    gate->limit = &seq->bank->buses[gate->bus].limit;
    return true;
}

static bool is_full(const Seq *seq, const Gate *gate)
{
    return gate->limit->most > 0 &&
           gate->limit->most <= (gate->bus == NO_BUS
                                     ? seq->stage->playables[gate->sound->playable.index].instances.count
                                     : seq->stage->buses[gate->bus].sounds);
}

static float loudness_of(const Instance *instance)
{
    float loudest = 0;
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        loudest = fmaxf(loudest, voice->announced ? voice->loudness : INFINITY);
    }
    for (const Instance *child = instance->children; child != NULL; child = child->next) {
        loudest = fmaxf(loudest, loudness_of(child));
    }
    return loudest;
}

static int32_t priority_of(const Instance *instance)
{
    return ((const Sound *)instance->playable)->priority;
}

static Instance *better_victim(const Gate *gate, Instance *best, Instance *other)
{
    if (priority_of(other) > gate->sound->priority) {
        return best;
    }
    if (best == NULL || priority_of(other) != priority_of(best)) {
        return best == NULL || priority_of(other) < priority_of(best) ? other : best;
    }
    const bool better = gate->limit->when_full == FULL_STEAL_QUIETEST ? loudness_of(other) < loudness_of(best)
                                                                      : other->start < best->start;
    return better ? other : best;
}

static Instance *find_victim(const Seq *seq, const Gate *gate)
{
    Instance *best = NULL;
    if (gate->bus == NO_BUS) {
        const List *list = &seq->stage->playables[gate->sound->playable.index].instances;
        for (Link *link = list->first; link != NULL && (best == NULL || gate->limit->when_full == FULL_STEAL_QUIETEST);
             link = link->next) {
            best = better_victim(gate, best, LINK_OWNER(link, Instance, by_name));
        }
        return best;
    }
    for (uint32_t bus = gate->bus; bus < seq->bank->bus_count; bus++) {
        Link *link = bus_is_within(seq->bank, (BusIndex)bus, gate->bus) ? seq->stage->buses[bus].instances.first : NULL;
        for (; link != NULL; link = link->next) {
            best = better_victim(gate, best, LINK_OWNER(link, Instance, by_bus));
        }
    }
    return best;
}

static const char *why_refused(const Seq *seq, const Gate *gate)
{
    switch (gate->limit->when_full) {
    case FULL_DROP:
        return gate->bus == NO_BUS ? "its Limit is reached" : "the Limit of its bus is reached";
    case FULL_QUEUE:
        return seq->queue.count >= LONGEST_QUEUE ? "the queue behind its Limit is full" : NULL;
    default:
        return find_victim(seq, gate) == NULL ? "the Limit of its bus is reached by sounds of higher Priority" : NULL;
    }
}

static Draw recent_key(const Cue *cue, const Sound *sound)
{
    /* Two lines spoken at once are two plays, unless a Cooldown is meant to keep them apart. */
    const Draw line = sound->cooldown == NULL ? cue->script : 0;
    return draw_with(draw_with(sound->playable.named.id, cue->heritage.site.draw), line);
}

static Ticks time_left(const Seq *seq, const RecentPlay *recent)
{
    return recent->ready_at - bus_clock(seq, recent->bus);
}

/* The entry for this key, or else the nearby one that matters least. */
static RecentPlay *recent_play(Seq *seq, Draw key)
{
    RecentPlay *oldest = &seq->recent[key % RECENT_PLAYS];
    for (uint32_t probe = 0; probe < RECENT_PROBES; probe++) {
        RecentPlay *recent = &seq->recent[(key + probe) % RECENT_PLAYS];
        if (recent->key == key) {
            return recent;
        }
        oldest = time_left(seq, recent) < time_left(seq, oldest) ? recent : oldest;
    }
    return oldest;
}

static RecentPlay played_now(const Seq *seq, Draw key, BusIndex bus, Ticks cooldown)
{
    return (RecentPlay){key, bus_clock(seq, bus) + cooldown, seq->landing_play ? seq->updates : 0, bus};
}

/* An update too large for one step is still one moment. What is paused holds back only plays on its own bus. */
static bool holds_back(const Seq *seq, const RecentPlay *recent, Draw key, BusIndex bus)
{
    if (recent->key != key || (recent->bus != bus && bus_is_frozen(seq, recent->bus))) {
        return false;
    }
    return time_left(seq, recent) > 0 || (seq->landing_play && recent->update == seq->updates);
}

static bool is_remembered(const Cue *cue, const Sound *sound)
{
    return !cue->joining && (!sound->playable.is_layer || sound->cooldown != NULL);
}

static bool refuse(Seq *seq, const Cue *cue, const Sound *sound, const char *why, Place place)
{
    if (seq->trace) {
        const Instance would_be = {.parent = cue->parent,
                                   .play = cue->play,
                                   .playable = &sound->playable,
                                   .kind = INSTANCE_SOUND,
                                   .bus = sound->bus,
                                   .heritage = cue->heritage};
        instance_drop(seq, &would_be, why, place);
    }
    return true;
}

bool limits_refuse(Seq *seq, const Cue *cue, const Sound *sound, BusIndex bus)
{
    const Draw key = recent_key(cue, sound);
    const RecentPlay *recent = is_remembered(cue, sound) ? recent_play(seq, key) : NULL;
    if (recent != NULL && holds_back(seq, recent, key, bus)) {
        return sound->cooldown != NULL ? refuse(seq, cue, sound, "its Cooldown has not passed", sound->cooldown->place)
                                       : refuse(seq, cue, sound, SAME_MOMENT, (Place){0});
    }
    limits_decide(seq);
    for (Gate gate = {.sound = sound}; next_gate(seq, &gate, bus);) {
        const char *why = is_full(seq, &gate) ? why_refused(seq, &gate) : NULL;
        if (why != NULL) {
            return refuse(seq, cue, sound, why, gate.limit->place);
        }
    }
    return false;
}

static void count_on_buses(Seq *seq, Instance *instance, bool listing)
{
    if (instance->playable->kind != PLAY_SOUND || instance->playable->is_layer) {
        return;
    }
    List *list = &seq->stage->buses[instance->bus].instances;
    if (listing) {
        list_append(list, &instance->by_bus);
    } else {
        list_remove(list, &instance->by_bus);
    }
    for (BusIndex bus = instance->bus;; bus = seq->bank->buses[bus].parent) {
        seq->stage->buses[bus].sounds += listing ? 1U : UINT32_MAX;
        if (bus == MASTER_BUS) {
            return;
        }
    }
}

void limits_list(Seq *seq, Instance *instance)
{
    PlayableState *state = &seq->stage->playables[instance->playable->index];
    instance->listed = true;
    list_append(&state->instances, &instance->by_name);
    atomic_store_explicit(&state->shown_count, state->instances.count, memory_order_relaxed);
    count_on_buses(seq, instance, true);
}

void limits_unlist(Seq *seq, Instance *instance)
{
    if (instance->queued) {
        instance->queued = false;
        list_remove(&seq->queue, &instance->by_bus);
    } else if (instance->listed) {
        PlayableState *state = &seq->stage->playables[instance->playable->index];
        instance->listed = false;
        list_remove(&state->instances, &instance->by_name);
        atomic_store_explicit(&state->shown_count, state->instances.count, memory_order_relaxed);
        count_on_buses(seq, instance, false);
    }
}

static bool must_queue(const Seq *seq, const Instance *instance)
{
    for (Gate gate = {.sound = (const Sound *)instance->playable}; next_gate(seq, &gate, instance->bus);) {
        if (gate.limit->when_full == FULL_QUEUE && is_full(seq, &gate)) {
            return true;
        }
    }
    return false;
}

static void steal_and_list(Seq *seq, Instance *instance)
{
    for (Gate gate = {.sound = (const Sound *)instance->playable}; next_gate(seq, &gate, instance->bus);) {
        /* More than once if a reload has lowered the Limit. */
        while (is_full(seq, &gate) && gate.limit->when_full != FULL_DROP) {
            Instance *victim = find_victim(seq, &gate);
            if (victim == NULL) {
                break;
            }
            instance_drop(seq, victim, "a newer play took its place under a Limit", gate.limit->place);
            instance_stop(seq, victim, QUICK_FADE, STOP_OUTRIGHT);
        }
    }
    limits_list(seq, instance);
}

void limits_admit(Seq *seq, Instance *instance, const Cue *cue)
{
    const Sound *sound = (const Sound *)instance->playable;
    if (is_remembered(cue, sound)) {
        Reader reader = instance_reader(seq, instance);
        const Ticks cooldown = ticks_max(value_time(sound->cooldown, &reader.scope, 0), 1);
        const Draw key = recent_key(cue, sound);
        instance->recent_key = sound->cooldown == NULL ? key : 0;
        *recent_play(seq, key) = played_now(seq, key, instance->bus, cooldown);
    }
    if (must_queue(seq, instance)) {
        instance->queued = true;
        list_append(&seq->queue, &instance->by_bus);
    } else {
        steal_and_list(seq, instance);
    }
}

bool limits_is_double(Seq *seq, Instance *route)
{
    Draw key = draw_with(route->playable->named.id, route->heritage.site.draw);
    key = draw_with(key, bytes_digest(route->play->overrides, route->play->override_count * sizeof(Override)));
    RecentPlay *recent = recent_play(seq, key);
    if (holds_back(seq, recent, key, route->bus)) {
        instance_drop(seq, route, SAME_MOMENT, (Place){0});
        return true;
    }
    *recent = played_now(seq, key, route->bus, 1);
    route->recent_key = key;
    return false;
}

void limits_forget(Seq *seq, const Instance *instance)
{
    RecentPlay *recent = instance->recent_key != 0 ? recent_play(seq, instance->recent_key) : NULL;
    if (recent != NULL && recent->key == instance->recent_key) {
        *recent = (RecentPlay){0};
    }
}

void limits_rebind(Seq *seq, const Stage *old)
{
    for (RecentPlay *recent = seq->recent; recent < seq->recent + RECENT_PLAYS; recent++) {
        if (recent->key != 0) {
            const BusIndex bus = old->buses[recent->bus].successor;
            recent->ready_at += clock_shift(seq, old, recent->bus, bus);
            recent->bus = bus;
        }
    }
}

void limits_decide(Seq *seq)
{
    Link *link = seq->queue.first;
    while (link != NULL) {
        Instance *instance = LINK_OWNER(link, Instance, by_bus);
        link = link->next;
        if (!must_queue(seq, instance)) {
            limits_unlist(seq, instance);
            steal_and_list(seq, instance);
            instance->warming = true;
            link = seq->queue.first;
        }
    }
}
