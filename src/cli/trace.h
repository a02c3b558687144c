/* Notices as JSON lines, in frame order. */
#pragma once

#include <segue.h>

#include <stdio.h>

/* Ready to use once `stream` is set. Notices come a little out of order, so lines wait here for a while. */
typedef struct {
    FILE *stream;
    struct TraceLine *lines;
    size_t count, capacity;
    uint64_t next_flush;
    int error; /* the errno of the first line that was lost, or 0 */
} Trace;

void trace_add(Trace *trace, const segue_notice *notice);

/* Writes what is left. Returns false, and sets errno, if any line was lost. */
bool trace_finish(Trace *trace);
void trace_free(Trace *trace);
