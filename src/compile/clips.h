/* Audio files: finding them, opening them, and the loops that lie in them. */
#pragma once

#include "compile/compiler.h"

#define LEAST_LOOP_FRAMES 32

/* The files that one path or pattern names. With none, it has been reported. */
typedef struct Matches {
    const Clip **clips;
    uint32_t count;
} Matches;

Matches find_clips(Compiler *compiler, Item pattern);

/* Adds an entry's files to a list. */
void read_clips(Compiler *compiler, const Node *entry, ClipList *list);

/* A file that a pattern matched, as seen from the pattern's folder. */
const char *name_by_pattern(Arena *arena, const char *path, const char *pattern);

void open_clips(Compiler *compiler);

/* False if it is missing, or was not opened. */
static inline bool is_measured(const Clip *clip)
{
    return clip && clip->info.rate > 0;
}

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
