/* Saves: carrying on from the same place, across edits, and refusing damage. */
#include "hearing.h"

/* The fixture of each version was saved from this config, so what it names must stay. */
static const char config[] =
    "Parameters { biome { Choices = marsh, snow }; health { Range = 0, 100; Default = 100 }; wind { Noise = 0.5Hz }\n"
    "  mode { Choices = calm, loud; Player = yes } }\n"
    "BGM { Default Fade Time = 0.25\n"
    "  long { channel[0] = counter.wav; Resume = yes; Tempo = 120; Events { soft = 50% } }\n"
    "  a { channel[0] = a.wav }; b { channel[0] = b.wav }; c { channel[0] = c.wav }; d { Like = a } }\n"
    "Playlists { set { Items = a, b, c, d; Order = shuffle; Gap = 0..0.2s } }\n"
    "Transitions { row { From = long; To = c; At = 2 bars } }\n"
    "Sounds { step { Files = a.wav, b.wav, c.wav; Pitch = -3st..3st; Volume = by wind: 0 -> 10%, 1 -> 50% }\n"
    "  blizzard { Files = c.wav; Loop = yes; Volume = 0% } }\n"
    "Rules { cold { When = biome is snow; Music = b; Sound = blizzard } }";

static void write_files(void)
{
    write_counter("counter.wav", AT(20));
    write_tone("a.wav", 400, 0.3);
    write_tone("b.wav", 700, 0.4);
    write_tone("c.wav", 1100, 0.5);
}

START_TEST(all_that_follows_a_restore_is_what_followed_the_save)
{
    static const char *const openings[] = {"music long\nevent soft", "music set", "music long\n0.5 music c",
                                           "music long\n0.2 interrupt a"};
    const char *later = "+0.512 play step\n+0.512 play step\n+0.512 play step\n+0.512 return";
    write_files();
    const char *scene = format_text(
        "%s\n1.024 save slot\n%s\n7 music b\nevent Default\nfader sfx f 0%%\n8.192 restore slot\n%s\n14 end",
        openings[_i], later, later);
    const Audio audio = hear(config, scene)->audio;
    ck_assert_double_gt(audio_rms(audio_part(audio, AT(1.1), AT(5)), 0), 0.01);
    ck_assert_double_lt(
        audio_largest_difference(audio_part(audio, AT(1.024 + 0.1), AT(5)), audio_part(audio, AT(8.192 + 0.1), AT(5))),
        1e-6);
}
END_TEST

START_TEST(a_restore_brings_back_state_without_making_rules_act_again_or_undoing_the_player)
{
    write_files();
    hear(config,
         "set biome snow\nset health 40\nfader music cutscene 50%\n0.5 music long\n2 save slot\n"
         "set biome marsh\nset health 90\nset mode loud\nfader music cutscene 100%\nuser music 50%\nmusic none\n"
         "3 restore slot\n3.5 expect music is long\nexpect position is 2\nexpect parameter health is 40\n"
         "expect parameter mode is loud\nexpect playing blizzard is 1\nexpect volume of long is 25%\nexpect no click "
         "since 1\nend");
}
END_TEST

START_TEST(a_save_from_before_an_edit_restores_all_that_still_exists)
{
    write_files();
    write_text("edited.segue", "Parameters { biome { Choices = sand, snow } }\nBGM { new { channel[0] = a.wav }; long "
                               "{ channel[0] = counter.wav; Loop Start = 1 } }");
    hear(config, "set biome snow\nset health 40\nmusic long\nevent soft\n2 save slot\nmusic none\n3 reload "
                 "edited.segue\nset biome sand\n"
                 "4 restore slot\n5 expect position is 3\nexpect parameter biome is snow\nexpect stem 0 is 100%\nend");
}
END_TEST

static void start_playing(segue *engine)
{
    segue_set_choice(engine, "biome", NULL, "snow");
    segue_set(engine, "health", NULL, 40);
    segue_music(engine, "long");
    segue_event(engine, "soft");
    segue_fader(engine, "music", "cutscene", 0.5F, 0);
    segue_play(engine, "step", NULL, NULL);
    run_game(engine, AT(3.2));
}

START_TEST(any_damage_is_refused_and_changes_nothing)
{
    write_files();
    segue *engine = open_game(config, (segue_desc){.offline = true}, NULL);
    start_playing(engine);
    void *data = NULL;
    size_t size = 0;
    assert_ok(segue_save(engine, &data, &size));
    const int64_t position = counter_at(run_game(engine, AT(1)), AT(1) - 1);
    unsigned char *bytes = data;
    size_t accepted = 0;
    for (size_t index = 0; index < size; index++) {
        bytes[index] ^= 1U << (index % 8);
        accepted += segue_restore(engine, bytes, size) != SEGUE_ERROR_DAMAGED;
        bytes[index] ^= 1U << (index % 8);
        accepted += segue_restore(engine, bytes, index) != SEGUE_ERROR_DAMAGED;
    }
    ck_assert_uint_eq(accepted, 0);
    assert_near(counter_at(run_game(engine, AT(1)), AT(1) - 1), position + AT(1) / 4.0, 1.5);
    segue_free(engine, data);
    segue_close(engine);
}
END_TEST

