/* Interruptions: what comes back, when, and from where. */
#include "hearing.h"

/* Only `long` makes a sound, and each of its samples says where it came from. */
static const char *score_with(const char *others)
{
    write_counter("long.wav", AT(10));
    write_constant("brief.wav", 0, 0.4);
    write_constant("quiet.wav", 0, 2);
    return format_text("Parameters { paused { Default = no }; late { Default = no } }\n"
                       "BGM { long { channel[0] = long.wav; Tempo = 120 }\n"
                       "  ding { channel[0] = brief.wav; Loop = no }; fanfare { channel[0] = quiet.wav; Loop = no }\n"
                       "  menu { channel[0] = quiet.wav }; shop { Like = menu }; pause { Like = menu; Bus = ui } }\n%s",
                       others);
}

START_TEST(interrupted_music_comes_back_from_where_it_fell_silent)
{
    static const char *const scenes[] = {"music b\n1 interrupt jingle\n6 end",
                                         "music b\n1 interrupt menu\n3 return\n6 end",
                                         "music b\n1 set paused yes\n3 set paused no\n6 end"};
    write_counter("b.wav", AT(8));
    write_constant("jingle.wav", 0, 2);
    const Audio audio =
        hear("Parameters { paused { Default = no } }\nRules { hold { When = paused; Interrupt = menu } }\n"
             "BGM { Default Fade Time = 0.5; b { channel[0] = b.wav }\n"
             "jingle { channel[0] = jingle.wav; Loop = no }; menu { channel[0] = jingle.wav } }",
             scenes[_i])
            ->audio;
    assert_near(audio_at(audio, AT(2.5), 0), 0, 1e-9);
    ck_assert_int_eq(counter_at(audio, AT(5)), AT(1.5 + 2));
}
END_TEST

START_TEST(a_jingle_that_interrupts_keeps_its_attack)
{
    write_constant("quiet.wav", 0, 2);
    write_constant("jingle.wav", 0.5F, 1);
    const Heard *heard = hear("BGM { a { channel[0] = quiet.wav }; jingle { channel[0] = jingle.wav; Loop = no } }",
                              "music a\n1 interrupt jingle\n1.5 end");
    assert_near(audio_at(heard->audio, AT(1), 0), 0.5, 1e-9);
}
END_TEST

START_TEST(music_that_is_still_fading_when_a_jingle_ends_turns_round)
{
    const Heard *heard = hear(score_with(""), "music long\n2 interrupt ding\n5 expect music is long\nend");
    ck_assert_int_eq(counter_at(heard->audio, AT(4)), AT(4));
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, "long"), 1);
    ck_assert_double_lt(audio_largest_step(heard->audio), 2e-6);
}
END_TEST

START_TEST(a_jingle_that_runs_out_under_another_does_not_play_again)
{
    const Heard *heard =
        hear(score_with(""), "music long\n1 interrupt ding\n1.2 interrupt fanfare\n3.3 expect music is long\nend");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, "ding"), 1);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "ding"), 1);
}
END_TEST

START_TEST(a_playlist_whose_song_runs_out_under_an_interruption_goes_on_to_the_next)
{
    static const char *const scenes[] = {"music set\n1.7 interrupt fanfare\n4 expect music is long\nend",
                                         "music set\n1.7 interrupt shop\n3.7 return\n4 expect music is long\nend"};
    hear(score_with("Playlists { set { Items = menu, long } }"), scenes[_i]);
}
END_TEST

START_TEST(a_rule_that_ends_under_a_jingle_does_not_get_its_song_back)
{
    hear(score_with("Rules { hold { When = paused; Interrupt = menu } }"),
         "music long\n1 set paused yes\n3 interrupt fanfare\n4 set paused no\n5.5 expect music is long\nend");
}
END_TEST

START_TEST(another_rules_music_waits_under_a_rules_interruption_at_any_depth)
{
    hear(score_with("Rules { hold { When = paused; Interrupt = menu }; night { When = late; Music = long } }"),
         "0.1 interrupt shop\n0.2 set paused yes\n0.3 set late yes\n0.4 expect music is menu\nset paused no\n"
         "0.5 expect music is shop\nreturn\n0.6 expect music is long\nend");
}
END_TEST

START_TEST(a_song_on_a_running_bus_does_not_wait_for_the_bar_of_paused_music)
{
    const Audio audio = hear(score_with("Transitions { any { At = bar } }"),
                             "music long\n0.512 pause over 0\n1 interrupt pause\n1.1 expect music is pause\n"
                             "3 resume over 0\nreturn\n5 end")
                            ->audio;
    /* The pause itself takes one step. */
    ck_assert_int_eq(counter_at(audio, AT(4.5)), AT(0.512 + 1.5) + SEGUE_STEP_FRAMES);
}
END_TEST

START_TEST(silence_can_interrupt_an_interruption)
{
    hear(score_with(""),
         "music long\n0.1 interrupt menu\n0.2 interrupt none\n0.3 return\n0.4 expect music is menu\nend");
}
END_TEST

START_TEST(too_many_interruptions_forget_the_oldest_and_never_the_music)
{
    static const char *const songs[] = {"menu", "shop", "pause"};
    const char *scene = "music long\n";
    for (int nth = 0; nth < 10; nth++) {
        scene = format_text("%s+0.1 interrupt %s\n", scene, songs[nth % 3]);
    }
    for (int nth = 8; nth >= 2; nth--) {
        scene = format_text("%s+0.1 return\n+0.1 expect music is %s\n", scene, songs[nth % 3]);
    }
    hear(score_with(""), format_text("%s+0.1 return\n+0.1 expect music is long\nend", scene));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("interruptions");
    TCase *tests = add_case(suite, "interruptions");
    tcase_add_loop_test(tests, interrupted_music_comes_back_from_where_it_fell_silent, 0, 3);
    tcase_add_test(tests, a_jingle_that_interrupts_keeps_its_attack);
    tcase_add_test(tests, music_that_is_still_fading_when_a_jingle_ends_turns_round);
    tcase_add_test(tests, a_jingle_that_runs_out_under_another_does_not_play_again);
    tcase_add_loop_test(tests, a_playlist_whose_song_runs_out_under_an_interruption_goes_on_to_the_next, 0, 2);
    tcase_add_test(tests, a_rule_that_ends_under_a_jingle_does_not_get_its_song_back);
    tcase_add_test(tests, another_rules_music_waits_under_a_rules_interruption_at_any_depth);
    tcase_add_test(tests, a_song_on_a_running_bus_does_not_wait_for_the_bar_of_paused_music);
    tcase_add_test(tests, too_many_interruptions_forget_the_oldest_and_never_the_music);
    tcase_add_test(tests, silence_can_interrupt_an_interruption);
    return suite;
}
