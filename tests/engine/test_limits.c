/* What holds plays back: doubles, cooldowns, limits and the number of voices. */
#include "proving.h"

static const char *three_tones(const char *sound_keys, const char *bus_keys)
{
    return format_text(
        "Parameters { n { Range = 0, 3 }; v { Default = 1 } }\nBuses { sfx { %s } }\n"
        "Sounds { s { Files = a.wav, b.wav, c.wav; Pick = n; Volume = by v: 0 -> 0%%, 1 -> 100%%; %s } }",
        bus_keys, sound_keys);
}

/* Three plays under a Limit of two: first the sound's, and then its bus's. The second is the quietest. */
static void overfill(const char *when_full, const char *expectations)
{
    const char *keys = format_text("Limit = 2; When Full = %s", when_full);
    const char *scene = format_text(
        "play s with n=0\n0.1 play s with n=1, v=0.5\n0.2 play s with n=2\n%s\n2.2 expect silence over 0.1\nend",
        expectations);
    ck_assert_uint_eq(count_notices(prove(three_tones(keys, ""), scene), SEGUE_NOTICE_ENDED, "s"), 3);
    ck_assert_uint_eq(count_notices(prove(three_tones("", keys), scene), SEGUE_NOTICE_ENDED, "s"), 3);
}

START_TEST(steal_oldest_stops_the_first_play)
{
    overfill("steal oldest",
             "0.5 expect tone 400Hz is 0\nexpect tone 1kHz is 10%\nexpect tone 2kHz is 20%\nexpect drops is 1");
}
END_TEST

START_TEST(steal_quietest_stops_the_faintest_play)
{
    overfill("steal quietest",
             "0.5 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nexpect tone 2kHz is 20%\nexpect drops is 1");
}
END_TEST

START_TEST(drop_refuses_the_new_play)
{
    overfill("drop",
             "0.5 expect tone 400Hz is 20%\nexpect tone 1kHz is 10%\nexpect tone 2kHz is 0\n1.5 expect starts is 2");
}
END_TEST

START_TEST(queue_plays_the_new_one_whole_when_there_is_room)
{
    overfill("queue",
             "0.9 expect tone 2kHz is 0\n1.2 expect tone 2kHz is 20%\n1.98 expect tone 2kHz is 20%\nexpect drops is 0");
}
END_TEST

START_TEST(a_queue_keeps_its_order_and_forgets_what_is_stopped)
{
    prove("Buses { voice { Limit = 1; When Full = queue } }\n"
          "Sounds { a { Files = a.wav; Bus = voice; Length = 0.3 }; b { Like = a; Files = b.wav }\n"
          " c { Like = a; Files = c.wav }; d { Like = a; Files = d.wav } }",
          "play a\nplay b\nplay c\nplay d\n"
          "0.1 stop c\n"
          "0.5 expect tone 1kHz is 20%\nexpect voices is 1\n"
          "0.8 expect tone 3kHz is 20%\n"
          "1.2 expect starts c is 0\nexpect silence over 0.1\nend");
}
END_TEST

START_TEST(a_limit_on_a_bus_counts_the_buses_below_and_spares_higher_priorities)
{
    prove("Buses { sfx { Limit = 2 }; inner { Parent = sfx } }\n"
          "Sounds { a { Files = a.wav; Priority = 5; Bus = inner }; b { Files = b.wav }; c { Files = c.wav; Priority = "
          "1 }\n"
          " d { Files = d.wav } }",
          "play a\n"
          "0.1 play b\n"
          "0.2 play c\n"
          "0.3 play d\n"
          "0.5 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nexpect tone 2kHz is 20%\n"
          "expect tone 3kHz is 0\nend");
}
END_TEST

START_TEST(stealing_does_not_click)
{
    write_audio("hush.wav", audio_constant(1e-3F, RATE, 2, RATE));
    const char *const limits[] = {"Buses { sfx { Limit = 1 } }", "Voices = 1"};
    for (size_t index = 0; index < COUNT_OF(limits); index++) {
        const Audio audio =
            prove(format_text("%s\nSounds { s { Files = half.wav }; t { Files = hush.wav; Priority = 1 } }",
                              limits[index]),
                  "play s\n0.2 play t\n0.5 end")
                ->audio;
        ck_assert_double_lt(audio_largest_step(audio), 0.01);
        assert_near(level_at(audio, 0.3), 1e-3, 1e-6);
    }
}
END_TEST

