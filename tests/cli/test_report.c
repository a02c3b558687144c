/* segue render --report, and its page in a headless Chromium. */
#include "../scene/project.h"
#include "saying.h"

#include <b64/cdecode.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MARKUP "</script><script>injected=1</script><!--<img src=x onerror='injected=1'> & \\\\ \"\"é"
#define SHOWN  "[/script>[script>injected=1[/script>[!--[img src=x onerror='injected=1'> & \\ \"é"

static void write_scene(void)
{
    write_project();
    write_text("game.segue", PROJECT_CONFIG "Sounds { \"<u>a\" { Files = audio/flat.wav } }\n");
    write_text("a.scene",
               "0 music forest\nset biome snow\n1 play walk on \"</script><u>\"\n+20ms play walk on \"</script><u>\"\n"
               "1.5 play hum\nevent In Combat\nset speed 4\nplay \"<u>a\"\n2 say drip \"" MARKUP "\"\n"
               "2.5 stop hum\n3 expect playing hum\n4 end");
}

START_TEST(a_report_changes_neither_the_audio_nor_the_exit_code)
{
    write_scene();
    output_of(1, "render game.segue a.scene -o plain.wav");
    output_of(1, "render game.segue a.scene -o a.wav --report a.html");
    output_of(1, "render game.segue a.scene -o b.wav --report b.html --block 77 --trace b.jsonl");
    ck_assert_double_eq(audio_largest_difference(read_audio("plain.wav"), read_audio("a.wav")), 0);
    const char *page = read_file("a.html", NULL);
    ck_assert(strcmp(page, read_file("b.html", NULL)) == 0);
    ck_assert_ptr_null(strstr(page, "<img"));
    ck_assert_ptr_null(strstr(page, "<u>"));
    ck_assert_ptr_null(strstr(page, "://"));
}
END_TEST

START_TEST(a_report_never_replaces_an_input_or_leaves_half_a_result)
{
    write_scene();
    write_text("a.scene", "0 end");
    output_of(1, "render game.segue a.scene -o a.wav --report game.segue");
    assert_says(read_file("game.segue", NULL), "Parameters");
    output_of(2, "render game.segue a.scene -o a.wav --report ./a.wav");
    output_of(1, "render game.segue a.scene -o a.wav --report nowhere/a.html");
    ck_assert_int_ne(access("a.wav", F_OK), 0);
    output_of(0, "render game.segue a.scene -o a.wav --report a.html");
}
END_TEST

/* Each piece is at most a few megabytes, so a short scene has one. */
static Audio audio_in_page(const char *page)
{
    const char *text = strstr(page, "class=\"audio\">");
    ck_assert_ptr_nonnull(text);
    text = strchr(text, '>') + 1;
    const size_t length = strcspn(text, "<");
    char *bytes = scratch_alloc(length, 1);
    base64_decodestate state;
    base64_init_decodestate(&state);
    write_bytes("page.opus", bytes, (size_t)base64_decode_block(text, (int)length, bytes, &state));
    return read_audio("page.opus");
}

START_TEST(the_pages_audio_is_the_render_in_time_and_in_tune)
{
    static const int rates[] = {48000, 44100, 8000};
    write_audio("tone.wav", audio_sine(1000, 0.25F, 24000, 2, 48000));
    write_text("game.segue", "Sounds { beep { Files = tone.wav } }");
    write_text("a.scene", "1 play beep\n2 end");
    output_of(0, format_text("render game.segue a.scene -o a.wav --report a.html --rate %d", rates[_i]));
    const Audio audio = audio_in_page(read_file("a.html", NULL));
    const size_t hundredth = audio.rate / 100;
    ck_assert_uint_eq(audio.frames, 200 * hundredth);
    ck_assert_double_lt(audio_peak(audio_part(audio, 0, 99 * hundredth)), 0.01);
    ck_assert_double_eq_tol(audio_tone_level(audio_part(audio, 101 * hundredth, 48 * hundredth), 0, 1000), 0.25, 0.02);
    ck_assert_double_lt(audio_peak(audio_part(audio, 152 * hundredth, 48 * hundredth)), 0.01);
}
END_TEST

#ifdef _WIN32
static bool has_chromium(void)
{
    return false;
}

static bool is_root(void)
{
    return false;
}
#else
static bool has_chromium(void)
{
    return system("command -v chromium >/dev/null") == 0; // NOLINT(cert-env33-c)
}

static bool is_root(void)
{
    return geteuid() == 0;
}
#endif

/* What report_driver.js wrote down, with '[' for each '<'. */
static const char *drive_page(const char *path)
{
    FILE *page = fopen(path, "ab");
    ck_assert_ptr_nonnull(page);
    fprintf(page, "<script>%s</script>", read_file(project_path("tests/cli/report_driver.js"), NULL));
    ck_assert_int_eq(fclose(page), 0);
    char command[600];
    snprintf(
        command, sizeof command,
        "timeout 100 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --user-data-dir=\"$PWD/profile\" --window-size=1400,1200 %s "
        "--dump-dom \"file://$PWD/%s\" >found.txt 2>errors.txt; status=$?; rm -rf profile; exit $status",
        is_root() ? "--no-sandbox" : "", path);
    ck_assert_msg(system(command) == 0, "%.2000s", read_file("errors.txt", NULL)); // NOLINT(cert-env33-c)
    return read_file("found.txt", NULL);
}

START_TEST(the_page_draws_plays_and_explains_and_names_stay_text)
{
    write_scene();
    output_of(1, "render game.segue a.scene -o a.wav --report a.html");
    const char *found = drive_page("a.html");
    assert_omits(found, "error:");
    assert_says(
        found,
        "lanes: failed|lines|songs|events|files|forest.0|forest.1|step|hum|[u>a|drip|captions|refused|speed|master|");
    assert_says(found, "painted: false,true,false\n");
    assert_says(found, "stem: 0,100\n");
    assert_says(found, "Emitter [/script>[u>");
    assert_says(found, "The scene asked for walk at 0:01.00. a.scene:3 1 play walk on");
    assert_says(found, "The route walk chose step, with biome = snow. game.segue:29 | snow | step |");
    assert_says(found, "sound step 0.0 dB game.segue:17 step { Files");
    assert_says(found, "Failed expectation At 0:03.000 a.scene:11 3 expect playing hum");
    assert_says(found, SHOWN);
    assert_says(found, "Refused: its Cooldown has not passed");
    assert_says(found, "zoomed span: 2\n");
    assert_says(found, "dragged to: 1.5\n");
    assert_says(found, "shades: rgb(18, 21, 28) rgb(255, 255, 255)\n");
    assert_says(found, "audio: 4.0\n");
    assert_says(found, "injected: false\n");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("report");
    TCase *tests = add_case(suite, "file");
    tcase_add_test(tests, a_report_changes_neither_the_audio_nor_the_exit_code);
    tcase_add_test(tests, a_report_never_replaces_an_input_or_leaves_half_a_result);
    tcase_add_loop_test(tests, the_pages_audio_is_the_render_in_time_and_in_tune, 0, 3);
    tcase_add_test(add_case_if(has_chromium(), suite, "browser"),
                   the_page_draws_plays_and_explains_and_names_stay_text);
    return suite;
}
