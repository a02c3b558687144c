/* Designs and runs the oversampling filters of the pitched resampler. */
#include "dsp/bands.h"

#include "dsp/sinc.h"

#include <stdlib.h>

/* About 80 dB down, after a transition of TRANSITION / taps. */
#define BETA       7.9
#define TRANSITION 5.05

/* A third of an octave apart. The first has only images to stop, since a source holds nothing above 0.5. */
static const struct {
    double holds_up_to, stop;
    uint32_t taps;
} bands[BAND_COUNT] = {{0.5, 0.54, 48}, {0.397, 0.397, 56}, {0.315, 0.315, 72}, {0.25, 0.25, BAND_MOST_TAPS}};

/* Undoes the spline's droop: 1 + 0.7917 u + 0.6073 u^2 + 0.65 u^3, with u = sin^2(pi f), as taps from the centre out.
 */
static const double lift[] = {1.8267125, -0.50209375, 0.09889375, -0.01015625};

uint32_t band_for(double limit)
{
    uint32_t band = 0;
    while (band < BAND_COUNT && bands[band].holds_up_to > limit) {
        band++;
    }
    return band;
}

static double lifted_low_pass(double cutoff, double time, uint32_t factor)
{
    double sum = 0;
    for (int offset = -3; offset <= 3; offset++) {
        sum += lift[abs(offset)] * ideal_low_pass(cutoff, time + (double)offset / factor);
    }
    return sum;
}

void band_filter_design(BandFilter *filter, uint32_t band, uint32_t factor)
{
    uint32_t taps = bands[band].taps;
    double cutoff = bands[band].stop - TRANSITION / taps / 2;
    double half = taps / 2.0;
    filter->taps = taps;
    filter->factor = factor;
    for (uint32_t phase = 0; phase < factor; phase++) {
        float *weights = filter->weights[phase];
        double sum = 0;
        for (uint32_t tap = 0; tap < taps; tap++) {
            double time = tap - (half - 1) - (double)phase / factor;
            weights[tap] = (float)(lifted_low_pass(cutoff, time, factor) * kaiser_window(BETA, time / half));
            sum += weights[tap];
        }
        for (uint32_t tap = 0; tap < taps; tap++) {
            weights[tap] = (float)(weights[tap] / sum);
        }
    }
}

void band_filter_run(const Kernels *kernels, const BandFilter *filter, const float *in, float *out, size_t count)
{
    if (filter->factor == 2) {
        kernels->upsample(in, filter->weights[0], filter->weights[1], filter->taps, out, count);
        return;
    }
    for (size_t frame = 0; frame < count; frame += UPSAMPLE_BATCH) {
        float halves[2][2 * UPSAMPLE_BATCH];
        for (size_t half = 0; half < 2; half++) {
            kernels->upsample(in + frame, filter->weights[half], filter->weights[half + 2], filter->taps, halves[half],
                              UPSAMPLE_BATCH);
        }
        kernels->interleave(halves[0], halves[1], out + 4 * frame, COUNT_OF(halves[0]));
    }
}
