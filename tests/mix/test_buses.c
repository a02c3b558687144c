/* Buses: gains, balance, sends, freezing, meters, the limiter, and changing the graph. */
#include "rig.h"

#include <math.h>

static Rig rig_with_steady_voice(void)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    mixer_start(rig.mixer, &start);
    return rig;
}

static void set_gains(Rig *rig, BusIndex bus, float gain, float user_gain)
{
    BusControls controls = open_bus();
    controls.gain = gain;
    controls.user_gain = user_gain;
    mixer_set_bus(rig->mixer, bus, &controls);
}

START_TEST(the_first_gains_hold_at_once_and_later_ones_ramp_across_a_step)
{
    static const BusIndex buses[] = {MASTER, MUSIC, STEMS};
    Rig rig = rig_with_steady_voice();
    set_gains(&rig, buses[_i], 0.5F, 0.5F);
    assert_line(rig_hear(&rig, 2), 0.125, 0.125, 0, 1);
    set_gains(&rig, buses[_i], 0, 1);
    assert_line(rig_hear(&rig, 3), 0.125, 0, 0, STEP_FRAMES);
    rig_close(&rig);
}

START_TEST(pan_turns_down_the_far_side_and_leaves_the_near_one)
{
    Rig rig = rig_with_steady_voice();
    BusControls controls = open_bus();
    mixer_set_bus(rig.mixer, MUSIC, &controls);
    controls.pan = 0.75F;
    mixer_set_bus(rig.mixer, MUSIC, &controls);
    Audio heard = rig_hear(&rig, 10);
    assert_line(heard, 0.5, 0.125, 0, SMOOTHING_FRAMES);
    ck_assert_float_eq(audio_at(heard, 1200, 1), 0.5F);
    rig_close(&rig);
}

START_TEST(a_bus_filters_what_passes_through_it)
{
    Rig rig = rig_open((RigSpec){0});
    BusControls controls = open_bus();
    controls.low_pass = controls.high_pass = 1000;
    mixer_set_bus(rig.mixer, _i ? MASTER : MUSIC, &controls);
    Audio heard = audio_part(rig_play(&rig, tone_voice(&rig, 1000), 60), 2000, 5000);
    ck_assert_double_eq_tol(audio_tone_level(heard, 1, 1000), 0.25, 1e-3);
    rig_close(&rig);
}

/* From a voice, and then from its bus. The master's gain must count once, though both paths pass it. */
START_TEST(a_send_obeys_each_gain_above_its_source_up_to_the_shared_bus)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    BusControls stems = open_bus();
    stems.gain = 0.5F;
    stems.sends[0] = start.controls.sends[0] = (Send){RETURN, 0.5F};
    *(_i ? &stems.send_count : &start.controls.send_count) = 1;
    mixer_set_bus(rig.mixer, STEMS, &stems);
    set_gains(&rig, MUSIC, 1, 0.5F);
    set_gains(&rig, MASTER, 0.5F, 1);
    mixer_start(rig.mixer, &start);
    assert_line(rig_hear(&rig, 40), 0.09375, 0.09375, 0, 1);
    ck_assert_float_eq(mixer_bus_level(rig.mixer, RETURN).peak, 0.0625F);
    set_gains(&rig, MUSIC, 1, 0);
    rig_run(&rig, 1);
    ck_assert_double_eq(audio_peak(rig_hear(&rig, 2)), 0);
    rig_close(&rig);
}

START_TEST(a_frozen_bus_holds_its_voices_and_drops_the_released)
{
    Rig rig = rig_open((RigSpec){0});
    Audio file = audio_noise(1, 0.5F, 9000, 2, RATE);
    VoiceStart start = plain_voice(&rig, tape_once(rig_audio(&rig, file)));
    mixer_start(rig.mixer, &start);
    mixer_release(rig.mixer, mixer_start(rig.mixer, &start), 1000);
    rig_run(&rig, 5);
    BusControls controls = open_bus();
    controls.frozen = true;
    mixer_set_bus(rig.mixer, STEMS, &controls);
    ck_assert_double_eq(audio_peak(rig_hear(&rig, 30)), 0);
    ck_assert_uint_eq(mixer_stats(rig.mixer).voices, 1);
    set_gains(&rig, STEMS, 1, 1);
    Audio heard = rig_hear(&rig, 10);
    ck_assert_double_eq(audio_largest_difference(heard, audio_part(file, (size_t)5 * STEP_FRAMES, heard.frames)), 0);
    rig_close(&rig);
}

