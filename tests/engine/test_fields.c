/* Fields as they are heard: the three modes, their read-outs, and plays from their members. */
#include "hearing.h"

#include <math.h>
#include <string.h>

#define START SEGUE_NOTICE_START

static const char *const modes[] = {"location", "direction", "density"};

static const char *field_with(const char *keys, const char *others)
{
    return format_text("Sounds { bed { Files = bed.wav; Loop = yes } }\n"
                       "Fields { f { Sound = bed; Near = 10; Far = 50; %s } }\n%s",
                       keys, others);
}

static void write_noise_bed(uint32_t channels)
{
    write_audio("bed.wav", audio_noise(7, 0.3F, AT(1), channels, RATE));
}

/* Its samples are the gains themselves. */
static void write_steady_bed(void)
{
    write_audio("bed.wav", audio_constant(0.5F, AT(1), 1, RATE));
}

/* 1 where the sides are the same signal, and 0 where they have nothing in common. */
static double correlation(Audio audio)
{
    double sum = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        sum += (double)audio_at(audio, frame, 0) * audio_at(audio, frame, 1);
    }
    return sum / (double)audio.frames / audio_rms(audio, 0) / audio_rms(audio, 1);
}

static double power(Audio audio)
{
    return hypot(audio_rms(audio, 0), audio_rms(audio, 1));
}

static Audio first_second(const char *config, const char *lines)
{
    return hear(config, format_text("%s\n1 expect voices is 1\nend", lines))->audio;
}

static const char island[] = "point f 10 0 0, 7.1 0 7.1, 0 0 10, -7.1 0 7.1, -10 0 0, -7.1 0 -7.1, 0 0 -10, 7.1 0 -7.1";

START_TEST(a_shore_is_narrow_and_to_its_side_and_an_island_surrounds)
{
    write_noise_bed((uint32_t)_i + 1);
    const char *config = field_with("Mode = direction", "");
    const Audio shore = first_second(config, "point f 10 0 -3, 10 0 0, 10 0 3");
    ck_assert_double_gt(decibels(audio_rms(shore, 1) / audio_rms(shore, 0)), 20);
    const Audio ahead = first_second(config, "point f -1 0 -10, 0 0 -10, 1 0 -10");
    ck_assert_double_gt(correlation(ahead), 0.95);
    const Audio around = first_second(config, island);
    assert_near(correlation(around), 0, 0.05);
    assert_near(decibels(audio_rms(around, 1) / audio_rms(around, 0)), 0, 0.3);
    assert_near(decibels(power(ahead) / power(shore)), 0, 0.5);
    assert_near(decibels(power(around) / power(shore)), _i == 0 ? 0 : 3, 0.5);
}
END_TEST

/* In the second case, half the loop is an odd number of half waves. */
START_TEST(a_narrow_field_plays_a_hum_at_its_own_level)
{
    const double hertz = 400 + _i;
    write_audio("bed.wav", audio_sine(hertz, 0.2F, AT(1), 1, RATE));
    assert_near(tone_at(first_second(field_with("", ""), "point f 0 0 -10"), hertz, 0.5), 0.2 * sqrt(0.5), 0.002);
}
END_TEST

START_TEST(location_leans_to_the_nearer_members)
{
    write_noise_bed(1);
    const char *config = field_with("Mode = location", "");
    const Audio even = first_second(config, "point f -10 0 -10, 10 0 -10");
    assert_near(decibels(audio_rms(even, 0) / audio_rms(even, 1)), 0, 0.3);
    const Audio leaning = first_second(config, "point f -10 0 -10, 28 0 -28");
    assert_near(decibels(audio_rms(leaning, 0) / audio_rms(leaning, 1)), 8.4,
                0.3); /* a pan of -2/3, and a width of 1/3 */
}
END_TEST

START_TEST(density_surrounds_and_grows_until_it_is_full)
{
    write_noise_bed(1);
    const Audio full = first_second(field_with("Mode = density; Full At = 8", ""), island);
    assert_near(correlation(full), 0, 0.05);
    assert_near(power(first_second(field_with("Mode = density; Full At = 4", ""), island)) / power(full), 1, 0.01);
    assert_near(power(first_second(field_with("Mode = density; Full At = 16", ""), island)) / power(full), 0.5, 0.01);
}
END_TEST

