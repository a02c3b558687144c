/* A vibe as the music: in playlists and joins, and through pauses, saves and reloads. */
#include "vibes.h"

#include <math.h>
#include <string.h>

static const char a_song[] = "BGM { s { channel[0] = s.wav } }\n";

START_TEST(a_playlist_gives_a_vibe_its_length_and_lets_the_last_phrase_finish)
{
    write_phrases(1, 1, 1);
    write_tone("s.wav", 2000, 1);
    const Heard *heard = hear(
        vibe_with("Gap = 0.5s; Length = 2s", format_text("%sPlaylists { p { Items = v, s; Gap = 0.5s } }", a_song)),
        "music p\n3.5 expect music is s\n5 expect music is v\nend");
    assert_near(tone_at(heard->audio, 400, 2.45), 0.2, 0.002);
    assert_near(nth_notice(heard, START, "s", 0)->frame, AT(3), 2);
    assert_near(phrase_time(heard, 2), 4.5, 1e-3);
}
END_TEST

START_TEST(a_vibe_and_a_song_crossfade_at_equal_power_when_a_rule_asks)
{
    write_phrases(1, 1, 5);
    write_tone("s.wav", 2000, 1);
    const Audio audio = hear(vibe_with("", format_text("%sParameters { calm { Default = yes } }\nRules { a { When = "
                                                       "calm; Music = v }; b { When = not calm; Music = s } }",
                                                       a_song)),
                             "1 set calm no\n3 set calm yes\n5 end")
                            ->audio;
    for (int change = 0; change < 2; change++) {
        assert_near(tone_at(audio, 400, 1.5 + 2 * change), 0.2 * sqrt(0.5), 0.004);
        assert_near(tone_at(audio, 2000, 1.5 + 2 * change), 0.2 * sqrt(0.5), 0.004);
    }
    assert_near(tone_at(audio, 400, 2.5), 0, 1e-4);
    assert_near(tone_at(audio, 400, 4.5), 0.2, 0.002);
}
END_TEST

START_TEST(a_transition_at_the_end_waits_for_the_phrase_and_starts_no_other)
{
    write_phrases(1, 1, 1);
    write_tone("s.wav", 2000, 1);
    static const char *const fades[] = {"0", "1s"};
    const Heard *heard = hear(
        vibe_with("Gap = 0.2s", format_text("%sTransitions { t { From = v; At = end; Fade Out = %s; Fade In = 0 } }",
                                            a_song, fades[_i])),
        "music v\n0.3 music s\n3 end");
    assert_near(nth_notice(heard, START, "s", 0)->frame, AT(1), 2);
    assert_near(tone_at(heard->audio, 400, 0.95), 0.2, 0.002);
    assert_near(tone_at(heard->audio, 400, 1.3), 0, 1e-4);
}
END_TEST

START_TEST(asking_again_for_a_fading_vibe_carries_on_its_phrases)
{
    write_phrases(1, 1, 1);
    const Heard *heard = hear(vibe_with("Gap = 0.5s", ""), "music v\n0.2 music none\n0.5 music v\n3.5 end");
    assert_near(phrase_time(heard, 1), 1.5, 1e-3);
    assert_near(tone_at(heard->audio, 400, 3.2), 0.2, 0.002);
}
END_TEST

START_TEST(a_pause_holds_a_phrase_and_its_gap)
{
    write_phrases(1, 1, 1);
    const Heard *heard = hear(vibe_with("Gap = 1s", ""), "music v\n0.5 pause music over 0\n1.5 resume music over 0\n"
                                                         "2.5 pause music over 0\n3.5 resume music over 0\n4.5 end");
    assert_near(tone_at(heard->audio, 400, 1.9), 0.2, 0.002);
    assert_near(phrase_time(heard, 1), 4, 0.03);
}
END_TEST

START_TEST(a_restore_brings_the_same_samples_again)
{
    write_phrases(6, 3, 0.5);
    const char *config =
        vibe_with("Gap = 0.1s..0.3s; Layers = 1..3; Same Within = 5; Each Phrase { Pitch = 1x or 2x }\n"
                  "Each Layer { Volume = -9dB..0dB; Delay = 0..0.1s; Reverse = 30% }",
                  "");
    const size_t saved = (size_t)SEGUE_STEP_FRAMES * (300 + 37 * (size_t)_i);
    const size_t restored = saved + AT(4);
    const char *scene = format_text("music v\n%zu frames save a\n%zu frames restore a\n+4 end", saved, restored);
    const Audio audio = hear_with(config, scene, (HearOptions){.seed = (uint64_t)_i + 1})->audio;
    ck_assert_double_gt(audio_rms(audio_part(audio, saved, AT(4)), 0), 0.03);
    ck_assert_double_lt(audio_largest_difference(audio_part(audio, saved + AT(0.05), AT(3.9)),
                                                 audio_part(audio, restored + AT(0.05), AT(3.9))),
                        1e-3);
}
END_TEST

START_TEST(a_reload_changes_the_next_phrase_and_does_not_cut_the_present_one)
{
    write_phrases(1, 1, 1);
    write_tone("other.wav", 2000, 1);
    write_text("new.segue", "Vibes { v { Phrases = other.wav; Gap = 0.5s; Each Layer { Volume = 25% } } }");
    static const char *const times[] = {"0.4", "0", "1.2"};
    const Heard *heard = hear(vibe_with("Gap = 0.5s; Each Layer { Volume = 50% }", ""),
                              format_text("music v\n%s reload new.segue\n2.4 end", times[_i]));
    const bool began_new = strcmp(nth_notice(heard, START, "v", 0)->file, "other.wav") == 0;
    ck_assert(!began_new || _i == 1);
    assert_near(tone_at(heard->audio, began_new ? 2000 : 400, 0.95), began_new ? 0.05 : 0.1, 0.002);
    assert_near(tone_at(heard->audio, 2000, 2), 0.05, 0.002);
    assert_near(phrase_time(heard, 1), 1.5, 1e-3);
}
END_TEST

START_TEST(a_phrase_played_as_a_reload_lands_keeps_its_treatment)
{
    write_phrases(1, 1, 1);
    const char *config = vibe_with("Each Layer { Volume = 50% }", "");
    write_text("new.segue", config);
    segue *engine = open_game(config, (segue_desc){.offline = true}, NULL);
    assert_ok(segue_play(engine, "v", NULL, NULL));
    assert_ok(segue_update(engine));
    assert_ok(segue_reload(engine, "new.segue"));
    assert_near(tone_at(run_game(engine, AT(1)), 400, 0.5), 0.1, 0.002);
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("vibes as music");
    TCase *vibes = add_case(suite, "vibes");
    tcase_add_test(vibes, a_playlist_gives_a_vibe_its_length_and_lets_the_last_phrase_finish);
    tcase_add_test(vibes, a_vibe_and_a_song_crossfade_at_equal_power_when_a_rule_asks);
    tcase_add_loop_test(vibes, a_transition_at_the_end_waits_for_the_phrase_and_starts_no_other, 0, 2);
    tcase_add_test(vibes, asking_again_for_a_fading_vibe_carries_on_its_phrases);
    tcase_add_test(vibes, a_pause_holds_a_phrase_and_its_gap);
    tcase_add_loop_test(vibes, a_restore_brings_the_same_samples_again, 0, 2 * SEEDS);
    tcase_add_loop_test(vibes, a_reload_changes_the_next_phrase_and_does_not_cut_the_present_one, 0, 3);
    tcase_add_test(vibes, a_phrase_played_as_a_reload_lands_keeps_its_treatment);
    return suite;
}
