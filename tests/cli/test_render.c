/* segue render and segue test, as a user runs them. */
#include "../scene/project.h"
#include "base/memory.h"
#include "saying.h"

#include <expat.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

static bool same_bytes(const char *path, const char *other)
{
    size_t sizes[2] = {0};
    const char *bytes = read_file(path, &sizes[0]);
    const char *other_bytes = read_file(other, &sizes[1]);
    return sizes[0] == sizes[1] && memcmp(bytes, other_bytes, sizes[0]) == 0;
}

static size_t files_in(const char *folder)
{
    size_t count = 0;
    for (const char **path = files_under(folder); *path; path++) {
        count++;
    }
    return count;
}

static const char *const formats[] = {"wav", "flac", "ogg"};

START_TEST(each_format_holds_the_scene_in_the_same_bytes_every_time)
{
    char names[2][16];
    char arguments[100];
    write_text("a.scene", "0 play hum\nplay drip\n1.5 end");
    for (int run = 0; run < 2; run++) {
        snprintf(names[run], sizeof names[run], "%d.%s", run, formats[_i]);
        snprintf(arguments, sizeof arguments, "render game.segue a.scene --rate 44100 --block %d -o %s", 1 + run * 440,
                 names[run]);
        ck_assert_str_eq(run_expecting(0, arguments).errors, "");
    }
    const Audio audio = read_audio(names[0]);
    ck_assert_uint_eq(audio.frames, 66150);
    ck_assert_uint_eq(audio.rate, 44100);
    ck_assert_double_eq_tol(audio_tone_level(audio, 1, 1000), 0.25, 0.01);
    ck_assert(same_bytes(names[0], names[1]));
}
END_TEST

START_TEST(a_wav_holds_exact_floats_and_no_time_of_day)
{
    write_text("a.scene", "0 play hum\n1 end");
    run_expecting(0, "render game.segue a.scene -o out.wav");
    ck_assert_double_eq(
        audio_largest_difference(read_audio("out.wav"), audio_part(read_audio("audio/1000.wav"), 0, 48000)), 0);
    const char *bytes = read_file("out.wav", NULL);
    for (size_t at = 0; at < 128; at++) {
        ck_assert_mem_ne(bytes + at, "PEAK", 4);
    }
}
END_TEST

START_TEST(the_seed_option_wins_over_the_seed_line)
{
    write_text("plain.scene", "play drip\n1 end");
    write_text("seeded.scene", "seed 5\nplay drip\n1 end");
    run_expecting(0, "render game.segue plain.scene -o plain.wav");
    run_expecting(0, "render game.segue seeded.scene -o five.wav");
    run_expecting(0, "render game.segue seeded.scene -o one.wav --seed 1");
    ck_assert(same_bytes("plain.wav", "one.wav"));
    ck_assert(!same_bytes("plain.wav", "five.wav"));
}
END_TEST

START_TEST(settings_and_another_audio_folder_are_used)
{
    write_text("a.scene", "play hum\n1 end");
    write_text("player.ini", "[volume]\nsfx = 50%\n");
    write_audio("other/hum.wav", audio_constant(0.5F, 48000, 2, 48000));
    write_text("game.segue", "Audio Folder = nowhere\nSounds { hum { Files = hum.wav } }");
    run_expecting(0, "render game.segue a.scene -o out.wav --settings player.ini --audio other");
    ck_assert_float_eq(audio_at(read_audio("out.wav"), 24000, 0), 0.25F);
}
END_TEST

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

START_TEST(the_trace_is_json_in_frame_order_and_stops_before_the_end)
{
    write_text("a.scene", "0 music forest\nplay drip\n1 play step on \"a \\\"b\\\"\"\n4 play hum\nend");
    run_expecting(0, "render game.segue a.scene -o out.wav --trace out.jsonl");
    json_int_t frame = 0;
    unsigned beats = 0;
    unsigned steps = 0;
    for (const char *line = read_file("out.jsonl", NULL); *line; line = strchr(line, '\n') + 1) {
        json_t *object = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        ck_assert_ptr_nonnull(object);
        ck_assert_int_ge(json_integer_value(json_object_get(object, "frame")), frame);
        frame = json_integer_value(json_object_get(object, "frame"));
        beats += strcmp(text_at(object, "what"), "beat") == 0;
        if (strcmp(text_at(object, "what"), "start") == 0 && strcmp(text_at(object, "name"), "step") == 0) {
            steps++;
            ck_assert_int_eq(frame, 48000);
            ck_assert_ptr_nonnull(strstr(text_at(object, "file"), "step_1.wav"));
            ck_assert_str_eq(text_at(object, "emitter"), "a \"b\"");
            ck_assert_double_eq(json_number_value(json_object_get(object, "volume")), 1);
            ck_assert_double_eq(json_number_value(json_object_get(object, "pitch")), 1);
            ck_assert(json_is_false(json_object_get(object, "reverse")));
        }
        json_decref(object);
    }
    ck_assert_int_lt(frame, 192000);
    ck_assert_uint_eq(beats, 8);
    ck_assert_uint_eq(steps, 1);
}
END_TEST

START_TEST(a_failed_expectation_gives_1_and_the_output_is_still_written)
{
    write_text("a.scene", "play hum\n1 expect silence\n2 end");
    ck_assert_ptr_nonnull(
        strstr(run_expecting(1, "render game.segue a.scene -o out.wav").errors, "a.scene:2:3: error:"));
    ck_assert_uint_eq(read_audio("out.wav").frames, 96000);
}
END_TEST

