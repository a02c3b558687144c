/* Rules: when they hold, which one wins, and what happens as they end. */
#include "proving.h"

static const char score[] =
    "Parameters { zone { Choices = home, wild }; enemies { } }\n"
    "BGM { Default Fade Time = 0.05\n"
    "  a { channel[0] = a.wav; Events { tense = 50%; fight = 25% } }; b { channel[0] = b.wav }; c { channel[0] = c.wav "
    "} }\n"
    "Rules { home { When = zone is home; Music = a }; wild { When = zone is wild; After = 0.3s; Music = b }\n"
    "  tense { When = enemies > 0; Linger = 0.4s; Event = tense }; fight { When = enemies > 2; Event = fight }\n"
    "  boss { When = enemies > 9; Music = c } }";

static const char weather[] = "Parameters { in_cave { Default = no } }\n"
                              "BGM { song { channel[0] = b.wav } }\n"
                              "Sounds { wind { Files = a.wav; Loop = yes }; zap { Files = c.wav } }\n"
                              "Rules { breeze { When = not in_cave; Sound = wind; Fade Time = 0.2 }\n"
                              "  portal { Stop = all; Fade Time = 0.3; Sound = zap }; hush { Stop = wind } }";

START_TEST(after_is_how_long_a_condition_must_hold_unbroken)
{
    prove(score, "0.2 expect tone 400Hz is 20%\nset zone wild\n"
                 "0.4 set zone home\n"
                 "0.45 set zone wild\n"
                 "0.7 expect music is a\n"
                 "0.95 expect tone 1kHz is 20%\nexpect tone 400Hz is 0\nend");
}
END_TEST

START_TEST(linger_is_how_long_it_counts_afterwards_and_then_the_event_is_the_default)
{
    prove(score, "0.1 set enemies 1\n"
                 "0.3 set enemies 0\n"
                 "0.5 set enemies 1\n"
                 "0.6 set enemies 0\n"
                 "0.95 expect tone 400Hz is 10%\n"
                 "1.2 expect tone 400Hz is 20%\nexpect event is Default Volume\nend");
}
END_TEST

START_TEST(the_last_rule_that_holds_wins_and_the_next_acts_when_it_ends)
{
    prove(score, "set enemies 3\n"
                 "0.2 expect tone 400Hz is 5%\nset enemies 10\n"
                 "0.4 expect tone 2kHz is 20%\nset enemies 1\n"
                 "0.6 expect tone 400Hz is 10%\nexpect tone 2kHz is 0\nend");
}
END_TEST

START_TEST(a_rule_acts_once_and_later_commands_override_it)
{
    prove(score, "set enemies 1\n"
                 "0.1 music c\nevent fight\n"
                 "0.2 set enemies 2\n"
                 "0.5 expect tone 2kHz is 20%\nexpect event is fight\nend");
}
END_TEST

START_TEST(with_no_rule_left_the_music_plays_on)
{
    prove("Parameters { x { Default = yes } }\n"
          "BGM { a { channel[0] = a.wav } }\n"
          "Rules { r { When = x; Music = a } }",
          "0.2 set x no\n"
          "1.5 expect tone 400Hz is 20%\nend");
}
END_TEST

START_TEST(a_rules_sound_plays_for_as_long_as_it_holds)
{
    prove(weather, "0.2 expect tone 400Hz is 20%\nset in_cave yes\n"
                   "0.35 expect tone 400Hz is 10%\n"
                   "0.6 expect silence over 0.1\nset in_cave no\n"
                   "0.75 expect tone 400Hz is 10%\n"
                   "1 expect tone 400Hz is 20%\nexpect playing wind is 1\nexpect no click\nend");
}
END_TEST

START_TEST(a_rule_that_ends_during_its_fade_in_does_not_jump)
{
    const Audio audio = prove(weather, "set in_cave yes\n"
                                       "0.2 set in_cave no\n"
                                       "0.25 set in_cave yes\n"
                                       "0.3 set in_cave no\n"
                                       "0.35 set in_cave yes\n"
                                       "0.8 expect silence over 0.1\nexpect no click\nend")
                            ->audio;
    ck_assert_double_lt(audio_peak(audio), 0.11);
}
END_TEST

START_TEST(a_rule_stops_only_its_own_play_of_a_sound)
{
    prove(weather, "0.2 play wind\n"
                   "0.4 set in_cave yes\n"
                   "0.8 expect tone 400Hz is 20%\nend");
}
END_TEST

