/* Sounds: their files, parts, repeats, layers, ends and captions. */
#include "proving.h"

static const char machine[] =
    "Sounds { m { Start = blip.wav; Files = a.wav; Loop = yes; End = c.wav; Caption = whirr } }";

/* Which of five files each of 100 plays took, from the height of its tick. */
static const int *files_taken(const char *order)
{
    for (int file = 1; file <= 5; file++) {
        write_impulse(format_text("take%d.wav", file * 5), 0, 0.125F * (float)file, 100, RATE);
    }
    const Audio audio = prove(format_text("Sounds { s { Files = take*.wav; Every = 10ms; %s } }", order),
                              "play s\n0.33 expect playing s\n0.57 expect playing s\n1 end")
                            ->audio;
    int *taken = scratch_alloc(100, sizeof(int));
    for (size_t play = 0; play < 100; play++) {
        taken[play] = (int)(8 * audio_at(audio, play * AT(0.01), 0)) - 1;
    }
    return taken;
}

START_TEST(shuffle_is_the_default_and_gives_each_file_once_a_round_never_twice_running)
{
    const int *taken = files_taken("");
    unsigned seen = 0;
    for (size_t play = 0; play < 100; play++) {
        seen = (play % 5 == 0 ? 0 : seen) | 1U << (unsigned)taken[play];
        ck_assert(play % 5 != 4 || seen == 31);
        ck_assert(play == 0 || taken[play] != taken[play - 1]);
    }
}
END_TEST

START_TEST(sequence_takes_the_files_in_natural_order)
{
    const int *taken = files_taken("Order = sequence");
    for (int play = 0; play < 100; play++) {
        ck_assert_int_eq(taken[play], play % 5);
    }
}
END_TEST

START_TEST(random_may_repeat_a_file)
{
    const int *taken = files_taken("Order = random");
    int repeats = 0;
    for (size_t play = 1; play < 100; play++) {
        repeats += taken[play] == taken[play - 1];
    }
    ck_assert(repeats > 8 && repeats < 35);
}
END_TEST

START_TEST(pick_chooses_the_file_by_a_parameter)
{
    prove("Parameters { force { Range = 0, 3 } }\n"
          "Sounds { s { Files = a.wav, b.wav, c.wav; Pick = force; Length = 0.25 } }",
          "play s with force=0.9\n"
          "0.2 expect tone 400Hz is 20%\n"
          "0.3 play s with force=1.5\n"
          "0.5 expect tone 1kHz is 20%\n"
          "0.6 play s with force=3\n"
          "0.8 expect tone 2kHz is 20%\nexpect tone 1kHz is 0\nend");
}
END_TEST

START_TEST(file_channel_plays_one_side_as_mono)
{
    prove("Sounds { l { Files = wide.wav; File Channel = left }; r { Files = wide.wav; File Channel = right; Pan = -1 "
          "} }",
          "play l\n"
          "0.2 expect tone 400Hz right is 14.1%\nexpect tone 1kHz is 0\nplay r\n"
          "0.4 expect tone 1kHz left is 20%\nexpect tone 1kHz right is 0\nend");
}
END_TEST

START_TEST(start_joins_the_loop_on_the_exact_frame)
{
    write_counter("lead.wav", 1001);
    const Audio audio = prove("Sounds { s { Start = lead.wav; Files = count.wav; Loop = yes } }",
                              "play s\n0.01 expect playing s\n1.5 end")
                            ->audio;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const size_t wanted = frame < 1001 ? frame : (frame - 1001) % RATE;
        if (counter_at(audio, frame) != (int64_t)wanted) {
            ck_abort_msg("frame %u is wrong", (unsigned)frame);
        }
    }
}
END_TEST

