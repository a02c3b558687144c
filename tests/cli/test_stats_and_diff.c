/* segue stats and segue diff, as a user runs them. */
#include "../scene/project.h"
#include "saying.h"

#include <stdio.h>

START_TEST(stats_give_shares_repeats_silence_and_what_never_played)
{
    write_project();
    write_text("a.scene",
               "0 music forest\n1 music lake\n2 stop all over 0\n3 play step\n3.25 play step\n3.26 play step\n"
               "3.5 play step\n4 end");
    const char *output = output_of(0, "stats game.segue a.scene --seeds 3 --seed 5");
    assert_says(output, "3 runs of 4 s, from seed 5");
    assert_says(output, "forest 25.0% 1.0 -");
    assert_says(output, "lake 25.0% 1.0 -");
    assert_says(output, "none 50.0%");
    assert_says(output, "step 3.0 0.50 s (seed 5, at 3.5 s)");
    assert_says(output, "step 1.0 a run its Cooldown has not passed");
    assert_says(output, "longest silence 1.00 s most with seed 5, at 2.0 s");
    /* Even a stop over no time takes a few milliseconds, so as not to click. */
    assert_says(output, "longest without music 1.99 s");
    assert_says(output, "Never played\n sound hum game.segue:12");
    assert_omits(output, "sound step");
}
END_TEST

/* A 1 kHz sine in both channels reads in LUFS as its peak does in decibels. */
START_TEST(stats_measure_loudness_and_voices)
{
    write_project();
    write_text("a.scene", "0 play hum\n4 end");
    const char *output = output_of(0, "stats game.segue a.scene --seeds 1");
    assert_says(output, "loudness -12.0 LUFS");
    assert_says(output, "loudest 3 s -12.0 LUFS");
    assert_says(output, "highest sample -12.0 dB");
    assert_says(output, "peak voices 1 ");
    write_text("a.scene", "1 end");
    output = output_of(0, "stats game.segue a.scene");
    assert_says(output, "loudness silent");
    assert_omits(output, "loudest 3 s");
}
END_TEST

START_TEST(stats_name_the_phrases_rows_and_files_that_never_played)
{
    write_project();
    write_text("parts.segue", "Parameters { wet { Default = no } }\n"
                              "Vibes { calm { Phrases = audio/step_<phrase>.wav; Order = sequence; Gap = 5s } }\n"
                              "Sounds { tap { Files = audio/step_*.wav; Order = sequence } }\n"
                              "Routes { walk {\n| wet | Sound |\n| yes | none |\n| no | tap |\n} }\n");
    write_text("a.scene", "0 music calm\nplay walk\n1 end");
    const char *output = output_of(0, "stats parts.segue a.scene");
    assert_says(output, "Phrases of calm\n share times a run shortest repeat\n 1 100.0% 1.0");
    assert_says(output, "Never played\n nothing");
    assert_says(output, "1 of 2 phrases: 2\n");
    assert_says(output, "1 of 2 files: audio/step_2.wav\n");
    assert_says(output, "1 of 2 rows, on lines: 6\n");
}
END_TEST

START_TEST(stats_are_the_same_however_the_cores_share_the_seeds)
{
    write_project();
    write_text("a.scene", "0 play drip\n1 end");
    const char *first = output_of(0, "stats game.segue a.scene --seeds 12");
    assert_says(first, " to ");
    ck_assert_str_eq(first, output_of(0, "stats game.segue a.scene --seeds 12"));
}
END_TEST

static void write_changed(const char *was, const char *is)
{
    static const char config[] = PROJECT_CONFIG "Buses { sfx { Volume = 0dB } }\n";
    char changed[sizeof config + 100];
    const char *at = strstr(config, was);
    ck_assert_ptr_nonnull(at);
    snprintf(changed, sizeof changed, "%.*s%s%s", (int)(at - config), config, is, at + strlen(was));
    write_project();
    write_text("game.segue", config);
    write_text("new.segue", changed);
    write_text("a.scene", "0 music lake\nplay drip\n1 play hum\n2 play step\n+0.1 play step\n3 end");
}

