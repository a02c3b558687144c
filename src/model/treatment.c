/* Turns treatments into numbers, and stacks and blends them. */
#include "model/treatment.h"

#include <math.h>

static uint8_t send_index(const Tone *tone, BusIndex bus)
{
    uint8_t index = 0;
    while (index < tone->send_count && tone->sends[index].bus != bus) {
        index++;
    }
    return index;
}

static float send_gain(const Tone *tone, BusIndex bus, float absent)
{
    const uint8_t index = send_index(tone, bus);
    return index < tone->send_count ? tone->sends[index].gain : absent;
}

/* With no room left, the faintest send gives way. */
static void set_send(Tone *tone, BusIndex bus, float gain)
{
    uint8_t index = send_index(tone, bus);
    if (index == MAX_SENDS) {
        index = 0;
        for (uint8_t other = 1; other < MAX_SENDS; other++) {
            index = tone->sends[other].gain < tone->sends[index].gain ? other : index;
        }
        if (tone->sends[index].gain >= gain) {
            return;
        }
    } else if (index == tone->send_count) {
        tone->send_count++;
    }
    tone->sends[index] = (Send){bus, gain};
}

void tone_lay(Tone *tone, const Treatment *treatment, Scope *scope)
{
    tone->gain = value_laid_over(treatment->volume, scope, tone->gain);
    tone->pitch = value_laid_over(treatment->pitch, scope, tone->pitch);
    tone->pan = value_laid_over(treatment->pan, scope, tone->pan);
    tone->low_pass = value_laid_over(treatment->low_pass, scope, tone->low_pass);
    tone->high_pass = value_laid_over(treatment->high_pass, scope, tone->high_pass);
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        const SendValue *send = &treatment->sends[index];
        set_send(tone, send->bus, value_laid_over(send->volume, scope, send_gain(tone, send->bus, 1)));
    }
}

void onset_lay(Onset *onset, const Treatment *treatment, Scope *scope)
{
    if (treatment->delay != NULL) {
        onset->delay = (treatment->delay->stacks ? onset->delay : 0) + value_time(treatment->delay, scope, 0);
    }
    onset->chance = value_laid_over(treatment->chance, scope, onset->chance);
    if (treatment->reverse != NULL) {
        /* Zero stands for a key with no value yet, on which += is =. */
        onset->reverse = value_laid_over(treatment->reverse, scope, onset->reverse > 0 ? onset->reverse : 1);
    }
    onset->chance_place = treatment->chance != NULL ? &treatment->chance->place : onset->chance_place;
}

Tone tone_of(const Treatment *treatment, Scope *scope)
{
    Tone tone = TONE_NEUTRAL;
    tone_lay(&tone, treatment, scope);
    return tone;
}

Onset onset_of(const Treatment *treatment, Scope *scope)
{
    Onset onset = ONSET_NEUTRAL;
    onset_lay(&onset, treatment, scope);
    return onset;
}

void tone_stack(Tone *tone, const Tone *other)
{
    tone->gain *= other->gain;
    tone->pitch *= other->pitch;
    tone->pan += other->pan;
    tone->low_pass = other->low_pass < tone->low_pass ? other->low_pass : tone->low_pass;
    tone->high_pass = other->high_pass > tone->high_pass ? other->high_pass : tone->high_pass;
    for (uint8_t index = 0; index < other->send_count; index++) {
        const Send send = other->sends[index];
        set_send(tone, send.bus, send.gain * send_gain(tone, send.bus, 1));
    }
}

static float straight(float from, float to, float share)
{
    return from + (to - from) * share;
}

static float in_octaves(float from, float to, float share)
{
    return from == to ? from : from * powf(to / from, share);
}

Tone tone_between(const Tone *from, const Tone *to, float share)
{
    if (share <= 0 || share >= 1) {
        return share <= 0 ? *from : *to;
    }
    Tone tone = {
        .gain = straight(from->gain, to->gain, share),
        .pitch = in_octaves(from->pitch, to->pitch, share),
        .pan = straight(from->pan, to->pan, share),
        .low_pass = in_octaves(from->low_pass, to->low_pass, share),
        .high_pass = in_octaves(from->high_pass, to->high_pass, share),
    };
    const Tone *const ends[] = {from, to};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        for (uint8_t index = 0; index < ends[end]->send_count; index++) {
            const BusIndex bus = ends[end]->sends[index].bus;
            set_send(&tone, bus, straight(send_gain(from, bus, 0), send_gain(to, bus, 0), share));
        }
    }
    return tone;
}

bool tone_equal(const Tone *left, const Tone *right)
{
    bool equal = left->gain == right->gain && left->pitch == right->pitch && left->pan == right->pan &&
                 left->low_pass == right->low_pass && left->high_pass == right->high_pass &&
                 left->send_count == right->send_count;
    for (uint8_t index = 0; equal && index < left->send_count; index++) {
        equal =
            left->sends[index].bus == right->sends[index].bus && left->sends[index].gain == right->sends[index].gain;
    }
    return equal;
}