static const char *const failing[][2] = {
    {"render game.segue wrong.scene -o out/old.wav", "wrong.scene:1:6: error:"},
    {"render game.segue gone.scene -o out/old.wav", "'gone.scene' does not exist"},
    {"render gone.segue a.scene -o out/old.wav", "gone.segue"},
    {"render game.segue a.scene -o out/old.wav --trace gone/t.jsonl", "cannot write 'gone/t.jsonl'"},
    {"render game.segue a.scene -o gone/a.wav --trace out/t.jsonl", "cannot write 'gone/a.wav'"},
    {"render game.segue a.scene -o out/../audio/200.wav", "was not overwritten"},
    {"render game.segue a.scene -o out/old.wav --trace a.scene", "was not overwritten"},
    {"test game.segue a.scene --junit game.segue", "was not overwritten"},
    {"test game.segue --junit a.scene wrong.scene", "'a.scene' is not a file that --junit writes"},
    {"render game.segue a.scene -o out/new.wav --report out/old.wav", "is not a file that --report writes"},
    {"render game.segue a.scene -o player --settings player", "was not overwritten"},
};

START_TEST(a_failed_command_leaves_every_file_as_it_was)
{
    write_text("a.scene", "play hum\n1 end");
    write_text("wrong.scene", "play hmu\n1 end");
    write_text("out/old.wav", "old");
    write_text("player", "[volume]\n");
    const char *errors = run_expecting(1, failing[_i][0]).errors;
    ck_assert_msg(strstr(errors, failing[_i][1]), "%s", errors);
    ck_assert_str_eq(read_file("out/old.wav", NULL), "old");
    ck_assert_str_eq(read_file("a.scene", NULL), "play hum\n1 end");
    ck_assert_uint_eq(read_audio("audio/200.wav").frames, 192000);
    ck_assert_str_eq(read_file("player", NULL), "[volume]\n");
    ck_assert_uint_eq(files_in("out"), 1);
}
END_TEST

START_TEST(a_scene_with_no_end_is_rendered_with_a_warning)
{
    write_text("a.scene", "1 play hum");
    ck_assert_ptr_nonnull(strstr(run_expecting(0, "render game.segue a.scene -o out.wav").errors, "has no `end`"));
    ck_assert_uint_eq(read_audio("out.wav").frames, 144000);
}
END_TEST

static void count_failure(void *count, const XML_Char *element, const XML_Char **attributes)
{
    (void)attributes;
    *(unsigned *)count += strcmp(element, "failure") == 0 || strcmp(element, "error") == 0;
}

START_TEST(test_runs_every_scene_and_seed_and_writes_junit)
{
    write_text("good.scene", "play drip\n1 expect starts drip > 5\nend");
    write_text("b&d.scene", "play step\n1 expect caption \"<b>&\\x01]]>\"\nend");
    write_text("wrong.scene", "play hmu");
    const CommandResult result =
        run_expecting(1, "test game.segue good.scene \"b&d.scene\" wrong.scene --seeds 2 --seed 8 --junit r.xml");
    ck_assert_str_eq(result.output, "ok    good.scene (1 expectation, 2 seeds)\n"
                                    "FAIL  b&d.scene (seed 8: 1 of 1 expectations failed)\n"
                                    "FAIL  b&d.scene (seed 9: 1 of 1 expectations failed)\n"
                                    "FAIL  wrong.scene (not played)\n"
                                    "2 passed, 3 failed\n");
    ck_assert_ptr_nonnull(strstr(result.errors, "the latest was \"Footsteps\" (seed 9)"));
    const char *xml = read_file("r.xml", NULL);
    unsigned failures = 0;
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &failures);
    XML_SetStartElementHandler(parser, count_failure);
    ck_assert_int_eq(XML_Parse(parser, xml, (int)strlen(xml), 1), XML_STATUS_OK);
    XML_ParserFree(parser);
    ck_assert_uint_eq(failures, 3);
    ck_assert_ptr_nonnull(strstr(xml, "<testsuites tests=\"5\" failures=\"2\" errors=\"1\""));
    ck_assert_ptr_nonnull(strstr(run_expecting(0, "test game.segue good.scene").output, "1 passed, 0 failed\n"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("render and test");
    TCase *commands = add_case(suite, "commands");
    tcase_add_checked_fixture(commands, write_project, NULL);
    tcase_add_loop_test(commands, each_format_holds_the_scene_in_the_same_bytes_every_time, 0, COUNT_OF(formats));
    tcase_add_test(commands, a_wav_holds_exact_floats_and_no_time_of_day);
    tcase_add_test(commands, the_seed_option_wins_over_the_seed_line);
    tcase_add_test(commands, settings_and_another_audio_folder_are_used);
    tcase_add_test(commands, the_trace_is_json_in_frame_order_and_stops_before_the_end);
    tcase_add_test(commands, a_failed_expectation_gives_1_and_the_output_is_still_written);
    tcase_add_loop_test(commands, a_failed_command_leaves_every_file_as_it_was, 0, COUNT_OF(failing));
    tcase_add_test(commands, a_scene_with_no_end_is_rendered_with_a_warning);
    tcase_add_test(commands, test_runs_every_scene_and_seed_and_writes_junit);
    return suite;
}
