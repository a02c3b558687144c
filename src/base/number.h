/* Arithmetic that C11 leaves out. */
#pragma once

#define PI 3.14159265358979323846

/* A NaN becomes `least`. */
static inline float held_within(float value, float least, float most)
{
    value = value > least ? value : least;
    return value < most ? value : most;
}
