/* The ways that audio engines commonly go wrong with sounds, fades and pauses, and bad input from the game. */
#include "proving.h"

#include <math.h>
#include <string.h>

static const char steady[] = "Sounds { s { Files = half.wav; Loop = yes } }";

static const char hall[] = "Buses { hall { Effect = reverb; Decay = 0.6s } }\n"
                           "Sounds { s { Files = blip.wav; Send[hall] = 100% } }";

static void assert_refused(segue *engine, segue_result result, segue_result wanted, const char *cause)
{
    char error[256];
    ck_assert_int_eq(result, wanted);
    ck_assert_msg(strstr(segue_last_error(engine, error, sizeof(error)), cause) != NULL, "%s", error);
}

static void make_bad_calls(segue *engine, float bad)
{
    const segue_vec3 none = {0};
    const segue_vec3 wrong = {0, bad, 0};
    const segue_result results[] = {
        segue_move(engine, "e", wrong, none),      segue_move(engine, "e", none, wrong),
        segue_listener(engine, wrong, none, none), segue_listener(engine, none, wrong, none),
        segue_listener(engine, none, none, wrong), segue_set(engine, "x", NULL, bad),
        segue_set(engine, "x", "e", bad),          segue_fader(engine, "sfx", "f", bad, 0),
        segue_fader(engine, "sfx", "f", 0, bad),   segue_user_volume(engine, "sfx", bad),
        segue_stop(engine, "s", NULL, bad),        segue_pause(engine, "sfx", bad),
    };
    for (size_t index = 0; index < COUNT_OF(results); index++) {
        ck_assert_msg(results[index] == SEGUE_ERROR_ARGUMENT, "call %u took %g", (unsigned)index, (double)bad);
    }
}

START_TEST(loops_of_different_lengths_never_drift_apart)
{
    write_impulse("short.wav", 0, 0.25F, 1000, RATE);
    write_impulse("long.wav", 0, 0.5F, 4000, RATE);
    const uint32_t blocks[] = {100, 4096};
    for (size_t index = 0; index < COUNT_OF(blocks); index++) {
        const Audio audio =
            hear_with("Sounds { p { Files = short.wav; Loop = yes }; q { Like = p; Files = long.wav } }",
                      "play p\nplay q\n4000100 frames end", (HearOptions){.block = blocks[index]})
                ->audio;
        ck_assert_float_eq(audio_at(audio, 4000000, 0), 0.75F);
    }
}
END_TEST

START_TEST(a_resume_during_a_pauses_fade_returns_to_full_level)
{
    const Audio audio = prove(steady, "play s\n"
                                      "0.1 pause over 0.5\n"
                                      "0.2 resume\n"
                                      "1 end")
                            ->audio;
    assert_near(level_at(audio, 0.9), 0.5, 1e-9);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(a_play_after_a_pause_and_a_stop_starts_from_the_beginning)
{
    const Audio audio = prove("Sounds { s { Files = count.wav } }", "play s\n"
                                                                    "0.2 pause\n"
                                                                    "0.3 stop s\n"
                                                                    "0.4 resume\n"
                                                                    "0.6 expect silence over 0.35\nplay s\n"
                                                                    "0.8 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(0.7)), AT(0.1));
}
END_TEST

START_TEST(a_stop_with_a_fade_frees_a_paused_voice)
{
    const Heard *heard =
        prove("Sounds { s { Files = half.wav; Loop = yes; End = a.wav } }", "play s\n"
                                                                            "0.2 pause\n"
                                                                            "0.4 stop s over 5s\n"
                                                                            "0.5 expect voices is 0\nresume\n"
                                                                            "0.8 expect silence over 0.5\nend");
    ck_assert_uint_lt(nth_notice(heard, SEGUE_NOTICE_ENDED, "s", 0)->frame, AT(0.45));
}
END_TEST

START_TEST(a_sound_that_runs_out_during_its_fade_ends_once)
{
    const Heard *heard = prove("Sounds { s { Files = half.wav } }", "play s\n"
                                                                    "0.9 stop s over 500ms\n"
                                                                    "2 end");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "s", 0)->frame, RATE);
}
END_TEST

