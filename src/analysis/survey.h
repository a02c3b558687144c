/* Explores every case of a table in which the first row that matches wins. */
#pragma once

#include "analysis/input_ranges.h"

#define NO_ROW UINT32_MAX

typedef struct Surveyor Surveyor;

/* All its surveys share one allowance of work, which grows with the size of what they are given. */
Surveyor *surveyor_create(const Bank *bank, Arena *arena);

typedef struct {
    const Condition *when; /* null always matches */
    bool can_win;          /* filled in; also true if the survey could not tell */
    uint32_t beaten_by;    /* filled in: an earlier row that wins in some of this one's cases, or NO_ROW */
} SurveyRow;

/* Returns false if it ran out of work before it was sure of every row. */
bool survey_rows(Surveyor *surveyor, SurveyRow *rows, uint32_t count);

typedef enum { GAP_NONE, GAP_FOUND, GAP_UNKNOWN } Gap;

/* Looks for a combination of choices that no row matches, whatever the other inputs are. The example reads
 * "surface is rock and mode is arcade", and is empty if no choice matters. */
Gap survey_choices(Surveyor *surveyor, const SurveyRow *rows, uint32_t count, const char **example);
