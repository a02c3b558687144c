/* A full disk or a closed pipe gives an error and a failing exit code, and costs no file. These need a POSIX shell. */
#include "../scene/project.h"
#include "base/memory.h"
#include "saying.h"
#include "support/system.h"

#include <unistd.h>

#define OAML "<track><name>T</name><audio><filename>audio/200.wav</filename><type>2</type></audio></track>"

static void write_inputs(void)
{
    write_project();
    write_text("a.scene", "0 music forest\nplay drip\n3 end");
    write_text("oaml.defs", OAML);
}

/* The write end of a pipe that nobody reads. */
static int closed_pipe(void)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    return ends[1];
}

/* Its errors and then its exit code. They go through a pipe, which a limit on the size of files does not touch. */
static const char *outcome_of(const char *before, const char *arguments, const char *output)
{
    write_text("run", format_text("{ (%s; exec \"%s\" %s) 2>&1 >%s; echo \"exit $?\"; } | cat >outcome", before,
                                  command_path(), arguments, output));
    ck_assert_int_eq(run_in_shell("bash", "run"), 0);
    return read_file("outcome", NULL);
}

static const char *const printing[] = {
    "--help",
    "check game.segue --no-audio",
    "check game.segue --no-audio --format sarif",
    "test game.segue a.scene",
    "explain game.segue a.scene --at 1",
    "stats game.segue a.scene --seeds 1",
    "diff game.segue game.segue a.scene",
};

START_TEST(results_that_cannot_be_printed_are_an_error)
{
    const char *outcome = outcome_of(":", printing[_i], format_text("&%d", closed_pipe()));
    assert_says(outcome, "standard output");
    assert_says(outcome, "exit 1\n");
    outcome = outcome_of("ulimit -f 0", printing[_i], "printed");
    assert_says(outcome, "standard output");
    assert_says(outcome, "exit 1\n");
}
END_TEST

/* A command, and the file that it would replace. */
static const char *const writing[][2] = {
    {"render game.segue a.scene -o out/old.wav", "out/old.wav"},
    {"render game.segue a.scene -o out/old.flac", "out/old.flac"},
    {"render game.segue a.scene -o out/old.ogg", "out/old.ogg"},
    {"render game.segue a.scene -o /dev/null --trace out/old.jsonl", "out/old.jsonl"},
    {"render game.segue a.scene -o /dev/null --report out/old.html", "out/old.html"},
    {"test game.segue a.scene --junit out/old.xml", "out/old.xml"},
    {"import oaml oaml.defs -o out/old.segue --force", "out/old.segue"},
    {"init out", "out/notes"},
};

START_TEST(a_file_that_cannot_be_written_leaves_the_old_one_and_nothing_else)
{
    write_text(writing[_i][1], "old");
    const char *outcome = outcome_of("ulimit -f 0", writing[_i][0], "/dev/null");
    assert_says(outcome, "cannot write 'out/");
    assert_says(outcome, "File too large\nexit 1\n");
    ck_assert_str_eq(read_file(writing[_i][1], NULL), "old");
    ck_assert_ptr_null(files_under("out")[1]);
}
END_TEST

START_TEST(a_second_import_keeps_the_edits_to_the_first_unless_forced)
{
    output_of(0, "import oaml oaml.defs -o new.segue");
    output_of(0, "import oaml oaml.defs -o new.segue");
    const char *imported = read_file("new.segue", NULL);
    write_text("new.segue", "# mine");
    output_of(1, "import oaml oaml.defs -o new.segue");
    ck_assert_str_eq(read_file("new.segue", NULL), "# mine");
    output_of(0, "import oaml oaml.defs -o new.segue --force");
    ck_assert_str_eq(read_file("new.segue", NULL), imported);
    output_of(1, "import oaml oaml.defs -o oaml.defs --force");
    ck_assert_str_eq(read_file("oaml.defs", NULL), OAML);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("failed writes");
    TCase *writes = add_case(suite, "writes");
    tcase_add_checked_fixture(writes, write_inputs, NULL);
    tcase_add_loop_test(writes, results_that_cannot_be_printed_are_an_error, 0, COUNT_OF(printing));
    tcase_add_loop_test(writes, a_file_that_cannot_be_written_leaves_the_old_one_and_nothing_else, 0,
                        COUNT_OF(writing));
    tcase_add_test(writes, a_second_import_keeps_the_edits_to_the_first_unless_forced);
    return suite;
}