START_TEST(a_meter_shows_the_last_tenth_of_a_second)
{
    static const uint32_t rates[] = {8000, 48000, 192000};
    Rig rig = rig_open((RigSpec){.rate = rates[_i]});
    size_t tenth = rates[_i] / 10 / STEP_FRAMES;
    set_gains(&rig, MUSIC, 0.5F, 1);
    rig_play(&rig, tone_voice(&rig, 110), 3 * tenth);
    ck_assert_float_eq_tol(mixer_bus_level(rig.mixer, STEMS).rms, 0.3536F, 0.005F);
    ck_assert_float_eq_tol(mixer_bus_level(rig.mixer, MUSIC).peak, 0.25F, 0.001F);
    rig_run(&rig, tenth / 2);
    ck_assert_float_eq_tol(mixer_bus_level(rig.mixer, MUSIC).rms, 0.125F, 0.01F);
    rig_run(&rig, tenth / 2 + 5);
    ck_assert_float_eq(mixer_bus_level(rig.mixer, MASTER).peak, 0);
    ck_assert_float_eq(mixer_bus_level(rig.mixer, MUSIC).rms, 0);
    rig_close(&rig);
}

START_TEST(the_limiter_leaves_full_scale_alone)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    start.level = 2;
    ck_assert_double_eq(audio_rms(rig_play(&rig, start, 5), 0), 1);
    ck_assert_uint_eq(mixer_stats(rig.mixer).limited_steps, 0);
    rig_close(&rig);
}

START_TEST(the_limiter_catches_any_burst_and_returns_to_exactly_one)
{
    static const float levels[] = {0.6F, 3, 1000, 1e9F, 1e30F};
    Rig rig = rig_with_steady_voice();
    VoiceStart burst = plain_voice(&rig, tape_once(rig_audio(&rig, audio_noise(2, 1, 700, 2, RATE))));
    burst.level = levels[_i];
    burst.position = -frames_of(burst.tape.asset, 300);
    mixer_start(rig.mixer, &burst);
    ck_assert_double_le(audio_peak(rig_run(&rig, 200)), 1);
    ck_assert_double_eq(audio_largest_difference(rig_run(&rig, 1), audio_constant(0.5F, STEP_FRAMES, 2, RATE)), 0);
    rig_close(&rig);
}

START_TEST(the_limiter_does_not_distort_a_loud_bass_note)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = tone_voice(&rig, 30);
    start.level = 8;
    Audio heard = audio_part(rig_play(&rig, start, 300), 9000, 24000);
    ck_assert_double_gt(audio_sinad(heard, 0, 30), 80);
    ck_assert_float_eq_tol(mixer_bus_level(rig.mixer, MASTER).peak, 1, 1e-4F);
    ck_assert_uint_gt(mixer_stats(rig.mixer).limited_steps, 250);
    rig_close(&rig);
}

START_TEST(split_outputs_share_the_masters_treatment_and_add_up_to_it)
{
    Audio heard[2][2];
    for (uint32_t split = 0; split < 2; split++) {
        Rig rig = rig_open((RigSpec){.outputs = 1 + split});
        BusControls master = open_bus();
        master.gain = 3;
        master.low_pass = 900;
        mixer_set_bus(rig.mixer, MASTER, &master);
        VoiceStart starts[] = {tone_voice(&rig, 200), tone_voice(&rig, 700)};
        starts[0].bus = RETURN;
        mixer_start(rig.mixer, &starts[0]);
        mixer_start(rig.mixer, &starts[1]);
        rig_run(&rig, 50);
        rig_run_outputs(&rig, 50, heard[split]);
        rig_close(&rig);
    }
    ck_assert_double_lt(audio_tone_level(heard[1][0], 0, 700), 1e-3);
    ck_assert_double_gt(audio_tone_level(heard[1][1], 0, 700), 0.3);
    for (size_t index = 0; index < 2 * heard[1][0].frames; index++) {
        heard[1][0].samples[index] += heard[1][1].samples[index];
    }
    ck_assert_double_lt(audio_largest_difference(heard[0][0], heard[1][0]), 1e-5);
}

