/* Reads the score notation: words with spaces between.
 *
 *   F#4 Bb2   a pitch
 *   1 2 3     the tones of the bar's chord or scale, counted up from its root and on into higher octaves
 *   a b c     the same tones, counted up from the part's lowest pitch, so that chords lead smoothly
 *   x o       a drum's hit, hard or soft
 *   r         a rest
 *   a+b+c     together
 *   G4:1.5    lasts a beat and a half, as do the words after it until another says otherwise
 *   |         a bar line, which must fall on one
 *   %         again from the start, until the piece ends
 *
 * Chords are one word a bar, and repeat: `Am F Cmaj7 Gsus`, or a scale such as `F#lydian`. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *notes, *chords;
    const char *lowest; /* where counted tones start; C3 if absent */
    int shift;          /* added to every counted tone */
    int beats_per_bar;
    double first_beat, last_beat;
} Passage;

typedef struct {
    double beat, beats;
    double pitch, gain;
} Stroke;

/* Returns how many strokes it wrote. A mistake in the notation ends the program. */
size_t notation_read(const Passage *passage, Stroke *strokes, size_t capacity);
