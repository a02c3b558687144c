/* Reading scenes, and writing commands that read back the same. */
#include "base/draw.h"
#include "scene/expectation.h"
#include "scene/line_write.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static Scene scene;
static char reported[8192];

static void note(void *user, const segue_diagnostic *diagnostic)
{
    (void)user;
    const size_t used = strlen(reported);
    snprintf(reported + used, sizeof reported - used, "%s:%u:%u: %s [%s]\n", diagnostic->file,
             (unsigned)diagnostic->line, (unsigned)diagnostic->column, diagnostic->message, diagnostic->code);
}

static void forget_scene(void)
{
    scene_free(&scene);
}

static bool read_path(const char *path)
{
    scene_free(&scene);
    scene_init(&scene, system_files(), 0);
    scene_read(&scene, path);
    reported[0] = '\0';
    return scene_report(&scene, note, NULL);
}

static bool read_text(const char *text)
{
    write_text("a.scene", text);
    return read_path("a.scene");
}

static const SceneLine *read_clean(const char *text)
{
    ck_assert_msg(read_text(text), "%s", reported);
    return scene.first;
}

static const char *written(const segue_command *command)
{
    SceneText text = {.allocator = system_allocator()};
    line_write(&text, command, 0);
    char *copy = memcpy(scratch_alloc(text.size + 1, 1), text.bytes, text.size);
    scene_text_free(&text);
    return copy;
}

static const char *const spellings[][2] = {
    {"music Deep Forest   # a comment", "music \"Deep Forest\""},
    {"event Level #2", "event \"Level #2\""},
    {"music F# Lydian", "music \"F# Lydian\""},
    {"interrupt fanfare", "interrupt fanfare"},
    {"RETURN", "return"},
    {"prepare boss", "prepare boss"},
    {"set surface metal on bob", "set surface metal on bob"},
    {"set speed = 3", "set speed 3"},
    {"play step with surface=rock, size = 3 on bob", "play step on bob with surface=rock, size=3"},
    {"say frog \"a \\\"b\"\" # c, d\" on pond", "say frog \"a \"\"b\"\" # c, d\" on pond"},
    {"say frog \xE2\x80\x9Chello there\xE2\x80\x9D", "say frog \"hello there\""},
    {"stop drill on bob over 250ms", "stop drill on bob over 0.25"},
    {"stop on bob", "stop on bob"},
    {"stop all over 2s", "stop all over 2"},
    {"stop \"all\"", "stop \"all\""},
    {"pause over 0", "pause over 0"},
    {"resume sfx", "resume sfx"},
    {"fader music cutscene 200% over 1 s", "fader music \"cutscene\" 200% over 1"},
    {"user music 50%", "user music 0.5"},
    {"mute heart beat", "mute \"heart beat\""},
    {"unmute heartbeat", "unmute heartbeat"},
    {"move bob 3, 0, -4 facing 1 0 0", "move bob 3 0 -4 facing 1 0 0"},
    {"shape oak capsule 2 15", "shape oak capsule 2 15"},
    {"shape hut box 1 2 3", "shape hut box 1 2 3"},
    {"attach drill to bob", "attach drill to bob"},
    {"detach drill", "detach drill"},
    {"listener 0 1 0 up 0 0 1 facing 1 0 0", "listener 0 1 0 facing 1 0 0 up 0 0 1"},
    {"listener on bob", "listener on bob"},
    {"listener on none", "listener on none"},
    {"point river 10 0 5 as bend", "point river 10 0 5 as bend"},
    {"line road 0 0 0, 1 0 2,3 0 4", "line road 0 0 0, 1 0 2, 3 0 4"},
    {"join herd bob", "join herd bob"},
    {"leave herd bob", "leave herd bob"},
    {"remove bob", "remove bob"},
    {"restore bytes 00FF10", "restore bytes 00ff10"},
    {"wait forest", "wait forest"},
};

START_TEST(each_verb_reads_as_its_command)
{
    ck_assert_str_eq(written(&read_clean(spellings[_i][0])->command), spellings[_i][1]);
    ck_assert_str_eq(written(&read_clean(spellings[_i][1])->command), spellings[_i][1]);
}
END_TEST

