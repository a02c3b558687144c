/* A sound's layers: which of them play, and how they are blended. */
#include "seq/state.h"

#include <math.h>

static uint64_t bit(uint32_t layer)
{
    return UINT64_C(1) << layer;
}

static Instance *start_layer(Seq *seq, Instance *instance, Cue cue, uint32_t index)
{
    const Sound *sound = (const Sound *)instance->playable;
    const Sound *layer = sound->layers[index];
    instance->sound.layers_on |= bit(index);
    cue.layer = (uint8_t)index;
    cue.heritage.bus = layer->bus == sound->bus ? cue.heritage.bus : NO_BUS;
    return sound_start(seq, &cue, layer);
}

void layers_start(Seq *seq, Instance *instance, const Cue *cue, Reader *reader)
{
    const Sound *sound = (const Sound *)instance->playable;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        if (condition_holds(sound->layers[index]->when, &reader->scope)) {
            start_layer(seq, instance, *cue, index);
        }
    }
}

static bool is_plain_loop(const Sound *layer)
{
    return layer->loop && layer->start.count == 0 && layer->fade_in == NULL && layer->length == NULL &&
           layer->treatment.chance == NULL;
}

static bool keeps_common_time(const Instance *layer)
{
    const Sound *keys = (const Sound *)layer->playable;
    return layer->kind == INSTANCE_SOUND && layer->voices != NULL && is_plain_loop(keys) &&
           keys->treatment.pitch == NULL && keys->treatment.delay == NULL && keys->tune == TUNE_NO;
}

/* How far the layers have got depends on every pitch that they have had, so only one of them can say. */
static void fall_in_step(const Seq *seq, Instance *late)
{
    for (const Instance *other = late->next; other != NULL && keeps_common_time(late); other = other->next) {
        if (keeps_common_time(other)) {
            late->voices->playhead = other->voices->playhead;
            late->voices->playhead.time += bus_clock(seq, late->bus) - bus_clock(seq, other->bus);
            return;
        }
    }
}

static void start_late(Seq *seq, Instance *instance, uint32_t index)
{
    const Sound *layer = ((const Sound *)instance->playable)->layers[index];
    const Ticks time_to_start = instance->start + instance->sound.lead_in - bus_clock(seq, instance->bus);
    Cue cue = instance_cue(seq, instance);
    cue.heritage.space = instance->parent != NULL ? instance->parent->heritage.space : SPACE_UNSET;
    /* A plain loop comes in where it would have been, and so keeps time with the other layers. */
    cue.joining = is_plain_loop(layer);
    cue.delay = cue.joining ? time_to_start : ticks_max(time_to_start, 0);
    Instance *late = start_layer(seq, instance, cue, index);
    if (late != NULL) {
        fall_in_step(seq, late);
    }
}

static void stop_layer(Seq *seq, Instance *instance, uint32_t index)
{
    instance->sound.layers_on &= ~bit(index);
    if (!((const Sound *)instance->playable)->layers[index]->endless) {
        return;
    }
    for (Instance *child = instance->children; child != NULL; child = child->next) {
        if (child->layer == index && !child->stopping) {
            instance_stop(seq, child, DEFAULT_FADE, STOP_GENTLY);
        }
    }
}

void layers_follow(Seq *seq, Instance *instance, Reader *reader)
{
    const Sound *sound = (const Sound *)instance->playable;
    if (sound->blend.input.kind != INPUT_NONE) {
        const float value = reader->scope.read(&reader->scope, sound->blend.input);
        const float share = (value - sound->blend.low) / (sound->blend.high - sound->blend.low);
        instance->sound.blend =
            sound->blend_around && isfinite(share) ? share - floorf(share) : fminf(fmaxf(share, 0), 1);
    }
    if (instance->stopping || !sound_behaviour.persists(instance)) {
        return;
    }
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        const bool holds = condition_holds(sound->layers[index]->when, &reader->scope);
        const bool on = (instance->sound.layers_on & bit(index)) != 0;
        if (holds && !on) {
            start_late(seq, instance, index);
        } else if (on && !holds) {
            stop_layer(seq, instance, index);
        }
    }
}

float layer_weight(const Instance *instance, const Instance *child)
{
    if (instance->kind != INSTANCE_SOUND || child->kind == INSTANCE_ENDING) {
        return 1;
    }
    const Sound *sound = (const Sound *)instance->playable;
    if (sound->blend.input.kind == INPUT_NONE || sound->layer_count < 2) {
        return 1;
    }
    const float count = (float)sound->layer_count;
    float distance = fabsf(instance->sound.blend * (sound->blend_around ? count : count - 1) - (float)child->layer);
    distance = sound->blend_around ? fminf(distance, fabsf(count - distance)) : distance;
    return distance >= 1 ? 0 : cosf(distance * (float)QUARTER_TURN);
}

static uint32_t layer_named(const Sound *sound, NameId id)
{
    uint32_t index = 0;
    while (index < sound->layer_count && sound->layers[index]->playable.named.id != id) {
        index++;
    }
    return index;
}

void layers_rebind(Instance *instance, const Sound *was)
{
    const Sound *sound = (const Sound *)instance->playable;
    uint64_t layers_on = 0;
    for (uint32_t old = 0; old < was->layer_count; old++) {
        const uint32_t index = layer_named(sound, was->layers[old]->playable.named.id);
        if (index < sound->layer_count && (instance->sound.layers_on & bit(old)) != 0) {
            layers_on |= bit(index);
        }
    }
    instance->sound.layers_on = layers_on;
    for (Instance *child = instance->children; child != NULL; child = child->next) {
        child->layer = (uint8_t)layer_named(sound, child->playable->named.id);
    }
}
