/* Restoring a save: what it brings back, and the calls that a game makes straight after. */
#include "hearing.h"

#include <math.h>

static const char *score_with(const char *others)
{
    write_counter("long.wav", AT(10));
    write_constant("quiet.wav", 0, 2);
    write_tone("call.wav", 440, 0.5);
    return format_text("BGM { Default Fade Time = 0.256; long { channel[0] = long.wav; Harmony = C E G }\n"
                       "  menu { channel[0] = quiet.wav; Tempo = 120 } }\n%s",
                       others);
}

static const char saved_at_two[] = "music long\n2 save slot\nmusic none\n4 restore slot\n";

START_TEST(asking_for_the_restored_song_in_the_same_update_keeps_its_place)
{
    const Audio audio = hear(score_with(""), format_text("%smusic long\n6 end", saved_at_two))->audio;
    ck_assert_int_eq(counter_at(audio, AT(5)), AT(3));
}
END_TEST

START_TEST(an_interruption_in_the_same_update_returns_to_the_restored_song)
{
    const Audio audio = hear(score_with(""), format_text("%sinterrupt menu\n6 return\n8 end", saved_at_two))->audio;
    ck_assert_int_eq(counter_at(audio, AT(7)), AT(2.256 + 1));
}
END_TEST

START_TEST(a_stop_in_the_same_update_stops_the_restored_song)
{
    hear(score_with(""),
         format_text("%sstop long\n5 expect music is none\nexpect silence over 0.5\nend", saved_at_two));
}
END_TEST

START_TEST(a_save_straight_after_a_restore_is_the_same_save)
{
    segue *engine = open_game(score_with("Vibes { v { Phrases = call.wav; Gap = 1 } }\nTransitions { t { At = end } }"),
                              (segue_desc){.offline = true}, NULL);
    segue_music(engine, "v");
    run_game(engine, AT(0.1));
    segue_music(engine, "long");
    void *saves[2];
    size_t sizes[2];
    assert_ok(segue_save(engine, &saves[0], &sizes[0]));
    assert_ok(segue_restore(engine, saves[0], sizes[0]));
    assert_ok(segue_save(engine, &saves[1], &sizes[1]));
    ck_assert_uint_eq(sizes[1], sizes[0]);
    ck_assert_mem_eq(saves[1], saves[0], sizes[0]);
    segue_free(engine, saves[0]);
    segue_free(engine, saves[1]);
    segue_close(engine);
}
END_TEST

START_TEST(a_return_that_was_waiting_still_resumes)
{
    const Audio audio = hear(score_with("Transitions { t { From = menu; At = bar } }"),
                             "music long\n2 interrupt menu\n2.5 return\n3.2 save slot\n8 restore slot\n10 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(4.7)), AT(2.256 + 0.7));
    ck_assert_int_eq(counter_at(audio, AT(9.5)), AT(2.256 + 0.7));
}
END_TEST

START_TEST(a_playlist_that_was_asked_for_still_starts_from_its_first_item)
{
    hear(score_with("Playlists { set { Items = long, menu } }\nTransitions { t { From = menu; At = bar } }"),
         "music set\n1 music menu\n2 music set\n2.5 save slot\n3.1 expect music is long\n"
         "4 restore slot\n4.6 expect music is long\nend");
}
END_TEST

START_TEST(a_playlists_song_that_was_past_its_loop_plays_out)
{
    const Audio audio =
        hear(score_with("BGM { outro { Like = long; Loop End = 1 } }\nPlaylists { set { Items = outro, menu } }"),
             "music set\n8 save slot\n12 restore slot\n14.1 expect music is menu\nend")
            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(13)), AT(9));
}
END_TEST

START_TEST(a_computed_parameter_carries_on_from_its_value_and_not_its_default)
{
    hear(score_with("Parameters { x { }; slow { Range = 0, 1; Rise = 2s; Value = by x: 0 -> 0, 1 -> 1 } }"),
         "0.1 set x 1\n1.1 save slot\n3 restore slot\n3.5 expect parameter slow is 0.75\nend");
}
END_TEST

START_TEST(a_rules_harmony_outranks_the_restored_songs)
{
    hear(score_with("Parameters { dark { Default = no } }\nRules { r { When = dark; Harmony = D F B } }\n"
                    "Sounds { call { Files = call.wav; Root = A4; Tune = nearest } }"),
         "music long\n0.5 set dark yes\n1 save slot\n2 restore slot\n2.5 play call\n2.7 expect pitch of call is +2st\n"
         "set dark no\n3.2 play call\n3.4 expect pitch of call is -2st\nend");
}
END_TEST

