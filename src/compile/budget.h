/* Caps the time and memory that compiling takes, however a config's parts multiply. */
#pragma once

#include "base/diagnostics.h"

/* When it runs out, control returns from the guard_run on `guard`. It must stay where it is. */
typedef struct {
    Allocator allocator; /* passes blocks to and from `source`, so they may be freed through either */
    const Allocator *source;
    Guard *guard;
    int64_t bytes_left, work_left;
    Place place; /* of the latest work */
    bool overrun;
} Budget;

/* With the most that any config may have. */
void budget_start(Budget *budget, const Allocator *source, Guard *guard);

/* Lowers what is left to suit a config that takes this much work to read once. */
void budget_fit(Budget *budget, int64_t size);

/* A unit is about the work of reading one short entry. */
void budget_spend(Budget *budget, size_t work, Place place);

/* Gives up at once. */
void budget_exhaust(Budget *budget);
