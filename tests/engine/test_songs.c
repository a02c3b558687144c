/* Songs: stems, events, crossfades and loops, judged on the samples. */
#include "hearing.h"

#include <math.h>

#define HALF_POWER 0.70710678

static const char two_songs[] = "BGM { Default Fade Time = 1\n"
                                "  a { channel[0] = a.wav; Resume = yes }\n"
                                "  b { channel[0] = b.wav }\n"
                                "  c { channel[0] = c.wav; Fade Time = 2 }\n"
                                "  d { channel[0] = d.wav; Fade In = 0.2; Fade Out = 4 } }";

static void write_four_tones(void)
{
    write_tone("a.wav", 400, 2);
    write_tone("b.wav", 1000, 2);
    write_tone("c.wav", 2000, 2);
    write_tone("d.wav", 3000, 2);
}

static double share_at(Audio audio, double hertz, double seconds)
{
    return tone_at(audio, hertz, seconds) / 0.2;
}

START_TEST(an_untreated_stem_comes_out_sample_for_sample_from_frame_zero)
{
    const Audio noise = audio_noise(3, 0.9F, 5000, 2, RATE);
    write_audio("a.wav", noise);
    const Audio audio = hear("BGM { a { channel[0] = a.wav } }", "music a\n15000 frames end")->audio;
    for (size_t pass = 0; pass < 3; pass++) {
        ck_assert(audio_largest_difference(audio_part(audio, pass * 5000, 5000), noise) == 0);
    }
}
END_TEST

START_TEST(an_interrupted_event_fade_starts_from_where_it_is)
{
    write_constant("a.wav", 0.5F, 1);
    const Audio audio = hear("BGM { a { channel[0] = a.wav; Fade Time = 1; Events { quiet = 0% } } }",
                             "music a\n1024 frames event quiet\n+24064 frames event Default Volume\n3 end")
                            ->audio;
    const double turned_at = 1 - 24064.0 / RATE;
    assert_near(audio_at(audio, 1024 + 24064, 0), 0.5 * turned_at, 1e-4);
    assert_near(audio_at(audio, 1024 + 24064 + AT(0.5), 0), 0.5 * (turned_at + 1) / 2, 1e-4);
    assert_near(audio_at(audio, 1024 + 24064 + AT(1.01), 0), 0.5, 1e-7);
    ck_assert_double_lt(audio_largest_step(audio), 2e-5);
}
END_TEST

START_TEST(the_event_stays_across_songs_and_a_song_without_it_uses_its_default)
{
    write_four_tones();
    hear("BGM { Default Fade Time = 0.1\n"
         "  a { channel[0] = a.wav; Events { fight = 20% } }\n"
         "  b { channel[0] = b.wav; Default Volume = 50% } }",
         "event fight\nmusic b\n0.5 expect tone 1000Hz is 10%\nmusic a\n1 expect tone 400Hz is 4%\nexpect event is "
         "fight\nend");
}
END_TEST

START_TEST(an_event_can_filter_and_a_stem_can_follow_a_parameter)
{
    write_four_tones();
    hear("Parameters { health { Range = 0, 100; Default = 100 } }\n"
         "BGM { a { channel[low] { File = a.wav; Volume = by health: 0 -> 100%, 100 -> 40% }; channel[high] = d.wav\n"
         "  Events { under { Volume = 50%, 100%; Fade Time = 0.3; Low Pass = 750Hz } } } }",
         "music a\n0.5 expect tone 400Hz is 8%\nset health 0\nevent under\n"
         "1.2 expect tone 400Hz is 9.6% within 0.3%\nexpect tone 3000Hz is -38.3dB\nexpect no click\nend");
}
END_TEST

START_TEST(songs_crossfade_at_equal_power_over_the_new_songs_time)
{
    write_four_tones();
    const Audio audio = hear(two_songs, "music a\n1 music c\n4 music d\n7 music b\n12 expect no click\nend")->audio;
    assert_near(share_at(audio, 400, 0.05), 1, 0.005);
    assert_near(share_at(audio, 400, 2), HALF_POWER, 0.01);
    assert_near(share_at(audio, 2000, 2), HALF_POWER, 0.01);
    assert_near(share_at(audio, 400, 3.1), 0, 0.001);
    assert_near(share_at(audio, 3000, 4.3), 1, 0.005);
    assert_near(share_at(audio, 2000, 4.5), HALF_POWER, 0.01);
    assert_near(share_at(audio, 3000, 9), HALF_POWER, 0.01);
}
END_TEST

START_TEST(asking_for_the_song_that_plays_does_nothing)
{
    write_counter("a.wav", AT(3));
    const Audio audio = hear("BGM { a { channel[0] = a.wav } }", "music a\n1 music a\n2 end")->audio;
    ck_assert_int_eq(counter_at(audio, AT(1.5)), AT(1.5));
}
END_TEST

