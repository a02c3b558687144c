/* What the latest load of the config had to say. */
#pragma once

#include "console/messages.h"

/* Zeros are none. */
typedef struct {
    Messages errors, warnings;
    uint32_t error_count, warning_count;
    Messages *latest; /* where a note belongs */
    bool arriving;    /* those of one load come within one tick */
    bool unheard;     /* they belong to a config that is about to be heard */
} Problems;

Style style_of(segue_severity severity);

/* The first of a load replaces those of the load before. */
void problems_add(Problems *problems, const segue_diagnostic *diagnostic);

/* A new config is being heard, so those of any other no longer apply. */
void problems_take_reload(Problems *problems);
