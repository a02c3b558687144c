/* Measures loudness. */
#include "loudness.h"

#include "dsp.h"

#include <stdlib.h>

enum { STEPS_PER_SECOND = 10, STEPS_PER_BLOCK = 4 };

static void add_weighted_power(const Clip *clip, int side, double *steps, size_t step_frames)
{
    const double shelf_gain = db_to_gain(4);
    const double shelf_middle = sqrt(shelf_gain);
    Filter shelf = {0};
    Filter rumble = {0};
    filter_tune(&shelf, 1682, 0.707, clip->rate);
    filter_tune(&rumble, 38, 0.5, clip->rate);
    for (size_t i = 0; i < clip->length; i++) {
        const Bands bands = filter_run(&shelf, clip->frames[i].side[side]);
        const double heard = filter_run(&rumble, bands.low + shelf_middle * bands.band + shelf_gain * bands.high).high;
        steps[i / step_frames] += heard * heard / (double)step_frames;
    }
}

static double mean_power_above(const double *steps, size_t blocks, double gate)
{
    double sum = 0;
    double counted = 0;
    for (size_t block = 0; block < blocks; block++) {
        double power = 0;
        for (size_t step = 0; step < STEPS_PER_BLOCK; step++) {
            power += steps[block + step] / STEPS_PER_BLOCK;
        }
        if (power > gate) {
            sum += power;
            counted++;
        }
    }
    return sum / fmax(counted, 1);
}

double loudness_lufs(const Clip *clip)
{
    const size_t step_frames = (size_t)clip->rate / STEPS_PER_SECOND;
    const size_t whole_steps = clip->length / step_frames;
    const size_t blocks = whole_steps < STEPS_PER_BLOCK ? 1 : whole_steps - STEPS_PER_BLOCK + 1;
    double *steps = allocate(blocks + STEPS_PER_BLOCK, sizeof *steps);
    for (int side = 0; side < (clip->mono ? 1 : 2); side++) {
        add_weighted_power(clip, side, steps, step_frames);
    }
    const double power = mean_power_above(steps, blocks, mean_power_above(steps, blocks, 1e-7) / 10);
    free(steps);
    return 10 * log10(power) - 0.691;
}

double loudness_gain(const Clip *clip, double lufs)
{
    double peak = 0;
    for (size_t i = 0; i < clip->length; i++) {
        peak = fmax(peak, fmax(fabs(clip->frames[i].side[0]), fabs(clip->frames[i].side[1])));
    }
    return fmin(db_to_gain(lufs - loudness_lufs(clip)), db_to_gain(-4) / peak);
}
