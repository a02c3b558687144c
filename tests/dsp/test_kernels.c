/* Each instruction set's kernels, against the same sums in double precision. */
#include "base/draw.h"
#include "base/number.h"
#include "dsp/filter.h"
#include "dsp/sinc.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static Row in[32], out[32], before[32];
static const float *const samples = (const float *)in;
static double worst;

static const Kernels *fresh(int rank)
{
    for (size_t row = 0; row < COUNT_OF(in); row++) {
        for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
            in[row].at[frame] = draw_share(draw_with(row, frame)) - 0.5F;
            out[row].at[frame] = before[row].at[frame] = draw_share(draw_with(row + 99, frame)) - 0.5F;
        }
    }
    worst = 0;
    return kernels_available((uint32_t)rank);
}

static void compare(double found, double expected)
{
    double error = fabs(found - expected);
    worst = isnan(error) || error > worst ? error : worst;
}

static double along(Ramp ramp, size_t frame)
{
    return ramp.from + ((double)ramp.to - ramp.from) * (double)frame / ROW_FRAMES;
}

START_TEST(reading_is_exact)
{
    const Kernels *kernels = fresh(_i);
    int16_t shorts[4 * ROW_FRAMES];
    for (size_t index = 0; index < COUNT_OF(shorts); index++) {
        shorts[index] = (int16_t)(index == 9 ? INT16_MIN : samples[index] * 65535);
    }
    kernels->read_shorts(shorts + 3, &out[0]);
    kernels->widen(shorts + 3, out[1].at, 101);
    kernels->read_floats(samples + 5, &out[2]);
    kernels->interleave(in[0].at, in[1].at, (float *)&out[3], ROW_FRAMES);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        compare(out[0].at[frame], shorts[frame + 3] / 32768.0);
        compare(out[1].at[frame], frame < 101 ? shorts[frame + 3] / 32768.0 : before[1].at[frame]);
        compare(out[2].at[frame], samples[frame + 5]);
        compare(out[3].at[frame], in[frame % 2].at[frame / 2]);
        compare(out[4].at[frame], in[frame % 2].at[(frame + ROW_FRAMES) / 2]);
    }
    ck_assert_double_eq(worst, 0);
}

START_TEST(gains_run_in_straight_lines)
{
    const Kernels *kernels = fresh(_i);
    const Ramp left = {0.2F, 0.9F};
    const Ramp right = {1, -0.5F};
    const Ramp half = {0.5F, 0.5F};
    kernels->scale(&out[0], left, 37);
    kernels->add(in[0].at, &out[1], right);
    kernels->pan(&in[0], &out[2], &left, &right, half);
    kernels->add_stereo(in, &out[4], &left, &right, half);
    kernels->add_stereo(in, &out[6], &half, &half, half);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        compare(out[0].at[frame], before[0].at[frame] * (0.2 + 0.7 * fmax((double)frame - 37, 0) / (ROW_FRAMES - 37)));
        compare(out[1].at[frame], before[1].at[frame] + in[0].at[frame] * along(right, frame));
        for (size_t side = 0; side < 2; side++) {
            double gain = along(side ? right : left, frame) / 2;
            compare(out[2 + side].at[frame], before[2 + side].at[frame] + in[0].at[frame] * gain);
            compare(out[4 + side].at[frame], before[4 + side].at[frame] + in[side].at[frame] * gain);
            compare(out[6 + side].at[frame], before[6 + side].at[frame] + in[side].at[frame] / 4.0);
        }
    }
    ck_assert_double_lt(worst, 3e-7);
}

START_TEST(stored_samples_are_added_as_if_they_had_been_read_first)
{
    const Kernels *kernels = fresh(_i / 2);
    int16_t shorts[2][SHORT_WINDOW];
    float floats[2][SHORT_WINDOW];
    for (size_t index = 0; index < (size_t)2 * SHORT_WINDOW; index++) {
        const int16_t sample = (int16_t)(samples[index] * 65535);
        shorts[index % 2][index / 2] = sample;
        floats[index % 2][index / 2] = (float)sample / 32768;
    }
    const StoredSides stored =
        _i % 2 ? (StoredSides){{shorts[0], shorts[1]}, true} : (StoredSides){{floats[0], floats[1]}, false};
    const Ramp gains[2] = {{0.2F, 0.9F}, {0.7F, 0.7F}};
    memcpy(in[0].at, floats[0], sizeof in[0].at);
    memcpy(in[1].at, floats[1], sizeof in[1].at);
    kernels->add_stereo(in, before, &gains[0], &gains[1], (Ramp){1, 1});
    kernels->add_stored(&stored, out, gains);
    for (size_t index = 0; index < (size_t)2 * ROW_FRAMES; index++) {
        compare(out[index % 2].at[index / 2], before[index % 2].at[index / 2]);
    }
    ck_assert_double_eq(worst, 0);

    const float *shares = samples + (size_t)8 * ROW_FRAMES;
    float sums[2][SHORT_WINDOW];
    memcpy(sums, floats, sizeof sums);
    kernels->add_window(&stored, sums, gains, shares);
    for (size_t frame = 0; frame < SHORT_WINDOW; frame++) {
        compare(sums[0][frame], floats[0][frame] * (1.2 + 0.7 * shares[frame]));
        compare(sums[1][frame], floats[1][frame] * 1.7);
    }
    ck_assert_double_lt(worst, 3e-7);
}

