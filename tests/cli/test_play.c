/* segue play through SDL's disk driver, and Ctrl-C. These need POSIX processes. */
#include "../scene/project.h"
#include "base/memory.h"
#include "base/thread.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void use_disk_driver(void)
{
    write_project();
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
}

/* From the first sound on: the device runs for a moment before the engine is attached. */
static Audio captured(void)
{
    size_t size = 0;
    const char *bytes = read_file("heard.raw", &size);
    const Audio audio = audio_silence(size / (2 * sizeof(float)), 2, 48000);
    memcpy(audio.samples, bytes, audio.frames * 2 * sizeof(float));
    size_t first = 0;
    while (first < audio.frames && audio.samples[2 * first] == 0) {
        first++;
    }
    return audio_part(audio, first, audio.frames - first);
}

typedef struct {
    pid_t id;
    int input;
} Child;

static Child start_segue(const char *arguments)
{
    char command[4096];
    snprintf(command, sizeof command, "exec \"%s\" %s >output.txt 2>errors.txt", command_path(), arguments);
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t id = fork();
    if (id == 0) {
        dup2(ends[0], STDIN_FILENO);
        close(ends[1]);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(ends[0]);
    return (Child){id, ends[1]};
}

static void type(Child child, const char *text)
{
    ck_assert_int_eq(write(child.input, text, strlen(text)), (ssize_t)strlen(text));
}

static int wait_for_exit(Child child)
{
    int status = 0;
    waitpid(child.id, &status, 0);
    close(child.input);
    return status;
}

static void wait_for_text(const char *path, const char *text)
{
    for (struct stat info; stat(path, &info) != 0 || !strstr(read_file(path, NULL), text);) {
        thread_sleep(20000);
    }
}

static void wait_for_sound(void)
{
    for (struct stat info; stat("heard.raw", &info) != 0 || captured().frames < 4800;) {
        thread_sleep(50000);
    }
}

START_TEST(a_scene_is_heard_just_as_it_renders)
{
    write_text("a.scene", "0 play flat\nmusic forest\nplay drip on tap\nmove tap 4 0 0 over 0.5\n"
                          "0.31 event in combat\n0.5 music lake\n0.8 end");
    ck_assert_int_eq(run_segue("render game.segue a.scene -o out.wav").status, 0);
    ck_assert_int_eq(run_segue("play game.segue a.scene").status, 0);
    const Audio rendered = read_audio("out.wav");
    const Audio heard = captured();
    ck_assert_uint_gt(heard.frames, rendered.frames);
    ck_assert_double_eq(audio_largest_difference(rendered, audio_part(heard, 0, rendered.frames)), 0);
}
END_TEST

START_TEST(a_bad_typed_line_gets_a_message_and_play_carries_on)
{
    write_text("typed.txt", "paly hum\r\nplay hmu\r\nplay hum as one\r\n+0.4 stop one\r\n+0.1 end\r\nplay loud");
    const CommandResult result = run_segue("play game.segue < typed.txt");
    ck_assert_int_eq(result.status, 0);
    ck_assert_ptr_nonnull(strstr(result.errors, ":1:1: error: unknown verb 'paly'"));
    ck_assert_ptr_nonnull(strstr(result.errors, ":2:6: error:"));
    ck_assert_double_eq_tol(audio_tone_level(audio_part(captured(), 0, 4800), 0, 1000), 0.25, 0.01);
    ck_assert_double_lt(audio_peak(captured()), 0.26);
}
END_TEST

START_TEST(saving_the_config_is_heard_and_a_broken_one_is_reported)
{
    write_text("game.segue", "Sounds { hum { Files = audio/200.wav; Loop = yes } }");
    const Child child = start_segue("play game.segue");
    type(child, "play hum\n");
    wait_for_sound();
    write_text("game.segue", "Sounds { hum { Files = audio/200.wav; Loop = yes; Volum = 1 } }");
    wait_for_text("errors.txt", "Volum");
    write_text("game.segue", "Sounds { hum { Files = audio/200.wav; Loop = yes; Volume = 200% } }");
    wait_for_text("output.txt", "reloaded");
    type(child, "+0.3 end\n");
    ck_assert_int_eq(wait_for_exit(child), 0);
    ck_assert_double_eq_tol(audio_peak(captured()), 0.5, 0.01);
}
END_TEST

START_TEST(ctrl_c_ends_play_without_a_click)
{
    write_text("a.scene", "0 music forest\n1h end");
    const Child child = start_segue(_i ? "play game.segue a.scene" : "play game.segue");
    type(child, "music forest\n");
    wait_for_sound();
    kill(child.id, SIGINT);
    ck_assert_int_eq(wait_for_exit(child), 0);
    const Audio heard = captured();
    ck_assert_double_lt(audio_largest_step(heard), 0.01);
    ck_assert_float_eq(audio_at(heard, heard.frames - 1, 0), 0);
}
END_TEST

START_TEST(ctrl_c_in_a_render_keeps_the_old_output_and_nothing_else)
{
    write_text("a.scene", "0 music forest\n100h end");
    write_text("out/old.ogg", "old");
    const Child child = start_segue("render game.segue a.scene -o out/old.ogg");
    while (!files_under("out")[1]) {
        thread_sleep(10000);
    }
    kill(child.id, SIGINT);
    const int status = wait_for_exit(child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    ck_assert_str_eq(read_file("out/old.ogg", NULL), "old");
    ck_assert_ptr_null(files_under("out")[1]);
}
END_TEST

START_TEST(with_no_device_play_says_so)
{
    write_text("a.scene", "0 music forest\n1 end");
    setenv("SDL_AUDIODRIVER", "none", 1);
    const CommandResult result = run_segue("play game.segue a.scene");
    ck_assert_int_eq(result.status, 1);
    ck_assert_ptr_eq(strstr(result.errors, "segue: no sound device"), result.errors);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("play");
    TCase *live = add_case(suite, "live");
    tcase_add_checked_fixture(live, use_disk_driver, NULL);
    tcase_add_test(live, a_scene_is_heard_just_as_it_renders);
    tcase_add_test(live, a_bad_typed_line_gets_a_message_and_play_carries_on);
    tcase_add_test(live, saving_the_config_is_heard_and_a_broken_one_is_reported);
    tcase_add_loop_test(live, ctrl_c_ends_play_without_a_click, 0, 2);
    tcase_add_test(live, ctrl_c_in_a_render_keeps_the_old_output_and_nothing_else);
    tcase_add_test(live, with_no_device_play_says_so);
    return suite;
}
