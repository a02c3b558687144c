/* A position that follows a clock by arithmetic alone. `frame` is the length of an output frame. */
#pragma once

#include "base/ticks.h"

typedef struct {
    Ticks time, position; /* it is at this position at this time, which is on a whole frame and may be yet to come */
    Ticks speed;          /* for each output frame */
} Playhead;

static inline Ticks playhead_at(const Playhead *playhead, Ticks time, Ticks frame)
{
    return playhead->position + (time - playhead->time) / frame * playhead->speed;
}

/* Exact at the output's own speed. It may fall between two frames. */
static inline Ticks playhead_reaches(const Playhead *playhead, Ticks position, Ticks frame)
{
    if (position >= TICKS_NEVER) {
        return TICKS_NEVER;
    }
    const Ticks distance = position - playhead->position;
    if (playhead->speed == frame) {
        return playhead->time + distance;
    }
    return playhead->time + ticks_rounded((double)distance * (double)frame / (double)playhead->speed);
}

/* One that has yet to start keeps its starting time. */
static inline void playhead_set_speed(Playhead *playhead, Ticks now, Ticks frame, Ticks speed)
{
    if (now > playhead->time) {
        *playhead = (Playhead){now, playhead_at(playhead, now, frame), speed};
    }
    playhead->speed = speed;
}

/* For an output whose frames change length. */
static inline void playhead_reframe(Playhead *playhead, Ticks now, Ticks old_frame, Ticks frame)
{
    playhead_set_speed(playhead, now, old_frame, playhead->speed);
    playhead->time = now + ticks_nearest(playhead->time - now, frame) * frame;
    playhead->speed = ticks_rounded((double)playhead->speed * (double)frame / (double)old_frame);
}

static inline Ticks speed_for_pitch(float pitch, Ticks frame)
{
    const float fastest = 8;
    const float slowest = 1.0F / 64;
    const float below_fastest = pitch < fastest ? pitch : fastest;
    return ticks_rounded((double)frame * (below_fastest > slowest ? below_fastest : slowest));
}
