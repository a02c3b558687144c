/* Treatments: the keys that mean the same on everything, and what they come to. */
#pragma once

#include "base/audio_facts.h"
#include "model/value.h"

typedef struct {
    BusIndex bus;
    const Value *volume;
} SendValue;

typedef struct {
    const Value *volume, *pitch, *pan, *low_pass, *high_pass;
    const SendValue *sends;
    uint32_t send_count;
    const Value *delay, *chance, *reverse; /* reverse is a chance too */
} Treatment;

/* The keys that can change while something plays, as numbers. */
typedef struct {
    float gain, pitch, pan, low_pass, high_pass;
    uint8_t send_count;
    Send sends[MAX_SENDS];
} Tone;

#define TONE_NEUTRAL ((Tone){.gain = 1, .pitch = 1, .low_pass = LOW_PASS_OPEN, .high_pass = HIGH_PASS_OPEN})

/* The keys that are settled as something starts. */
typedef struct {
    Ticks delay;
    float chance, reverse;
    const Place *chance_place; /* of the last Chance that was laid, or null */
} Onset;

#define ONSET_NEUTRAL ((Onset){.chance = 1})

/* Each key that is set replaces what `tone` or `onset` has, or with += stacks on it. */
void tone_lay(Tone *tone, const Treatment *treatment, Scope *scope);
void onset_lay(Onset *onset, const Treatment *treatment, Scope *scope);

Tone tone_of(const Treatment *treatment, Scope *scope);
Onset onset_of(const Treatment *treatment, Scope *scope);

void tone_stack(Tone *tone, const Tone *other);

/* Part of the way from one to another: cut-offs and pitch in octaves, and the rest in straight lines. */
Tone tone_between(const Tone *from, const Tone *to, float share);

bool tone_equal(const Tone *left, const Tone *right);
