/* The console, driven through a pseudo-terminal as a person would drive it. */
#include "../scene/project.h"
#include "base/memory.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* As the terminal type `screen` sends and takes them. */
#define UP           "\033OA"
#define DOWN         "\033OB"
#define RIGHT        "\033OC"
#define LEFT         "\033OD"
#define END          "\033[4~"
#define ENTER_SCREEN "\033[?1049h"
#define LEAVE_SCREEN "\033[?1049l"

#define QUIT   "\004"
#define REDRAW "\014"
#define SAVE   "\023"
#define CLEAR  "\025"

#define MOST_POLLS 1000

static struct {
    pid_t id;
    int keyboard, device;
    struct termios modes;
    char shown[1U << 18U];
    size_t size;
} session;

static void resize(unsigned short columns, unsigned short rows)
{
    ck_assert_int_eq(ioctl(session.keyboard, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns}), 0);
}

static void become_segue(const char *device, const char *terminal, const char *operand)
{
    setsid();
    const int own = open(device, O_RDWR);
    ioctl(own, TIOCSCTTY, 0);
    for (int stream = 0; stream <= STDERR_FILENO; stream++) {
        dup2(own, stream);
    }
    close(session.keyboard);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    (void)signal(SIGQUIT, SIG_DFL);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("TERM", terminal, 1);
    setenv("LC_ALL", "C", 1);
    unsetenv("LINES");
    unsetenv("COLUMNS");
    execl(command_path(), "segue", "play", "game.segue", operand, (char *)NULL);
    _exit(127);
}