START_TEST(a_jingle_that_was_running_out_under_an_interruption_does_not_play_again)
{
    hear(score_with("BGM { jingle { channel[0] = call.wav; Loop = no } }"),
         "music long\n1 interrupt jingle\n1.4 interrupt menu\n1.45 save slot\n3 restore slot\n4 return\n4.1 expect "
         "music is long\nend");
}
END_TEST

START_TEST(a_bridge_still_leads_to_where_its_row_says)
{
    static const struct {
        const char *bridge, *enter;
        double position;
    } cases[] = {{"fill", "late", 7}, {"fill", "same time", 2.5}, {"roll", "late", 7}, {"roll", "same time", 2.5}};
    const char *config = score_with(format_text("BGM { fill { channel[0] = call.wav }; goal { Like = long; Markers { "
                                                "late = 7s } }; from { Like = long; Tempo = 120 } }\n"
                                                "Sounds { roll { Files = call.wav } }\nTransitions { t { From = from; "
                                                "At = bar; Fade In = 0.4; Bridge = %s; Enter = %s } }",
                                                cases[_i].bridge, cases[_i].enter));
    const Audio audio = hear(config, "music from\n1 music goal\n2.2 save slot\n6.2 restore slot\n8 end")->audio;
    ck_assert_int_eq(counter_at(audio, AT(7)), AT(cases[_i].position + 0.5));
    assert_near(counter_at(audio, AT(6.7)), AT(cases[_i].position + 0.2) * sqrt(0.5), 50);
}
END_TEST

START_TEST(a_song_that_was_fading_out_is_where_it_would_have_been)
{
    const char *scene = format_text("music long\n2 interrupt menu\n2.128 save slot\n4 restore slot\n%s return\n6 end",
                                    _i == 0 ? "4.064" : "4.512");
    ck_assert_int_eq(counter_at(hear(score_with(""), scene)->audio, AT(5)), _i == 0 ? AT(3.128) : AT(2.256 + 0.488));
}
END_TEST

START_TEST(a_request_that_was_waiting_can_still_be_withdrawn)
{
    const Audio audio = hear(score_with("Transitions { t { At = end } }"),
                             "music long\n1 music menu\n2 save slot\n4 restore slot\n4.2 stop menu\n6 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(5.5)), AT(3.5));
}
END_TEST

START_TEST(times_in_beats_go_by_the_tempo_of_the_save)
{
    const Audio audio =
        hear(score_with(
                 "BGM { slow { Like = menu; Tempo = 60 } }\nSounds { late { Files = long.wav; Delay = 1 beat } }"),
             "music slow\n0.2 music none\n1 save slot\nmusic menu\n2 restore slot\nplay late\n4 end")
            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(3.5)), AT(0.5));
}
END_TEST

START_TEST(a_phrase_its_layers_and_its_loadouts_are_found_by_name_after_an_edit)
{
    static const char vibe[] = "Vibes { v { Phrases = %s/<phrase>_<layer>.wav; Order = sequence } }\n"
                               "Loadouts { %s soft { Each Phrase { Volume = 50%% } } }";
    write_tone("old/m_x.wav", 400, 2);
    write_tone("new/a_x.wav", 800, 2);
    write_tone("new/m_a.wav", 1200, 2);
    write_tone("new/m_x.wav", 400, 2);
    write_text("edited.segue",
               format_text(vibe, "new", "mute { When = listener.speed > 1; Each Phrase { Volume = 0% } };"));
    const char *scene = _i == 0 ? "music v\n0.5 save slot\n1 reload edited.segue\n3 restore slot\n4 end"
                                : "music v\n0.2 reload edited.segue\n0.5 save slot\n3 restore slot\n4 end";
    const Audio audio = hear(format_text(vibe, "old", ""), scene)->audio;
    assert_near(tone_at(audio, 400, 3.5), 0.1, 1e-3);
    ck_assert(tone_at(audio, 800, 3.5) < 1e-4 && tone_at(audio, 1200, 3.5) < 1e-4);
}
END_TEST