START_TEST(times_are_absolute_relative_or_the_same_moment)
{
    const SceneLine *line = read_clean("return\n250ms return\n+0.25 return\nreturn\n+ 1s\nreturn\n96001 frames return\n"
                                       "1min return\n1:02.5 return\n+0:01 return\n1:00:00 return\n1h end");
    const uint64_t frames[] = {0, 12000, 24000, 24000, 72000, 96001, 2880000, 3000000, 3048000, 172800000};
    for (size_t i = 0; i < COUNT_OF(frames); i++, line = line->next) {
        ck_assert_uint_eq(frame_at(line->time, 48000), frames[i]);
    }
    ck_assert_ptr_null(line);
    ck_assert_uint_eq(frame_at(scene.end, 48000), UINT64_C(172800000));
}
END_TEST

START_TEST(frames_are_counted_at_the_rate_of_the_scene)
{
    ck_assert_int_eq(read_clean("rate 44100\n44100 frames return")->time, TICKS_PER_SECOND);
}
END_TEST

START_TEST(without_an_end_a_scene_runs_on_past_its_last_glide)
{
    read_clean("1 move bob 1 0 0 over 5\n2 return");
    ck_assert_int_eq(scene.end, 8 * TICKS_PER_SECOND);
}
END_TEST

static const char *const saved_forms[] = {
    "1 music forest\n2 end\n",
    "\xEF\xBB\xBF"
    "1 music forest\r\n2 end",
    "1 music forest\r2 end\r",
    "# caf\xE9\n\n\t1\tMUSIC  forest \t# \"\n\n2\xC2\xA0"
    "End\n\x1A",
};

START_TEST(scenes_as_people_save_them_read_alike)
{
    const SceneLine *line = read_clean(saved_forms[_i]);
    ck_assert_str_eq(written(&line->command), "music forest");
    ck_assert_int_eq(line->time, TICKS_PER_SECOND);
    ck_assert_int_eq(scene.end, 2 * TICKS_PER_SECOND);
}
END_TEST

static const char *const mistakes[][2] = {
    {"0 paly step", ":1:3: unknown verb 'paly'; did you mean 'play'?"},
    {"5 return\n4 return", ":2:1: time runs backwards, from 5 s to 4 s"},
    {"2,5 return", ":1:1: write a time with a point"},
    {"1:5 return", ":1:1: expected a time"},
    {"1:75 return", ":1:1: expected a time"},
    {"1.5:30 return", ":1:1: expected a time"},
    {"1:30ms return", ":1:1: expected a time"},
    {"help", "unknown verb 'help'; write one of: move, "},
    {"help", ", expect, seed, rate, end [scene-syntax]"},
    {"1 expect harmony", ", no click, no limiting [scene-syntax]"},
    {"quit", "did you mean 'end'?"},
    {"play coin at 1 0 0", ":1:11: a sound plays on an emitter"},
    {"2 bars return", ":1:1: a scene's times are in"},
    {"-1 return", ":1:1: a time must be from 0"},
    {"1e300 end", ":1:1: a time must be from 0"},
    {"1 end\n2 return", ":2:3: this line comes after the scene's end"},
    {"# nothing\n", "this scene is empty"},
    {"move bob 1 2", ":1:13: a number for Z is missing; write it as: move EMITTER X Y Z [facing X Y Z] [over TIME]"},
    {"move bob nan 0 0", ":1:10: expected a number for X, but found 'nan'"},
    {"move bob 1e99 0 0", ":1:10: this number is too large"},
    {"line road 1,5 0 2, 1,5 0 3", ":1:11: write three numbers"},
    {"play foot step", ":1:11: expected the end of the line, but found 'step'"},
    {"play step on a on b", ":1:16: expected the end of the line"},
    {"attach drill", "'to' is missing"},
    {"stop", "say what to stop"},
    {"say frog \"hello", ":1:10: this quote is never closed"},
    {"user music 50", ":1:12: a bare volume is at most 1; did you mean 50%?"},
    {"fader music a -12", "did you mean -12dB?"},
    {"restore slot1", ":1:9: nothing was saved as 'slot1'"},
    {"reload gone.segue", ":1:8: 'gone.segue' does not exist"},
    {"1 seed 4", "give it once, at time 0"},
    {"seed 18446744073709551616", "expected a whole number"},
    {"music caf\xE9", ":1:10: this is not UTF-8"},
    {"1 expect no clicks", "did you mean 'no click'?"},
    {"1 expect level sfx", "a test such as"},
    {"1 expect level sfx < -60", "did you mean -60dB?"},
    {"1 expect pitch of a is 2", "a pitch needs a unit"},
    {"1 expect no gap over 2s", "only 1 s into the scene"},
    {"1 expect starts since 2 is 0", "only 1 s into the scene"},
    {"0 expect silence", "looks back over no time at all"},
    {"20 expect level left over 11s > 0", "looks back at most 10 s"},
};

