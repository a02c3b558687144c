/* The first half of the pitched resampler: a signal oversampled, and low-passed for one band of speeds, so that the
 * spline kernel can read it at any of them. */
#pragma once

#include "dsp/kernels.h"

#define BAND_COUNT       4
#define BAND_MOST_TAPS   96
#define BAND_MOST_FACTOR 4

typedef struct {
    uint32_t taps, factor;
    float weights[BAND_MOST_FACTOR][BAND_MOST_TAPS];
} BandFilter;

/* The brightest band that stops everything above `limit`, in cycles per source frame, or BAND_COUNT if none does. */
uint32_t band_for(double limit);

/* How many times a source at this rate is oversampled: 2 or 4. */
static inline uint32_t band_factor(uint32_t rate)
{
    return rate < 40000 ? 4 : 2;
}

void band_filter_design(BandFilter *filter, uint32_t band, uint32_t factor);

/* Writes `factor` samples for each of `count` frames, the first of which is in[taps / 2 - 1]. Both buffers need room
 * for UPSAMPLE_BATCH frames more. Each sample is bit for bit a function of its own taps alone. */
void band_filter_run(const Kernels *kernels, const BandFilter *filter, const float *in, float *out, size_t count);
