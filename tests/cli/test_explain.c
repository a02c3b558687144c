/* segue explain, as a user runs it. */
#include "saying.h"

#include <stdio.h>

static const char config[] =
    "Parameters { speed { Range = -10, 10 }; ground { Choices = mud, snow, ice }; busy { Default = no } }\n"
    "Buses { sfx { Volume = -3dB } }\n"
    "Sounds {\n"
    " hum { Files = long.wav; Loop = yes; Volume = -6dB; Near = 1; Far = 20 }\n" /* 4 */
    " step { Files = short.wav; Cooldown = 1s }\n"
    " line { Files = long.wav; Limit = 1; When Full = queue }\n" /* 6 */
    " hit { Layers { body { Files = short.wav }\n"
    "  splash { Files = short.wav; When = speed > 5 } } }\n" /* 8 */
    " sting { Files = short.wav; At = bar }\n"
    " never { Files = short.wav\n"
    "  Chance = 0% }\n" /* 11 */
    "}\n"
    "Routes { walk {\n"
    " | ground | Sound |\n"
    " | snow | hum |\n" /* 15 */
    " | ice | none |\n"
    "} }\n"
    "BGM { one { channel[0] = long.wav; Tempo = 120 }; two { channel[0] = long.wav } }\n"
    "Transitions {\n"
    " | From | To | At |\n"
    " | one | two | bar |\n" /* 21 */
    "}\n"
    "Vibes { calm { Phrases = short.wav; Gap = 3s\n"
    " Wait While = busy } }\n" /* 24 */
    "Rules { rush { When = speed > 8; After = 2s; Sound = hum } }\n";

static const char *explain(const char *scene, const char *time)
{
    char arguments[80];
    write_audio("long.wav", audio_sine(200, 0.25F, 192000, 1, 48000));
    write_audio("short.wav", audio_sine(1000, 0.25F, 2400, 1, 48000));
    write_text("game.segue", config);
    write_text("a.scene", scene);
    snprintf(arguments, sizeof arguments, "explain game.segue a.scene --at %s", time);
    return output_of(0, arguments);
}

static const struct {
    const char *scene, *says[3];
} moments[] = {
    {"0 play hum\n2 end",
     {"Heard\n hum: -9.0 dB\n long.wav at 1.00 s", "-6.0 dB sound hum game.segue:4 hum { Files",
      "-3.0 dB bus sfx game.segue:2"}},
    {"1 play hum\n1 end", {"Heard\n hum: -9.0 dB"}},
    {"0 move far 100 0 0\nplay hum on far\n2 end",
     {"Heard\n nothing", "not heard\n hum on far: it is too far away", "silent distance of hum game.segue:4"}},
    {"0 play hum\n0.2 pause sfx\n2 end", {"not heard\n hum: bus sfx is paused"}},
    {"0 play hum\nmute hum\n2 end", {"hum: the player has muted hum"}},
    {"0 play step\n0.2 play step\n0.4 play step\n2 end",
     {"step: its Cooldown has not passed (2 times, last at 0.40 s)\n game.segue:5: step {"}},
    {"0 play line on a\n0.5 play line on b\n2 end",
     {"Held back\n line on b: it is queued behind a Limit\n game.segue:6"}},
    {"0 set speed -2.5\nplay hit\n2 end",
     {"hit.splash: this layer is left out by its When (at 0.00 s)\n game.segue:8", "with speed = -2.5\n"}},
    {"0 play never\n2 end", {"never: its Chance did not come up (at 0.00 s)\n game.segue:11: Chance = 0%"}},
    {"0 play walk\n2 end", {"walk: no row matches (at 0.00 s)", "with ground = mud"}},
    {"0 set ground ice on bob\nplay walk on bob\n2 end",
     {"walk on bob: the row that matches says none\n game.segue:16: | ice | none |\n with ground = ice"}},
    {"0 play walk with ground=snow\n2 end",
     {"hum, played by walk", "row of walk game.segue:15 | snow | hum |\n with ground = snow"}},
    {"0 music one\n0.5 music two\n2 end",
     {"one, at 1.00 of 4.00 s, bar 1, beat 3",
      "two: the transition to it is waiting for the bar, for another 1.00 s\n game.segue:21"}},
    {"0 music one\n0.5 play sting\n2 end", {"sting: it is waiting for its At, for another 1.00 s\n game.segue:9"}},
    {"0 music calm\n2 end", {"calm: it is in the Gap before its next phrase, for another 2.05 s"}},
    {"0 music calm\n0.5 set busy yes\n2 end",
     {"calm: its Wait While holds back the next phrase\n game.segue:24", "with busy = yes"}},
    {"0 set speed 10\n2 end", {"rush: this rule is waiting out its After, for another 1.00 s", "with speed = 10\n"}},
    {"0 expect playing hum\n2 end",
     {"rush game.segue:25 this rule's When fails, with speed = 0\n", "speed = 0 ground = mud busy = no"}},
};