START_TEST(a_mistake_is_named_at_its_place)
{
    ck_assert(!read_text(mistakes[_i][0]));
    ck_assert_msg(strstr(reported, mistakes[_i][1]), "%s", reported);
}
END_TEST

START_TEST(utf16_is_told_to_be_saved_as_utf8)
{
    write_bytes("a.scene",
                "\xFF\xFE"
                "e\0n\0d\0",
                8);
    ck_assert(!read_path("a.scene"));
    ck_assert_ptr_nonnull(strstr(reported, "UTF-16; save it as UTF-8"));
}
END_TEST

START_TEST(every_wrong_line_is_reported_once)
{
    ck_assert(!read_text("paly a\nplay b\nmove c x y z\n"));
    ck_assert_ptr_nonnull(strstr(reported, ":1:1:"));
    ck_assert_ptr_nonnull(strstr(reported, ":3:8:"));
    ck_assert_ptr_null(strstr(reported, ":3:10:"));
    ck_assert_str_eq(written(&scene.first->command), "play b");
}
END_TEST

static const struct {
    const char *text;
    double passes, fails;
} tests[] = {
    {"voices < 3", 2, 3},
    {"voices<=3", 3, 4},
    {"voices > 3", 4, 3},
    {"voices is 3", 3, 4},
    {"voices is not 3", 4, 3},
    {"voices is 2..4", 4, 5},
    {"stem 0 >= 70%", 0.7F, 0.69},
    {"stem 0 is 50%", 0.509, 0.511},
    {"stem 0 is 1%", 0.0109, 0.015},
    {"stem 0 is 0%", 0, 0.001},
    {"stem 0 is 50% within 5%", 0.549, 0.551},
    {"stem 0 is 50% within 6dB", 0.99, 1},
    {"level sfx is -20dB", 0.105, 0.107},
    {"level sfx is -20dB within 6", 0.19, 0.2},
    {"level sfx is -40..-20dB", 0.011, 0.009},
    {"level sfx < -60dB", 0, 0.0011},
    {"pitch of a is +12st", 2.005, 2.007},
    {"pitch of a is 1.5x within 0.1", 1.59, 1.61},
    {"low pass of a is 1kHz", 1019, 1021},
    {"low_pass of a is 1kHz within 100Hz", 901, 899},
    {"position is 1min within 250ms", 60.24, 60.26},
    {"parameter a.distance is infinite", INFINITY, 1e30},
    {"parameter a.distance > 5", INFINITY, 5},
};

START_TEST(a_test_passes_what_it_says)
{
    char text[100];
    snprintf(text, sizeof text, "1 expect %s", tests[_i].text);
    const Bounds *bounds = &read_clean(text)->expectation->bounds;
    ck_assert(bounds_hold(bounds, tests[_i].passes));
    ck_assert(!bounds_hold(bounds, tests[_i].fails));
    ck_assert(!bounds_hold(bounds, NAN));
}
END_TEST

