/* Values, parameters, conditions and treatments, judged on the samples. */
#include "proving.h"

#include <math.h>

#define DRAWS 200
/* The seconds that a moving value may take to be read and smoothed. */
#define LAG 0.025

typedef struct {
    double least, most, mean;
} Spread;

/* Of the heights of ticks that come every 10 ms, as gains. */
static Spread spread_of_ticks(Audio audio, double (*in_unit)(double gain))
{
    Spread spread = {INFINITY, -INFINITY, 0};
    for (size_t index = 0; index < DRAWS; index++) {
        const double value = in_unit(audio_at(audio, index * AT(0.01), 0) / 0.5);
        spread = (Spread){fmin(spread.least, value), fmax(spread.most, value), spread.mean + value / DRAWS};
    }
    return spread;
}

START_TEST(an_untreated_stereo_file_comes_out_sample_for_sample)
{
    const Audio noise = audio_noise(5, 0.9F, 5000, 2, RATE);
    write_audio("noise.wav", noise);
    const Audio audio =
        prove("Sounds { s { Files = noise.wav } }", "1280 frames play s\n0.05 expect playing s\n0.3 end")->audio;
    ck_assert(audio_largest_difference(audio_part(audio, 1280, 5000), noise) == 0);
    ck_assert(audio_peak(audio_part(audio, 0, 1280)) == 0 && audio_peak(audio_part(audio, 6280, 5000)) == 0);
}
END_TEST

START_TEST(every_unit_of_volume_and_pitch_means_what_it_says)
{
    prove(
        "Sounds { p { Files = a.wav; Volume = 50%; Pitch = 1.5x }; q { Files = b.wav; Volume = -20dB; Pitch = +12st }\n"
        " r { Files = d.wav; Volume = 0.25; Pitch = -1200ct } }",
        "play p\nplay q\nplay r\n"
        "0.3 expect tone 600Hz is 10%\nexpect tone 2kHz is 2%\nexpect tone 1500Hz is 5%\n"
        "0.7 expect not playing q\nexpect not playing p\n"
        "1.9 expect playing r\n"
        "2.1 expect not playing r\nend");
}
END_TEST

START_TEST(every_unit_of_time_delays_to_the_frame)
{
    const Audio audio = prove("Sounds { p { Files = tick.wav; Delay = 250ms }; q { Files = tick.wav; Delay = 0.3 }\n"
                              " r { Files = tick.wav; Delay = 0.01min }; s { Files = tick.wav; Delay = 1001 frames }\n"
                              " t { Files = tick.wav; Delay = 0.1; Delay += 0.3s } }",
                              "play p\nplay q\nplay r\nplay s\nplay t\n"
                              "0.2 expect starts is 1\n"
                              "0.7 end")
                            ->audio;
    const size_t frames[] = {AT(0.25), AT(0.3), AT(0.6), 1001, AT(0.4)};
    for (size_t index = 0; index < COUNT_OF(frames); index++) {
        ck_assert_float_eq(audio_at(audio, frames[index], 0), 0.5F);
    }
}
END_TEST

START_TEST(a_range_is_drawn_evenly_in_the_unit_written)
{
    const Audio audio =
        prove("Sounds { s { Files = tick.wav; Every = 10ms; Volume = -40dB..0dB } }", "play s\n"
                                                                                      "1 expect playing s\n"
                                                                                      "2 end")
            ->audio;
    const Spread spread = spread_of_ticks(audio, decibels);
    ck_assert(spread.least >= -40.01 && spread.least < -38 && spread.most <= 0 && spread.most > -2);
    assert_near(spread.mean, -20, 2.5);
}
END_TEST

START_TEST(a_unit_on_one_end_serves_both)
{
    const Audio audio = prove("Sounds { s { Files = tick.wav; Every = 10ms; Volume = 20..60% } }", "play s\n"
                                                                                                   "2 end")
                            ->audio;
    const Spread spread = spread_of_ticks(audio, fabs);
    ck_assert(spread.least >= 0.2 && spread.most <= 0.6);
    assert_near(spread.mean, 0.4, 0.025);
}
END_TEST

