/* Reverb and echo, measured on their responses to an impulse. */
#include "base/number.h"
#include "rig.h"

#include <math.h>

static EffectSpec hall(float decay, float damping, float size)
{
    return (EffectSpec){.kind = EFFECT_REVERB, .decay = decay, .damping = damping, .size = size, .pre_delay = 0.01F};
}

static size_t steps_in(const Rig *rig, double seconds)
{
    return (size_t)(seconds * rig->spec.rate / STEP_FRAMES);
}

/* Through a band around `hertz`, unless that is 0. */
static void send_impulse(Rig *rig, float hertz)
{
    Audio impulse = audio_silence(1, 1, rig->spec.rate);
    impulse.samples[0] = 0.5F;
    VoiceStart start = plain_voice(rig, tape_once(rig_audio(rig, impulse)));
    start.bus = RETURN;
    mixer_start(rig->mixer, &start);
    BusControls band = open_bus();
    band.low_pass = band.high_pass = hertz;
    if (hertz > 0) {
        mixer_set_bus(rig->mixer, RETURN, &band);
        mixer_set_bus(rig->mixer, MASTER, &band);
    }
}

static Audio response(EffectSpec effect, uint32_t rate, float hertz, double seconds)
{
    Rig rig = rig_open((RigSpec){.rate = rate, .effect = effect});
    send_impulse(&rig, hertz);
    Audio heard = rig_hear(&rig, steps_in(&rig, seconds));
    rig_close(&rig);
    return heard;
}

/* Twice the time that the energy still to come takes to fall from -5 dB to -35 dB. */
static double decay_of(Audio heard)
{
    double total = (pow(audio_rms(heard, 0), 2) + pow(audio_rms(heard, 1), 2)) * (double)heard.frames;
    double to_come = 0;
    size_t between = 0;
    for (size_t index = 2 * heard.frames; index-- > 0;) {
        to_come += (double)heard.samples[index] * heard.samples[index];
        between += to_come > total * pow(10, -3.5) && to_come < total * pow(10, -0.5);
    }
    return (double)between / heard.rate;
}

static const struct {
    float decay, damping, size;
    uint32_t rate;
} rooms[] = {{0.2F, 0.4F, 0.6F, 48000}, {0.5F, 0, 1, 48000}, {1, 0.4F, 0.6F, 48000}, {2.5F, 0.4F, 0.6F, 48000},
             {2, 1, 0.5F, 48000},       {8, 0.4F, 0, 44100}, {1.5F, 0.7F, 1, 96000}, {1.5F, 0.4F, 0.6F, 22050}};

START_TEST(a_reverb_decays_in_the_time_that_was_asked)
{
    EffectSpec effect = hall(rooms[_i].decay, rooms[_i].damping, rooms[_i].size);
    double middle = decay_of(response(effect, rooms[_i].rate, 750, effect.decay + 0.2));
    ck_assert_double_eq_tol(middle / effect.decay, 1, 0.1);
    if (effect.damping <= 0.4F) {
        double whole = decay_of(response(effect, rooms[_i].rate, 0, effect.decay + 0.2));
        ck_assert_double_eq_tol(whole / effect.decay, 1, 0.1);
    }
}

START_TEST(a_reverb_returns_about_as_loud_as_its_input)
{
    EffectSpec effect = hall(rooms[_i].decay, rooms[_i].damping, rooms[_i].size);
    Audio wet = response(effect, rooms[_i].rate, 750, effect.decay);
    Audio dry = response((EffectSpec){0}, rooms[_i].rate, 750, effect.decay);
    ck_assert_double_eq_tol(decibels(audio_rms(wet, 0) / audio_rms(dry, 0)), 0, 2);
    ck_assert_double_eq_tol(decibels(audio_rms(wet, 1) / audio_rms(dry, 1)), 0, 2);
}