START_TEST(a_stopped_loop_plays_its_end_once_and_then_reports_one_end)
{
    const Heard *heard = prove(
        machine, "play m as it\n"
                 "0.1 expect tone 5kHz is 20%\n"
                 "1.5 expect tone 400Hz is 20%\n"
                 "1.6 stop it\n"
                 "1.8 expect tone 2kHz is 20%\nexpect tone 400Hz is 0\nexpect not playing m\nstop it\nstop m\n"
                 "2.5 expect tone 2kHz is 20%\n"
                 "3 expect silence over 0.39\nexpect starts m file c.wav is 1\nexpect caption \"whirr\" is 1\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "m", 0)->frame, AT(2.6));
}
END_TEST

START_TEST(stopping_everything_plays_no_end_and_a_stop_during_the_start_skips_the_loop)
{
    prove(machine, "play m\n"
                   "0.05 stop m\n"
                   "0.3 expect tone 2kHz is 20%\nexpect starts m file a.wav is 0\nplay m\n"
                   "0.6 stop all\n"
                   "0.8 expect silence over 0.15\nend");
}
END_TEST

START_TEST(a_stop_takes_twenty_milliseconds_unless_told_otherwise)
{
    const Audio audio =
        prove("Sounds { s { Files = half.wav; Loop = yes }; slow { Like = s; Fade In = 0.2; Fade Out = 0.4 } }",
              "play s\n"
              "0.2 stop s\n"
              "0.4 play s\n"
              "0.6 stop s over 0.2\n"
              "1 play slow\n"
              "1.4 stop slow\n"
              "1.6 expect not playing slow\n"
              "2 end")
            ->audio;
    const double halfway[] = {0.21, 0.7, 1.1, 1.6};
    for (size_t index = 0; index < COUNT_OF(halfway); index++) {
        assert_near(level_at(audio, halfway[index]), 0.25, 0.02);
    }
    ck_assert_double_lt(step_between(audio, 0, 0.39), 0.01);
    ck_assert_double_lt(step_between(audio, 0.41, 2), 0.01);
    assert_near(level_at(audio, 0.225), 0, 1e-9);
}
END_TEST

START_TEST(a_delayed_play_that_is_stopped_never_sounds)
{
    const Heard *heard = prove("Sounds { s { Files = a.wav; Delay = 0.3; Start = blip.wav; End = c.wav; Loop = yes } }",
                               "play s\n"
                               "0.2 stop s over 1s\n"
                               "0.8 expect silence\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 1);
}
END_TEST

START_TEST(every_runs_start_to_start_for_times)
{
    const Heard *heard = prove("Sounds { s { Files = tick.wav; Every = 70ms; Times = 5 } }",
                               "play s\n"
                               "0.1 expect playing s\n"
                               "1 expect starts s is 5\nexpect not playing s\nend");
    for (size_t time = 0; time < 5; time++) {
        ck_assert_float_eq(audio_at(heard->audio, time * AT(0.07), 0), 0.5F);
    }
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 1);
}
END_TEST

START_TEST(every_follows_a_parameter_without_waiting_out_a_long_period)
{
    prove("Parameters { spin { } }\n"
          "Sounds { s { Files = tick.wav; Every = by spin: 0 -> 10s, 12 -> 50ms } }",
          "play s\n"
          "0.5 set spin 12\n"
          "1.02 expect starts s is 12\nstop s\n"
          "1.5 expect starts s is 12\nend");
}
END_TEST

START_TEST(a_count_draws_whole_numbers_from_both_ends)
{
    write_palette();
    unsigned seen = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const Heard *heard = hear_with("Sounds { s { Files = tick.wav; Every = 5ms; Times = 2..4 } }",
                                       "play s\n0.1 end", (HearOptions){.seed = seed});
        seen |= 1U << count_notices(heard, SEGUE_NOTICE_START, NULL);
    }
    ck_assert_uint_eq(seen, 4 + 8 + 16);
}
END_TEST

START_TEST(copies_are_each_an_emitter_of_their_own)
{
    const Heard *heard =
        prove("Sounds { s { Files = mono.wav; Loop = yes; Copies = 30; Scatter = 5; Pitch = -2st..+2st per emitter } }",
              "play s\n"
              "0.3 expect voices of s is 30\nexpect playing s is 1\nstop s\n"
              "0.5 expect silence over 0.1\nend");
    const segue_notice *first = nth_notice(heard, SEGUE_NOTICE_START, "s", 0);
    const segue_notice *second = nth_notice(heard, SEGUE_NOTICE_START, "s", 1);
    ck_assert(first->pitch != second->pitch && first->pan != second->pan);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 1);
}
END_TEST

