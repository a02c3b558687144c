/* Windowed-sinc tables, which convert between any two rates at full quality. */
#pragma once

#include "base/memory.h"
#include "dsp/kernels.h"

#define SINC_WIDTHS    37
#define SINC_MOST_TAPS 2048

typedef struct SincTables SincTables;

/* Free them with memory_free. */
SincTables *sinc_tables_create(const Allocator *allocator);

/* The narrowest kernel that stops everything above `limit`, in cycles per source frame. */
uint32_t sinc_width_for(double limit);
uint32_t sinc_taps(uint32_t width);

/* A phase of 0 is at tap `taps / 2 - 1`. A table is laid out on its first use, with no allocation. */
const Polyphase *sinc_table(SincTables *tables, uint32_t width);

/* The short sinc is flat to 0.41 of the source's rate, and 90 dB down from here. A phase of 0 is at the same tap. */
#define SHORT_SINC_STOP 0.59

void short_sinc_design(ShortSinc *table);

/* An ideal low-pass's response `time` frames from its centre, and Kaiser's window from -1 to 1. */
double ideal_low_pass(double cutoff, double time);
double kaiser_window(double beta, double place);
