/* Babble with the rhythm and vowels of a line of text, to stand in for an actor. */
#pragma once

#include "clip.h"

typedef struct {
    double hz;
    double throat; /* multiplies the formants: under 1 is a giant, over 1 a frog */
    double pace;   /* seconds a vowel */
    double melody; /* semitones that the pitch moves by; 0 keeps it exactly at `hz` */
} Speaker;

/* `line` is in lower case. */
Clip speech_say(const Speaker *speaker, const char *line);