START_TEST(a_save_of_version_1_opens_whole)
{
    write_files();
    segue *engine = open_game(config, (segue_desc){.offline = true, .seed = 99}, NULL);
    size_t size = 0;
    const char *bytes = read_file(project_path("tests/engine/fixtures/version_1.save"), &size);
    assert_ok(segue_restore(engine, bytes, size));
    /* It was saved on frame 153,728, in the event soft and under a fader of 50%. */
    assert_near(audio_at(run_game(engine, AT(1)), AT(0.5), 0) * COUNTER_SCALE * 4, 153728 + AT(0.5) + 1, 0.1);
    segue_parameter_status health;
    segue_stats stats;
    uint32_t blizzards = 0;
    assert_ok(segue_get_parameter(engine, "health", &health));
    assert_ok(segue_get_stats(engine, &stats));
    assert_ok(segue_count_playing(engine, "blizzard", &blizzards));
    ck_assert(health.value == 40 && stats.seed == 1 && blizzards == 1);
    segue_close(engine);
}
END_TEST

/* version_1_music.save was saved from this config, on frame 96,128 of this scene, with a seed of 1:
 *     0 music tour; 1.024 set night yes; interrupt mood */
static const char music_config[] =
    "Parameters { night { Default = no } }\n"
    "BGM { Default Fade Time = 0.256; first { channel[0] = counter.wav }; second { channel[0] = c.wav } }\n"
    "Playlists { tour { Items = first, second } }\n"
    "Vibes { mood { Phrases = mood/<phrase>_<layer>.wav; Gap = 0.2s..0.4s; Same Within = 5; Layers = 2\n"
    "  Each Layer { Volume = -9dB..0dB } } }\n"
    "Loadouts { dark { When = night; Each Phrase { Volume = 50% } } }";

static void write_music_files(void)
{
    write_counter("counter.wav", AT(3));
    write_tone("c.wav", 1100, 0.5);
    for (int file = 0; file < 18; file++) {
        write_tone(format_text("mood/%d_%d.wav", file / 3 + 1, file % 3 + 1), 200.0 * (file + 1), 0.5);
    }
}

START_TEST(a_save_of_version_1_brings_back_a_vibe_and_the_playlist_that_it_interrupted)
{
    write_music_files();
    const char *scene = format_text("%s\n0.1 expect music is mood\n4 return\n"
                                    "5 expect music is tour\n6 expect music is second\nend",
                                    restore_line("version_1_music.save"));
    const Heard *heard = hear_with(music_config, scene, (HearOptions){.seed = 99});
    const Audio restored = heard->audio;
    const Audio unbroken =
        hear(music_config, "music tour\n1.024 set night yes\ninterrupt mood\n288128 frames return\n9 end")->audio;
    /* Two layers of the first phrase were sounding, under the loadout, and its gap ends after 0.535 s. */
    ck_assert(tone_at(restored, 200, 0.1) > 0.035 && tone_at(restored, 400, 0.1) > 0.035);
    ck_assert_double_lt(tone_at(restored, 600, 0.1), 1e-4);
    assert_near(nth_notice(heard, SEGUE_NOTICE_PHRASE, "mood", 1)->frame, AT(0.535), AT(0.001));
    ck_assert_double_lt(audio_largest_difference(audio_part(restored, AT(0.05), AT(5.9)),
                                                 audio_part(unbroken, 96128 + AT(0.05), AT(5.9))),
                        1e-6);
    ck_assert_int_eq(counter_at(restored, AT(5)), AT(1.024 + 0.256 + 1));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("saves");
    TCase *saves = add_case(suite, "saves");
    tcase_add_loop_test(saves, all_that_follows_a_restore_is_what_followed_the_save, 0, 4);
    tcase_add_test(saves, a_restore_brings_back_state_without_making_rules_act_again_or_undoing_the_player);
    tcase_add_test(saves, a_save_from_before_an_edit_restores_all_that_still_exists);
    tcase_add_test(saves, any_damage_is_refused_and_changes_nothing);
    tcase_add_test(saves, a_save_of_version_1_opens_whole);
    tcase_add_test(saves, a_save_of_version_1_brings_back_a_vibe_and_the_playlist_that_it_interrupted);
    return suite;
}
