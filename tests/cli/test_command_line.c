/* What every subcommand shares: help, the version, and a wrong command line. */
#include "base/memory.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

START_TEST(the_version_and_the_help_go_to_standard_output)
{
    const CommandResult version = run_segue("--version");
    ck_assert_int_eq(version.status, 0);
    ck_assert_str_eq(version.output, "segue " SEGUE_VERSION "\n");
    const CommandResult help = run_segue("--help");
    ck_assert_int_eq(help.status, 0);
    ck_assert_ptr_nonnull(strstr(help.output, "\n  render "));
}
END_TEST

START_TEST(every_listed_command_has_help_with_an_example)
{
    const char *list = strstr(run_segue("--help").output, "Commands:");
    size_t count = 0;
    for (const char *line = strstr(list, "\n  "); line; line = strstr(line + 1, "\n  "), count++) {
        char text[64];
        const int length = (int)strcspn(line + 3, " ");
        snprintf(text, sizeof text, "%.*s --help", length, line + 3);
        const CommandResult help = run_segue(text);
        snprintf(text, sizeof text, "Example:\n  segue %.*s ", length, line + 3);
        ck_assert_int_eq(help.status, 0);
        ck_assert_msg(strstr(help.output, text), "%s", help.output);
    }
    ck_assert_uint_ge(count, 3);
}
END_TEST

static const char *const wrong[][2] = {
    {"", "Usage: segue COMMAND"},
    {"rendre", "did you mean 'render'?"},
    {"render a", "too few arguments"},
    {"test a.scene game.segue", "the first argument must be a config"},
    {"render a b", "--output FILE is needed"},
    {"render a b c -o d.wav", "one argument too many: 'c'"},
    {"render a b -o", "-o needs a value"},
    {"render a b -o --trace t.jsonl", "--output needs a value"},
    {"render a b -o c.wav --rtae 44100", "did you mean --rate?"},
    {"render a b -o c.wav --junit d", "unknown option '--junit'"},
    {"render a b -o c.wav --block 0", "--block takes a whole number from 1"},
    {"render a b -o c.wav --rate 44.1k", "--rate takes a whole number"},
    {"render a b -o c.wav --seed -1", "--seed takes a whole number"},
    {"render a b -o c.mp3", ".wav, .ogg or .flac"},
    {"render a b -o c.wav --trace ./c.wav", "name the same file"},
    {"render a b -o c.wav --trace t --report t", "--report and --trace name the same file"},
};

START_TEST(a_wrong_command_line_gives_2_and_says_why)
{
    const CommandResult result = run_segue(wrong[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.output, "");
    ck_assert_msg(strstr(result.errors, wrong[_i][1]), "%s", result.errors);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("command line");
    TCase *arguments = add_case(suite, "arguments");
    tcase_add_test(arguments, the_version_and_the_help_go_to_standard_output);
    tcase_add_test(arguments, every_listed_command_has_help_with_an_example);
    tcase_add_loop_test(arguments, a_wrong_command_line_gives_2_and_says_why, 0, COUNT_OF(wrong));
    return suite;
}
