/* Pitched instruments: struck ones are sums of dying partials, held ones are filtered oscillators. */
#pragma once

#include "clip.h"
#include "dsp.h"

enum { MAX_PARTIALS = 5 };

typedef struct {
    double ratio, gain;
    double decay; /* as a share of the instrument's */
} Partial;

typedef struct {
    double attack, release; /* seconds */

    /* Struck, if there is a decay: either a string's harmonics or a list of partials. */
    double decay; /* seconds for C4 to fall by 60 dB; higher notes die sooner */
    int harmonics;
    double dullness; /* harmonic n has 1 / n^dullness of the first's gain */
    Partial partials[MAX_PARTIALS];

    /* Held otherwise. */
    Shape shape;
    double cutoff;       /* as a multiple of the note's frequency */
    double bite;         /* how many times wider the filter opens as a note starts */
    double chorus_cents; /* adds a player on each side, this far out of tune */
    double vibrato_cents;
    double breath;
} Instrument;

typedef struct {
    double start, length; /* seconds */
    double pitch, gain, pan;
} Note;

void instrument_play(const Instrument *instrument, Note note, Clip *clip, Dice *dice);