START_TEST(asking_for_a_fading_song_turns_the_fade_round)
{
    write_counter("a.wav", AT(5));
    write_constant("b.wav", 0, 1);
    const Heard *heard =
        hear("BGM { a { channel[0] = a.wav }; b { channel[0] = b.wav } }", "music a\n1 music b\n1.6 music a\n3 end");
    ck_assert_int_eq(counter_at(heard->audio, AT(2.7)), AT(2.7));
    ck_assert_double_lt(audio_largest_step(heard->audio), 2e-6);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, "a"), 1);
}
END_TEST

START_TEST(a_storm_of_requests_keeps_the_power_and_leaves_the_last_song)
{
    write_four_tones();
    const char *scene = "music a\n1 music b\n+0.2 music c\n+0.2 music a\n";
    for (int request = 0; request < 100; request++) {
        scene = format_text("%s+0.01 music %c\n", scene, "abc"[request * request % 7 % 3]);
    }
    const Audio audio =
        hear(two_songs, format_text("%s+0.01 music b\n5 expect voices is 1\nexpect no click\nend", scene))->audio;
    for (int tenth = 5; tenth < 45; tenth++) {
        assert_near(audio_rms(audio_part(audio, AT(tenth / 10.0), AT(0.1)), 0), 0.2 * HALF_POWER, 0.004);
    }
    assert_near(share_at(audio, 1000, 4.5), 1, 0.002);
}
END_TEST

START_TEST(a_song_resumes_where_it_fell_silent_or_as_if_it_had_run_on)
{
    static const char *const modes[] = {"yes", "running", "no"};
    static const double seconds_in[] = {2 + 2, 6, 2};
    write_counter("a.wav", AT(10));
    write_constant("b.wav", 0, 1);
    const char *config =
        format_text("BGM { a { channel[0] = a.wav; Resume = %s }; b { channel[0] = b.wav } }", modes[_i]);
    ck_assert_int_eq(counter_at(hear(config, "music a\n1 music b\n4 music a\n7 end")->audio, AT(6)),
                     AT(seconds_in[_i]));
}
END_TEST

START_TEST(a_song_that_resumes_from_silence_does_not_click)
{
    write_constant("a.wav", 0.5F, 10);
    const Audio audio =
        hear("BGM { a { channel[0] = a.wav; Resume = yes; Fade Time = 0 } }", "music a\n1 music none\n2 music a\n3 end")
            ->audio;
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
    assert_near(audio_at(audio, AT(1.5), 0), 0, 1e-9);
    assert_near(audio_at(audio, AT(2.1), 0), 0.5, 1e-7);
}
END_TEST

START_TEST(an_intro_plays_once_and_the_loop_keeps_to_its_points)
{
    write_counter("a.wav", 9000);
    write_constant("intro.wav", -0.25F, 0.1);
    const Audio audio =
        hear("BGM { a { channel[0] = a.wav; Intro = intro.wav; Loop Start = 1000 frames; Loop End = 7001 frames } }",
             "music a\n2 end")
            ->audio;
    assert_near(audio_at(audio, 0, 0), -0.25, 1e-9);
    assert_near(audio_at(audio, 4799, 0), -0.25, 1e-9);
    ck_assert_int_eq(counter_at(audio, 4800), 0);
    ck_assert_int_eq(counter_at(audio, 4800 + 7000), 7000);
    ck_assert_int_eq(counter_at(audio, 4800 + 7001 + 10 * 6001), 1000);
}
END_TEST

START_TEST(a_tail_rings_over_the_next_pass)
{
    write_impulse("a.wav", 5500, 0.5F, 6000, RATE);
    const Audio audio =
        hear("BGM { a { channel[0] = a.wav; Loop End = 5000 frames; Tail = yes } }", "music a\n1 end")->audio;
    assert_near(audio_at(audio, 5500, 0), 0.5, 1e-9);
    assert_near(audio_at(audio, 10500, 0), 0.5, 1e-9);
}
END_TEST

START_TEST(a_switch_in_the_middle_of_an_overlap_keeps_the_power_and_resumes_there)
{
    write_audio("a.wav", audio_noise(1, 0.3F, AT(8), 2, RATE));
    write_audio("b.wav", audio_noise(2, 0.3F, AT(8), 2, RATE));
    const char *config =
        "BGM { a { channel[0] = a.wav; Overlap = 3s; Resume = yes }; b { Like = a; channel[0] = b.wav } }";
    const Audio straight = hear(config, "music a\n20 end")->audio;
    const Audio crossed = hear(config, "music a\n6 music b\n12 music a\n20 end")->audio;
    for (int half = 0; half < 39; half++) {
        assert_near(audio_rms(audio_part(crossed, AT(half / 2.0), AT(0.5)), 0) / audio_rms(straight, 0), 1, 0.02);
    }
    ck_assert(audio_largest_difference(audio_part(crossed, AT(13.1), AT(6)), audio_part(straight, AT(8.1), AT(6))) ==
              0);
}
END_TEST

START_TEST(a_short_stem_is_padded_and_stays_on_the_same_frame)
{
    write_impulse("long.wav", 0, 0.5F, 4000, RATE);
    write_impulse("short.wav", 0, 0.25F, 1000, RATE);
    const Audio audio = hear("BGM { a { channel[0] = long.wav; channel[1] = short.wav } }", "music a\n10 end")->audio;
    assert_near(audio_at(audio, 400000, 0), 0.75, 1e-9);
    assert_near(audio_at(audio, 401000, 0), 0, 1e-9);
}
END_TEST

