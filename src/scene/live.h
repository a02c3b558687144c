/* Plays lines on an engine that a device is rendering. They are sent a little ahead, so that they land on their frames.
 */
#pragma once

#include "scene/performer.h"

typedef struct {
    Performer performer;
    uint32_t rate;
    uint64_t step; /* where the calls that have not been sent will land */
    bool has_unsent;
    uint32_t refused; /* how many lines the engine turned down */
} Live;

void live_init(Live *live, segue *engine, uint32_t rate);
void live_free(Live *live);

/* How far the engine has rendered. */
Ticks live_time(const Live *live);

/* Reads a line that has just been typed, and checks its names. Null if it is wrong or can do nothing live, which goes
 * to the scene's diagnostics. `end` is for the caller to act on. */
const SceneLine *live_read_typed(const Live *live, Scene *scene, const char *text);

/* Takes the line if its time is near, and else returns false. Offer lines in order. Expectations are passed over. */
bool live_offer(Live *live, const SceneLine *line, Diagnostics *diagnostics);

/* Call every few milliseconds, in place of segue_update. `waiting` is the line that was last turned away, or null. */
void live_update(Live *live, const SceneLine *waiting);

/* Starts decoding what the lines up to a second from now will play. Returns the first line that it left for later. */
const SceneLine *live_prepare(Live *live, const SceneLine *line);

/* Fades everything out from this time on, so that closing the device does not click. */
void live_fade_out(Live *live, Ticks time);

/* Whether the fade has been heard to its end. */
bool live_has_faded(const Live *live);