START_TEST(a_choice_gives_only_its_options)
{
    const Audio audio = prove("Sounds { s { Files = tick.wav; Every = 10ms; Volume = 25% or 100% } }", "play s\n"
                                                                                                       "2 end")
                            ->audio;
    for (size_t index = 0; index < DRAWS; index++) {
        const float height = audio_at(audio, index * AT(0.01), 0);
        ck_assert(height == 0.125F || height == 0.5F);
    }
    assert_near(spread_of_ticks(audio, fabs).mean, 0.625, 0.08);
}
END_TEST

START_TEST(a_range_holds_for_as_long_as_the_play)
{
    const Audio audio =
        prove(
            "Parameters { x { } }\n"
            "Sounds { s { Files = half.wav; Loop = yes; Volume = 10%..90%; Low Pass = by x: 0 -> 20kHz, 1 -> 21kHz } }",
            "play s\n"
            "0.5 set x 1\n"
            "2.5 end")
            ->audio;
    assert_near(level_at(audio, 2.4), level_at(audio, 0.1), 1e-6);
}
END_TEST

START_TEST(chances_multiply)
{
    const Audio audio = prove("Sounds { s { Files = tick.wav; Every = 10ms; Chance = 50%; Chance += 50% } }", "play s\n"
                                                                                                              "2 end")
                            ->audio;
    assert_near(spread_of_ticks(audio, fabs).mean, 0.25, 0.09);
}
END_TEST

START_TEST(a_draw_per_emitter_comes_from_its_name_whatever_the_seed)
{
    write_palette();
    const char *config = "Sounds { s { Files = tick.wav; Space = 2D; Volume = 10%..100% per emitter; Volume += by "
                         "emitter.roll: 0 -> 50%, 1 -> 100% } }";
    const char *scene = "play s on ant\n128 frames play s on bee\n256 frames play s on Ant\n0.1 end";
    const Audio audio = hear(config, scene)->audio;
    ck_assert_float_eq(audio_at(audio, 0, 0), audio_at(audio, 256, 0));
    ck_assert_float_ne(audio_at(audio, 0, 0), audio_at(audio, 128, 0));
    ck_assert(audio_largest_difference(audio, hear_with(config, scene, (HearOptions){.seed = 99})->audio) == 0);
}
END_TEST