/* A Glide of 0.3 s lets a gain cross its whole range in no less than a tenth of a second. */
START_TEST(level_pan_and_width_glide_as_members_come_and_go_and_across_a_teleport)
{
    write_steady_bed();
    const Audio audio =
        hear(field_with(format_text("Mode = %s; Full At = 2", modes[_i]), ""),
             "0.1 point f 10 0 0 as east\n0.6 point f -10 0 0 as west\n1.1 remove east\n"
             "1.6 point f 1010 0 0 as far\nlistener 1000 0 0\n2.1 listener 5000 0 0\n2.2 listener 0 0 0\n"
             "2.7 remove west\n3.2 expect not playing f\nexpect starts is 1\nend")
            ->audio;
    ck_assert_double_lt(audio_largest_step(audio), 0.5 / AT(0.1));
    ck_assert_float_gt(audio_at(audio, AT(1.55), 0), audio_at(audio, AT(1.55), 1));
    ck_assert_float_gt(audio_at(audio, AT(2.05), 1), audio_at(audio, AT(2.05), 0));
    ck_assert(audio_peak(audio_part(audio, AT(3.1), AT(0.1))) == 0);
}
END_TEST

START_TEST(a_walk_past_a_field_has_no_jump_even_with_no_glide)
{
    write_steady_bed();
    const Audio audio = hear(field_with(format_text("Mode = %s; Glide = 0", modes[_i]), ""),
                             "line f 3 0 -60, -3 0 -70, 9 0 -90\npoint f -20 0 -75\nlistener 0 0 -160 over 4s\n"
                             "4.1 expect no click\nexpect not playing f\nend")
                            ->audio;
    ck_assert_double_gt(audio_peak(audio), 0.05);
}
END_TEST

START_TEST(read_outs_drive_values_conditions_and_mixes)
{
    write_tone("a.wav", 400, 1);
    write_tone("b.wav", 1000, 1);
    const Audio audio =
        hear("Fields { f { Far = 50; Full At = 4 } }\n"
             "Sounds { a { Files = a.wav; Loop = yes; Volume = by f.distance: 0 -> 100%, 40 -> 20% }\n"
             "  b { Files = b.wav; Loop = yes; Bus = ui } }\n"
             "Rules { crowd { When = f.count >= 2; Sound = b } }\n"
             "Mixes { m { Amount = by f.density: 0 -> 0%, 1 -> 100%; Fade Time = 0; ui { Volume = -12dB } } }",
             "play a\n0.5 expect parameter f.distance is infinite\npoint f 20 0 0\n"
             "1 expect parameter f.facing is 90\nexpect parameter f.bearing is 270\npoint f 0 0 10\n1.5 end")
            ->audio;
    assert_near(tone_at(audio, 400, 0.4), 0.2 * 0.2, 0.002);
    assert_near(tone_at(audio, 400, 0.9), 0.2 * 0.6, 0.002);
    assert_near(tone_at(audio, 400, 1.4), 0.2 * 0.8, 0.002);
    assert_near(tone_at(audio, 1000, 0.9), 0, 1e-4);
    assert_near(tone_at(audio, 1000, 1.4), 0.2 * 0.501, 0.002);
}
END_TEST

static const char grove[] = "Fields { grove { Far = 50 } }\n"
                            "Sounds { talk { Files = a.wav; On = grove; Every = 20ms\n"
                            "  Layers { call { }; answer { On = grove; Delay = 10ms } } } }";

START_TEST(every_member_calls_and_is_answered_by_another)
{
    write_tone("a.wav", 400, 0.005);
    const Heard *heard = hear_with(grove,
                                   "move a 5 0 0\nmove b -5 0 0\nmove c 0 0 30\nmove out 0 0 60\njoin grove a\n"
                                   "join grove b\njoin grove c\njoin grove out\nplay talk\n6 end",
                                   (HearOptions){.seed = (uint64_t)_i + 1});
    int calls[3] = {0};
    for (size_t pair = 0; pair < 299; pair++) {
        const segue_notice *call = nth_notice(heard, START, "talk", 2 * pair);
        ck_assert_str_ne(call->emitter, nth_notice(heard, START, "talk", 2 * pair + 1)->emitter);
        ck_assert_str_ne(call->emitter, "out");
        calls[call->emitter[0] - 'a']++;
    }
    for (size_t member = 0; member < COUNT_OF(calls); member++) {
        assert_near(calls[member], 100, 30);
    }
}
END_TEST

START_TEST(on_a_field_waits_for_a_member_and_a_lone_one_answers_itself)
{
    write_tone("a.wav", 400, 0.005);
    hear(grove, "play talk\n0.5 expect starts is 0\nexpect drops > 20\npoint grove 1 0 0\n"
                "1 expect starts is 48..50\nexpect pan > 0.9\nend");
}
END_TEST