START_TEST(fades_follow_a_quarter_of_a_sine)
{
    const Kernels *kernels = fresh(_i);
    kernels->add_faded(samples, out[0].at, 123, 2, 1, 124);
    kernels->add_faded(samples, out[1].at, ROW_FRAMES, 130, -1, 130);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        double rise = frame < 123 ? sin(PI / 2 * (double)(frame + 2) / 124) : 0;
        compare(out[0].at[frame], before[0].at[frame] + samples[frame] * rise);
        compare(out[1].at[frame], before[1].at[frame] + samples[frame] * cos(PI / 2 * (double)frame / 130));
    }
    ck_assert_double_lt(worst, 3e-7);
}

START_TEST(measuring_finds_the_energy_the_peak_and_any_nan)
{
    const Kernels *kernels = fresh(_i);
    double energy = 0;
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        energy += pow(in[0].at[frame], 2) + pow(in[1].at[frame], 2);
    }
    ck_assert_double_eq_tol(kernels->measure(in, 2).energy, energy, 1e-5);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        in[frame % 2].at[frame] = -1 - (float)frame;
        compare(kernels->measure(in, 2).peak, 1 + (double)frame);
    }
    ck_assert_double_eq(worst, 0);
    in[0].at[45] = NAN;
    ck_assert(isnan(kernels->measure(in, 2).peak));
}

static double product(const float *left, const float *right, size_t count)
{
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += (double)left[index] * right[index];
    }
    return sum;
}

START_TEST(upsampling_interleaves_two_convolutions)
{
    const Kernels *kernels = fresh(_i);
    for (size_t count = 1; count <= (size_t)2 * ROW_FRAMES; count++) {
        kernels->upsample(samples + count, in[8].at, in[9].at, 56, (float *)out, count);
        for (size_t index = 0; index < 2 * count; index++) {
            compare(((const float *)out)[index], product(samples + count + index / 2, in[8 + index % 2].at, 56));
        }
    }
    ck_assert_double_lt(worst, 2e-6);
}

static double spline_weight(double distance)
{
    double near = fabs(distance);
    double spline = near < 1 ? 2.0 / 3 - near * near + pow(near, 3) / 2 : pow(2 - near, 3) / 6;
    return spline + SPLINE_SHARPENING * (near < 1 ? 3 * near - 2 : 2 - near);
}

START_TEST(the_spline_is_right_at_every_stride)
{
    const Kernels *kernels = fresh(_i);
    for (uint64_t sixtieths = 0; sixtieths < 600; sixtieths++) {
        Phase phase = {draw_with(1, sixtieths) >> 30U, ((sixtieths << 32U) - (sixtieths > 0)) / 60};
        kernels->spline(samples, phase, &out[0]);
        for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
            double place = (double)(phase.at + frame * phase.stride) / PHASE_ONE + 1;
            double sum = 0;
            for (size_t tap = (size_t)place - 1; tap <= (size_t)place + 2; tap++) {
                sum += samples[tap] * spline_weight((double)tap - place);
            }
            compare(out[0].at[frame], sum);
        }
    }
    ck_assert_double_lt(worst, 1e-6);
}

START_TEST(polyphase_blends_the_two_nearest_rows)
{
    const Kernels *kernels = fresh(_i / 2);
    const Polyphase table = {samples + (size_t)16 * ROW_FRAMES, _i % 2 ? 64 : 48, 7};
    const Phase phase = {123456789, UINT64_C(5555555555)};
    const float *const sides[] = {samples, samples + 301};
    kernels->polyphase(&table, sides, (float *const[]){out[0].at, out[1].at}, 2, phase, ROW_FRAMES);
    kernels->polyphase(&table, sides, (float *const[]){out[2].at}, 1, phase, ROW_FRAMES);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        double place = (double)(phase.at + frame * phase.stride) / PHASE_ONE;
        double row = fmod(place, 1) * table.phases;
        const float *weights = table.weights + (size_t)row * table.taps;
        for (size_t side = 0; side < 3; side++) {
            const float *window = sides[side % 2] + (size_t)place;
            compare(out[side].at[frame], product(window, weights, table.taps) * (1 - fmod(row, 1)) +
                                             product(window, weights + table.taps, table.taps) * fmod(row, 1));
        }
    }
    ck_assert_double_lt(worst, 1e-6);
}

