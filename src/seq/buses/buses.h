/* Buses: their volumes, mixes, faders, ducking and pauses. */
#pragma once

#include "seq/game/inputs.h"

#define MAX_FADERS 512

typedef struct {
    BusIndex bus;
    NameId id;
    Fade fade;
    char label[FADER_LABEL_SIZE];
} Fader;

/* With NO_INDEX, all but ui. */
void bus_pause(Seq *seq, uint32_t bus, bool pause, Ticks fade);
void bus_set_fader(Seq *seq, BusIndex bus, NameId id, const char *label, float gain, Ticks fade);
void bus_set_user(Seq *seq, BusIndex bus, float volume, bool muted);

/* Counts a mixed voice in or out, for ducking. */
void bus_count_voice(Seq *seq, BusIndex bus, int32_t change);

float bus_duck_gain(const Seq *seq, BusIndex bus, Ticks time);

void buses_decide(Seq *seq);

/* Moves the clocks of the frozen buses on to the next step. */
void buses_advance(Seq *seq);

/* Also sets each old bus's successor. */
void buses_rebind(Seq *seq, Stage *old);

/* ---- returns.c ---- */

void returns_mark(Stage *stage);

/* ---- mixes.c ---- */

/* Stacks each mix on its buses' tones, and notes which it pauses. Returns whether any is moving. */
bool mixes_apply(Seq *seq, Changes *inputs);

/* A gain with its decibels scaled. Silence has none, so it is approached in a straight line. */
float scaled_gain(float gain, float amount);

float mix_amount(const MixState *mix, Ticks time);

/* What one part of a mix comes to at this amount. */
Tone mix_part_tone(const MixPart *part, Scope *scope, float amount);