START_TEST(a_one_shot_that_finds_no_voice_is_dropped_and_never_late)
{
    const Heard *heard = prove("Voices = 1\n"
                               "Sounds { big { Files = blip.wav; Priority = 1 }; small { Files = a.wav } }",
                               "play big\n"
                               "0.05 play small\n"
                               "0.5 expect silence over 0.39\nexpect drops small is 1\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 2);
}
END_TEST

START_TEST(a_one_shot_whose_start_finds_no_voice_does_not_come_in_later)
{
    prove("Voices = 1\n"
          "Sounds { big { Files = blip.wav; Priority = 1 }; small { Start = blip.wav; Files = a.wav } }",
          "play big\n"
          "0.05 play small\n"
          "0.5 expect silence over 0.39\nexpect drops small is 1\nend");
}
END_TEST

START_TEST(among_equals_the_louder_keeps_its_voice)
{
    prove("Voices = 2\n"
          "Sounds { a { Files = a.wav; Volume = 50% }; b { Files = b.wav; Volume = 25% }; c { Files = c.wav }\n"
          " d { Files = d.wav; Volume = 10% } }",
          "play a\nplay b\n"
          "0.1 play c\n"
          "0.2 play d\n"
          "0.4 expect tone 400Hz is 10%\nexpect tone 1kHz is 0\nexpect tone 2kHz is 20%\n"
          "expect tone 3kHz is 0\nend");
}
END_TEST

START_TEST(a_loop_that_loses_its_voice_comes_back_at_the_right_place)
{
    const Audio audio = prove("Voices = 1\n"
                              "Sounds { bed { Files = count.wav; Loop = yes }; big { Files = a.wav; Priority = 1 } }",
                              "play bed\n"
                              "0.3 play big\n"
                              "0.8 expect not heard bed\nexpect playing bed\n"
                              "1.7 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(1.5)), AT(0.5));
}
END_TEST

START_TEST(music_never_loses_its_voices_and_takes_none)
{
    prove("Voices = 1\n"
          "BGM { song { channel[0] = a.wav; channel[1] = b.wav } }\n"
          "Sounds { big { Files = c.wav; Priority = 1000 } }",
          "music song\n"
          "0.1 play big\n"
          "0.3 expect tone 400Hz is 20%\nexpect tone 1kHz is 20%\nexpect tone 2kHz is 20%\nend");
}
END_TEST

START_TEST(what_is_paused_leaves_its_voice_to_a_menu_and_has_it_back)
{
    const Audio audio =
        prove("Voices = 1\n"
              "Sounds { big { Files = count.wav; Priority = 1 }; click { Files = blip.wav; Bus = ui } }",
              "play big\n"
              "0.2 pause over 0.04\n"
              "0.4 play click\n"
              "0.5 expect tone 5kHz is 20%\n"
              "0.8 resume\n"
              "1.2 expect drops is 0\nend")
            ->audio;
    assert_near(counter_at(audio, AT(1)), AT(0.44), SEGUE_STEP_FRAMES + 1);
}
END_TEST

START_TEST(twenty_plays_in_one_moment_are_one_and_a_later_one_is_heard)
{
    const char *scene = "0.2 play s on e\nplay s on f\n0.3 end";
    for (int play = 0; play < 20; play++) {
        scene = format_text("play s on e\n%s", scene);
    }
    const Heard *heard = prove("Sounds { s { Files = tick.wav; Space = 2D; Volume = 50% } }", scene);
    ck_assert_float_eq(audio_at(heard->audio, 0, 0), 0.25F);
    ck_assert_float_eq(audio_at(heard->audio, AT(0.2), 0), 0.5F);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 22);
}
END_TEST

START_TEST(a_play_that_was_stopped_does_not_stand_for_the_next_in_the_same_moment)
{
    prove("Sounds { s { Files = a.wav; Loop = yes; Space = 2D } }", "play s on e\nstop s on e\nplay s on e\n"
                                                                    "0.3 expect tone 400Hz is 20%\nstop s\npause\n"
                                                                    "0.5 play s on e\n"
                                                                    "0.6 stop s\n"
                                                                    "0.7 play s on e\n"
                                                                    "0.8 resume\n"
                                                                    "1 expect tone 400Hz is 20%\nend");
}
END_TEST

START_TEST(doubles_on_a_silent_row_do_not_add_up_when_it_changes)
{
    prove("Parameters { loud { Default = no }; high { Default = no } }\n"
          "Sounds { a { Files = a.wav; Loop = yes }; b { Files = b.wav; Loop = yes } }\n"
          "Routes { r { top { When = loud and high; Sound = b }; low { When = loud; Sound = a }; rest { Sound = none } "
          "} }",
          "play r\nplay r\nplay r with high=yes\nplay r\n"
          "0.1 set loud yes\n"
          "0.4 expect tone 400Hz is 20%\nexpect tone 1kHz is 20%\nend");
}
END_TEST

START_TEST(cooldown_is_kept_for_each_emitter)
{
    prove("Sounds { s { Files = tick.wav; Cooldown = 0.3 } }",
          "play s on e\n"
          "0.1 play s on e\nplay s on f\n"
          "0.29 play s on e\n"
          "0.31 play s on e\n"
          "0.4 expect starts s on e is 2\nexpect starts s on f is 1\nexpect drops s is 2\nend");
}
END_TEST

START_TEST(an_edit_that_lowers_voices_keeps_the_most_important)
{
    hear_edit("Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav; Priority = 1 } }",
              "Voices = 1\n"
              "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav; Priority = 1 } }",
              "play a\nplay b\n"
              "0.21 reload edited.segue\n"
              "0.5 expect tone 400Hz is 0\nexpect tone 1kHz is 20%\nreload game.segue\n"
              "0.8 expect tone 400Hz is 20%\nexpect no click\nend");
}
END_TEST

START_TEST(an_edit_that_lowers_a_limit_holds_from_the_next_play)
{
    hear_edit("Sounds { a { Files = a.wav; Loop = yes; Space = 2D; Limit = 4 } }",
              "Sounds { a { Files = a.wav; Loop = yes; Space = 2D; Limit = 2 } }",
              "play a on p\nplay a on q\nplay a on r\nplay a on s\n"
              "0.2 reload edited.segue\n"
              "0.4 play a on t\n"
              "0.6 expect playing a is 2\nexpect tone 400Hz is 40%\nend");
}
END_TEST

START_TEST(a_flood_of_plays_is_dropped_and_counted_and_what_played_carries_on)
{
    enum { FLOOD = 100000 };
    write_palette();
    Heard *heard = NULL;
    segue *engine =
        open_game("Sounds { bed { Files = a.wav; Loop = yes; Priority = 1 }; s { Files = blip.wav; Volume = 0.1% } }",
                  (segue_desc){.offline = true}, &heard);
    assert_ok(segue_play(engine, "bed", NULL, NULL));
    run_game(engine, 4800);
    size_t accepted = 0;
    const char *emitters[1000];
    for (size_t play = 0; play < FLOOD; play++) {
        emitters[play % 1000] = play < 1000 ? format_text("e%u", (unsigned)play) : emitters[play % 1000];
        const segue_result result = segue_play(engine, "s", emitters[play % 1000], NULL);
        accepted += result == SEGUE_OK;
        if (result != SEGUE_OK && result != SEGUE_ERROR_FULL) {
            ck_abort_msg("%s", segue_result_text(result));
        }
    }
    const Audio audio = run_game(engine, RATE / 2);
    segue_stats stats;
    assert_ok(segue_get_stats(engine, &stats));
    ck_assert_uint_ge(stats.dropped_plays, FLOOD - accepted + 1000 - 256);
    ck_assert_uint_eq(stats.instances, 1);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), accepted);
    assert_near(tone_at(audio, 400, 0.03), 0.2, 0.002);
    assert_ok(segue_play(engine, "s", NULL, NULL));
    segue_close(engine);
}
END_TEST

