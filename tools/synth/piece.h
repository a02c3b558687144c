/* Performs music: parts in the score notation, balanced by loudness and played in one room. */
#pragma once

#include "gesture.h"
#include "instrument.h"
#include "room.h"

enum { MAX_PARTS = 10 };

typedef struct {
    const Instrument *instrument; /* or: */
    const Gesture *drum;
    const char *notes; /* see notation.h; a part with none ends a list */
    const char *lowest;
    int shift;
    int octaves;
    double db; /* loudness against the other parts */
    double pan;
    double from_beat;
} Part;

typedef struct {
    double tempo;
    int beats_per_bar, bars;
    const char *chords;
    double pickup_beats; /* before beat 0 */
    double tail;         /* seconds after the last bar */
    bool loop;           /* folds the tail onto the start */
    Room room;
    double low_pass;
    int rate; /* FULL_RATE if absent */
} Piece;

Clip piece_perform(const Piece *piece, const Part *parts);
