/* A line on a terminal that shows how far a long job has got. Elsewhere, and for a short job, it shows nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *label;
    uint64_t started, next_shown; /* wall nanoseconds */
    bool on_terminal, showing;
} Progress;

Progress progress_start(const char *label);
void progress_show(Progress *progress, uint64_t done, uint64_t total);

/* Before anything else is written to the terminal. */
void progress_clear(Progress *progress);