static const char *const exports[] = {
    "1.5,2,3\n-4,5,6\n",
    "\xEF\xBB\xBFx,y,z\r\n1.5,2,3\r\n\r\n,,\r\n-4,5,6",
    "sep=;\nX;Y;Z\n1,5;2;3\n-4;5;6\n",
    "Shore, exported 2024\n\nid,name,z,y,x\n1,\"a, b\",3,2,1.5\n2,\"c\nd\",6,5,-4\n",
    "name\tRotation X\tPosition X\tPosition Y\tPosition Z\noak\t90\t1.5\t2\t3\nelm\t0\t-4\t5\t6\n",
    "# trees\noak,1.5,2,3,\nelm,-4,5,6,\n",
    "\"x (m)\",\"y (m)\",\"z (m)\"\n\"1.5\",\"2\",\"3\"\n-4e0, 5 ,+6\n",
    "1.500;2.000;3.000\n-4.000;5.000;6.000\n",
    "1,500;2;3\n-4;5;6\n",
    "1.5000;2;3\n-4;5;6\n",
    "1.5 2 3\n-4  5  6\n",
};

START_TEST(points_load_as_they_are_exported)
{
    write_text("level/data/my shore.csv", exports[_i]);
    write_text("level/a.scene", "points sea data\\my shore.csv as west");
    ck_assert_msg(read_path("level/a.scene"), "%s", reported);
    ck_assert_str_eq(written(&scene.first->command), "point sea 1.5 2 3, -4 5 6 as west");
}
END_TEST

START_TEST(the_axis_that_a_flat_world_leaves_out_is_zero)
{
    write_text("side.csv", "id,x,y\n7,1,2\n");
    ck_assert_str_eq(written(&read_clean("points sea side.csv")->command), "point sea 1 2 0");
    write_text("top.csv", "id,x,z\n7,1,2\n");
    ck_assert_str_eq(written(&read_clean("points sea top.csv")->command), "point sea 1 0 2");
}
END_TEST

static const char *const bad_exports[][2] = {
    {"x,y,z\n1,2,3\n\n1,nan,3\n", "p.csv:4:1: row 4 has 'nan' for y"},
    {"x,y,z\n#REF!,2,3\n", "row 2 has '#REF!' for x"},
    {"x,y,z\n1,,3\n", "row 2 has no y"},
    {"x,y,z\n1,5,2,3\n", "row 2 has more numbers than the header"},
    {"x\ty\tz\n1.5\t0\t4\n1,200\t0\t4\n", "row 3 mixes decimal points and commas"},
    {"x;y;z\n1.200;0;4,5\n", "row 2 mixes decimal points and commas"},
    {"x;y;z\n5;0;4\n-1.200;0;4\n", "row 3 has '-1.200', which could be thousands or decimals"},
    {"x\ty\tz\n12,500\t0\t4\n", "row 2 has '12,500', which could be thousands or decimals"},
    {"name,x,y,z\noak,1,2,3\nTotal,1,2,3\n", "row 3 is a total"},
    {"1,2,3\n1,2\n", "row 2 has 2 numbers"},
    {"nan,inf,3\n1,2,3\n", "row 1 has 'nan', which is not a finite number"},
    {"7,1,-NaN,3\n", "row 1 has '-NaN'"},
    {"#REF!,#REF!,3\n1,2,3\n", "row 1 has '#REF!'"},
    {"x,y,elevation\n1,2,3\n", "row 2 has a number after x and y"},
    {"7,1,2,3\n", "add a header"},
    {"1,2,1e20\n", "row 1 is too far"},
    {"1,2,3\n\"4,5,6\n", "row 2 has a quote that is never closed"},
    {"x,y,z\n", "a.scene:1:12: 'p.csv' holds no points"},
};

START_TEST(a_bad_row_of_points_is_named)
{
    write_text("p.csv", bad_exports[_i][0]);
    ck_assert(!read_text("points sea p.csv"));
    ck_assert_msg(strstr(reported, bad_exports[_i][1]), "%s", reported);
}
END_TEST

static float any_float(Draw draw)
{
    const uint32_t bits = (uint32_t)draw;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : 1;
}

