/* Checks and plays a scene against game.segue, for the tests of running and recording. */
#pragma once

#include "scene/runner.h"
#include "support/support.h"

typedef struct {
    bool loaded;
    RunOutcome outcome;
    Audio audio;
    char reported[8192]; /* each diagnostic as "line:column: message" */
} Played;

/* Valid until the test ends. A `block` of 0 is the usual one. */
const Played *play_file(const char *path, uint32_t block);
const Played *play_text(const char *text, uint32_t block);
