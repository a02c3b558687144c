/* Time in fixed point. A frame at every common rate is a whole number of ticks, so positions add up with no drift. */
#pragma once

#include <stdint.h>

typedef int64_t Ticks;

#define TICKS_PER_SECOND INT64_C(45158400000)
/* Over a year and a half: far enough to mean never, and small enough to add to. */
#define TICKS_NEVER (INT64_MAX / 4)

static inline Ticks ticks_per_frame(uint32_t rate)
{
    return (TICKS_PER_SECOND + rate / 2) / rate;
}

static inline Ticks ticks_rounded(double ticks)
{
    if (ticks >= (double)TICKS_NEVER) {
        return TICKS_NEVER;
    }
    return ticks <= -(double)TICKS_NEVER ? -TICKS_NEVER : (Ticks)(ticks < 0 ? ticks - 0.5 : ticks + 0.5);
}

static inline Ticks ticks_from_seconds(double seconds)
{
    return ticks_rounded(seconds * (double)TICKS_PER_SECOND);
}

static inline double ticks_to_seconds(Ticks ticks)
{
    return (double)ticks / (double)TICKS_PER_SECOND;
}

/* How many whole `unit`s, rounding down on both sides of zero. */
static inline int64_t ticks_floor(Ticks ticks, Ticks unit)
{
    return ticks / unit - (ticks % unit < 0);
}

static inline int64_t ticks_nearest(Ticks ticks, Ticks unit)
{
    return ticks_floor(ticks + unit / 2, unit);
}

static inline Ticks ticks_min(Ticks left, Ticks right)
{
    return left < right ? left : right;
}

static inline Ticks ticks_max(Ticks left, Ticks right)
{
    return left > right ? left : right;
}