static void any_text(Draw draw, char text[64])
{
    static const char *const pieces[] = {
        "a",   "Z",    " ",        "\"",       "\\",   "\n",           "\r",          "\t",
        "#",   ",",    "=",        "on",       "x0",   "\\n",          "@1",          "7",
        "all", "\x01", "\xC3\xA9", "\xC2\xA0", "\xFF", "\xE2\x80\x9C", "\xEF\xBB\xBF"};
    text[0] = '\0';
    for (uint32_t i = 0; i <= draw_below(draw, 6); i++) {
        const size_t used = strlen(text);
        snprintf(text + used, 64 - used, "%s", pieces[draw_below(draw_with(draw, i), COUNT_OF(pieces))]);
    }
}

static bool reads_back(Draw draw)
{
    char name[64];
    char emitter[64];
    char words[64];
    any_text(draw_with(draw, 1), name);
    any_text(draw_with(draw, 2), emitter);
    any_text(draw_with(draw, 3), words);
    const float number = any_float(draw_with(draw, 4));
    const segue_command commands[] = {
        {.verb = SEGUE_SAY, .name.text = name, .emitter.text = emitter, .text = words},
        {.verb = SEGUE_MOVE, .emitter.text = emitter, .position = {number, -number, 0}},
        {.verb = SEGUE_FADER,
         .name.text = name,
         .text = words,
         .volume = fabsf(number),
         .seconds = draw_share(draw) / 3.0},
    };
    const segue_command *back[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const SceneLine *line = scene_read_typed(&scene, written(&commands[i]), 0);
        if (!line) {
            return false;
        }
        back[i] = &line->command;
    }
    return strcmp(back[0]->name.text, name) == 0 && strcmp(back[0]->emitter.text, emitter) == 0 &&
           strcmp(back[0]->text, words) == 0 && back[1]->position.x == number && back[1]->position.y == -number &&
           back[2]->volume == commands[2].volume && back[2]->seconds == commands[2].seconds;
}

START_TEST(any_text_and_any_number_read_back_exactly)
{
    scene_init(&scene, system_files(), 0);
    for (unsigned seed = 0; seed < 5000; seed++) {
        if (!reads_back(draw_with(1, seed))) {
            ck_abort_msg("seed %u", seed);
        }
    }
}
END_TEST

START_TEST(the_manual_has_every_verb_and_probe)
{
    const char *manual = read_file(project_path("docs/scenes.md"), NULL);
    char quoted[64];
    for (size_t i = 0; verb_at(i); i++) {
        snprintf(quoted, sizeof quoted, "`%s", verb_at(i)->words);
        ck_assert_msg(strstr(manual, quoted), "%s", quoted);
    }
    for (size_t i = 0; probe_at(i); i++) {
        snprintf(quoted, sizeof quoted, "`%s", probe_at(i)->words);
        ck_assert_msg(strstr(manual, quoted), "%s", quoted);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scene reading");
    TCase *lines = add_case(suite, "lines");
    tcase_add_checked_fixture(lines, NULL, forget_scene);
    tcase_add_loop_test(lines, each_verb_reads_as_its_command, 0, COUNT_OF(spellings));
    tcase_add_test(lines, times_are_absolute_relative_or_the_same_moment);
    tcase_add_test(lines, frames_are_counted_at_the_rate_of_the_scene);
    tcase_add_test(lines, without_an_end_a_scene_runs_on_past_its_last_glide);
    tcase_add_loop_test(lines, scenes_as_people_save_them_read_alike, 0, COUNT_OF(saved_forms));
    tcase_add_loop_test(lines, a_mistake_is_named_at_its_place, 0, COUNT_OF(mistakes));
    tcase_add_test(lines, utf16_is_told_to_be_saved_as_utf8);
    tcase_add_test(lines, every_wrong_line_is_reported_once);
    tcase_add_loop_test(lines, a_test_passes_what_it_says, 0, COUNT_OF(tests));
    tcase_add_loop_test(lines, points_load_as_they_are_exported, 0, COUNT_OF(exports));
    tcase_add_test(lines, the_axis_that_a_flat_world_leaves_out_is_zero);
    tcase_add_loop_test(lines, a_bad_row_of_points_is_named, 0, COUNT_OF(bad_exports));
    tcase_add_test(lines, any_text_and_any_number_read_back_exactly);
    tcase_add_test(lines, the_manual_has_every_verb_and_probe);
    return suite;
}