START_TEST(a_second_stop_can_hurry_a_fade_and_cannot_draw_it_out)
{
    const Audio audio = prove(steady, "play s as it\n"
                                      "0.1 stop it over 5s\n"
                                      "0.3 stop s over 0.1\n"
                                      "0.35 stop all over 5s\n"
                                      "0.6 expect silence over 0.15\nend")
                            ->audio;
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(a_file_replaced_by_a_shorter_one_while_it_plays_makes_no_noise)
{
    write_constant("long.wav", 0.5F, 10);
    Heard *heard = NULL;
    segue *engine = open_game("Sounds { s { Files = long.wav } }", (segue_desc){.offline = true}, &heard);
    assert_ok(segue_play(engine, "s", NULL, NULL));
    run_game(engine, AT(5));
    write_constant("long.wav", 0.25F, 1);
    assert_ok(segue_reload(engine, NULL));
    ck_assert_double_le(audio_peak(run_game(engine, AT(5.2))), 0.5);
    assert_ok(segue_play(engine, "s", NULL, NULL));
    const Audio next = run_game(engine, AT(1.2));
    assert_near(level_at(next, 0.98), 0.25, 1e-9);
    assert_near(level_at(next, 1.02), 0, 1e-9);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 2);
    segue_close(engine);
}
END_TEST

START_TEST(bad_calls_are_refused_with_their_cause_and_change_nothing)
{
    write_palette();
    const char *config = "Parameters { x { Range = 0, 1; Default = 1 }; floor { Choices = rock, metal } }\n"
                         "Sounds { s { Files = mono.wav; Volume = by x: 0 -> 0%, 1 -> 100% } }";
    Audio audio[2];
    for (int troubled = 0; troubled < 2; troubled++) {
        segue *engine = open_game(config, (segue_desc){.offline = true}, NULL);
        assert_ok(segue_play(engine, "s", "e", NULL));
        run_game(engine, 1000);
        if (troubled) {
            make_bad_calls(engine, NAN);
            make_bad_calls(engine, INFINITY);
            assert_refused(engine, segue_set_choice(engine, "x", NULL, "-2"), SEGUE_ERROR_ARGUMENT, "-2");
            assert_refused(engine, segue_set_choice(engine, "floor", NULL, "metl"), SEGUE_ERROR_UNKNOWN_NAME, "metal");
            assert_refused(engine, segue_play(engine, "floor", NULL, NULL), SEGUE_ERROR_UNKNOWN_NAME, "floor");
            write_text("bad.segue", "Sounds { s { Files = mono.wav; Volume = 70 } }");
            ck_assert_int_eq(segue_reload(engine, "bad.segue"), SEGUE_ERROR_CONFIG);
        }
        audio[troubled] = run_game(engine, 10000);
        segue_close(engine);
    }
    ck_assert(audio_largest_difference(audio[0], audio[1]) == 0);
    assert_near(audio_rms(audio[1], 0), 0.1, 1e-3);
    assert_near(audio_rms(audio[1], 1), 0.1, 1e-3);
}
END_TEST

START_TEST(the_largest_positions_and_parameters_silence_nothing_else)
{
    prove(
        "Parameters { x { } }\n"
        "Sounds { s { Files = mono.wav; Loop = yes; Pitch = by speed: 0 -> 0st, 9 -> 1st; Pan = by bearing: 0 -> 0, "
        "360 -> 1\n"
        " Volume = by facing: 0 -> 100%, 180 -> 50%; Low Pass = by x: 0 -> 2kHz, 1 -> 4kHz }; bed { Files = a.wav } }",
        "play bed\nplay s on e\nmove e 1e9 -1e9 1e9 facing 1e-30 0 0\nset x 1e30\n"
        "0.1 move e -1e9 1e9 0 facing 0 1 0\nlistener 1e9 0 0 facing 0 1 0 up 0 1 0\n"
        "0.3 expect tone 400Hz is 20%\nmove e 0 0 0\nlistener 0 0 0\n"
        "0.9 expect tone 400Hz is 20%\nexpect heard s\nend");
}
END_TEST

