/* How loud each of a song's stems is at the output, with every parameter at its default. */
#pragma once

#include "analysis/checker.h"

#include <math.h>

/* Past the end of any curve over `age`. */
#define SETTLED_AGE INFINITY

/* Left and right, for each stem. */
const float *song_gains(const Checker *checker, const Song *song, const SongEvent *event, float age_seconds);
