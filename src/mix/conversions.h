/* Stereo voices that are in step at one rate, as a song's stems are, are added up first and converted as one. */
#pragma once

#include "mix/graph.h"
#include "mix/playhead.h"

#define MOST_CONVERSIONS 8

typedef struct {
    _Alignas(64) float sums[2][SHORT_WINDOW];
    float shares[SHORT_WINDOW]; /* how far through the step each of those frames is heard */
    Phase phase;
    Strip *target;
} Conversion;

/* Ready to use once `count` is 0. */
typedef struct {
    Conversion each[MOST_CONVERSIONS];
    uint32_t count;
} Conversions;

/* Takes this step of a stereo playhead that is steadily on the short sinc, with a gain for each side. */
void conversions_add(Conversions *conversions, Resampler *resampler, Playhead *playhead, const Ramp gains[2],
                     Strip *target);

/* Converts each sum, adds it to its target, and forgets it. */
void conversions_finish(Conversions *conversions, Resampler *resampler);
