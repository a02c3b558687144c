/* A voice's gains, envelope, filters and sends. */
#include "rig.h"

#include <math.h>

START_TEST(the_first_step_is_silent_and_a_voice_starts_with_no_ramp)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    start.level = 0.5F;
    mixer_start(rig.mixer, &start);
    ck_assert_double_eq(audio_peak(rig_run(&rig, 1)), 0);
    assert_line(rig_run(&rig, 3), 0.25, 0.25, 0, 1);
    rig_close(&rig);
}

START_TEST(each_side_reaches_each_output_through_its_own_gain)
{
    Rig rig = rig_open((RigSpec){0});
    Audio file = audio_noise(1, 0.4F, 2000, 2, RATE);
    VoiceStart start = plain_voice(&rig, tape_once(rig_audio(&rig, file)));
    start.controls = (VoiceControls){{{0.1F, 0.2F}, {0.3F, 0.4F}}, LOW_PASS_OPEN, HIGH_PASS_OPEN, {{0}}, 0};
    Audio heard = rig_play(&rig, start, 10);
    float left = audio_at(file, 777, 0);
    float right = audio_at(file, 777, 1);
    ck_assert_float_eq_tol(audio_at(heard, 777, 0), 0.1F * left + 0.3F * right, 1e-7F);
    ck_assert_float_eq_tol(audio_at(heard, 777, 1), 0.2F * left + 0.4F * right, 1e-7F);
    rig_close(&rig);
}

START_TEST(a_level_holds_and_then_runs_straight_to_the_steps_end)
{
    static const uint32_t holds[] = {0, 1, 77, 127};
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    MixVoice voice = mixer_start(rig.mixer, &start);
    rig_run(&rig, (size_t)_i);
    mixer_set_level(rig.mixer, voice, 0.2F, holds[_i]);
    assert_line(rig_hear(&rig, 3), 0.5, 0.1, holds[_i], STEP_FRAMES);
    rig_close(&rig);
}

START_TEST(a_change_of_controls_is_spread_evenly_however_often_it_is_repeated)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    MixVoice voice = mixer_start(rig.mixer, &start);
    rig_run(&rig, 2);
    VoiceControls controls = start.controls;
    controls.gains[0][0] = _i ? 1 : 0.25F;
    controls.sends[0] = (Send){RETURN, 0.5F};
    controls.send_count = (uint8_t)_i;
    mixer_set_controls(rig.mixer, voice, &controls);
    Audio early = rig_hear(&rig, 3);
    mixer_set_controls(rig.mixer, voice, &controls);
    assert_line(joined(early, rig_run(&rig, 12)), 0.5, _i ? 0.75 : 0.125, 0, SMOOTHING_FRAMES);
    mixer_set_controls(rig.mixer, voice, &start.controls);
    assert_line(rig_hear(&rig, 12), _i ? 0.75 : 0.125, 0.5, 0, SMOOTHING_FRAMES);
    rig_close(&rig);
}

START_TEST(a_released_voice_falls_in_a_straight_line_and_is_freed)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    mixer_release(rig.mixer, mixer_start(rig.mixer, &start), 5);
    ck_assert_uint_eq(mixer_stats(rig.mixer).voices, 1);
    assert_line(rig_hear(&rig, 8), 0.5, 0, 0, (size_t)5 * STEP_FRAMES);
    ck_assert_uint_eq(mixer_stats(rig.mixer).voices, 0);
    rig_close(&rig);
}

START_TEST(a_release_and_an_ease_in_add_up_to_a_constant)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    MixVoice old = mixer_start(rig.mixer, &start);
    rig_run(&rig, 3);
    start.ease_in = true;
    mixer_release(rig.mixer, old, SMOOTHING_STEPS);
    mixer_start(rig.mixer, &start);
    assert_line(rig_hear(&rig, 12), 0.5, 0.5, 0, 1);
    rig_close(&rig);
}