static const struct {
    const char *was, *is, *says, *omits;
} changes[] = {
    {"Sounds\n{", "# A comment\nSounds\n{\n", "a.scene: nothing sounds different\n", "Output"},
    {"Volume = +6dB", "Volume = +3dB", "a.scene: nothing sounds different\n", "loud"},
    {"Far = 20 }", "Far = 20; Volume = -6dB }", "sound hum new.segue:12 6.0 dB quieter, from 1.0 to 3.0 s", "drip"},
    {"Far = 20 }", "Far = 20; Pitch = +2st }", "2.00 st higher, from 1.0 to 3.0 s", "lake"},
    {"Cooldown = 50ms", "Cooldown = 1s", "1 start, was 2; it differs from 2.10 s", "hum"},
    {"Volume = 0dB }", "Volume = -3dB }", "3.0 dB quieter, at times between 0.0 and 3.0 s, in drip, hum, step", "lake"},
    {"Volume = 0dB }", "Low Pass = 500Hz }", "its Low Pass changed: level -", "lake"},
    {"audio/3000.wav", "audio/200.wav", "its start is audio/200.wav at 0.00 s, was audio/3000.wav", "hum"},
};

START_TEST(diff_names_what_changed_and_nothing_else)
{
    write_changed(changes[_i].was, changes[_i].is);
    const char *output = output_of(0, "diff game.segue new.segue a.scene");
    assert_says(output, changes[_i].says);
    assert_omits(output, changes[_i].omits);
}
END_TEST

/* The new file is the old one upside down, so that no level shows it. */
START_TEST(diff_finds_a_replaced_file)
{
    for (int side = 0; side < 2; side++) {
        write_text(side ? "new/game.segue" : "old/game.segue", "Sounds { beep { Files = beep.wav } }");
        write_audio(side ? "new/beep.wav" : "old/beep.wav", audio_sine(440, side ? -0.25F : 0.25F, 48000, 1, 48000));
    }
    write_text("a.scene", "1 play beep\n3 end");
    write_text("b.scene", "1 end");
    const char *output = output_of(0, "diff old/game.segue new/game.segue a.scene b.scene");
    assert_says(output, "a.scene: sounds different from 1.0 to 2.0 s");
    assert_says(output, "the file beep.wav has changed; it is first heard at 1.00 s");
    assert_says(output, "level 0.0 dB");
    assert_says(output, "about +6 dB");
    assert_says(output, "b.scene: nothing sounds different");
}
END_TEST

START_TEST(diff_fails_only_for_faults_in_the_files)
{
    write_changed("  drip ", "  drop ");
    const CommandResult result = run_segue("diff game.segue new.segue a.scene");
    ck_assert_int_eq(result.status, 1);
    assert_says(result.errors, "'a.scene' cannot be played with 'new.segue'");
    output_of(1, "diff missing.segue game.segue a.scene");
    write_text("a.scene", "0 expect playing hum\n1 end");
    ck_assert_str_eq(run_segue("diff game.segue new.segue a.scene").errors, "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("stats and diff");
    TCase *tests = add_case(suite, "stats and diff");
    tcase_add_test(tests, stats_give_shares_repeats_silence_and_what_never_played);
    tcase_add_test(tests, stats_measure_loudness_and_voices);
    tcase_add_test(tests, stats_name_the_phrases_rows_and_files_that_never_played);
    tcase_add_test(tests, stats_are_the_same_however_the_cores_share_the_seeds);
    tcase_add_loop_test(tests, diff_names_what_changed_and_nothing_else, 0, sizeof changes / sizeof *changes);
    tcase_add_test(tests, diff_finds_a_replaced_file);
    tcase_add_test(tests, diff_fails_only_for_faults_in_the_files);
    return suite;
}