START_TEST(each_reason_is_given_with_its_line)
{
    const char *output = explain(moments[_i].scene, "1");
    for (int i = 0; i < 3 && moments[_i].says[i]; i++) {
        assert_says(output, moments[_i].says[i]);
    }
}
END_TEST

START_TEST(only_the_last_ten_seconds_of_refusals_are_listed)
{
    const char *scene = "0 play never\n70 play step\n+0.1 play step\n90 play walk\n100 end";
    const char *output = explain(scene, "1:15");
    assert_says(output, "At 75 s");
    assert_says(output, "Cooldown");
    assert_omits(output, "Chance");
    assert_omits(output, "no row");
}
END_TEST

START_TEST(lines_are_quoted_as_they_were_at_the_time_despite_a_reload)
{
    write_text("new.segue", "\xEF\xBB\xBF# Edited\r\nSounds { hum { Files = long.wav; Volume = -20dB } }\r\n");
    const char *output = explain("0 play never\n0.5 reload new.segue\n0.75 play hum\n2 end", "1");
    assert_says(output, "game.segue:2 Sounds { hum { Files = long.wav; Volume = -20dB } }\n");
    assert_says(output, "game.segue:11: Chance = 0%");
}
END_TEST

START_TEST(a_rule_is_listed_while_it_holds_and_just_after)
{
    const char *scene = "0 set speed 10\n20 set speed 3\n40 end";
    assert_says(explain(scene, "19"), "Rules\n rush: it has held since 2.00 s\n game.segue:25: Rules { rush {");
    assert_says(explain(scene, "21"), "rush: it stopped holding at 20.00 s");
    assert_omits(explain(scene, "31"), "Rules\n");
}
END_TEST

START_TEST(a_crowd_of_one_sound_is_cut_short)
{
    char scene[400] = "";
    for (int i = 0; i < 12; i++) {
        snprintf(scene + strlen(scene), 32, "0 play hum on e%d\n", i);
    }
    assert_says(explain(scene, "500ms"), "and 4 more of hum");
}
END_TEST

START_TEST(the_rate_option_wins_over_the_rate_line)
{
    /* A step lasts 16 ms at the lower rate, so the sound starts that much later than its line. */
    const char *scene = "rate 48000\n0.001 play hum\n2 end";
    assert_says(explain(scene, "0.32"), "long.wav at 0.32 s");
    assert_says(explain(scene, "0.32 --rate 8000"), "long.wav at 0.30 s");
}
END_TEST

START_TEST(a_wrong_time_is_a_wrong_command_line)
{
    explain("2 end", "2");
    const char *const times[][2] = {{"2.5", "after the scene's end"},
                                    {"soon", "takes a time"},
                                    {"-1", "takes a time"},
                                    {"3dB", "takes a time"},
                                    {"1:", "takes a time"}};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        char arguments[80];
        snprintf(arguments, sizeof arguments, "explain game.segue a.scene --at %s", times[i][0]);
        const CommandResult result = run_segue(arguments);
        ck_assert_int_eq(result.status, 2);
        assert_says(result.errors, times[i][1]);
    }
    output_of(1, "explain game.segue missing.scene --at 1");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("explain");
    TCase *tests = add_case(suite, "explain");
    tcase_add_loop_test(tests, each_reason_is_given_with_its_line, 0, sizeof moments / sizeof *moments);
    tcase_add_test(tests, only_the_last_ten_seconds_of_refusals_are_listed);
    tcase_add_test(tests, lines_are_quoted_as_they_were_at_the_time_despite_a_reload);
    tcase_add_test(tests, a_rule_is_listed_while_it_holds_and_just_after);
    tcase_add_test(tests, a_crowd_of_one_sound_is_cut_short);
    tcase_add_test(tests, the_rate_option_wins_over_the_rate_line);
    tcase_add_test(tests, a_wrong_time_is_a_wrong_command_line);
    return suite;
}