START_TEST(a_silent_voice_keeps_its_place_and_its_pages)
{
    Rig rig = rig_open((RigSpec){.live = true, .budget = 300000});
    Audio file = audio_noise(2, 0.5F, 90000, 2, RATE);
    VoiceStart start = plain_voice(&rig, tape_once(rig_audio(&rig, file)));
    start.level = 0;
    MixVoice voice = mixer_start(rig.mixer, &start);
    ck_assert_double_eq(audio_peak(rig_run(&rig, 600)), 0);
    rig.stalled = true;
    mixer_set_level(rig.mixer, voice, 1, 0);
    rig_run(&rig, 1);
    Audio heard = rig_hear(&rig, 20);
    ck_assert_double_eq(audio_largest_difference(heard, audio_part(file, (size_t)601 * STEP_FRAMES, heard.frames)), 0);
    rig_close(&rig);
}

START_TEST(the_pool_refuses_one_too_many_and_reuses_what_is_released)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    start.level = 1.0F / MIXER_VOICES;
    int started = 0;
    while (mixer_start(rig.mixer, &start) != NO_MIX_VOICE) {
        started++;
    }
    ck_assert_int_eq(started, MIXER_VOICES);
    mixer_release(rig.mixer, 1234, 0);
    ck_assert_uint_eq(mixer_start(rig.mixer, &start), 1234);
    assert_line(rig_hear(&rig, 2), 0.5, 0.5, 0, 1);
    rig_close(&rig);
}

START_TEST(filters_are_three_decibels_down_at_the_cut_off_and_fall_twelve_an_octave)
{
    static const double expected[] = {0, -0.26, -3.01, -12.3, -24.1};
    Rig rig = rig_open((RigSpec){0});
    for (int octave = -2; octave <= 2; octave++) {
        double hertz = 400 * pow(2, _i ? -octave : octave);
        VoiceStart start = tone_voice(&rig, hertz);
        *(_i ? &start.controls.high_pass : &start.controls.low_pass) = 400;
        Audio heard = audio_part(rig_play(&rig, start, 100), 2000, 10000);
        ck_assert_double_eq_tol(decibels(audio_tone_level(heard, 0, hertz) / 0.5), expected[octave + 2], 0.1);
    }
    rig_close(&rig);
}

START_TEST(a_filter_engages_and_lets_go_with_no_click)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = _i / 2 ? tone_voice(&rig, 100) : steady_voice(&rig);
    Audio plain = rig_play(&rig, start, 80);
    MixVoice voice = mixer_start(rig.mixer, &start);
    VoiceControls controls = start.controls;
    *(_i % 2 ? &controls.high_pass : &controls.low_pass) = _i % 2 ? 3000 : 60;
    Audio heard = rig_hear(&rig, 4);
    mixer_set_controls(rig.mixer, voice, &controls);
    heard = joined(heard, rig_run(&rig, 30));
    mixer_set_controls(rig.mixer, voice, &start.controls);
    heard = joined(heard, rig_run(&rig, 46));
    ck_assert_double_lt(audio_largest_step(heard), 0.01);
    ck_assert_double_eq(audio_largest_difference(audio_part(heard, 6000, 4000), audio_part(plain, 6000, 4000)), 0);
    rig_close(&rig);
}

START_TEST(filters_stay_stable_under_wild_cut_offs_at_any_rate)
{
    static const float cutoffs[] = {1, 19999, NAN, 30, 1e9F, -5, 3900, INFINITY, 0, 12000, 11};
    Rig rig = rig_open((RigSpec){.rate = _i ? 8000 : 192000});
    VoiceStart start = plain_voice(&rig, tape_looping(rig_audio(&rig, audio_noise(3, 0.1F, 5000, 2, rig.spec.rate))));
    MixVoice voice = mixer_start(rig.mixer, &start);
    double peak = 0;
    for (size_t round = 0; round < 300; round++) {
        start.controls.low_pass = cutoffs[round % COUNT_OF(cutoffs)];
        start.controls.high_pass = cutoffs[round / 3 % COUNT_OF(cutoffs)];
        mixer_set_controls(rig.mixer, voice, &start.controls);
        peak = fmax(peak, audio_peak(rig_run(&rig, 1 + round % 10)));
    }
    ck_assert(peak > 0.05 && peak < 0.4);
    rig_close(&rig);
}

