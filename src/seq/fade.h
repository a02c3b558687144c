/* Fades, as functions of time. */
#pragma once

#include "base/ticks.h"

#include <stdbool.h>

/* How long a stop, a pause or a sudden change takes. */
#define QUICK_FADE (TICKS_PER_SECOND / 50)

/* Fades at equal power that share their times keep their total power, from whatever levels they start. */
typedef enum { FADE_LINEAR, FADE_EQUAL_POWER } FadeShape;

typedef struct {
    float from, to;
    Ticks start, length;
    FadeShape shape;
} Fade;

static inline Fade fade_steady(float level)
{
    return (Fade){level, level, -TICKS_NEVER, 0, FADE_LINEAR};
}

static inline Ticks fade_end(const Fade *fade)
{
    return fade->start + fade->length;
}

float fade_level(const Fade *fade, Ticks time);

/* Starts from the level now, and not from the old target, so that an interrupted fade does not jump. */
void fade_retarget(Fade *fade, Ticks now, float to, Ticks length);

/* The same, if the target is new. */
void fade_towards(Fade *fade, Ticks now, float to, Ticks length);

/* What any number of fades come to across one step. */
typedef struct {
    float start, end;
    float goal; /* once they are all over */
    Ticks hold; /* how far into the step it stays at `start` */
    Ticks rest; /* how long until it needs working out again */
} Envelope;

#define ENVELOPE_FULL ((Envelope){1, 1, 1, TICKS_NEVER, TICKS_NEVER})

void envelope_apply(Envelope *envelope, const Fade *fade, Ticks now, Ticks step);