START_TEST(a_starved_loop_takes_the_voice_of_one_whose_bus_has_been_turned_down)
{
    prove("Voices = 1\nSounds { s { Files = a.wav; Loop = yes }; t { Files = b.wav; Loop = yes; Volume = 50%; Bus = "
          "ambience } }",
          "play s\nplay t\n0.2 expect level ambience is 0\nfader sfx f 1%\n0.5 expect level ambience is 7.07%\nend");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("limits");
    TCase *tests = add_case(suite, "limits");
    tcase_add_test(tests, steal_oldest_stops_the_first_play);
    tcase_add_test(tests, steal_quietest_stops_the_faintest_play);
    tcase_add_test(tests, drop_refuses_the_new_play);
    tcase_add_test(tests, queue_plays_the_new_one_whole_when_there_is_room);
    tcase_add_test(tests, a_queue_keeps_its_order_and_forgets_what_is_stopped);
    tcase_add_test(tests, a_limit_on_a_bus_counts_the_buses_below_and_spares_higher_priorities);
    tcase_add_test(tests, stealing_does_not_click);
    tcase_add_test(tests, a_one_shot_that_finds_no_voice_is_dropped_and_never_late);
    tcase_add_test(tests, a_one_shot_whose_start_finds_no_voice_does_not_come_in_later);
    tcase_add_test(tests, among_equals_the_louder_keeps_its_voice);
    tcase_add_test(tests, a_loop_that_loses_its_voice_comes_back_at_the_right_place);
    tcase_add_test(tests, music_never_loses_its_voices_and_takes_none);
    tcase_add_test(tests, what_is_paused_leaves_its_voice_to_a_menu_and_has_it_back);
    tcase_add_test(tests, twenty_plays_in_one_moment_are_one_and_a_later_one_is_heard);
    tcase_add_test(tests, a_play_that_was_stopped_does_not_stand_for_the_next_in_the_same_moment);
    tcase_add_test(tests, doubles_on_a_silent_row_do_not_add_up_when_it_changes);
    tcase_add_test(tests, cooldown_is_kept_for_each_emitter);
    tcase_add_test(tests, an_edit_that_lowers_voices_keeps_the_most_important);
    tcase_add_test(tests, an_edit_that_lowers_a_limit_holds_from_the_next_play);
    tcase_add_test(tests, a_flood_of_plays_is_dropped_and_counted_and_what_played_carries_on);
    tcase_add_test(tests, a_starved_loop_takes_the_voice_of_one_whose_bus_has_been_turned_down);
    return suite;
}
