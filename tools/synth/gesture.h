/* Unpitched sound, described as a few gestures: a source, a sweep and an envelope each. */
#pragma once

#include "clip.h"
#include "dsp.h"

enum { MAX_GESTURES = 5 };

typedef enum {
    NO_SOURCE, /* ends a list */
    TONE,      /* a sine at `hz` */
    BUZZ,      /* a saw at `hz`, cut off at `q` times that */
    NOISE,     /* a band round `hz`, narrower as `q` rises */
    CRACKLE,   /* `density` bursts of such noise a second */
    BUBBLES,   /* `density` rising blips a second, within an octave of `hz` */
    METAL      /* clashing partials above `hz` */
} Source;

typedef struct {
    Source source;
    double db; /* power against the other gestures, while it sounds */
    double hz, to_hz, q, density;
    double at, attack, length; /* seconds; with no length it is steady, and loops without a seam */
    double every;              /* seconds between repeats */
    int times;
    double flutter_hz;
    double flutter, warble; /* how far level and pitch swing at that rate, as shares */
    double gust;            /* how far level and colour wander, slowly */
} Gesture;

/* Adds a list of gestures to the clip, with every frequency multiplied by `tuning`. */
void gestures_play(const Gesture *gestures, double tuning, Clip *clip, Dice *dice);