START_TEST(a_tail_through_filters_and_effects_leaves_no_denormal_and_ends_in_true_silence)
{
    write_palette();
    const Audio audio =
        hear("Buses { hall { Effect = reverb; Low Pass = 300Hz; Send[canyon] = 50% }; canyon { Effect = echo }\n"
             " master { High Pass = 30Hz; Low Pass = 5kHz } }\n"
             "Sounds { s { Files = tick.wav; Low Pass = 100Hz; Send[hall] = 100% } }",
             "play s\n2min end")
            ->audio;
    size_t denormals = 0;
    for (size_t sample = 0; sample < 2 * audio.frames; sample++) {
        denormals += fpclassify(audio.samples[sample]) == FP_SUBNORMAL;
    }
    ck_assert_uint_eq(denormals, 0);
    ck_assert_double_gt(audio_peak(audio_part(audio, AT(0.5), AT(0.5))), 0);
    ck_assert(audio_peak(audio_part(audio, AT(20), AT(100))) == 0);
}
END_TEST

START_TEST(an_old_tail_does_not_come_back_with_its_bus)
{
    const char *const ways[][2] = {{"mute hall", "unmute hall"},
                                   {"mute master", "unmute master"},
                                   {"user hall 0%", "user hall 100%"},
                                   {"fader hall f 0%", "fader hall f 100%"}};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        prove(hall, format_text("play s\n0.2 expect not silence over 0.05\n%s\n1.5 %s\n2 expect silence over 1.7\nend",
                                ways[way][0], ways[way][1]));
    }
}
END_TEST

START_TEST(a_reverb_decays_in_the_time_that_its_bus_asks)
{
    write_audio("burst.wav", audio_noise(1, 0.5F, AT(0.1), 2, RATE));
    const Audio audio = prove("Buses { hall { Effect = reverb; Decay = 1.5s; Damping = 0% } }\nSounds { s { Files = "
                              "burst.wav; Bus = hall } }",
                              "play s\n0.6 expect level hall > -60dB\n1.5 end")
                            ->audio;
    const double early = audio_rms(audio_part(audio, AT(0.4), AT(0.25)), 0);
    assert_near(decibels(early / audio_rms(audio_part(audio, AT(1.15), AT(0.25)), 0)), 30, 3);
}
END_TEST

START_TEST(a_stale_handle_does_not_stop_the_play_that_took_its_slot)
{
    write_palette();
    segue *engine =
        open_game("Sounds { s { Files = blip.wav }; t { Files = half.wav } }", (segue_desc){.offline = true}, NULL);
    segue_handle old = 0;
    segue_handle current = 0;
    assert_ok(segue_play(engine, "s", NULL, &old));
    ck_assert(segue_is_playing(engine, old));
    run_game(engine, AT(0.2));
    assert_ok(segue_play(engine, "t", NULL, &current));
    assert_ok(segue_stop_handle(engine, old, 0));
    assert_near(level_at(run_game(engine, AT(0.2)), 0.15), 0.5, 1e-9);
    ck_assert(!segue_is_playing(engine, old) && segue_is_playing(engine, current));
    segue_close(engine);
}
END_TEST

START_TEST(undoing_things_to_a_removed_emitter_does_not_bring_it_back)
{
    segue *engine = open_game("Fields { herd { Far = 9 } }", (segue_desc){.offline = true, .max_emitters = 4}, NULL);
    for (int each = 0; each < 20; each++) {
        const char *name = format_text("deer %d", each);
        assert_ok(segue_join(engine, "herd", name));
        assert_ok(segue_remove(engine, name));
        assert_ok(segue_leave(engine, "herd", name));
        assert_ok(segue_attach(engine, name, NULL));
        assert_ok(segue_stop(engine, NULL, name, 0));
        run_game(engine, AT(0.05));
    }
    segue_close(engine);
}
END_TEST

