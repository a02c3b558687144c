/* Cut-offs to coefficients, and rows to the filter kernels. */
#include "dsp/filter.h"

#include "base/audio_facts.h"
#include "base/number.h"

#include <math.h>

#define BUTTERWORTH    1.41421356F
#define HIGHEST_CUTOFF 0.48F /* of the rate */
#define LOWEST_CUTOFF  1.0F
#define INAUDIBLE      1e-8F

static const float open_cutoffs[FILTER_KINDS] = {LOW_PASS_OPEN, HIGH_PASS_OPEN};

float warped_cutoff(float cutoff, uint32_t rate)
{
    return tanf((float)PI * fminf(cutoff / (float)rate, HIGHEST_CUTOFF));
}

/* The state's matrix never lengthens a vector, and nor does a blend of two, so any modulation is stable. */
FilterShape filter_shape(float cutoff, uint32_t rate, float resistance, float wet)
{
    float gain = warped_cutoff(cutoff, rate);
    float twice = 2 / (1 + gain * (gain + resistance));
    return (FilterShape){{twice - 1, twice * gain, twice * gain * gain, wet}};
}

static Biquad biquad_of(const double zeros[3], double near, double far)
{
    Biquad filter = {.zeros = {(float)zeros[0], (float)zeros[1], (float)zeros[2]}};
    for (int level = 0; level < BIQUAD_LEVELS; level++) {
        filter.poles[level][0] = (float)near;
        filter.poles[level][1] = (float)far;
        near = 2 * far - near * near;
        far *= far;
    }
    return filter;
}

Biquad fixed_low_pass(float cutoff, uint32_t rate, float resistance, float wet)
{
    double gain = warped_cutoff(cutoff, rate);
    double scale = 1 / (1 + gain * (gain + resistance));
    double near = 2 * (gain * gain - 1) * scale;
    double far = (1 + gain * (gain - resistance)) * scale;
    double fed = wet * gain * gain * scale;
    double dry = 1.0 - wet;
    return biquad_of((const double[]){fed + dry, 2 * fed + dry * near, fed + dry * far}, near, far);
}

Biquad fixed_smoother(float smoothing, float gain)
{
    return biquad_of((const double[]){(1.0 - smoothing) * gain, 0, 0}, -smoothing, 0);
}

/* A NaN opens the filter. */
static float usable_cutoff(FilterKind kind, float cutoff)
{
    if (kind == FILTER_LOW) {
        return cutoff < LOW_PASS_OPEN ? fmaxf(cutoff, LOWEST_CUTOFF) : LOW_PASS_OPEN;
    }
    return cutoff > HIGH_PASS_OPEN ? fminf(cutoff, 2 * LOW_PASS_OPEN) : HIGH_PASS_OPEN;
}

static bool is_engaged(const FilterGlide *filter)
{
    return filter->from.terms[SHAPE_WET] > 0 || filter->to.terms[SHAPE_WET] > 0;
}

void filters_start(Filters *filters, float low_pass, float high_pass, uint32_t rate)
{
    const float cutoffs[FILTER_KINDS] = {low_pass, high_pass};
    *filters = (Filters){0};
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        FilterGlide *filter = &filters->kinds[kind];
        filter->target = usable_cutoff(kind, cutoffs[kind]);
        if (filter->target != open_cutoffs[kind]) {
            filter->octave = log2f(filter->target);
            filter->from = filter->to = filter_shape(filter->target, rate, BUTTERWORTH, 1);
            filters->engaged |= (uint8_t)(1U << kind);
        }
    }
}

void filters_aim(Filters *filters, float low_pass, float high_pass, uint32_t steps)
{
    const float cutoffs[FILTER_KINDS] = {low_pass, high_pass};
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        FilterGlide *filter = &filters->kinds[kind];
        float target = usable_cutoff(kind, cutoffs[kind]);
        if (target != filter->target) {
            filter->target = target;
            filter->steps_left = steps;
            filters->moving = true;
        }
    }
}

/* The filtered signal fades in as the cut-off leaves its open value, and out as it returns. */
static void glide_filter(FilterGlide *filter, float open, uint32_t rate)
{
    float wet = filter->to.terms[SHAPE_WET];
    if (wet == 0) {
        filter->octave = log2f(open);
        filter->from = filter_shape(open, rate, BUTTERWORTH, 0);
    }
    filter->octave = glide(filter->octave, log2f(filter->target), filter->steps_left);
    wet = glide(wet, filter->target == open ? 0.0F : 1.0F, filter->steps_left);
    filter->to = filter_shape(exp2f(filter->octave), rate, BUTTERWORTH, wet);
    filter->steps_left--;
}

void filters_advance(Filters *filters, uint32_t rate)
{
    filters->moving = false;
    filters->engaged = 0;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        FilterGlide *filter = &filters->kinds[kind];
        filter->from = filter->to;
        if (filter->steps_left > 0) {
            glide_filter(filter, open_cutoffs[kind], rate);
            filters->moving = true;
        }
        filters->engaged |= (uint8_t)(is_engaged(filter) ? 1U << kind : 0);
    }
}

bool filter_memory_rings(const FilterMemory *memory)
{
    float sum = 0;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        sum += fabsf(memory->band[kind]) + fabsf(memory->low[kind]);
    }
    return sum > INAUDIBLE;
}

static void run_kind(FilterBatch *batch, const Kernels *kernels, FilterKind kind)
{
    FilterLanes *lanes = &batch->lanes[kind];
    lanes->moving = false;
    for (uint32_t row = 0; row < batch->count; row++) {
        const FilterGlide *filter = &batch->filters[row]->kinds[kind];
        lanes->from[SHAPE_KEEP][row] = filter->from.terms[SHAPE_KEEP];
        lanes->from[SHAPE_BAND][row] = filter->from.terms[SHAPE_BAND];
        lanes->from[SHAPE_LOW][row] = filter->from.terms[SHAPE_LOW];
        lanes->from[SHAPE_WET][row] = filter->from.terms[SHAPE_WET];
        lanes->band[row] = batch->memories[row]->band[kind];
        lanes->low[row] = batch->memories[row]->low[kind];
        lanes->moving |= batch->filters[row]->moving;
    }
    for (uint32_t row = 0; lanes->moving && row < batch->count; row++) {
        for (int term = 0; term < SHAPE_TERMS; term++) {
            lanes->to[term][row] = batch->filters[row]->kinds[kind].to.terms[term];
        }
    }
    (kind == FILTER_LOW ? kernels->low_pass : kernels->high_pass)(lanes, batch->rows, batch->count);
    for (uint32_t row = 0; row < batch->count; row++) {
        bool goes_on = (lanes->moving ? lanes->to : lanes->from)[SHAPE_WET][row] > 0;
        batch->memories[row]->band[kind] = goes_on ? lanes->band[row] : 0;
        batch->memories[row]->low[kind] = goes_on ? lanes->low[row] : 0;
    }
}

void filter_batch_run(FilterBatch *batch, const Kernels *kernels)
{
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        if (batch->engaged & 1U << kind) {
            run_kind(batch, kernels, kind);
        }
    }
    batch->count = batch->engaged = 0;
}
