/* The kernels of the reverb. Only kernels.c includes this. */
#pragma once

#include "dsp/kernels_ramp.h"

#define LANE_LEVELS (LANES == 16 ? 4U : LANES == 8 ? 3U : 2U)

/* Each factor is applied to this many vectors before the next, so that the processor always has work that is ready. */
#define BIQUAD_RUN 8

/* run = own * run + near * (run, `delay` frames late) + far * (run, twice as late) */
INLINE void apply_factor(Vec run[BIQUAD_RUN], float *memory, unsigned delay, float own, float near, float far)
{
    Vec earlier = vec_load(memory);
    vec_store(memory, run[BIQUAD_RUN - 1]);
    UNROLLED
    for (size_t part = 0; part < BIQUAD_RUN; part++) {
        Vec now = run[part];
        Vec sum = vec_fma(vec_delayed(earlier, now, 2 * delay), vec_all(far), now * own);
        run[part] = vec_fma(vec_delayed(earlier, now, delay), vec_all(near), sum);
        earlier = now;
    }
}

/* Multiplying a denominator A(z) by A(-z) leaves only even delays. Once that has been done until the shortest is a
 * whole vector, no lane waits for another, and the same factors go into the numerator to cancel. */
static void biquad(const Biquad *filter, BiquadMemory *memory, const Row *in, Row *out)
{
    Vec last = vec_load(memory->outputs[0]);
    Vec last_but_one = vec_load(memory->outputs[1]);
    for (size_t frame = 0; frame < ROW_FRAMES; frame += (size_t)BIQUAD_RUN * LANES) {
        Vec run[BIQUAD_RUN];
        UNROLLED
        for (size_t part = 0; part < BIQUAD_RUN; part++) {
            run[part] = vec_load(in->at + frame + part * LANES);
        }
        apply_factor(run, memory->inputs[0], 1, filter->zeros[0], filter->zeros[1], filter->zeros[2]);
        UNROLLED
        for (unsigned level = 0; level < LANE_LEVELS; level++) {
            const float *poles = filter->poles[level];
            apply_factor(run, memory->inputs[level + 1], 1U << level, 1, -poles[0], poles[1]);
        }
        const Vec near = vec_all(-filter->poles[LANE_LEVELS][0]);
        const Vec far = vec_all(-filter->poles[LANE_LEVELS][1]);
        UNROLLED
        for (size_t part = 0; part < BIQUAD_RUN; part++) {
            Vec sum = vec_fma(last_but_one, far, run[part]);
            last_but_one = last;
            last = vec_fma(last, near, sum);
            vec_store(out->at + frame + part * LANES, last);
        }
    }
    vec_store(memory->outputs[0], last);
    vec_store(memory->outputs[1], last_but_one);
}

INLINE void mix_rows(const float *const in[HADAMARD_ROWS], size_t frame, const float quartered_gains[HADAMARD_ROWS],
                     Vec rows[HADAMARD_ROWS])
{
    UNROLLED
    for (unsigned row = 0; row < HADAMARD_ROWS; row++) {
        rows[row] = vec_load(in[row] + frame) * quartered_gains[row];
    }
    UNROLLED
    for (unsigned level = 0; level < 4; level++) {
        UNROLLED
        for (unsigned row = 0; row < HADAMARD_ROWS; row++) {
            unsigned partner = row | 1U << level;
            if (partner != row) {
                Vec sum = rows[row] + rows[partner];
                rows[partner] = rows[row] - rows[partner];
                rows[row] = sum;
            }
        }
    }
}

INLINE void quarter(const float gains[HADAMARD_ROWS], float out[HADAMARD_ROWS])
{
    for (size_t row = 0; row < HADAMARD_ROWS; row += LANES) {
        vec_store(out + row, vec_load(gains + row) * 0.25F);
    }
}

static void hadamard(const float *const in[HADAMARD_ROWS], const float gains[HADAMARD_ROWS],
                     Row *const out[HADAMARD_ROWS])
{
    float quartered[HADAMARD_ROWS];
    quarter(gains, quartered);
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        Vec rows[HADAMARD_ROWS];
        mix_rows(in, frame, quartered, rows);
        UNROLLED
        for (unsigned row = 0; row < HADAMARD_ROWS; row++) {
            vec_store(out[row]->at + frame, rows[row]);
        }
    }
}

static void circulate(const float *const in[HADAMARD_ROWS], const Circuit *circuit, Row rows[HADAMARD_ROWS], Row wet[2])
{
    float quartered[HADAMARD_ROWS];
    quarter(circuit->gains, quartered);
    for (size_t frame = 0; frame < ROW_FRAMES; frame += LANES) {
        Vec mixed[HADAMARD_ROWS];
        mix_rows(in, frame, quartered, mixed);
        Vec sides[2] = {{0}};
        UNROLLED
        for (size_t row = 0; row < HADAMARD_ROWS; row += 2) {
            Vec cosine = ramp_at(circuit->cosines[row / 2], frame);
            Vec sine = ramp_at(circuit->sines[row / 2], frame);
            Vec along = vec_fma(mixed[row], cosine, vec_fma(-mixed[row + 1], sine, vec_load(rows[row].at + frame)));
            Vec across = vec_fma(mixed[row], sine, vec_fma(mixed[row + 1], cosine, vec_load(rows[row + 1].at + frame)));
            vec_store(rows[row].at + frame, along);
            vec_store(rows[row + 1].at + frame, across);
            UNROLLED
            for (size_t side = 0; side < 2; side++) {
                const float *gains = circuit->output_gains[side] + row;
                sides[side] += vec_fma(along, vec_all(gains[0]), across * gains[1]);
            }
        }
        vec_store(wet[0].at + frame, sides[0]);
        vec_store(wet[1].at + frame, sides[1]);
    }
}