/* The new graph has one more bus, and the rest in another order. */
START_TEST(a_new_graph_carries_on_sample_for_sample)
{
    EffectSpec effect = {_i ? EFFECT_ECHO : EFFECT_REVERB, 1, 0.4F, 0.5F, 0, 0.02F, 0};
    Audio heard[2];
    for (int swapped = 0; swapped < 2; swapped++) {
        Rig rig = rig_open((RigSpec){.effect = effect});
        BusControls controls = {0.5F, 0.9F, 0.3F, 700, 50, {{RETURN, 0.2F}}, 1, false, false};
        mixer_set_bus(rig.mixer, MUSIC, &controls);
        VoiceStart start = tone_voice(&rig, 440);
        start.controls.sends[start.controls.send_count++] = (Send){RETURN, 0.3F};
        mixer_start(rig.mixer, &start);
        rig_run(&rig, 40);
        BusSpec old[BUS_COUNT];
        standard_buses(old, effect);
        BusSpec buses[] = {old[MASTER], {.id = name_id("new")}, old[RETURN], old[MUSIC], old[STEMS]};
        buses[4].parent = 3;
        if (swapped) {
            rig_swap(&rig, buses, COUNT_OF(buses));
            ck_assert_float_gt(mixer_bus_level(rig.mixer, 4).rms, 0.3F);
        }
        heard[swapped] = rig_run(&rig, 40);
        rig_close(&rig);
    }
    ck_assert_double_eq(audio_largest_difference(heard[0], heard[1]), 0);
}

START_TEST(a_voice_on_a_removed_bus_moves_to_its_ancestor)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    start.controls.sends[start.controls.send_count++] = (Send){RETURN, 0.5F};
    mixer_start(rig.mixer, &start);
    set_gains(&rig, MUSIC, 0.5F, 1);
    rig_swap(&rig, (BusSpec[]){{.id = name_id("master")}, {.id = name_id("music")}}, 2);
    assert_line(rig_hear(&rig, 3), 0.25, 0.25, 0, 1);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("buses");
    TCase *tests = add_case(suite, "buses");
    tcase_add_loop_test(tests, the_first_gains_hold_at_once_and_later_ones_ramp_across_a_step, 0, 3);
    tcase_add_test(tests, pan_turns_down_the_far_side_and_leaves_the_near_one);
    tcase_add_loop_test(tests, a_bus_filters_what_passes_through_it, 0, 2);
    tcase_add_loop_test(tests, a_send_obeys_each_gain_above_its_source_up_to_the_shared_bus, 0, 2);
    tcase_add_test(tests, a_frozen_bus_holds_its_voices_and_drops_the_released);
    tcase_add_loop_test(tests, a_meter_shows_the_last_tenth_of_a_second, 0, 3);
    tcase_add_test(tests, the_limiter_leaves_full_scale_alone);
    tcase_add_loop_test(tests, the_limiter_catches_any_burst_and_returns_to_exactly_one, 0, 5);
    tcase_add_test(tests, the_limiter_does_not_distort_a_loud_bass_note);
    tcase_add_test(tests, split_outputs_share_the_masters_treatment_and_add_up_to_it);
    tcase_add_loop_test(tests, a_new_graph_carries_on_sample_for_sample, 0, 2);
    tcase_add_test(tests, a_voice_on_a_removed_bus_moves_to_its_ancestor);
    return suite;
}