START_TEST(damping_shortens_the_highs)
{
    ck_assert_double_lt(decay_of(response(hall(2, 1, 0.5F), RATE, 10000, 2)), 1.5);
    ck_assert_double_gt(decay_of(response(hall(2, 0, 0.5F), RATE, 10000, 2)), 1.8);
}

static double correlation(Audio heard, size_t lag, uint32_t other_channel)
{
    double sum = 0;
    for (size_t frame = lag; frame < heard.frames; frame++) {
        sum += (double)heard.samples[2 * frame] * heard.samples[2 * (frame - lag) + other_channel];
    }
    return sum / (double)heard.frames;
}

/* Noise has 32% of its samples beyond one deviation, and is like no shifted copy of itself. A ring or a flutter is.
 * A turned pair of the sixteen lines gives back up to 0.09 at its own length; a line heard alone would give 0.25. */
START_TEST(a_reverbs_tail_is_as_dense_and_as_even_as_noise)
{
    Audio heard = response(hall(4, 0, (float)_i / 2), RATE, 0, 2.5);
    Audio early = audio_part(heard, RATE / 10, RATE / 50);
    double deviation = audio_rms(early, 0);
    size_t beyond = 0;
    for (size_t frame = 0; frame < early.frames; frame++) {
        beyond += fabsf(audio_at(early, frame, 0)) > deviation;
    }
    ck_assert_double_gt((double)beyond / (double)early.frames, 0.27);
    Audio late = audio_part(heard, (size_t)2 * RATE, RATE / 4);
    double likeness = fabs(correlation(late, 0, 1));
    for (size_t lag = 1; lag < 6000; lag++) {
        likeness = fmax(likeness, fabs(correlation(late, lag, 0)));
    }
    ck_assert_double_lt(likeness / correlation(late, 0, 0), 0.125);
}

START_TEST(a_reverb_waits_for_its_pre_delay_beside_the_dry_sound)
{
    EffectSpec effect = hall(1, 0.4F, 0.6F);
    effect.pre_delay = 0.25F;
    effect.dry = 0.5F;
    Audio heard = response(effect, RATE, 0, 0.5);
    ck_assert_float_eq(audio_at(heard, 0, 0), 0.25F);
    ck_assert_double_eq(audio_peak(audio_part(heard, 1, RATE / 4 - 1)), 0);
    ck_assert_double_gt(audio_peak(audio_part(heard, RATE / 4, RATE / 50)), 1e-3);
}

START_TEST(an_echo_repeats_on_time_and_falls_by_its_decay)
{
    float time = _i ? 0.25F : 0.002F;
    size_t frames = (size_t)lroundf(time * RATE);
    Audio heard = response((EffectSpec){.kind = EFFECT_ECHO, .time = time, .decay = 3 * time}, RATE, 0, 1);
    ck_assert_double_eq(audio_peak(audio_part(heard, 0, frames)), 0);
    for (size_t repeat = 1; repeat <= 3; repeat++) {
        ck_assert_double_eq_tol(audio_at(heard, repeat * frames, 1), 5 * pow(0.1, (double)repeat), 1e-6);
    }
}

static const size_t echo_frames[] = {50, STEP_FRAMES - 1, STEP_FRAMES, STEP_FRAMES + 1, 300, 1000};

START_TEST(each_repeat_of_a_damped_echo_is_the_last_one_smoothed)
{
    size_t length = echo_frames[_i];
    float time = (float)length / RATE;
    EffectSpec echo = {.kind = EFFECT_ECHO, .time = time, .decay = 30 * time, .damping = 1};
    Audio heard = response(echo, RATE, 0, 12 * time);
    double smoothing = exp(-2 * PI * 1000 / RATE);
    double smoothed = 0;
    double worst = 0;
    for (size_t frame = length; frame + length < heard.frames; frame++) {
        smoothed = audio_at(heard, frame, 1) * (1 - smoothing) + smoothed * smoothing;
        worst = fmax(worst, fabs(audio_at(heard, frame + length, 1) - smoothed * pow(10, -0.1)));
    }
    ck_assert_double_eq(audio_at(heard, length, 1), 0.5);
    ck_assert_double_lt(worst, 1e-7);
}