START_TEST(a_filtered_voice_sounds_the_same_in_any_company)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart starts[41];
    Audio sum = audio_silence((size_t)20 * STEP_FRAMES, 2, RATE);
    for (uint32_t index = 0; index < COUNT_OF(starts); index++) {
        starts[index] =
            plain_voice(&rig, tape_once(rig_audio(&rig, audio_noise(index, 0.02F, 2000, 1 + index % 2, RATE))));
        starts[index].controls.low_pass = index % 3 ? 300.0F * (float)index : LOW_PASS_OPEN;
        starts[index].controls.high_pass = index % 5 ? HIGH_PASS_OPEN : 500;
        Audio alone = rig_play(&rig, starts[index], 20);
        for (size_t sample = 0; sample < 2 * sum.frames; sample++) {
            sum.samples[sample] += alone.samples[sample];
        }
    }
    for (size_t index = 0; index < COUNT_OF(starts); index++) {
        mixer_start(rig.mixer, &starts[index]);
    }
    ck_assert_double_lt(audio_largest_difference(rig_hear(&rig, 20), sum), 1e-6);
    rig_close(&rig);
}

START_TEST(many_voices_with_like_and_unlike_sends_each_send_their_own_share)
{
    Rig rig = rig_open((RigSpec){0});
    BusControls stems = open_bus();
    stems.gain = 0.5F;
    mixer_set_bus(rig.mixer, STEMS, &stems);
    VoiceStart start = steady_voice(&rig);
    start.level = 0.01F;
    double sent = 0;
    for (int index = 0; index < 60; index++) {
        start.bus = index % 2 ? STEMS : MUSIC;
        start.controls.sends[0] = (Send){RETURN, (float)(1 + index % 7) / 8};
        start.controls.sends[1] = (Send){MASTER, 0.1F};
        start.controls.send_count = index % 5 ? 1 : 2;
        mixer_start(rig.mixer, &start);
        sent += 0.005 * start.controls.sends[0].gain * (index % 2 ? 0.5 : 1);
    }
    assert_line(rig_hear(&rig, 3), 0.225 + 0.0045 + sent, 0.225 + 0.0045 + sent, 0, 1);
    ck_assert_double_eq_tol(mixer_bus_level(rig.mixer, RETURN).peak, sent, 1e-6);
    rig_close(&rig);
}

START_TEST(a_gain_that_is_not_a_number_silences_only_its_own_voice)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = steady_voice(&rig);
    mixer_start(rig.mixer, &start);
    *(_i ? &start.level : &start.controls.gains[0][0]) = _i ? NAN : INFINITY;
    mixer_start(rig.mixer, &start);
    assert_line(rig_hear(&rig, 3), 0.5, 0.5, 0, 1);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("voices");
    TCase *tests = add_case(suite, "voices");
    tcase_add_test(tests, the_first_step_is_silent_and_a_voice_starts_with_no_ramp);
    tcase_add_test(tests, each_side_reaches_each_output_through_its_own_gain);
    tcase_add_loop_test(tests, a_level_holds_and_then_runs_straight_to_the_steps_end, 0, 4);
    tcase_add_loop_test(tests, a_change_of_controls_is_spread_evenly_however_often_it_is_repeated, 0, 2);
    tcase_add_test(tests, a_released_voice_falls_in_a_straight_line_and_is_freed);
    tcase_add_test(tests, a_release_and_an_ease_in_add_up_to_a_constant);
    tcase_add_test(tests, a_silent_voice_keeps_its_place_and_its_pages);
    tcase_add_test(tests, the_pool_refuses_one_too_many_and_reuses_what_is_released);
    tcase_add_loop_test(tests, filters_are_three_decibels_down_at_the_cut_off_and_fall_twelve_an_octave, 0, 2);
    tcase_add_loop_test(tests, a_filter_engages_and_lets_go_with_no_click, 0, 4);
    tcase_add_loop_test(tests, filters_stay_stable_under_wild_cut_offs_at_any_rate, 0, 2);
    tcase_add_test(tests, a_filtered_voice_sounds_the_same_in_any_company);
    tcase_add_test(tests, many_voices_with_like_and_unlike_sends_each_send_their_own_share);
    tcase_add_loop_test(tests, a_gain_that_is_not_a_number_silences_only_its_own_voice, 0, 2);
    return suite;
}
