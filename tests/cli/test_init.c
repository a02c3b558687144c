/* segue init: the project that it writes works, and nothing is ever overwritten. */
#include "saying.h"

static void expect_success(const char *arguments)
{
    ck_assert_str_eq(run_expecting(0, arguments).errors, "");
}

START_TEST(a_new_project_passes_its_checks_and_is_heard)
{
    const CommandResult result = run_expecting(0, "init \"new/my game\"");
    assert_says(result.output, "cd \"new/my game\"\n  segue play game.segue");
    expect_success("check --strict \"new/my game/game.segue\"");
    expect_success("test \"new/my game/game.segue\" \"new/my game/tour.scene\"");
    write_text("loop.scene", "event InCombat\nmusic theme\n9 expect level music > -30dB\nexpect no gap\n"
                             "expect no click\nexpect no limiting\nend\n");
    expect_success("test \"new/my game/game.segue\" loop.scene");
}
END_TEST

START_TEST(one_file_in_the_way_stops_it_writing_any)
{
    write_text("game/audio/coin.flac", "mine");
    const CommandResult result = run_expecting(1, "init game");
    assert_says(result.errors, "'game/audio/coin.flac' already exists");
    ck_assert_str_eq(read_file("game/audio/coin.flac", NULL), "mine");
    ck_assert_ptr_null(files_under("game")[1]);
}
END_TEST

START_TEST(a_failure_halfway_leaves_no_files)
{
    write_text("game/audio", "a file where the folder should go");
    const CommandResult result = run_expecting(1, "init game");
    assert_says(result.errors, "cannot write 'game/audio/");
    ck_assert_ptr_null(files_under("game")[1]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("init");
    TCase *project = add_case(suite, "project");
    tcase_add_test(project, a_new_project_passes_its_checks_and_is_heard);
    tcase_add_test(project, one_file_in_the_way_stops_it_writing_any);
    tcase_add_test(project, a_failure_halfway_leaves_no_files);
    return suite;
}