static void start_on(const char *terminal, const char *operand)
{
    session.size = 0;
    session.keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(session.keyboard >= 0 && grantpt(session.keyboard) == 0 && unlockpt(session.keyboard) == 0);
    const char *device = ptsname(session.keyboard);
    session.device = open(device, O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert_int_eq(tcgetattr(session.device, &session.modes), 0);
    resize(100, 40);
    session.id = fork();
    if (session.id == 0) {
        become_segue(device, terminal, operand);
    }
}

/* Returns false if nothing came for a moment. */
static bool take_output(void)
{
    if (session.size > sizeof session.shown / 2) {
        session.size /= 2;
        memmove(session.shown, session.shown + session.size, session.size + 1);
    }
    struct pollfd ready = {.fd = session.keyboard, .events = POLLIN};
    const size_t room = sizeof session.shown - 1 - session.size;
    const ssize_t size = poll(&ready, 1, 20) > 0 ? read(session.keyboard, session.shown + session.size, room) : 0;
    session.size += size > 0 ? (size_t)size : 0;
    session.shown[session.size] = '\0';
    return size > 0;
}

static void type(const char *keys)
{
    ck_assert_int_eq(write(session.keyboard, keys, strlen(keys)), (ssize_t)strlen(keys));
}

static void await_output(const char *text, const char *nudge)
{
    for (int polls = 0; polls < MOST_POLLS; polls++) {
        const bool busy = take_output();
        if (strstr(session.shown, text)) {
            return;
        }
        type(busy ? "" : nudge);
    }
    kill(session.id, SIGKILL);
    ck_abort_msg("never saw '%s'", text);
}

/* Curses sends only what has changed, so it is asked for the whole screen. */
static void await(const char *text)
{
    session.size = 0;
    await_output(text, REDRAW);
}

static void start(void)
{
    start_on("screen", NULL);
    await_output("No music", "");
}

/* Gives the exit code, or the signal that killed it, negated. */
static int finish(void)
{
    int status = 0;
    while (waitpid(session.id, &status, WNOHANG) == 0) {
        take_output();
    }
    while (take_output()) {
    }
    struct termios modes;
    ck_assert_int_eq(tcgetattr(session.device, &modes), 0);
    ck_assert_uint_eq(modes.c_lflag, session.modes.c_lflag);
    ck_assert_uint_eq(modes.c_iflag, session.modes.c_iflag);
    ck_assert_uint_eq(modes.c_oflag, session.modes.c_oflag);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/* Saves and quits, and gives the saved lines without their times. */
static const char *saved_lines(void)
{
    type(SAVE "\r");
    await("saved take_1.scene");
    type(QUIT);
    ck_assert_int_eq(finish(), 0);
    const char *scene = strstr(read_file("take_1.scene", NULL), "\n\n") + 2;
    char *lines = scratch_alloc(strlen(scene) + 1, 1);
    for (char *end = lines; *scene;) {
        scene += strspn(scene, "0123456789. ");
        const size_t size = strcspn(scene, "\n") + 1;
        end = (char *)memcpy(end, scene, size) + size;
        scene += size;
    }
    return lines;
}

START_TEST(what_was_keyed_is_saved_as_a_scene_that_replays)
{
    start();
    type("\r\t" DOWN "\r\t\t" RIGHT RIGHT RIGHT LEFT DOWN RIGHT DOWN "\r");
    await("beat 2");
    ck_assert_str_eq(saved_lines(), "music forest\nevent \"In Combat\"\nset speed 0.5\nset speed 1\nset speed 1.5\n"
                                    "set speed 1\nset biome snow\nset wet yes\nend\n");
    ck_assert_int_eq(run_segue("render game.segue take_1.scene -o take.wav").status, 0);
    const Audio audio = read_audio("take.wav");
    ck_assert_double_gt(audio_tone_level(audio_part(audio, audio.frames - 4800, 4800), 0, 1000), 0.05);
}
END_TEST

START_TEST(lines_are_completed_edited_and_recalled)
{
    start();
    type("mus\tla\t\r"
         "EVENT in c\t\r"
         "play mo\ton b\303\251b\303\251\177o w\tbi\tsn\t, we\ty\t\r"
         "stop h\t\t\r"
         "move b\t1 2 3\r" UP LEFT "\1774 \r"
         "wrong words\027\027" UP DOWN "pause\r");
    ck_assert_str_eq(saved_lines(), "music lake\nEVENT \"In Combat\"\n"
                                    "play motor on b\303\251bo with biome=snow , wet=yes\nstop high\n"
                                    "move \"b\303\251bo\" 1 2 3\nmove \"b\303\251bo\" 1 24 3\npause\nend\n");
}
END_TEST

START_TEST(a_wrong_line_is_explained_and_a_late_one_holds_up_nothing)
{
    start();
    type("music forrest\r");
    await("did you mean");
    type("1h play hum\rplay step\r");
    await("\"Footsteps\"");
    type("play walk\r");
    await("dropped walk");
    ck_assert_str_eq(saved_lines(), "play step\nplay walk\nend\n");
}
END_TEST

START_TEST(a_file_is_replaced_only_after_a_yes)
{
    write_text("old.scene", "mine");
    start();
    type(SAVE CLEAR "old\r");
    await("Replace old.scene");
    type("\r");
    await("Save as: ");
    ck_assert_str_eq(read_file("old.scene", NULL), "mine");
    type("\ry");
    await("saved old.scene");
    ck_assert_ptr_nonnull(strstr(read_file("old.scene", NULL), " end\n"));
    type(QUIT);
    ck_assert_int_eq(finish(), 0);
}
END_TEST

START_TEST(a_reload_shows_its_errors_until_they_are_mended)
{
    start();
    write_text("game.segue", PROJECT_CONFIG "Sounds { bell { Fiels = audio/3000.wav } }\n");
    await("Fiels");
    write_text("game.segue", PROJECT_CONFIG "Sounds { bell { Files = audio/3000.wav } }\n");
    await("reloaded");
    type("play be\t\r");
    await("play bell");
    await("Segue");
    await_output("quit", "");
    ck_assert_ptr_null(strstr(session.shown, "Fiels"));
    ck_assert_str_eq(saved_lines(), "inexact \"the config was reloaded\"\nplay bell\nend\n");
    ck_assert_ptr_nonnull(strstr(run_segue("test game.segue take_1.scene").errors, "[inexact-replay]"));
}
END_TEST

START_TEST(a_typed_reload_is_saved_as_one_that_replays)
{
    write_text("other.segue", PROJECT_CONFIG);
    start();
    type("reload other.segue\r");
    await("reloaded");
    const char *lines = saved_lines();
    ck_assert_ptr_nonnull(strstr(lines, "/other.segue\"\nend\n"));
    ck_assert_ptr_null(strstr(lines, "inexact"));
}
END_TEST

START_TEST(hundreds_of_names_can_be_reached_in_any_window)
{
    char config[16384] = "Parameters {\n";
    for (int i = 0; i < 300; i++) {
        (void)snprintf(config + strlen(config), 40, "dial%d { Range = 0, 100 }\n", i);
    }
    (void)snprintf(config + strlen(config), 2, "}");
    write_text("game.segue", config);
    start();
    static const unsigned short sizes[][2] = {{1, 1}, {2, 30}, {200, 2}, {9, 5}, {13, 7}, {300, 90}, {30, 8}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        resize(sizes[i][0], sizes[i][1]);
        type(i ? UP : END);
        take_output();
        take_output();
    }
    await("294/300");
    type(RIGHT);
    resize(80, 24);
    ck_assert_str_eq(saved_lines(), "set dial293 5\nend\n");
}
END_TEST

START_TEST(control_characters_never_reach_the_terminal)
{
    start();
    type("say step \"a\\x1b]0;b\\x07c\\xc2\\x9bd\"\r");
    await("\"a?]0;b?c?d\"");
    ck_assert_ptr_null(strstr(session.shown, "\033]"));
    type(QUIT);
    ck_assert_int_eq(finish(), 0);
}
END_TEST

static const int endings[][2] = {{SIGINT, 0}, {SIGTERM, 0}, {SIGQUIT, -SIGQUIT}, {SIGABRT, -SIGABRT}};

START_TEST(a_signal_leaves_the_terminal_as_it_was)
{
    start();
    kill(session.id, endings[_i][0]);
    ck_assert_int_eq(finish(), endings[_i][1]);
    ck_assert_ptr_nonnull(strstr(session.shown, LEAVE_SCREEN));
}
END_TEST

START_TEST(a_scene_is_shown_until_its_end)
{
    write_text("short.scene", "music lake\n0.5 end\n");
    start_on("screen", "short.scene");
    ck_assert_int_eq(finish(), 0);
    ck_assert_ptr_nonnull(strstr(session.shown, "music lake"));
    ck_assert_ptr_nonnull(strstr(session.shown, LEAVE_SCREEN));
}
END_TEST

static const char *const plain[][2] = {{"dumb", NULL}, {"no-such-terminal", NULL}, {"screen", "--plain"}};

START_TEST(lines_are_read_plainly_where_a_console_is_not_possible_or_wanted)
{
    start_on(plain[_i][0], plain[_i][1]);
    await_output("Type scene lines", "");
    type("end\r");
    ck_assert_int_eq(finish(), 0);
    ck_assert_ptr_null(strstr(session.shown, ENTER_SCREEN));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("console");
    TCase *terminal = add_case(suite, "terminal");
    tcase_add_checked_fixture(terminal, write_project, NULL);
    tcase_add_test(terminal, what_was_keyed_is_saved_as_a_scene_that_replays);
    tcase_add_test(terminal, lines_are_completed_edited_and_recalled);
    tcase_add_test(terminal, a_wrong_line_is_explained_and_a_late_one_holds_up_nothing);
    tcase_add_test(terminal, a_file_is_replaced_only_after_a_yes);
    tcase_add_test(terminal, a_reload_shows_its_errors_until_they_are_mended);
    tcase_add_test(terminal, a_typed_reload_is_saved_as_one_that_replays);
    tcase_add_test(terminal, hundreds_of_names_can_be_reached_in_any_window);
    tcase_add_test(terminal, control_characters_never_reach_the_terminal);
    tcase_add_loop_test(terminal, a_signal_leaves_the_terminal_as_it_was, 0, COUNT_OF(endings));
    tcase_add_test(terminal, a_scene_is_shown_until_its_end);
    tcase_add_loop_test(terminal, lines_are_read_plainly_where_a_console_is_not_possible_or_wanted, 0, COUNT_OF(plain));
    return suite;
}
