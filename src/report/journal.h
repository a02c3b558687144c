/* Notices, kept after their callback. */
#pragma once

#include "report/texts.h"

#include <string.h>

/* Ready to use once the arena of `texts` is set. Equal texts in it have equal addresses. */
typedef struct {
    Texts texts;
    segue_notice *notices;
    uint32_t count;
} Journal;

segue_notice notice_kept(Texts *texts, const segue_notice *notice);

/* Keeps them in the order of their frames, and leaves out beats and bars. */
void journal_add(Journal *journal, const segue_notice *notice);

/* Whether an emitter is one that Copies made. */
static inline bool is_copy(const char *emitter)
{
    return emitter && strchr(emitter, '#');
}

/* Such as "calm, phrase 3, layer pad on frog", or "step.splash on hero". */
const char *title_of(Arena *arena, const char *name, const char *phrase, const char *layer, const char *emitter);
