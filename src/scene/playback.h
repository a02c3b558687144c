/* Sends a scene's lines to an offline engine from inside its steps, so that the block size cannot matter. */
#pragma once

#include "scene/performer.h"

typedef struct {
    const Scene *scene;
    Diagnostics *diagnostics;
    segue *engine; /* null until it has opened */
    Performer performer;
    const SceneLine *next_line;
    uint32_t rate;
    uint64_t step;    /* the frame of the latest */
    uint32_t refused; /* how many lines the engine turned down */
    bool needs_update;
} Playback;

/* `desc` gives the rate, and a before_step that calls the two functions below. False if the engine does not open. */
bool playback_open(Playback *playback, const Scene *scene, const segue_desc *desc, Diagnostics *diagnostics);

/* Harmless on zeros. */
void playback_close(Playback *playback);

void playback_begin_step(Playback *playback, uint64_t frame);

/* Acts on the step's lines up to the next expectation on the present, and returns that once queries show the lines
 * before it. Call it until it gives null. */
const SceneLine *playback_continue(Playback *playback);
