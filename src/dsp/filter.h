/* A low-pass and a high-pass of 12 dB an octave, whose cut-offs glide, run many rows at a time. */
#pragma once

#include "dsp/kernels.h"

typedef enum { FILTER_LOW, FILTER_HIGH, FILTER_KINDS } FilterKind;

typedef struct {
    float terms[SHAPE_TERMS];
} FilterShape;

typedef struct {
    FilterShape from, to; /* across this step */
    float octave;         /* of the cut-off at `to` */
    float target;         /* in hertz */
    uint32_t steps_left;
} FilterGlide;

typedef struct {
    uint8_t engaged; /* a bit for each kind that is not bypassed */
    bool moving;
    FilterGlide kinds[FILTER_KINDS];
} Filters;

/* What one row remembers. */
typedef struct {
    float band[FILTER_KINDS], low[FILTER_KINDS];
} FilterMemory;

/* A frequency as the bilinear transform sees it, held below half the rate. */
float warped_cutoff(float cutoff, uint32_t rate);

/* `resistance` is 1 / Q. */
FilterShape filter_shape(float cutoff, uint32_t rate, float resistance, float wet);

/* The low-pass of that shape, for a cut-off that never moves and is not far below a hundredth of the rate. */
Biquad fixed_low_pass(float cutoff, uint32_t rate, float resistance, float wet);

/* One pole: each output keeps `smoothing` of the last. */
Biquad fixed_smoother(float smoothing, float gain);

/* With no glide. */
void filters_start(Filters *filters, float low_pass, float high_pass, uint32_t rate);
void filters_aim(Filters *filters, float low_pass, float high_pass, uint32_t steps);

/* Moves on by a step. There is no need while they are not `moving`. */
void filters_advance(Filters *filters, uint32_t rate);

bool filter_memory_rings(const FilterMemory *memory);

/* Rows that wait to be filtered together. Zeros are an empty batch. */
typedef struct {
    Row rows[MOST_LANES];
    FilterLanes lanes[FILTER_KINDS];
    const Filters *filters[MOST_LANES];
    FilterMemory *memories[MOST_LANES];
    uint32_t count, engaged;
} FilterBatch;

/* Takes in the row that the caller has written at rows[count]. */
static inline void filter_batch_add(FilterBatch *batch, const Filters *filters, FilterMemory *memory)
{
    batch->engaged |= filters->engaged;
    batch->filters[batch->count] = filters;
    batch->memories[batch->count++] = memory;
}

/* Filters the rows where they are, and empties the batch. */
void filter_batch_run(FilterBatch *batch, const Kernels *kernels);