START_TEST(the_short_sinc_blends_the_two_nearest_rows_at_every_stride)
{
    const Kernels *kernels = fresh(_i);
    static ShortSinc table;
    static StepWeights weights;
    short_sinc_design(&table);
    const float *const sides[] = {samples, samples + 301};
    for (uint64_t sixtieths = 1; sixtieths <= 60; sixtieths++) {
        Phase phase = {sixtieths % 4 ? draw_with(1, sixtieths) >> 32U : UINT32_MAX, (sixtieths << 32U) / 60};
        kernels->weigh_step(&table, phase, &weights);
        kernels->convolve_step(&weights, sides, out, 2);
        kernels->convolve_step(&weights, sides, &out[2], 1);
        for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
            double place = (double)(phase.at + frame * phase.stride) / PHASE_ONE;
            double row = fmod(place, 1) * SHORT_PHASES;
            for (size_t side = 0; side < 3; side++) {
                const float *window = sides[side % 2] + (size_t)place;
                compare(out[side].at[frame],
                        product(window, table.rows[(size_t)row].weights, SHORT_TAPS) * (1 - fmod(row, 1)) +
                            product(window, table.rows[(size_t)row + 1].weights, SHORT_TAPS) * fmod(row, 1));
            }
        }
    }
    ck_assert_double_lt(worst, 1e-6);
}

/* The reference is a Butterworth biquad from the bilinear transform, which shares nothing with the kernel's form. */
static void compare_with_biquad(size_t row, double cutoff, bool high, Ramp wet)
{
    double warped = tan(PI * cutoff);
    double scale = 1 / (1 + sqrt(2) * warped + warped * warped);
    double inputs[2] = {0};
    double outputs[2] = {0};
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        double input = before[row].at[frame];
        double fed = high ? input - 2 * inputs[0] + inputs[1] : warped * warped * (input + 2 * inputs[0] + inputs[1]);
        double output = scale * (fed - 2 * (warped * warped - 1) * outputs[0] -
                                 (1 - sqrt(2) * warped + warped * warped) * outputs[1]);
        compare(out[row].at[frame], input + (output - input) * along(wet, frame));
        inputs[1] = inputs[0];
        inputs[0] = input;
        outputs[1] = outputs[0];
        outputs[0] = output;
    }
}

START_TEST(each_row_has_a_butterworth_filter_of_its_own)
{
    const Kernels *kernels = fresh(_i / 4);
    const Ramp wet = {1, _i & 2 ? 0.25F : 1};
    static FilterLanes lanes;
    memset(&lanes, 0, sizeof lanes);
    lanes.moving = wet.to != wet.from;
    for (size_t row = 0; row < MOST_LANES; row++) {
        FilterShape shape = filter_shape(40 + 80 * (float)(row * row), 48000, sqrtf(2), wet.from);
        for (int term = 0; term < SHAPE_TERMS; term++) {
            lanes.from[term][row] = shape.terms[term];
            lanes.to[term][row] = term == SHAPE_WET ? wet.to : shape.terms[term];
        }
    }
    (_i % 2 ? kernels->high_pass : kernels->low_pass)(&lanes, out, MOST_LANES);
    for (size_t row = 0; row < MOST_LANES; row++) {
        compare_with_biquad(row, (40 + 80 * (double)(row * row)) / 48000, _i % 2, wet);
    }
    ck_assert_double_lt(worst, 2e-6);
}

/* The halves of the signal go through in turn, so the memory is tested too. */
START_TEST(a_fixed_low_pass_matches_the_gliding_one)
{
    const Kernels *kernels = fresh(_i / 2);
    const float wet = _i % 2 ? 0.3F : 1;
    static FilterLanes lanes;
    static BiquadMemory memories[MOST_LANES];
    memset(&lanes, 0, sizeof lanes);
    memset(memories, 0, sizeof memories);
    for (size_t half = 0; half < 2; half++) {
        for (size_t row = 0; row < MOST_LANES; row++) {
            const float cutoff = 500 + 110 * (float)(row * row);
            const float resistance = row % 2 ? 2 : sqrtf(2);
            const Biquad filter = fixed_low_pass(cutoff, 48000, resistance, wet);
            kernels->biquad(&filter, &memories[row], &in[half * MOST_LANES + row], &out[row]);
            for (int term = 0; term < SHAPE_TERMS; term++) {
                lanes.from[term][row] = filter_shape(cutoff, 48000, resistance, wet).terms[term];
            }
        }
        kernels->low_pass(&lanes, &in[half * MOST_LANES], MOST_LANES);
        for (size_t index = 0; index < (size_t)MOST_LANES * ROW_FRAMES; index++) {
            compare(((const float *)out)[index], samples[half * MOST_LANES * ROW_FRAMES + index]);
        }
    }
    ck_assert_msg(worst < 1e-5, "off by %g", worst);
}