START_TEST(a_curve_follows_live_is_level_beyond_its_ends_and_never_steps)
{
    const Audio audio =
        prove("Parameters { x { } }\n"
              "Sounds { s { Files = half.wav; Loop = yes; Volume = by x: 1 -> 20%, 3 -> 100%, 5 -> 0% } }",
              "play s\n"
              "0.2 set x 2\n"
              "0.4 set x 3\n"
              "0.6 set x 9\n"
              "0.8 set x 4\n"
              "1 end")
            ->audio;
    const double gains[] = {0.2, 0.6, 1, 0, 0.5};
    for (size_t index = 0; index < COUNT_OF(gains); index++) {
        assert_near(level_at(audio, 0.2 * (double)index + 0.1), 0.5 * gains[index], 1e-6);
    }
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(curves_run_in_decibels_semitones_and_octaves)
{
    prove("Parameters { x { Default = 0.5 } }\n"
          "Sounds { s { Files = b.wav; Pitch = by x: 0 -> 0st, 1 -> +24st; Volume = by x: 0 -> -12dB, 1 -> 0dB\n"
          " Low Pass = by x: 0 -> 500Hz, 1 -> 8kHz } }",
          "play s\n"
          "0.3 expect low pass of s is 2kHz\nexpect tone 2kHz is -23dB within 0.1dB\nend");
}
END_TEST

START_TEST(stacking_multiplies_volumes_adds_pitches_and_pans_and_keeps_the_stronger_cut_off)
{
    prove("Sounds { s { Files = mono.wav; Volume += 50%; Volume += -6.02dB; Pitch = +5st; Pitch += +7st\n"
          " Pan = -0.25; Pan += 0.75; Low Pass = 12kHz; Low Pass += 15kHz; High Pass = 20Hz; High Pass += 50Hz } }",
          "play s\n"
          "0.3 expect pan is 0.5\nexpect tone 2kHz right is 4.62% within 0.05%\n"
          "expect low pass of s is 12kHz\nexpect high pass of s is 50Hz\nend");
}
END_TEST

START_TEST(treatments_stack_from_layer_to_mix)
{
    prove("Sounds { s { Volume = 50%; Pitch = +2st; Bus = inner; Layers { l { Files = b.wav; Volume = 50%; Pitch = "
          "+2st } } } }\n"
          "Routes { r { Volume = 50%; Pitch = +2st; row { Sound = s; Volume = +6.02dB; Pitch = +2st } } }\n"
          "Buses { inner { Parent = sfx; Volume = 50%; Pitch = +2st } }\n"
          "Mixes { m { sfx { Volume = 50%; Pitch = +2st } } }",
          "play r\n"
          "0.3 expect tone 2kHz is 1.25% within 0.02%\nend");
}
END_TEST

START_TEST(mono_is_panned_at_constant_power_and_a_change_of_pan_is_ramped)
{
    write_audio("steady.wav", audio_constant(0.5F, RATE, 1, RATE));
    const Audio audio =
        prove("Parameters { x { Default = -1 } }\nSounds { s { Files = steady.wav; Pan = by x: -1 -> -1, 1 -> 1 } }",
              "play s\n0.2 set x 1\n0.4 set x 0\n0.6 set x -0.3\n0.8 end")
            ->audio;
    for (size_t frame = AT(0.1); frame < audio.frames; frame += AT(0.2)) {
        assert_near(hypotf(audio_at(audio, frame, 0), audio_at(audio, frame, 1)), 0.5, 1e-5);
    }
    assert_near(audio_at(audio, AT(0.1), 1), 0, 1e-7);
    assert_near(level_at(audio, 0.3), 0, 1e-7);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(filters_fall_twelve_decibels_an_octave_and_move_without_a_click)
{
    prove("Parameters { x { } }\n"
          "Sounds { low { Files = b.wav; Loop = yes; Low Pass = by x: 0 -> 250Hz, 1 -> 125Hz, 2 -> 20kHz }\n"
          " high { Files = a.wav; Loop = yes; High Pass = by x: 0 -> 1600Hz, 1 -> 3200Hz, 2 -> 10Hz } }",
          "play low\nplay high\n"
          "0.3 expect tone 1kHz is -38.1dB\nexpect tone 400Hz is -38.1dB\nset x 1\n"
          "0.6 expect tone 1kHz is -50.1dB\nexpect tone 400Hz is -50.3dB\nset x 2\n"
          "0.9 expect tone 1kHz is 20%\nexpect tone 400Hz is 20%\nexpect no click\nend");
}
END_TEST

START_TEST(reverse_plays_the_frames_backwards)
{
    const Audio audio =
        prove("Sounds { s { Files = count.wav; Reverse = yes; Loop = yes } }", "play s\n"
                                                                               "0.5 expect playing s reversed\n"
                                                                               "1.5 end")
            ->audio;
    for (size_t frame = 0; frame < audio.frames; frame += 997) {
        ck_assert_int_eq(counter_at(audio, frame), RATE - 1 - (int64_t)(frame % RATE));
    }
}
END_TEST

START_TEST(rise_and_fall_are_times_to_cross_the_range)
{
    const Audio audio =
        prove("Parameters { x { Range = 0, 100; Rise = 1s; Fall = 2s } }\n"
              "Sounds { s { Files = half.wav; Loop = yes; Space = 2D; Volume = by x: 0 -> 0%, 100 -> 100% } }",
              "play s\nset x 50\n"
              "0.25 expect parameter x is 25 within 0.5\n"
              "1 set x 0\n"
              "1.5 expect parameter x is 25 within 0.5\n"
              "2.2 play s on e\nset x 100 on e\n"
              "2.5 expect parameter x is 0\n"
              "2.8 end")
            ->audio;
    assert_near(level_at(audio, 0.25), 0.125, 0.5 * LAG);
    assert_near(level_at(audio, 0.9), 0.25, 1e-6);
    assert_near(level_at(audio, 1.5), 0.125, 0.5 * LAG);
    assert_near(level_at(audio, 2.7), 0.25, 0.5 * LAG);
}
END_TEST

START_TEST(a_play_overrides_its_emitter_which_overrides_the_global_value)
{
    prove("Parameters { x { Default = 0.2 } }\n"
          "Sounds { s { Files = blip.wav; Space = 2D; Volume = by x: 0 -> 0%, 1 -> 100% } }",
          "set x 0.5 on e\nplay s on other\n"
          "0.1 expect tone 5kHz is 4%\n"
          "0.2 play s on e\n"
          "0.3 expect tone 5kHz is 10%\n"
          "0.4 play s on e with x=1\n"
          "0.5 expect tone 5kHz is 20%\nexpect parameter x is 0.2\nend");
}
END_TEST

START_TEST(noise_wanders_smoothly_over_its_range)
{
    write_palette();
    const Audio audio = hear("Parameters { wind { Range = 0.2, 0.8; Noise = 8Hz } }\n"
                             "Sounds { s { Files = half.wav; Loop = yes; Volume = by wind: 0 -> 0%, 1 -> 100% } }",
                             "play s\n"
                             "1 expect parameter wind is 0.2..0.8\n"
                             "4 end")
                            ->audio;
    double least = 1;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        least = fmin(least, audio_at(audio, frame, 0));
    }
    ck_assert(least >= 0.1 && least < 0.17 && audio_peak(audio) <= 0.4 && audio_peak(audio) > 0.33);
    ck_assert_double_lt(audio_largest_step(audio), 1e-3);
}
END_TEST

START_TEST(age_counts_from_the_start_of_the_play)
{
    const Audio audio =
        prove("Sounds { s { Files = half.wav; Volume = by age: 0 -> 0%, 1 -> 100% } }", "0.4 play s\n"
                                                                                        "0.8 expect heard s\n"
                                                                                        "1.3 end")
            ->audio;
    assert_near(level_at(audio, 0.9), 0.25, 0.5 * LAG);
}
END_TEST

START_TEST(roll_ties_values_together_and_is_shared_by_layers)
{
    const Audio audio = prove("Sounds { s { Every = 10ms; Layers { l { Files = tick.wav; Pan = -1; Volume = by roll: 0 "
                              "-> 0%, 1 -> 100% }\n"
                              " r { Files = tick.wav; Pan = 1; Volume = by roll: 0 -> 100%, 1 -> 0% } } } }",
                              "play s\n"
                              "1 expect playing s\n"
                              "2 end")
                            ->audio;
    for (size_t frame = 0; frame < audio.frames; frame += AT(0.01)) {
        assert_near(audio_at(audio, frame, 0) + audio_at(audio, frame, 1), 0.5, 1e-4);
    }
    assert_near(spread_of_ticks(audio, fabs).mean, 0.5, 0.07);
}
END_TEST

START_TEST(zero_is_neither_more_nor_less_than_zero)
{
    prove("Parameters { x { } }\nSounds { s { Loop = yes; Layers { a { Files = a.wav; When = x > 0 or x < 0 }\n"
          "  b { Files = b.wav; When = x >= 0 and x <= -0 } } } }",
          "play s\n0.2 expect tone 400Hz is 0\nexpect tone 1kHz is 20%\nset x 1e-30\n"
          "0.4 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nend");
}
END_TEST

START_TEST(not_binds_tightest_and_then_and)
{
    prove(
        "Parameters { biome { Choices = marsh, snow, landfill }; jumping { Default = no }; health { Default = 100 } }\n"
        "Sounds { s { Loop = yes; Layers { a { Files = a.wav; When = not jumping and biome is snow or health < 25 }\n"
        " b { Files = b.wav; When = biome in (snow, landfill) and not (jumping or health >= 50) } } } }",
        "play s\n"
        "0.2 expect silence\nset biome snow\n"
        "0.4 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nset jumping yes\n"
        "0.6 expect silence over 0.1\nset health 10\n"
        "0.8 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nset jumping no\nset biome landfill\n"
        "1 expect tone 1kHz is 20%\nexpect no click\nend");
}
END_TEST

START_TEST(times_in_frames_count_those_of_the_file_and_not_the_outputs)
{
    static const char *const configs[] = {
        "Sounds { s { Files = slow.wav; Delay = 4000 frames } }",
        "Sounds { s { Files = slow.wav; Every = 4000 frames; Times = 2 } }",
        "Sounds { s { Delay = 2000 frames; Layers { l { Files = slow.wav; Delay = 2000 frames } } } }",
        "Routes { s { Delay = 3000 frames; r { Sound = t; Delay = 1000 frames } } }; Sounds { t { Files = slow.wav } }",
        "Vibes { s { Phrases = slow.wav; Each Phrase { Delay = 2000 frames }; Each Layer { Delay = 2000 frames } } }"};
    write_impulse("slow.wav", 0, 0.5F, 100, 8000);
    const Heard *heard = hear(configs[_i], "play s\n1 end");
    const size_t last = count_notices(heard, SEGUE_NOTICE_START, NULL) - 1;
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, NULL, last)->frame, AT(0.5));
}
END_TEST