START_TEST(a_reload_keeps_a_fields_members_and_its_voice)
{
    write_steady_bed();
    write_text("new.segue", "Sounds { bed { Files = bed.wav; Loop = yes } }\n"
                            "Fields { before { Far = 5 }; f { Sound = bed; Near = 30; Far = 200 } }");
    const Audio audio = hear(field_with("", ""), "point f 20 0 0, 100 0 0\n0.5 expect parameter f.count is 1\n"
                                                 "reload new.segue\n1 expect parameter f.count is 2\n"
                                                 "expect parameter before.count is 0\nexpect starts is 1\nend")
                            ->audio;
    ck_assert_double_lt(audio_largest_step(audio_part(audio, AT(0.1), AT(0.9))), 0.5 / AT(0.1));
    assert_near(audio_at(audio, AT(0.4), 1), 0.5 * 0.5 * 0.879, 0.002);
    ck_assert_float_gt(audio_at(audio, AT(0.95), 1), 0.45F);
}
END_TEST

START_TEST(a_reload_may_change_a_fields_sound_or_take_the_field_away_and_bring_it_back)
{
    write_tone("bed.wav", 400, 1);
    write_tone("other.wav", 1000, 1);
    write_text("other.segue",
               "Sounds { other { Files = other.wav; Loop = yes } }; Fields { f { Sound = other; Far = 50 } }");
    write_text("none.segue", "Sounds { other { Files = other.wav; Loop = yes } }");
    hear(field_with("", ""), "point f 0 0 -5\n0.5 reload other.segue\n1 expect tone 1000Hz > 10%\n"
                             "expect tone 400Hz is 0\nreload none.segue\n1.5 expect silence over 0.3s\n"
                             "reload other.segue\n2.2 expect tone 1000Hz > 10%\nexpect no click since 0.1\nend");
}
END_TEST

START_TEST(a_fields_sound_may_be_a_route_or_repeat)
{
    write_tone("a.wav", 400, 1);
    write_tone("b.wav", 1000, 0.02);
    hear("Parameters { wet { Default = no } }; Fields { f { Sound = r; Far = 50 } }\n"
         "Sounds { a { Files = a.wav; Loop = yes }; b { Files = b.wav; Every = 0.1s } }\n"
         "Routes { r { one { When = wet; Sound = b }; two { Sound = a } } }",
         "point f -10 0 0 as p\n0.5 expect tone 400Hz left > 10%\nset wet yes\n1.45 expect starts b is 10\n"
         "expect pan over 0.5s < -0.95\nremove p\n2.5 expect silence over 0.5s\nexpect not playing f\nend");
}
END_TEST

START_TEST(loading_a_game_brings_back_a_field_that_was_stopped_with_everything)
{
    write_tone("bed.wav", 400, 1);
    const Heard *heard = hear(field_with("", ""), format_text("point f 0 0 -5\n0.2 save here\n0.5 stop all\n"
                                                              "%s restore here\n1.5 expect voices is 1\nend",
                                                              _i == 0 ? "0.5" : "1"));
    ck_assert_double_gt(tone_at(heard->audio, 400, 1.4), 0.5 * tone_at(heard->audio, 400, 0.3));
}
END_TEST

START_TEST(a_point_that_is_not_a_number_is_refused_and_the_field_is_untouched)
{
    write_steady_bed();
    segue *engine = open_game(field_with("", ""), (segue_desc){.offline = true}, NULL);
    const segue_vec3 points[] = {{0, 0, -5}, {_i == 0 ? NAN : INFINITY, 0, 0}};
    assert_ok(segue_add_points(engine, "f", points, 1, "chunk"));
    ck_assert_int_eq(segue_add_points(engine, "f", points, 2, "chunk"), SEGUE_ERROR_ARGUMENT);
    ck_assert_int_eq(segue_add_line(engine, "f", points, 2, NULL), SEGUE_ERROR_ARGUMENT);
    ck_assert_double_gt(audio_peak(run_game(engine, AT(0.1))), 0.3);
    segue_parameter_status count;
    assert_ok(segue_get_parameter(engine, "f.count", &count));
    ck_assert_float_eq(count.value, 1);
    segue_close(engine);
}
END_TEST