START_TEST(a_rule_with_no_when_runs_when_played_and_its_sound_outlives_its_stop)
{
    const Heard *heard = prove(
        weather, "music song\n"
                 "0.2 play portal\n"
                 "0.4 expect tone 400Hz is 10%\n"
                 "0.7 expect tone 400Hz is 0\nexpect tone 1kHz is 0\nexpect tone 2kHz is 20%\nexpect music is none\n"
                 "end");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "portal"), 1);
}
END_TEST

START_TEST(a_rule_can_stop_one_sound)
{
    prove(weather, "music song\n"
                   "0.2 play hush\n"
                   "0.4 expect tone 400Hz is 0\nexpect tone 1kHz is 20%\nend");
}
END_TEST

START_TEST(two_rules_that_share_a_sound_each_keep_it_playing)
{
    prove("Parameters { x { Default = yes }; y { Default = yes } }\n"
          "Sounds { rain { Files = a.wav; Loop = yes } }\n"
          "Rules { one { When = x; Sound = rain }; two { When = y; Sound = rain } }",
          "0.2 expect heard rain\nset x no\n"
          "0.5 expect tone 400Hz is 20%\nset y no\n"
          "0.8 expect silence over 0.1\nend");
}
END_TEST

START_TEST(a_loop_passes_unbroken_from_one_rule_to_the_next)
{
    const Audio audio = prove("Parameters { x { } }\nSounds { rain { Files = count.wav; Loop = yes } }\n"
                              "Rules { low { When = x < 2; Sound = rain }; some { When = x is 1; Sound = rain }\n"
                              "  high { When = x >= 2; Sound = rain } }",
                              "0.1 set x 1\n0.2 set x 2\n0.3 set x 0\n0.5 end")
                            ->audio;
    for (size_t frame = 0; frame < audio.frames; frame += 100) {
        ck_assert_int_eq(counter_at(audio, frame), (int64_t)frame);
    }
}
END_TEST

START_TEST(an_edit_changes_what_a_holding_rule_plays)
{
    hear_edit("Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
              "Parameters { x { Default = yes } }\n"
              "Rules { r { When = x; Sound = a } }",
              "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
              "Parameters { x { Default = yes } }\n"
              "Rules { r { When = x; Sound = b } }",
              "0.2 reload edited.segue\n"
              "0.5 expect tone 1kHz is 20%\nexpect tone 400Hz is 0\nend");
}
END_TEST

START_TEST(a_rule_says_how_much_of_its_linger_is_left)
{
    write_palette();
    segue *engine = open_game(score, (segue_desc){.offline = true}, NULL);
    assert_ok(segue_set(engine, "enemies", NULL, 1));
    run_game(engine, AT(0.1));
    assert_ok(segue_set(engine, "enemies", NULL, 0));
    run_game(engine, AT(0.1));
    assert_near(longest_hold(engine), 0.3, 0.01);
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rules");
    TCase *tests = add_case(suite, "rules");
    tcase_add_test(tests, after_is_how_long_a_condition_must_hold_unbroken);
    tcase_add_test(tests, linger_is_how_long_it_counts_afterwards_and_then_the_event_is_the_default);
    tcase_add_test(tests, the_last_rule_that_holds_wins_and_the_next_acts_when_it_ends);
    tcase_add_test(tests, a_rule_acts_once_and_later_commands_override_it);
    tcase_add_test(tests, with_no_rule_left_the_music_plays_on);
    tcase_add_test(tests, a_rules_sound_plays_for_as_long_as_it_holds);
    tcase_add_test(tests, a_rule_that_ends_during_its_fade_in_does_not_jump);
    tcase_add_test(tests, a_rule_stops_only_its_own_play_of_a_sound);
    tcase_add_test(tests, a_rule_with_no_when_runs_when_played_and_its_sound_outlives_its_stop);
    tcase_add_test(tests, a_rule_can_stop_one_sound);
    tcase_add_test(tests, two_rules_that_share_a_sound_each_keep_it_playing);
    tcase_add_test(tests, a_loop_passes_unbroken_from_one_rule_to_the_next);
    tcase_add_test(tests, an_edit_changes_what_a_holding_rule_plays);
    tcase_add_test(tests, a_rule_says_how_much_of_its_linger_is_left);
    return suite;
}
