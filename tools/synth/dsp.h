/* The parts that every sound is made of: noise, oscillators, a filter and a few curves. */
#pragma once

#include "base/memory.h"

#include <math.h>
#include <stdint.h>

#define TURN 6.283185307179586

static inline double db_to_gain(double db)
{
    return pow(10, db / 20);
}

/* Pitches are MIDI note numbers: 60 is C4. */
static inline double pitch_to_hz(double pitch)
{
    return 440 * exp2((pitch - 69) / 12);
}

/* Rises smoothly from 0 to 1, and is level on either side. */
static inline double ease(double share)
{
    const double x = fmin(fmax(share, 0), 1);
    return x * x * (3 - 2 * x);
}

/* Lets a zero in a table stand for the usual value. */
static inline double or_default(double value, double usual)
{
    return value > 0 ? value : usual;
}

typedef struct {
    uint64_t state;
} Dice;

/* Seeding from a name keeps every other file the same when one is added. */
static inline Dice dice_named(const char *name)
{
    Dice dice = {1};
    for (; *name; name++) {
        dice.state = dice.state * 1099511628211U + (unsigned char)*name;
    }
    return dice;
}

static inline double dice_between(Dice *dice, double low, double high)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(dice->state >> 32) / 4294967296.0;
}

static inline double dice_noise(Dice *dice)
{
    return dice_between(dice, -1, 1);
}

typedef enum { SHAPE_SINE, SHAPE_SAW, SHAPE_SQUARE } Shape;

/* Rounds the saw's corner over one frame on each side, which removes most aliasing. */
static inline double smooth_saw(double phase, double step)
{
    const double saw = 2 * phase - 1;
    if (phase < step) {
        return saw + (1 - phase / step) * (1 - phase / step);
    }
    if (phase > 1 - step) {
        return saw - (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
    }
    return saw;
}

/* `phase` and `step` are in turns. */
static inline double oscillate(Shape shape, double *phase, double step)
{
    *phase += step;
    *phase -= floor(*phase);
    if (shape == SHAPE_SINE) {
        return sin(TURN * *phase);
    }
    const double saw = smooth_saw(*phase, step);
    return shape == SHAPE_SAW ? saw : saw - smooth_saw(*phase + (*phase < 0.5 ? 0.5 : -0.5), step);
}

/* A state-variable filter, which stays stable while it is swept. */
typedef struct {
    double slope, damping;
    double band_memory, low_memory;
} Filter;

typedef struct {
    double low, band, high;
} Bands;

static inline void filter_tune(Filter *filter, double hz, double q, int rate)
{
    filter->slope = tan(TURN / 2 * fmin(hz / rate, 0.47));
    filter->damping = 1 / q;
}

static inline Bands filter_run(Filter *filter, double input)
{
    const double slope = filter->slope;
    const double band =
        (filter->band_memory + slope * (input - filter->low_memory)) / (1 + slope * (slope + filter->damping));
    const double low = filter->low_memory + slope * band;
    filter->band_memory = 2 * band - filter->band_memory;
    filter->low_memory = 2 * low - filter->low_memory;
    return (Bands){low, band * filter->damping, input - band * filter->damping - low};
}
