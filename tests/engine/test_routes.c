/* Routes: which row plays, and loops that follow their rows. */
#include "proving.h"

#define TONES                                                                                                          \
    "Sounds { a { Files = a.wav; Length = 0.15 }; b { Like = a; Files = b.wav }; c { Like = a; Files = c.wav } }\n"

static const char tests_of_each_kind[] =
    TONES "Parameters { seat { Choices = suit, cockpit, turret }; floor { Choices = rock, metal }; n { } }\n"
          "Routes { r {\n"
          "| seat            | floor    | n     | When       | Sound | Volume |\n"
          "|-----------------|----------|-------|------------|-------|--------|\n"
          "| cockpit, turret | not rock |       |            | a     |        |\n"
          "|                 |          | > 50  |            | none  |        |\n"
          "|                 |          | 2..10 |            | b     | 50%    |\n"
          "|                 | metal    |       | n < 0      | c     |        |\n} }";

static const char engine_room[] = "Parameters { place { Choices = inside, outside, vacuum, behind_glass } }\n"
                                  "Sounds { near { Start = blip.wav; Files = a.wav; End = c.wav; Loop = yes }\n"
                                  "  far { Start = blip.wav; Files = b.wav; End = d.wav; Loop = yes } }\n"
                                  "Routes { r { Fade Time = 0.4\n"
                                  "| place        | Sound | Volume |\n"
                                  "| inside       | near  |        |\n"
                                  "| outside      | far   |        |\n"
                                  "| behind_glass | near  | 50%    |\n"
                                  "|              | none  |        |\n} }";

START_TEST(the_first_row_whose_tests_all_hold_plays)
{
    prove(tests_of_each_kind, "play r with seat=turret, floor=metal, n=5\n"
                              "0.15 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\n"
                              "0.2 play r with seat=turret, n=10\n"
                              "0.35 expect tone 1kHz is 10%\n"
                              "0.4 play r with floor=metal, n=-1\n"
                              "0.55 expect tone 2kHz is 20%\nend");
}
END_TEST

START_TEST(with_no_row_nothing_plays_and_the_trace_says_why)
{
    const Heard *heard = prove(tests_of_each_kind, "play r with n=11\n"
                                                   "0.1 play r with n=51\n"
                                                   "0.2 expect silence\nexpect not playing r\nend");
    ck_assert_str_eq(nth_notice(heard, SEGUE_NOTICE_DROP, "r", 0)->text, "no row matches");
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_DROP, "r", 1)->config_line, 7);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "r"), 2);
}
END_TEST

START_TEST(either_order_matches_both_ways_round)
{
    prove(TONES
          "Parameters { x { Choices = rock, metal, human }; y { Like = x } }\n"
          "Routes { r { Either Order = x, y\n| x | y | Sound |\n| rock | metal | a |\n| human | not human | b |\n} }",
          "play r with x=metal, y=rock\n0.15 expect tone 400Hz is 20%\n"
          "0.2 play r with x=rock, y=human\n0.35 expect tone 1kHz is 20%\n"
          "0.4 play r with x=human, y=human\nplay r with x=metal, y=metal\n0.55 expect starts is 2\nend");
}
END_TEST

START_TEST(a_row_can_name_a_route_and_replace_space_and_bus)
{
    prove("Sounds { s { Files = mono.wav } }\n"
          "Routes { outer { row { Sound = inner; Volume = 50%; Delay = 0.2; Bus = ui } }\n"
          " inner { row { Sound = s; Space = 2D; Delay = 0.1; Low Pass = 1kHz } } }",
          "move e 50 0 0\nplay outer on e\n"
          "0.29 expect silence\n"
          "0.5 expect tone 1kHz is 5%\nexpect pan is 0\nexpect level sfx is 0\nstop s\n"
          "0.7 expect silence over 0.1\nend");
}
END_TEST

START_TEST(a_loop_crosses_to_the_new_row_at_equal_power_without_start_or_end)
{
    const Heard *heard = prove(
        engine_room, "play r\n"
                     "0.4 set place outside\n"
                     "0.65 expect tone 400Hz is 14.1%\nexpect tone 1kHz is 14.1%\n"
                     "1 expect tone 400Hz is 0\nexpect tone 1kHz is 20%\nexpect starts file blip.wav is 1\nstop r\n"
                     "1.3 expect tone 3kHz is 20%\nexpect starts file c.wav is 0\n"
                     "2.2 end");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
}
END_TEST

