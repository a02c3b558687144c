/* Audio files: finding them and opening them. */
#pragma once

#include "compile/compiler.h"

#define CLIPS_PER_WORK 8

/* The files that one path or pattern names. With none, it has been reported. */
typedef struct Matches {
    const Clip **clips;
    uint32_t count;
} Matches;

/* Files that have another part to play, which a '*' passes over unless it would then match none. Zeros are empty. */
typedef Map SpokenFor;

void speak_for(Compiler *compiler, SpokenFor *spoken_for, const Clip *clip);

/* `spoken_for` may be null. */
Matches find_clips(Compiler *compiler, Item pattern, const SpokenFor *spoken_for);

/* Adds an entry's files to a list. */
void read_clips(Compiler *compiler, const Node *entry, const SpokenFor *spoken_for, ClipList *list);

/* A file that a pattern matched, as seen from the pattern's folder. */
const char *name_by_pattern(Arena *arena, const char *path, const char *pattern);

void open_clips(Compiler *compiler);

/* False if it is missing, or was not opened. */
static inline bool is_measured(const Clip *clip)
{
    return clip && clip->info.rate > 0;
}
