/* Loop points in the comments of Vorbis, Opus and FLAC files. */
#pragma once

#include "base/audio_facts.h"

#include <stddef.h>

/* In frames. Zeros are no tags. */
typedef struct {
    int64_t start, length, end;
    bool found;
} LoopTags;

/* Takes LOOPSTART, LOOPLENGTH or LOOPEND, as frames or as a time such as 1:02.5, and ignores any other comment. */
void loop_tags_read(LoopTags *tags, const char *comment, size_t size, int64_t rate);

/* With a start alone, the loop runs to the end of the file, whose length must be in `info`. */
void loop_tags_apply(const LoopTags *tags, ClipInfo *info);