START_TEST(blend_crossfades_layers_at_equal_power)
{
    prove("Parameters { x { Range = 0, 2 } }\n"
          "Sounds { s { Loop = yes; Blend = x; Layers { a { Files = a.wav }; b { Files = b.wav }; c { Files = c.wav } "
          "} } }",
          "play s\n"
          "0.2 expect tone 400Hz is 20%\nexpect voices is 1\nset x 0.5\n"
          "0.4 expect tone 400Hz is 14.1%\nexpect tone 1kHz is 14.1%\nset x 2\n"
          "0.6 expect tone 2kHz is 20%\nexpect tone 1kHz is 0\nexpect no click\nend");
}
END_TEST

START_TEST(a_layer_that_comes_in_late_keeps_time_with_the_others)
{
    const Audio audio = prove("Parameters { on_now { Default = no } }\n"
                              "Sounds { s { Loop = yes; Layers { a { Files = a.wav; Pan = 1 }; b { Files = count.wav; "
                              "When = on_now } } } }",
                              "play s\n"
                              "1.3 set on_now yes\n"
                              "1.6 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(1.5)), AT(0.5));
}
END_TEST

START_TEST(a_layered_one_shot_ends_once_with_its_longest_layer)
{
    const Heard *heard =
        prove("Sounds { s { Caption = bang; Layers { a { Files = blip.wav }; b { Files = a.wav; Delay = 0.2 } } } }",
              "play s\n"
              "0.5 expect playing s is 1\n"
              "1.5 expect caption \"bang\" is 1\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "s", 0)->frame, AT(1.2));
}
END_TEST

START_TEST(a_caption_is_given_for_what_is_in_earshot_even_if_muted)
{
    const Heard *heard =
        prove("Sounds { s { Files = blip.wav; Far = 10; Caption = \"beep, beep\" }; never { Like = s; Chance = 0% } }",
              "move far 50 0 0\nplay s on far\nplay never\n"
              "0.2 expect not caption \"beep, beep\"\nmute s\nplay s on near\n"
              "0.4 expect caption \"beep, beep\" is 1\nexpect silence\nend");
    ck_assert_str_eq(nth_notice(heard, SEGUE_NOTICE_CAPTION, "s", 0)->emitter, "near");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 3);
}
END_TEST

START_TEST(a_stop_can_name_a_play_a_sound_an_emitter_or_both)
{
    prove("Sounds { a { Files = a.wav; Loop = yes; Space = 2D }; b { Like = a; Files = b.wav } }",
          "play a on p as first\nplay a on q\nplay a on r\nplay b on r\nplay b on q\n"
          "0.2 stop first\n"
          "0.4 expect tone 400Hz is 40%\nstop a on q\n"
          "0.6 expect tone 400Hz is 20%\nexpect tone 1kHz is 40%\nstop on r\n"
          "0.8 expect tone 400Hz is 0\nexpect tone 1kHz is 20%\nstop b\n"
          "1 expect silence over 0.1\nend");
}
END_TEST

START_TEST(an_edit_reaches_a_playing_loop_without_a_jump)
{
    const Audio audio = hear_edit("Sounds { s { Files = count.wav; Loop = yes } }",
                                  "Buses { new { } }\n"
                                  "Sounds { s { Files = count.wav; Loop = yes; Pan = -1; Bus = new } }",
                                  "play s\n"
                                  "0.4 reload edited.segue\n"
                                  "0.8 expect level right is 0\nexpect level sfx is 0\nend")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(0.7)), AT(0.7));
    ck_assert_double_lt(audio_largest_step(audio), 1e-4);
}
END_TEST