START_TEST(a_restored_vibe_keeps_its_age_and_still_finishes_its_phrase_for_a_request)
{
    const char *config = score_with(
        "Vibes { v { Phrases = long.wav; Volume = by age: 1 -> 0%, 1.5 -> 100% } }\nTransitions { t { At = end } }");
    const Audio audio = hear(config, "music v\n2 save slot\n4 restore slot\nmusic menu\n5 end")->audio;
    ck_assert_int_eq(counter_at(audio, AT(4.5)), AT(2.5));
}
END_TEST

/* Saved one step after 2.2 s, during a bridge that ends at 2.5 s, from a song at 60 bpm. */
START_TEST(a_stored_save_keeps_its_bridge_and_its_tempo)
{
    const char *config = score_with(
        "BGM { fill { channel[0] = call.wav }; goal { Like = long; Markers { late = 7s } }\n"
        "  from { Like = long; Tempo = 60 } }\nSounds { late { Files = call.wav; Delay = 1 beat; Pitch = 2x } }\n"
        "Transitions { t { From = from; At = beat; Fade In = 0.4; Bridge = fill; Enter = late } }");
    const Audio audio = hear(config, format_text("%s\nplay late\n2 end", restore_line("version_1_bridge.save")))->audio;
    assert_near(counter_at(audio, AT(0.5) - SEGUE_STEP_FRAMES), AT(7.2) * sqrt(0.5), 50);
    ck_assert_int_eq(counter_at(audio, AT(0.9) - SEGUE_STEP_FRAMES), AT(7.6));
    assert_near(tone_at(audio, 880, 1.1), 0.2, 1e-3);
}
END_TEST

/* Saved when the vibe had only the layer m_x, and soft was the only loadout. */
START_TEST(a_stored_save_finds_its_phrase_and_loadout_by_name)
{
    write_tone("m_x.wav", 400, 2);
    write_tone("a_x.wav", 800, 2);
    write_tone("m_a.wav", 1200, 2);
    const Audio audio = hear("Vibes { v { Phrases = <phrase>_<layer>.wav; Order = sequence } }\n"
                             "Loadouts { mute { When = no; Each Phrase { Volume = 0% } }\n"
                             "  soft { When = no; Each Phrase { Volume = 50% } } }",
                             format_text("%s\n1 end", restore_line("version_1_names.save")))
                            ->audio;
    assert_near(tone_at(audio, 400, 0.5), 0.1, 1e-3);
    ck_assert(tone_at(audio, 800, 0.5) < 1e-4 && tone_at(audio, 1200, 0.5) < 1e-4);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("restores");
    TCase *tests = add_case(suite, "restores");
    tcase_add_test(tests, asking_for_the_restored_song_in_the_same_update_keeps_its_place);
    tcase_add_test(tests, an_interruption_in_the_same_update_returns_to_the_restored_song);
    tcase_add_test(tests, a_stop_in_the_same_update_stops_the_restored_song);
    tcase_add_test(tests, a_save_straight_after_a_restore_is_the_same_save);
    tcase_add_test(tests, a_return_that_was_waiting_still_resumes);
    tcase_add_test(tests, a_playlist_that_was_asked_for_still_starts_from_its_first_item);
    tcase_add_test(tests, a_computed_parameter_carries_on_from_its_value_and_not_its_default);
    tcase_add_test(tests, a_rules_harmony_outranks_the_restored_songs);
    tcase_add_test(tests, a_playlists_song_that_was_past_its_loop_plays_out);
    tcase_add_test(tests, a_jingle_that_was_running_out_under_an_interruption_does_not_play_again);
    tcase_add_loop_test(tests, a_bridge_still_leads_to_where_its_row_says, 0, 4);
    tcase_add_loop_test(tests, a_song_that_was_fading_out_is_where_it_would_have_been, 0, 2);
    tcase_add_test(tests, a_request_that_was_waiting_can_still_be_withdrawn);
    tcase_add_test(tests, times_in_beats_go_by_the_tempo_of_the_save);
    tcase_add_loop_test(tests, a_phrase_its_layers_and_its_loadouts_are_found_by_name_after_an_edit, 0, 2);
    tcase_add_test(tests, a_restored_vibe_keeps_its_age_and_still_finishes_its_phrase_for_a_request);
    tcase_add_test(tests, a_stored_save_keeps_its_bridge_and_its_tempo);
    tcase_add_test(tests, a_stored_save_finds_its_phrase_and_loadout_by_name);
    return suite;
}
