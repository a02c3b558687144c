/* Playing a sound many times: side by side as Copies, or one after another by Every and in speech. */
#include "seq/state.h"

#include <math.h>

enum { COPIES_SALT = 32, REPEAT_SALT };

#define SHORTEST_PERIOD (TICKS_PER_SECOND / 200)
/* For speech in a sound with no Every. */
#define SPEAKING_PERIOD (TICKS_PER_SECOND * 7 / 100)
#define MOST_TIMES      1e9F
#define MOST_COPIES     8192

static Instance *create(Seq *seq, const Cue *cue, InstanceKind kind, const Sound *sound, uint64_t salt)
{
    const BusIndex bus = cue->heritage.bus != NO_BUS ? cue->heritage.bus : sound->bus;
    /* Speech keeps the line's draw here, to hand to each bite. */
    const Draw draw = cue->heritage.scripted ? cue->script : draw_with(next_draw(seq, cue, &sound->playable), salt);
    return instance_create(seq, cue, kind, &sound->playable, bus, draw);
}

static bool is_spoken(const Cue *cue, const Sound *sound)
{
    return cue->heritage.scripted && !sound->playable.is_layer;
}

static bool is_in_earshot(const Sound *sound, Reader *reader)
{
    return !reader->site->placed || sound->space == SPACE_2D ||
           reader_sighting(reader).distance < value_number(sound->far, &reader->scope, INFINITY);
}

static Instance *start_every(Seq *seq, const Cue *cue, const Sound *sound)
{
    if (sound->every == NULL && !is_spoken(cue, sound)) {
        return sound_start_once(seq, cue, sound);
    }
    Instance *instance = create(seq, cue, INSTANCE_REPEAT, sound, REPEAT_SALT);
    if (instance == NULL) {
        return NULL;
    }
    Reader reader = instance_reader(seq, instance);
    float times = value_number(sound->times, &reader.scope, 0);
    if (is_spoken(cue, sound)) {
        times = ceilf((float)cue->letters * value_number(sound->per_letter, &reader.scope, 1) - 0.001F);
    }
    instance->repeat.times = (uint32_t)fminf(fmaxf(times, 0), MOST_TIMES);
    instance->stopping = instance->repeat.times == 0 && (sound->times != NULL || is_spoken(cue, sound));
    if (instance->stopping && is_spoken(cue, sound) && is_in_earshot(sound, &reader)) {
        instance_tell_caption(seq, instance); /* a line such as "..." has no bite to bring its caption */
    }
    return instance;
}

Instance *sound_start_repeating(Seq *seq, const Cue *cue, const Sound *sound)
{
    if (sound->copies == NULL) {
        return start_every(seq, cue, sound);
    }
    Instance *instance = create(seq, cue, INSTANCE_COPIES, sound, COPIES_SALT);
    if (instance == NULL) {
        return NULL;
    }
    Reader reader = instance_reader(seq, instance);
    const uint32_t count = (uint32_t)fminf(fmaxf(value_number(sound->copies, &reader.scope, 1), 0), MOST_COPIES);
    Cue each = *cue;
    each.parent = instance;
    for (uint32_t copy = 1; copy <= count; copy++) {
        each.heritage.site.copy = copy;
        each.heritage.site.draw = draw_with(draw_with(cue->heritage.site.draw, sound->playable.named.id), copy);
        each.heritage.roll = sound->playable.is_layer ? cue->heritage.roll : -1;
        start_every(seq, &each, sound);
    }
    return instance;
}

/* Read afresh for each repeat, and live until it comes, so that a long period can be cut short. */
static void read_period(Instance *instance, Reader *reader)
{
    const Sound *sound = (const Sound *)instance->playable;
    reader->scope.draw = draw_with(instance->draw, instance->repeat.done);
    instance->repeat.period = ticks_max(value_time(sound->every, &reader->scope, SPEAKING_PERIOD), SHORTEST_PERIOD);
}

static void evaluate(Seq *seq, Instance *instance, Reader *reader)
{
    (void)seq;
    read_period(instance, reader);
}

static bool persists(const Instance *instance)
{
    return instance->repeat.times == 0 || instance->repeat.done < instance->repeat.times;
}

static void repeat_once(Seq *seq, Instance *instance, Ticks delay)
{
    const Sound *sound = (const Sound *)instance->playable;
    Cue cue = instance_cue(seq, instance);
    cue.delay = delay;
    cue.script = draw_with(instance->draw, sound->playable.is_layer ? cue.heritage.script_turn : 0);
    cue.heritage.script_turn = instance->repeat.done++;
    cue.heritage.roll = sound->playable.is_layer ? cue.heritage.roll : -1;
    /* Kept from its start, so that waiting in a queue or for pages moves both. */
    instance->repeat.last = bus_clock(seq, instance->bus) + delay - instance->start;
    Instance *sounding = sound_start_once(seq, &cue, sound);
    if (sounding != NULL) {
        sounding->warming = true;
    }
    Reader reader = instance_reader(seq, instance);
    read_period(instance, &reader);
}

static Ticks time_to_next(const Seq *seq, const Instance *instance)
{
    const RepeatState *repeat = &instance->repeat;
    const Ticks next = instance->start + (repeat->done == 0 ? 0 : repeat->last + repeat->period);
    return ticks_max(next - bus_clock(seq, instance->bus), 0);
}

static Ticks advance(Seq *seq, Instance *instance)
{
    while (persists(instance) && time_to_next(seq, instance) < LEAD_STEPS * seq->step_ticks) {
        repeat_once(seq, instance, time_to_next(seq, instance));
    }
    return persists(instance) ? time_to_next(seq, instance) - (LEAD_STEPS - 1) * seq->step_ticks : TICKS_NEVER;
}

const Behaviour repeat_behaviour = {.evaluate = evaluate, .advance = advance, .persists = persists};
