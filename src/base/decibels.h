/* Gains as decibels. */
#pragma once

#include <math.h>

/* Minus infinity for silence. */
static inline double decibels_of(double gain)
{
    return 20 * log10(gain);
}
