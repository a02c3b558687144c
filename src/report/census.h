/* How often, and for how long, each thing played, over any number of runs. */
#pragma once

#include "report/journal.h"
#include "report/outline.h"
#include "report/output_figures.h"

#include <stdio.h>

typedef struct {
    uint64_t times, frames;
    uint64_t shortest_repeat, repeat_seed, repeat_frame; /* the first is UINT64_MAX with no repeat */
    uint64_t last_frame;
    uint32_t last_run; /* from 1 */
    const char *name, *text;
    bool is_refusal;
} CensusEntry;

/* Ready to use once the arena of `texts`, the bank and the rate are set. */
typedef struct {
    Texts texts;
    const Bank *bank;
    uint32_t rate, runs;
    uint64_t frames;
    Map places;
    CensusEntry *entries;
    uint32_t count;
} Census;

/* Returns the run's longest stretch with no file of a song or vibe playing. The order of runs changes no result. */
FrameSpan census_add(Census *census, const Journal *journal, uint64_t seed, uint64_t frames);

/* Each gives zeros for what never happened. */
const CensusEntry *census_of_music(const Census *census, const char *name);
const CensusEntry *census_of_phrase(const Census *census, const char *vibe, const char *phrase);
const CensusEntry *census_of_starts(const Census *census, const char *name);
const CensusEntry *census_of_file(const Census *census, const char *file);
const CensusEntry *census_of_row(const Census *census, Place place);
bool census_has_name(const Census *census, const char *name);

/* In census_print.c. */
void census_print(const Census *census, FILE *stream);
