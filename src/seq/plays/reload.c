/* Carries plays across a reload. */
#include "seq/state.h"

#include <math.h>

static bool same_bounds(const Value *left, const Value *right)
{
    const Scope plain = {0};
    const Bounds before = value_bounds(left, &plain, -INFINITY);
    const Bounds after = value_bounds(right, &plain, -INFINITY);
    return before.least == after.least && before.most == after.most;
}

/* What is settled as a sound starts, and so cannot be changed under it. */
static bool same_shape(const Sound *left, const Sound *right)
{
    return left->loop == right->loop && left->endless == right->endless && left->space == right->space &&
           (left->every == NULL) == (right->every == NULL) && (left->on == NULL) == (right->on == NULL) &&
           (left->files.count == 0) == (right->files.count == 0) &&
           (left->layer_count == 0) == (right->layer_count == 0) && same_bounds(left->copies, right->copies) &&
           same_bounds(left->scatter, right->scatter) && same_bounds(left->height, right->height) &&
           same_bounds(left->treatment.reverse, right->treatment.reverse);
}

static bool survives(const Instance *instance, const Bank *bank)
{
    const Playable *successor = playable_successor(bank, instance->playable);
    if (successor == NULL || successor->kind != PLAY_SOUND || instance->stopping) {
        return successor != NULL;
    }
    const Sound *sound = (const Sound *)instance->playable;
    const bool goes_on = sound->endless || sound->loop || sound->every != NULL;
    return !goes_on || same_shape(sound, (const Sound *)successor);
}

/* Its parent starts whatever should be there instead, when it is next worked out. */
static void remove_child(Seq *seq, Instance *parent, Instance *child)
{
    if (parent->kind == INSTANCE_SOUND && child->kind != INSTANCE_ENDING) {
        parent->sound.layers_on &= ~(UINT64_C(1) << child->layer);
    } else if (parent->kind == INSTANCE_ROW && parent->parent->route.current == parent) {
        parent->parent->route.current = NULL;
    }
    instance_free(seq, child, REMOVAL_STEPS);
}

static void prune_children(Seq *seq, Instance *instance, const Bank *bank)
{
    /* A row that began in this very moment has no tone yet, and the new bank may lack it. */
    if (instance->kind == INSTANCE_ROW && instance->inputs == CHANGED_UNREAD && !instance->set) {
        Reader reader = instance_reader(seq, instance);
        row_behaviour.evaluate(seq, instance, &reader);
    }
    Instance *next = NULL;
    for (Instance *child = instance->children; child != NULL; child = next) {
        next = child->next;
        if (survives(child, bank)) {
            prune_children(seq, child, bank);
        } else {
            remove_child(seq, instance, child);
        }
    }
}

void plays_prune(Seq *seq, const Bank *bank)
{
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Play *play = seq->watches[index].play;
        Instance *tree = play->tree;
        const bool lost_field =
            play->played_by == PLAYED_BY_FIELD && map_get(&bank->field_names, play->owner) == MAP_ABSENT;
        seq->watches[index].wake = -TICKS_NEVER;
        if (tree != NULL && !lost_field && survives(tree, bank)) {
            prune_children(seq, tree, bank);
        } else if (tree != NULL) {
            play->rejoins = !lost_field && !play->stopped && !play->spoken && playable_is_endless(tree->playable);
            play->age = bus_clock(seq, tree->bus) - tree->start;
            instance_free(seq, tree, REMOVAL_STEPS);
        }
    }
}

static BusIndex bus_for(const Seq *seq, const Instance *instance)
{
    if (instance->playable->kind == PLAY_ROUTE) {
        return routes_clock(seq->bank);
    }
    if (instance->heritage.bus != NO_BUS) {
        return instance->heritage.bus;
    }
    const Playable *playable = instance->playable;
    return playable->kind == PLAY_SOUND ? ((const Sound *)playable)->bus : ((const Piece *)playable)->bus;
}

static void shift_times(Instance *instance, Ticks shift)
{
    instance->start += shift;
    instance->stop_at += instance->stop_at < TICKS_NEVER ? shift : 0;
    instance->fade.start += shift;
    if (instance->kind == INSTANCE_VIBE) {
        instance->vibe.phrase_end += shift;
        instance->vibe.prefetched_at += shift;
        instance->vibe.last_start += instance->vibe.last_start < TICKS_NEVER ? shift : 0;
    } else if (instance->kind == INSTANCE_PHRASE) {
        instance->phrase.cued_at += shift;
    }
}

static void rebind_tree(Seq *seq, Instance *instance, const Stage *old)
{
    const Playable *was = instance->playable;
    const BusIndex old_bus = instance->bus;
    Heritage *heritage = &instance->heritage;
    instance->playable = playable_successor(seq->bank, was);
    heritage->bus = heritage->bus != NO_BUS ? old->buses[heritage->bus].successor : NO_BUS;
    if (heritage->site.field != NO_INDEX) {
        heritage->site.field = map_get(&seq->bank->field_names, instance->play->owner);
    }
    instance->bus = bus_for(seq, instance);
    const Ticks shift = clock_shift(seq, old, old_bus, instance->bus);
    shift_times(instance, shift);
    tone_rebind(&instance->tone, old);
    if (instance->kind == INSTANCE_PHRASE) {
        phrase_renumber(seq, instance, (const Vibe *)was, old->bank);
    }
    for (Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        voice_rebind(seq, voice, old, instance->bus, shift);
    }
    for (Instance *child = instance->children; child != NULL; child = child->next) {
        rebind_tree(seq, child, old);
    }
    if (behaviour_of(instance)->rebind != NULL) {
        behaviour_of(instance)->rebind(seq, instance, was);
    }
}

static void rebind_overrides(const Seq *seq, Play *play, const Bank *old)
{
    uint8_t kept = 0;
    for (uint8_t index = 0; index < play->override_count; index++) {
        Override value = play->overrides[index];
        if (parameter_carry(seq, old, &value)) {
            play->overrides[kept++] = value;
        }
    }
    play->override_count = kept;
}

/* In the old order, which is the order of age. */
static void relist(Seq *seq, const Stage *old)
{
    for (uint32_t index = 0; index < old->bank->playable_count; index++) {
        Link *next = NULL;
        for (Link *link = old->playables[index].instances.first; link != NULL; link = next) {
            next = link->next;
            limits_list(seq, LINK_OWNER(link, Instance, by_name));
        }
    }
}

void plays_rebind(Seq *seq, const Stage *old)
{
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Play *play = seq->watches[index].play;
        play->playable = playable_successor(seq->bank, play->playable);
        rebind_overrides(seq, play, old->bank);
        if (play->tree != NULL) {
            rebind_tree(seq, play->tree, old);
        }
    }
    relist(seq, old);
}

void plays_rejoin(Seq *seq)
{
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Play *play = seq->watches[index].play;
        if (play->rejoins && play->playable != NULL && playable_is_endless(play->playable)) {
            Cue cue = play_cue(seq, play);
            cue.joining = true;
            cue.delay = -play->age;
            play_begin(seq, &cue);
        }
        play->rejoins = false;
    }
}