START_TEST(a_sound_that_an_edit_removes_fades_and_ends_once)
{
    const Heard *heard =
        hear_edit("Sounds { s { Files = half.wav; Loop = yes } }", "Sounds { other { Files = a.wav } }",
                  "play s\n"
                  "0.4 reload edited.segue\n"
                  "0.8 expect silence over 0.2\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
    ck_assert_double_lt(audio_largest_step(heard->audio), 0.01);
}
END_TEST

START_TEST(a_loop_whose_file_is_edited_crosses_to_the_new_one)
{
    hear_edit("Sounds { s { Files = a.wav; Loop = yes } }", "Sounds { s { Files = b.wav; Loop = yes } }",
              "play s\n"
              "0.41 reload edited.segue\n"
              "0.8 expect tone 1kHz is 20%\nexpect tone 400Hz is 0\nexpect no click\nexpect no gap\nend");
}
END_TEST

START_TEST(a_late_layer_keeps_time_after_a_start_and_through_changes_of_pitch)
{
    static const char *const keys[] = {"Start = blip.wav", "Pitch = by x: 0 -> 2x, 1 -> 0.5x"};
    const Audio audio =
        prove(format_text(
                  "Parameters { x { } }\nSounds { s { Loop = yes; %s\n"
                  "  Layers { a { Files = count.wav; Pan = 1 }; b { Files = count.wav; Pan = -1; When = x > 1 } } } }",
                  keys[_i]),
              "play s\n0.2 set x 1\n0.4 set x 2\n0.7 end")
            ->audio;
    ck_assert_float_gt(audio_at(audio, AT(0.6), 1), 0.005F);
    assert_near(audio_at(audio, AT(0.6), 0), audio_at(audio, AT(0.6), 1), 1e-7);
}
END_TEST

START_TEST(layers_follow_a_pitched_start_with_no_gap)
{
    const Heard *heard =
        prove("Sounds { s { Start = a.wav; Loop = yes; Pitch = 2x; Layers { l { Files = b.wav } } } }\n"
              "Routes { r { row { Sound = s; Pitch = 2x } } }",
              "play r\n0.6 expect no gap\nend");
    assert_near(nth_notice(heard, SEGUE_NOTICE_START, "s", 1)->frame, AT(0.25), 1);
}
END_TEST

START_TEST(the_wait_for_a_repeat_is_counted_from_the_last_one)
{
    write_palette();
    segue *engine = open_game("Sounds { s { Files = tick.wav; Every = 1s } }", (segue_desc){.offline = true}, NULL);
    run_game(engine, AT(2));
    assert_ok(segue_play(engine, "s", NULL, NULL));
    run_game(engine, AT(1.25));
    assert_near(longest_hold(engine), 0.75, 0.01);
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("sounds");
    TCase *tests = add_case(suite, "sounds");
    tcase_add_test(tests, shuffle_is_the_default_and_gives_each_file_once_a_round_never_twice_running);
    tcase_add_test(tests, sequence_takes_the_files_in_natural_order);
    tcase_add_test(tests, random_may_repeat_a_file);
    tcase_add_test(tests, pick_chooses_the_file_by_a_parameter);
    tcase_add_test(tests, file_channel_plays_one_side_as_mono);
    tcase_add_test(tests, start_joins_the_loop_on_the_exact_frame);
    tcase_add_test(tests, a_stopped_loop_plays_its_end_once_and_then_reports_one_end);
    tcase_add_test(tests, stopping_everything_plays_no_end_and_a_stop_during_the_start_skips_the_loop);
    tcase_add_test(tests, a_stop_takes_twenty_milliseconds_unless_told_otherwise);
    tcase_add_test(tests, a_delayed_play_that_is_stopped_never_sounds);
    tcase_add_test(tests, every_runs_start_to_start_for_times);
    tcase_add_test(tests, every_follows_a_parameter_without_waiting_out_a_long_period);
    tcase_add_test(tests, a_count_draws_whole_numbers_from_both_ends);
    tcase_add_test(tests, copies_are_each_an_emitter_of_their_own);
    tcase_add_test(tests, blend_crossfades_layers_at_equal_power);
    tcase_add_test(tests, a_layer_that_comes_in_late_keeps_time_with_the_others);
    tcase_add_test(tests, a_layered_one_shot_ends_once_with_its_longest_layer);
    tcase_add_test(tests, a_caption_is_given_for_what_is_in_earshot_even_if_muted);
    tcase_add_test(tests, a_stop_can_name_a_play_a_sound_an_emitter_or_both);
    tcase_add_test(tests, an_edit_reaches_a_playing_loop_without_a_jump);
    tcase_add_test(tests, a_sound_that_an_edit_removes_fades_and_ends_once);
    tcase_add_test(tests, a_loop_whose_file_is_edited_crosses_to_the_new_one);
    tcase_add_loop_test(tests, a_late_layer_keeps_time_after_a_start_and_through_changes_of_pitch, 0, 2);
    tcase_add_test(tests, layers_follow_a_pitched_start_with_no_gap);
    tcase_add_test(tests, the_wait_for_a_repeat_is_counted_from_the_last_one);
    return suite;
}
