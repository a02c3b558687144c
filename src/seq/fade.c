/* Evaluates fades. */
#include "seq/fade.h"

#include "base/geometry.h"

float fade_level(const Fade *fade, Ticks time)
{
    if (time >= fade_end(fade)) {
        return fade->to;
    }
    if (time <= fade->start) {
        return fade->from;
    }
    const double share = (double)(time - fade->start) / (double)fade->length;
    if (fade->shape == FADE_LINEAR) {
        return (float)(fade->from + (fade->to - fade->from) * share);
    }
    const double leaving = fade->from * cos(share * QUARTER_TURN);
    const double arriving = fade->to * sin(share * QUARTER_TURN);
    return (float)sqrt(leaving * leaving + arriving * arriving);
}

void fade_retarget(Fade *fade, Ticks now, float to, Ticks length)
{
    *fade = (Fade){fade_level(fade, now), to, now, length, FADE_LINEAR};
}

void fade_towards(Fade *fade, Ticks now, float to, Ticks length)
{
    if (to != fade->to) {
        fade_retarget(fade, now, to, length);
    }
}

void envelope_apply(Envelope *envelope, const Fade *fade, Ticks now, Ticks step)
{
    envelope->start *= fade_level(fade, now);
    envelope->end *= fade_level(fade, fade->start < now + step ? now + step : now);
    envelope->goal *= fade->to;
    if (fade_end(fade) >= now) {
        const Ticks until_start = ticks_max(fade->start - now, 0);
        envelope->hold = ticks_min(envelope->hold, until_start);
        envelope->rest = ticks_min(envelope->rest, until_start);
    }
}