START_TEST(beats_go_by_the_first_tempo_in_the_config_until_a_song_sets_another)
{
    const Heard *heard =
        prove("BGM { slow { channel[0] = a.wav; Tempo = 60 }; fast { channel[0] = b.wav; Tempo = 240 } }\n"
              "Sounds { s { Files = tick.wav; Delay = 1 beat } }",
              "play s\n1.2 music fast\n1.4 music none\n2 play s\n2.5 end");
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, "s", 0)->frame, AT(1));
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, "s", 1)->frame, AT(2.25));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("values");
    TCase *tests = add_case(suite, "values");
    tcase_add_test(tests, an_untreated_stereo_file_comes_out_sample_for_sample);
    tcase_add_test(tests, every_unit_of_volume_and_pitch_means_what_it_says);
    tcase_add_test(tests, every_unit_of_time_delays_to_the_frame);
    tcase_add_test(tests, a_range_is_drawn_evenly_in_the_unit_written);
    tcase_add_test(tests, a_unit_on_one_end_serves_both);
    tcase_add_test(tests, a_choice_gives_only_its_options);
    tcase_add_test(tests, a_range_holds_for_as_long_as_the_play);
    tcase_add_test(tests, chances_multiply);
    tcase_add_test(tests, a_draw_per_emitter_comes_from_its_name_whatever_the_seed);
    tcase_add_test(tests, a_curve_follows_live_is_level_beyond_its_ends_and_never_steps);
    tcase_add_test(tests, curves_run_in_decibels_semitones_and_octaves);
    tcase_add_test(tests, stacking_multiplies_volumes_adds_pitches_and_pans_and_keeps_the_stronger_cut_off);
    tcase_add_test(tests, treatments_stack_from_layer_to_mix);
    tcase_add_test(tests, mono_is_panned_at_constant_power_and_a_change_of_pan_is_ramped);
    tcase_add_test(tests, filters_fall_twelve_decibels_an_octave_and_move_without_a_click);
    tcase_add_test(tests, reverse_plays_the_frames_backwards);
    tcase_add_test(tests, rise_and_fall_are_times_to_cross_the_range);
    tcase_add_test(tests, a_play_overrides_its_emitter_which_overrides_the_global_value);
    tcase_add_test(tests, noise_wanders_smoothly_over_its_range);
    tcase_add_test(tests, age_counts_from_the_start_of_the_play);
    tcase_add_test(tests, roll_ties_values_together_and_is_shared_by_layers);
    tcase_add_test(tests, zero_is_neither_more_nor_less_than_zero);
    tcase_add_test(tests, not_binds_tightest_and_then_and);
    tcase_add_loop_test(tests, times_in_frames_count_those_of_the_file_and_not_the_outputs, 0, 5);
    tcase_add_test(tests, beats_go_by_the_first_tempo_in_the_config_until_a_song_sets_another);
    return suite;
}
