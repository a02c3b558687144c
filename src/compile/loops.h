/* Checks loops against the files that they lie in. */
#pragma once

#include "compile/clips.h"

/* Holds a file's loop tags to its length, with a warning if they were not. Returns whether it has any left. */
bool has_loop_tags(Compiler *compiler, const Clip *clip);

/* A loop, and what it must fit in. A place is its key's, or else the definition's. */
typedef struct {
    Ticks start, end, overlap, length, frame;
    Place start_place, end_place, overlap_place;
    const char *file;
} LoopPoints;

void check_loop(Compiler *compiler, const LoopPoints *loop);

/* A time for a message, in seconds and frames. */
const char *shown_time(Compiler *compiler, Ticks time, Ticks frame);