static const EffectSpec both_kinds[] = {{EFFECT_REVERB, 0.6F, 0.4F, 0.6F, 0.01F, 0, 0},
                                        {EFFECT_ECHO, 0.6F, 0.4F, 0, 0, 0.05F, 0}};

START_TEST(a_tail_ends_in_true_silence_and_the_effect_wakes_again)
{
    Rig rig = rig_open((RigSpec){.effect = both_kinds[_i]});
    send_impulse(&rig, 0);
    Audio first = rig_hear(&rig, steps_in(&rig, 2));
    ck_assert_double_eq(audio_peak(rig_run(&rig, 10)), 0);
    send_impulse(&rig, 0);
    ck_assert_double_eq_tol(decibels(audio_rms(rig_hear(&rig, steps_in(&rig, 2)), 0) / audio_rms(first, 0)), 0, 1);
    rig_close(&rig);
}

START_TEST(muting_forgets_a_tail_and_pausing_keeps_it)
{
    Rig rig = rig_open((RigSpec){.effect = both_kinds[_i / 2]});
    BusControls controls = open_bus();
    send_impulse(&rig, 0);
    rig_run(&rig, 30);
    controls.gain = 0;
    mixer_set_bus(rig.mixer, RETURN, &controls);
    rig_run(&rig, 2);
    controls.frozen = _i % 2;
    mixer_set_bus(rig.mixer, RETURN, &controls);
    ck_assert_double_eq(audio_peak(rig_run(&rig, _i % 2 ? 1000 : 10)), 0);
    controls = open_bus();
    mixer_set_bus(rig.mixer, RETURN, &controls);
    double peak = audio_peak(rig_run(&rig, 40));
    ck_assert(_i % 2 ? peak > 1e-3 : peak == 0);
    rig_close(&rig);
}

START_TEST(an_edited_or_removed_effect_rings_out)
{
    Audio whole = response(both_kinds[_i / 2], RATE, 0, 1);
    Rig rig = rig_open((RigSpec){.effect = both_kinds[_i / 2]});
    send_impulse(&rig, 0);
    Audio before = rig_hear(&rig, 30);
    BusSpec buses[BUS_COUNT];
    standard_buses(buses, _i % 2 ? hall(3, 0, 1) : (EffectSpec){0});
    rig_swap(&rig, buses, BUS_COUNT);
    rig_swap(&rig, buses, BUS_COUNT);
    Audio heard = joined(before, rig_run(&rig, 100));
    ck_assert_double_eq(audio_largest_difference(heard, audio_part(whole, 0, heard.frames)), 0);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("effects");
    TCase *tests = add_case(suite, "effects");
    tcase_add_loop_test(tests, a_reverb_decays_in_the_time_that_was_asked, 0, COUNT_OF(rooms));
    tcase_add_loop_test(tests, a_reverb_returns_about_as_loud_as_its_input, 0, COUNT_OF(rooms));
    tcase_add_test(tests, damping_shortens_the_highs);
    tcase_add_loop_test(tests, a_reverbs_tail_is_as_dense_and_as_even_as_noise, 0, 3);
    tcase_add_test(tests, a_reverb_waits_for_its_pre_delay_beside_the_dry_sound);
    tcase_add_loop_test(tests, an_echo_repeats_on_time_and_falls_by_its_decay, 0, 2);
    tcase_add_loop_test(tests, each_repeat_of_a_damped_echo_is_the_last_one_smoothed, 0, COUNT_OF(echo_frames));
    tcase_add_loop_test(tests, a_tail_ends_in_true_silence_and_the_effect_wakes_again, 0, 2);
    tcase_add_loop_test(tests, muting_forgets_a_tail_and_pausing_keeps_it, 0, 4);
    tcase_add_loop_test(tests, an_edited_or_removed_effect_rings_out, 0, 4);
    return suite;
}