START_TEST(libconfig_spells_the_same_field)
{
    write_noise_bed(1);
    write_text("game.cfg", "sounds = { bed = { files = \"bed.wav\"; loop = true; }; };\n"
                           "fields = { f = { sound = \"bed\"; near = 10; far = 50.0; mode = \"density\"; full_at = 12;"
                           " glide = \"100ms\"; }; };");
    const char *scene = format_text("0.1 %s\n0.5 expect heard f\nend", island);
    const Audio plain = hear(field_with("Mode = density; Full At = 12; Glide = 0.1", ""), scene)->audio;
    ck_assert(
        audio_largest_difference(plain, hear_with(NULL, scene, (HearOptions){.config_path = "game.cfg"})->audio) == 0);
}
END_TEST

START_TEST(a_field_that_is_stopped_by_its_sounds_name_is_silent_until_it_is_next_met)
{
    write_tone("bed.wav", 400, 1);
    hear(field_with("", ""),
         "point f 0 0 -5\n0.5 stop bed\n0.7 stop all\nlistener 1 0 0 over 0.5\n"
         "1.5 expect silence over 0.9s\nlistener 0 0 100\n2 listener 0 0 0\n2.5 expect heard f\nend");
}
END_TEST

START_TEST(stopping_everything_silences_a_field_until_the_world_moves_on)
{
    static const char *const changes[] = {"listener 1 0 0", "remove old\npoint f 0 0 -4"};
    write_tone("bed.wav", 400, 1);
    hear(field_with("", ""),
         format_text("point f 0 0 -5 as old\n0.5 stop all\n1 reload game.segue\n"
                     "1.5 expect silence over 0.9s\n%s\n2 expect tone 400Hz > 10%%\nexpect no click since 0.1\nend",
                     changes[_i]));
}
END_TEST

START_TEST(a_field_that_changes_while_everything_fades_glides_back_after_the_fade)
{
    write_steady_bed();
    const Audio audio = hear(field_with("", ""), "point f 0 0 -5\nlistener 0 0 1 over 2\n0.5 stop all over 0.5\n"
                                                 "2 expect voices is 1\nend")
                            ->audio;
    assert_near(audio_at(audio, AT(0.75), 0) / audio_at(audio, AT(0.4), 0), 0.5, 0.02);
    assert_near(audio_at(audio, AT(1), 0), 0, 0.005);
    assert_near(audio_at(audio, AT(1.9), 0) / audio_at(audio, AT(0.4), 0), 1, 0.02);
    ck_assert_double_lt(audio_largest_step(audio), 0.5 / AT(0.1));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("fields");
    TCase *fields = add_case(suite, "fields");
    tcase_add_loop_test(fields, a_shore_is_narrow_and_to_its_side_and_an_island_surrounds, 0, 2);
    tcase_add_loop_test(fields, a_narrow_field_plays_a_hum_at_its_own_level, 0, 2);
    tcase_add_test(fields, location_leans_to_the_nearer_members);
    tcase_add_test(fields, density_surrounds_and_grows_until_it_is_full);
    tcase_add_loop_test(fields, level_pan_and_width_glide_as_members_come_and_go_and_across_a_teleport, 0, 3);
    tcase_add_loop_test(fields, a_walk_past_a_field_has_no_jump_even_with_no_glide, 0, 3);
    tcase_add_test(fields, read_outs_drive_values_conditions_and_mixes);
    tcase_add_loop_test(fields, every_member_calls_and_is_answered_by_another, 0, 4);
    tcase_add_test(fields, on_a_field_waits_for_a_member_and_a_lone_one_answers_itself);
    tcase_add_test(fields, a_reload_keeps_a_fields_members_and_its_voice);
    tcase_add_test(fields, a_reload_may_change_a_fields_sound_or_take_the_field_away_and_bring_it_back);
    tcase_add_test(fields, a_fields_sound_may_be_a_route_or_repeat);
    tcase_add_loop_test(fields, loading_a_game_brings_back_a_field_that_was_stopped_with_everything, 0, 2);
    tcase_add_loop_test(fields, a_point_that_is_not_a_number_is_refused_and_the_field_is_untouched, 0, 2);
    tcase_add_test(add_case_if(HAS_LGPL, suite, "other spellings"), libconfig_spells_the_same_field);
    tcase_add_test(fields, a_field_that_is_stopped_by_its_sounds_name_is_silent_until_it_is_next_met);
    tcase_add_loop_test(fields, stopping_everything_silences_a_field_until_the_world_moves_on, 0, 2);
    tcase_add_test(fields, a_field_that_changes_while_everything_fades_glides_back_after_the_fade);
    return suite;
}