START_TEST(a_loop_stays_alive_in_silence_on_a_none_row)
{
    const Heard *heard =
        prove(engine_room, "set place vacuum\nplay r\n"
                           "0.3 expect silence\nexpect playing r\nset place inside\n"
                           "0.9 expect tone 400Hz is 20%\nexpect starts file blip.wav is 0\nset place vacuum\n"
                           "1.5 expect silence over 0.1\nexpect playing r\nstop r\n"
                           "1.7 expect silence over 0.3\nexpect no click\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 1);
}
END_TEST

START_TEST(a_row_with_the_same_sound_carries_on_in_phase)
{
    prove(engine_room, "play r\n"
                       "0.403 set place behind_glass\n"
                       "0.653 expect tone 400Hz is 15%\n"
                       "1 expect tone 400Hz is 10%\nexpect no click since 0.2\nend");
}
END_TEST

START_TEST(rows_that_change_faster_than_the_fade_never_swell)
{
    const Audio audio =
        prove(engine_room,
              "play r\n"
              "0.3 set place outside\n"
              "+0.05 set place inside\n"
              "+0.05 set place outside\n"
              "+0.05 set place inside\n"
              "+0.05 set place outside\n"
              "+0.05 set place inside\n"
              "1.2 expect tone 400Hz is 20%\nexpect voices is 1\nexpect no click since 0.2\nexpect no gap\nend")
            ->audio;
    for (size_t frame = AT(0.3); frame < AT(1.1); frame += AT(0.025)) {
        assert_near(audio_rms(audio_part(audio, frame, AT(0.025)), 0), 0.1414, 0.03);
    }
}
END_TEST

START_TEST(a_row_that_changes_during_a_pause_is_heard_after_it)
{
    prove(engine_room, "play r\n"
                       "0.3 pause\n"
                       "0.5 set place outside\n"
                       "1.2 expect silence over 0.8\nresume\n"
                       "1.5 expect tone 1kHz is 20%\nexpect tone 400Hz is 0\nexpect playing r is 1\nend");
}
END_TEST

START_TEST(a_stop_in_the_middle_of_a_crossfade_plays_one_end)
{
    prove(engine_room, "play r\n"
                       "0.3 set place outside\n"
                       "0.5 stop r\n"
                       "1 expect tone 3kHz is 20%\nexpect tone 2kHz is 0\nexpect tone 400Hz is 0\nend");
}
END_TEST

START_TEST(a_loop_follows_a_route_within_a_route)
{
    prove("Parameters { x { Default = no }; y { Default = no } }\n"
          "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
          "Routes { outer { quiet { x = yes; Sound = none }; rest { Sound = inner } }\n"
          " inner { high { y = yes; Sound = b }; rest { Sound = a } } }",
          "play outer\n"
          "0.2 set y yes\n"
          "0.5 expect tone 1kHz is 20%\nset x yes\n"
          "0.8 expect silence over 0.1\nset y no\nset x no\n"
          "1.1 expect tone 400Hz is 20%\nexpect tone 1kHz is 0\nend");
}
END_TEST

START_TEST(a_one_shot_keeps_the_row_that_it_began_with)
{
    prove("Parameters { x { Default = no } }\n"
          "Sounds { a { Files = a.wav }; b { Files = b.wav } }\n"
          "Routes { r { high { x = yes; Sound = b }; rest { Sound = a; Volume = 50% } } }",
          "play r\n"
          "0.2 set x yes\n"
          "0.6 expect tone 400Hz is 10%\nexpect tone 1kHz is 0\nend");
}
END_TEST

START_TEST(a_loop_under_a_limit_can_change_row)
{
    prove("Parameters { x { Default = no } }\n"
          "Buses { sfx { Limit = 1; When Full = drop } }\n"
          "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
          "Routes { r { high { x = yes; Sound = b }; rest { Sound = a } } }",
          "play r\n"
          "0.2 set x yes\n"
          "0.6 expect tone 1kHz is 20%\nend");
}
END_TEST

START_TEST(an_edited_table_reaches_a_playing_loop)
{
    hear_edit("Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
              "Routes { r { row { Sound = a } } }",
              "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav } }\n"
              "Routes { r { never { age = < 0; Sound = a }; row { Sound = b; Volume = 50% } } }",
              "play r\n"
              "0.2 reload edited.segue\n"
              "0.6 expect tone 1kHz is 10%\nexpect tone 400Hz is 0\nexpect no click\nexpect no gap\nend");
}
END_TEST

START_TEST(a_one_shot_still_follows_its_rows_curve_after_a_reload)
{
    prove("Parameters { x { } }\nSounds { a { Files = a.wav } }\n"
          "Routes { r { row { Sound = a; Volume = by x: 0 -> 50%, 1 -> 25% } } }",
          "play r\n0.2 expect tone 400Hz is 10%\nset x 1\n0.4 expect tone 400Hz is 5%\nend");
}
END_TEST

START_TEST(a_spreadsheets_export_gives_the_same_rows)
{
    write_text("rows.csv", "\xEF\xBB\xBF"
                           "Footsteps;;\r\n\r\nfloor;Sound;Volume\r\n\"rock\";a;50%\r\n;;\r\nmetal;b;\r\n");
    prove(TONES "Parameters { floor { Choices = rock, metal } }\nRoutes { r { Table = rows.csv } }",
          "play r\n0.15 expect tone 400Hz is 10%\n0.2 play r with floor=metal\n0.35 expect tone 1kHz is 20%\nend");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("routes");
    TCase *tests = add_case(suite, "routes");
    tcase_add_test(tests, the_first_row_whose_tests_all_hold_plays);
    tcase_add_test(tests, with_no_row_nothing_plays_and_the_trace_says_why);
    tcase_add_test(tests, either_order_matches_both_ways_round);
    tcase_add_test(tests, a_row_can_name_a_route_and_replace_space_and_bus);
    tcase_add_test(tests, a_loop_crosses_to_the_new_row_at_equal_power_without_start_or_end);
    tcase_add_test(tests, a_loop_stays_alive_in_silence_on_a_none_row);
    tcase_add_test(tests, a_row_with_the_same_sound_carries_on_in_phase);
    tcase_add_test(tests, rows_that_change_faster_than_the_fade_never_swell);
    tcase_add_test(tests, a_row_that_changes_during_a_pause_is_heard_after_it);
    tcase_add_test(tests, a_stop_in_the_middle_of_a_crossfade_plays_one_end);
    tcase_add_test(tests, a_loop_follows_a_route_within_a_route);
    tcase_add_test(tests, a_one_shot_keeps_the_row_that_it_began_with);
    tcase_add_test(tests, a_loop_under_a_limit_can_change_row);
    tcase_add_test(tests, an_edited_table_reaches_a_playing_loop);
    tcase_add_test(tests, a_one_shot_still_follows_its_rows_curve_after_a_reload);
    tcase_add_test(add_case_if(HAS_LGPL, suite, "other spellings"), a_spreadsheets_export_gives_the_same_rows);
    return suite;
}