static double hadamard_of(unsigned row, const float *gains, size_t frame)
{
    double sum = 0;
    for (unsigned column = 0; column < HADAMARD_ROWS; column++) {
        sum += (__builtin_parity(row & column) ? -0.25 : 0.25) * gains[column] * in[column].at[frame];
    }
    return sum;
}

START_TEST(the_hadamard_mix_has_the_signs_of_its_matrix)
{
    const float *rows[HADAMARD_ROWS];
    Row *mixed[HADAMARD_ROWS];
    for (size_t row = 0; row < HADAMARD_ROWS; row++) {
        rows[row] = in[row].at;
        mixed[row] = &out[row];
    }
    fresh(_i)->hadamard(rows, in[20].at, mixed);
    for (unsigned row = 0; row < HADAMARD_ROWS; row++) {
        for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
            compare(out[row].at[frame], hadamard_of(row, in[20].at, frame));
        }
    }
    ck_assert_double_lt(worst, 2e-7);
}

START_TEST(a_circuit_mixes_turns_and_adds_its_rows)
{
    const Kernels *kernels = fresh(_i);
    const float *rows[HADAMARD_ROWS];
    for (size_t row = 0; row < HADAMARD_ROWS; row++) {
        rows[row] = in[row].at;
    }
    Circuit circuit;
    memcpy(&circuit, &in[20], sizeof circuit);
    kernels->circulate(rows, &circuit, out, &out[HADAMARD_ROWS]);
    for (size_t frame = 0; frame < ROW_FRAMES; frame++) {
        double sides[2] = {0};
        for (unsigned row = 0; row < HADAMARD_ROWS; row++) {
            double own = hadamard_of(row, circuit.gains, frame) * along(circuit.cosines[row / 2], frame);
            double other = hadamard_of(row ^ 1U, circuit.gains, frame) * along(circuit.sines[row / 2], frame);
            double sum = before[row].at[frame] + own + (row % 2 ? other : -other);
            compare(out[row].at[frame], sum);
            sides[0] += sum * circuit.output_gains[0][row];
            sides[1] += sum * circuit.output_gains[1][row];
        }
        compare(out[HADAMARD_ROWS].at[frame], sides[0]);
        compare(out[HADAMARD_ROWS + 1].at[frame], sides[1]);
    }
    ck_assert_double_lt(worst, 3e-7);
}

#if defined(__SSE2__) || defined(__aarch64__)
START_TEST(denormals_are_flushed_only_while_asked)
{
    volatile float tiny = 1e-30F;
    uint64_t saved = denormals_flush();
    volatile float flushed = tiny * 1e-10F;
    denormals_restore(saved);
    ck_assert(flushed == 0 && tiny * 1e-10F > 0);
}
#endif

Suite *test_suite(void)
{
    int sets = 0;
    while (kernels_available((uint32_t)sets)) {
        sets++;
    }
    Suite *suite = suite_create("kernels");
    TCase *tests = add_case(suite, "kernels");
    tcase_add_loop_test(tests, reading_is_exact, 0, sets);
    tcase_add_loop_test(tests, gains_run_in_straight_lines, 0, sets);
    tcase_add_loop_test(tests, stored_samples_are_added_as_if_they_had_been_read_first, 0, 2 * sets);
    tcase_add_loop_test(tests, fades_follow_a_quarter_of_a_sine, 0, sets);
    tcase_add_loop_test(tests, measuring_finds_the_energy_the_peak_and_any_nan, 0, sets);
    tcase_add_loop_test(tests, upsampling_interleaves_two_convolutions, 0, sets);
    tcase_add_loop_test(tests, the_spline_is_right_at_every_stride, 0, sets);
    tcase_add_loop_test(tests, polyphase_blends_the_two_nearest_rows, 0, 2 * sets);
    tcase_add_loop_test(tests, each_row_has_a_butterworth_filter_of_its_own, 0, 4 * sets);
    tcase_add_loop_test(tests, the_short_sinc_blends_the_two_nearest_rows_at_every_stride, 0, sets);
    tcase_add_loop_test(tests, a_fixed_low_pass_matches_the_gliding_one, 0, 2 * sets);
    tcase_add_loop_test(tests, a_circuit_mixes_turns_and_adds_its_rows, 0, sets);
    tcase_add_loop_test(tests, the_hadamard_mix_has_the_signs_of_its_matrix, 0, sets);
#if defined(__SSE2__) || defined(__aarch64__)
    tcase_add_test(tests, denormals_are_flushed_only_while_asked);
#endif
    return suite;
}
