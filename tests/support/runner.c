/* The main function of every test program. Its last line gives the counts. */
#include "support/scratch.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#define TIME_LIMIT_SECONDS 120

/* Check cannot skip a test, so those without their material go to a suite that is only counted. */
static Suite *skipped_suite;

TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, scratch_begin_test, scratch_end_test);
    tcase_set_timeout(tests, TIME_LIMIT_SECONDS);
    suite_add_tcase(suite, tests);
    return tests;
}

static void stop_before_test(void)
{
    ck_abort_msg("skipped");
}

TCase *add_case_if(bool can_run, Suite *suite, const char *name)
{
    if (can_run) {
        return add_case(suite, name);
    }
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, stop_before_test, NULL);
    suite_add_tcase(skipped_suite, tests);
    return tests;
}

TCase *add_real_data_case(Suite *suite, const char *name)
{
    const char *folder = getenv("SEGUE_REAL_DATA");
    return add_case_if(folder && *folder, suite, name);
}

static int count_skipped(void)
{
    SRunner *runner = srunner_create(skipped_suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    const int count = srunner_ntests_run(runner);
    srunner_free(runner);
    return count;
}

int main(void)
{
    scratch_begin_run();
    skipped_suite = suite_create("skipped");
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    const int passed = srunner_ntests_run(runner) - failed;
    srunner_free(runner);
    scratch_end_run();
    printf("%d passed, %d failed, %d skipped\n", passed, failed, count_skipped());
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