static void keep_last_number(void *user, const segue_tap_event *event)
{
    if (event->kind == SEGUE_TAP_CALL && event->command->value_count > 0) {
        *(float *)user = event->command->values[0].number;
    }
}

START_TEST(a_games_number_past_the_range_is_heard_and_recorded_as_the_nearer_end)
{
    write_palette();
    float recorded = NAN;
    segue *engine = open_game("Parameters { health { Range = 0, 100; Default = 50 } }\n"
                              "Sounds { s { Files = half.wav; Volume = by health: 0 -> 20%, 100 -> 100% } }",
                              (segue_desc){.offline = true, .tap = {&recorded, keep_last_number}}, NULL);
    assert_refused(engine, segue_set_choice(engine, "health", NULL, "20%"), SEGUE_ERROR_ARGUMENT, "either 20 or 0.2");
    assert_ok(segue_set(engine, "health", NULL, -10));
    ck_assert_float_eq(recorded, 0);
    assert_ok(segue_play(engine, "s", NULL, NULL));
    assert_near(level_at(run_game(engine, AT(1.1)), 0.5), 0.1, 1e-6);
    const segue_value value = {.parameter.text = "health", .number = 100.5F};
    assert_ok(segue_send(
        engine, &(segue_command){.verb = SEGUE_PLAY, .name.text = "s", .values = &value, .value_count = 1}, NULL));
    ck_assert_float_eq(recorded, 100);
    assert_near(level_at(run_game(engine, AT(0.6)), 0.5), 0.5, 1e-6);
    segue_close(engine);
}
END_TEST

START_TEST(the_most_fields_that_a_config_may_have_all_report)
{
    const char *fields = "";
    for (int field = 0; field < 2048; field++) {
        fields = format_text("%sf%d { Far = 9 }\n", fields, field);
    }
    segue *engine =
        open_game(format_text("Fields {\n%s}", fields), (segue_desc){.offline = true, .max_emitters = 1}, NULL);
    for (int field = 0; field < 2048; field++) {
        assert_ok(segue_add_points(engine, format_text("f%d", field), &(segue_vec3){3, 0, 0}, 1, NULL));
    }
    run_game(engine, AT(2));
    for (int field = 0; field < 2048; field++) {
        segue_parameter_status distance;
        assert_ok(segue_get_parameter(engine, format_text("f%d.distance", field), &distance));
        assert_near(distance.value, 3, 1e-3);
    }
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mishaps");
    TCase *tests = add_case(suite, "mishaps");
    tcase_add_test(tests, loops_of_different_lengths_never_drift_apart);
    tcase_add_test(tests, a_resume_during_a_pauses_fade_returns_to_full_level);
    tcase_add_test(tests, a_play_after_a_pause_and_a_stop_starts_from_the_beginning);
    tcase_add_test(tests, a_stop_with_a_fade_frees_a_paused_voice);
    tcase_add_test(tests, a_sound_that_runs_out_during_its_fade_ends_once);
    tcase_add_test(tests, a_second_stop_can_hurry_a_fade_and_cannot_draw_it_out);
    tcase_add_test(tests, a_file_replaced_by_a_shorter_one_while_it_plays_makes_no_noise);
    tcase_add_test(tests, bad_calls_are_refused_with_their_cause_and_change_nothing);
    tcase_add_test(tests, the_largest_positions_and_parameters_silence_nothing_else);
    tcase_add_test(tests, a_tail_through_filters_and_effects_leaves_no_denormal_and_ends_in_true_silence);
    tcase_add_test(tests, an_old_tail_does_not_come_back_with_its_bus);
    tcase_add_test(tests, a_reverb_decays_in_the_time_that_its_bus_asks);
    tcase_add_test(tests, a_stale_handle_does_not_stop_the_play_that_took_its_slot);
    tcase_add_test(tests, undoing_things_to_a_removed_emitter_does_not_bring_it_back);
    tcase_add_test(tests, a_games_number_past_the_range_is_heard_and_recorded_as_the_nearer_end);
    tcase_add_test(tests, the_most_fields_that_a_config_may_have_all_report);
    return suite;
}