START_TEST(a_song_that_does_not_loop_ends_once)
{
    write_constant("a.wav", 0.5F, 1);
    const Heard *heard = hear("BGM { a { channel[0] = a.wav; Loop = no } }",
                              "music a\n0.99 expect music is a\n1.01 expect music is none\n3 expect voices is 0\nend");
    assert_near(audio_at(heard->audio, AT(1) - 1, 0), 0.5, 1e-9);
    assert_near(audio_peak(audio_part(heard->audio, AT(1), AT(2))), 0, 1e-9);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "a"), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "a", 0)->frame, AT(1));
}
END_TEST

START_TEST(converted_music_keeps_eighty_decibels_across_its_seam)
{
    static const double hertz[] = {100, 1000, 5000, 10000, 14000, 16000};
    write_audio("a.wav", audio_sine(hertz[_i], 0.5F, 22050, 2, 44100));
    const Audio audio = hear("BGM { a { channel[0] = a.wav } }", "music a\n2 end")->audio;
    ck_assert_double_ge(audio_sinad(audio_part(audio, AT(0.1), AT(1.8)), 0, hertz[_i]), 80);
    ck_assert_double_ge(audio_sinad(audio_part(audio, AT(0.5) - 256, 512), 1, hertz[_i]), 80);
    assert_near(tone_at(audio, hertz[_i], 1), 0.5, 0.01);
}
END_TEST

START_TEST(every_format_plays_and_loops_in_mono_and_stereo)
{
    static const char *const formats[] = {"wav", "flac", "ogg", "opus", "mp3"};
    const char *file = format_text("a.%s", formats[_i / 2]);
    const uint32_t channels = (uint32_t)_i % 2 + 1;
    const uint32_t rate = _i / 2 == 3 ? 48000 : 32000;
    write_audio(file, audio_sine(500, 0.4F, rate, channels, rate));
    const Audio audio =
        hear(format_text("BGM { a { channel[0] = %s } }", file), "music a\n3 expect no gap\nend")->audio;
    assert_near(tone_at(audio, 500, 2.5), channels == 2 ? 0.4 : 0.4 * HALF_POWER, 0.02);
}
END_TEST

START_TEST(stopping_the_old_song_by_name_spares_the_one_just_asked_for)
{
    write_four_tones();
    hear(two_songs,
         "music a\n1 music b\nstop a\n2.5 expect tone 1kHz is 20%\nexpect tone 400Hz is 0\nexpect no click\nend");
}
END_TEST

START_TEST(stopping_a_song_that_has_yet_to_start_cancels_it)
{
    write_four_tones();
    hear(two_songs, "music a\n1 music b\nstop b\n2.5 expect starts b is 0\nexpect tone 400Hz is 20%\nend");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("songs");
    TCase *songs = add_case(suite, "songs");
    tcase_add_test(songs, an_untreated_stem_comes_out_sample_for_sample_from_frame_zero);
    tcase_add_test(songs, an_interrupted_event_fade_starts_from_where_it_is);
    tcase_add_test(songs, the_event_stays_across_songs_and_a_song_without_it_uses_its_default);
    tcase_add_test(songs, an_event_can_filter_and_a_stem_can_follow_a_parameter);
    tcase_add_test(songs, songs_crossfade_at_equal_power_over_the_new_songs_time);
    tcase_add_test(songs, asking_for_the_song_that_plays_does_nothing);
    tcase_add_test(songs, asking_for_a_fading_song_turns_the_fade_round);
    tcase_add_test(songs, a_storm_of_requests_keeps_the_power_and_leaves_the_last_song);
    tcase_add_loop_test(songs, a_song_resumes_where_it_fell_silent_or_as_if_it_had_run_on, 0, 3);
    tcase_add_test(songs, a_song_that_resumes_from_silence_does_not_click);
    tcase_add_test(songs, an_intro_plays_once_and_the_loop_keeps_to_its_points);
    tcase_add_test(songs, a_tail_rings_over_the_next_pass);
    tcase_add_test(songs, a_switch_in_the_middle_of_an_overlap_keeps_the_power_and_resumes_there);
    tcase_add_test(songs, a_short_stem_is_padded_and_stays_on_the_same_frame);
    tcase_add_test(songs, a_song_that_does_not_loop_ends_once);
    tcase_add_loop_test(songs, converted_music_keeps_eighty_decibels_across_its_seam, 0, 6);
    tcase_add_loop_test(songs, every_format_plays_and_loops_in_mono_and_stereo, 0, 8);
    tcase_add_loop_test(add_case_if(HAS_LGPL, suite, "mp3"), every_format_plays_and_loops_in_mono_and_stereo, 8, 10);
    tcase_add_test(songs, stopping_the_old_song_by_name_spares_the_one_just_asked_for);
    tcase_add_test(songs, stopping_a_song_that_has_yet_to_start_cancels_it);
    return suite;
}
