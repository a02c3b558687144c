/* segue check as a user runs it, and the forms that its diagnostics take. */
#include "cli/diagnostic_output.h"
#include "support/support.h"

#include <jansson.h>
#include <string.h>

static const char *as_text(const char *line, uint32_t column, uint32_t length, bool colour)
{
    FILE *file = fopen("text", "wb");
    ck_assert_ptr_nonnull(file);
    write_diagnostic_text(file, &(segue_diagnostic){SEGUE_SEVERITY_ERROR, "code", "why", "a", 7, column, length, line},
                          colour);
    fclose(file);
    return read_file("text", NULL);
}

START_TEST(the_caret_stands_under_its_text)
{
    ck_assert_str_eq(as_text("\ta\t= 70", 6, 2, false), "a:7:6: error: why [code]\n"
                                                        "    7 |     a   = 70\n"
                                                        "      |           ^~\n");
    ck_assert_str_eq(as_text("森e\xCC\x81 = 夜x", 7, 2, false), "a:7:7: error: why [code]\n"
                                                                "    7 | 森e\xCC\x81 = 夜x\n"
                                                                "      |       ^~~\n");
    ck_assert_str_eq(as_text("a =", 4, 0, false), "a:7:4: error: why [code]\n    7 | a =\n      |    ^\n");
    ck_assert_str_eq(as_text(NULL, 0, 0, false), "a:7: error: why [code]\n");
    ck_assert_ptr_nonnull(strstr(as_text("a =", 4, 0, true), "\033[1;31merror:\033[0m"));
}
END_TEST

START_TEST(a_long_line_is_cut_down_to_its_caret)
{
    char line[2000] = {0};
    memset(line, 'x', sizeof line - 1);
    line[1000] = '@';
    const char *shown = strchr(as_text(line, 1001, 900, false), '\n') + 1;
    const char *marks = strchr(shown, '\n') + 1;
    ck_assert_uint_lt(strlen(shown), 400);
    ck_assert_int_eq(strchr(shown, '@') - shown, strchr(marks, '^') - marks);
    ck_assert(strstr(shown, "| ...x") != NULL && strstr(shown, "x...\n") != NULL);
}
END_TEST

#define WARNED "odd, 100%.segue"

static CommandResult last;

static int check(const char *arguments)
{
    write_audio("a.wav", audio_sine(480, 0.2F, 4800, 1, 48000));
    write_text("good.segue", "Sounds { hit { Files = a.wav } }");
    write_text("bad.segue", "Sounds { hit { Fils = a.wav } }");
    write_text(WARNED, "Sounds { hit { Files = a.wav } }\nRoutes { any {\n| Sound |\n| hit |\n| hit |\n} }");
    char command[200];
    snprintf(command, sizeof command, "check %s", arguments);
    last = run_segue(command);
    return last.status;
}

START_TEST(the_exit_code_says_how_it_went)
{
    ck_assert_int_eq(check("--strict good.segue"), 0);
    ck_assert_str_eq(last.errors, "");
    ck_assert_int_eq(check("\"" WARNED "\""), 0);
    ck_assert_int_eq(check("--strict \"" WARNED "\""), 1);
    ck_assert_ptr_nonnull(strstr(last.output, "0 errors, 1 warning, which --strict fails on."));
    ck_assert_ptr_null(strchr(last.errors, '\033'));
    ck_assert_int_eq(check("bad.segue good.segue"), 1);
    ck_assert_ptr_nonnull(strstr(last.errors, "bad.segue:1:16: error:"));
    ck_assert_int_eq(check("absent.segue"), 1);
    ck_assert_int_eq(check("good.segue --settings absent.ini"), 1);
    ck_assert_int_eq(check("good.segue --format xml"), 2);
    ck_assert_int_eq(check(""), 2);
}
END_TEST

START_TEST(settings_are_checked_against_the_config)
{
    write_text("good.ini", "[volume]\nmusic = 50%\n");
    ck_assert_int_eq(check("--strict good.segue --settings good.ini"), 0);
    write_text("bad.ini", "[volume]\nmusik = 50%\n");
    ck_assert_int_eq(check("--strict good.segue --settings bad.ini"), 1);
    ck_assert_ptr_nonnull(strstr(last.errors, "bad.ini:2:"));
    check("\"" WARNED "\" --settings bad.ini");
    ck_assert_ptr_nonnull(strstr(last.output, "0 errors, 2 warnings."));
}
END_TEST

START_TEST(json_holds_each_diagnostic_with_its_notes)
{
    ck_assert_int_eq(check("--format json \"" WARNED "\""), 0);
    ck_assert_str_eq(last.errors, "");
    json_t *report = json_loads(last.output, 0, NULL);
    const char *code = NULL;
    const char *file = NULL;
    int warnings = 0;
    int line = 0;
    int note_line = 0;
    ck_assert_int_eq(json_unpack(report, "{si s[{ss ss si s[{si}!]}!]}", "warnings", &warnings, "diagnostics", "code",
                                 &code, "file", &file, "line", &line, "notes", "line", &note_line),
                     0);
    ck_assert(warnings == 1 && line == 5 && note_line == 4);
    ck_assert_str_eq(code, "hidden-row");
    ck_assert_str_eq(file, WARNED);
    json_decref(report);
}
END_TEST

START_TEST(sarif_names_files_by_uri)
{
    check("--format sarif \"" WARNED "\"");
    json_t *log = json_loads(last.output, 0, NULL);
    const char *rule = NULL;
    const char *uri = NULL;
    int line = 0;
    ck_assert_int_eq(json_unpack(log, "{s[{s[{ss s[{s{s{ss} s{si}}}] s[{}!]}!]}]}", "runs", "results", "ruleId", &rule,
                                 "locations", "physicalLocation", "artifactLocation", "uri", &uri, "region",
                                 "startLine", &line, "relatedLocations"),
                     0);
    ck_assert_str_eq(rule, "hidden-row");
    ck_assert_str_eq(uri, "odd%2C%20100%25.segue");
    ck_assert_int_eq(line, 5);
    json_decref(log);

    check("--format sarif good.segue");
    log = json_loads(last.output, 0, NULL);
    ck_assert_int_eq(json_unpack(log, "{s[{s[!]}]}", "runs", "results"), 0);
    json_decref(log);
}
END_TEST

START_TEST(github_annotations_are_escaped)
{
    check("--format github \"" WARNED "\"");
    const char *out = last.output;
    ck_assert_ptr_eq(strstr(out, "::warning file=odd%2C 100%25.segue,line=5,col=1,"), out);
    ck_assert_ptr_nonnull(strstr(out, "title=hidden-row::this row is never used, since"));
    ck_assert_ptr_nonnull(strstr(out, "\n::notice file=odd%2C 100%25.segue,line=4,"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("check command");
    TCase *tests = add_case(suite, "output");
    tcase_add_test(tests, the_caret_stands_under_its_text);
    tcase_add_test(tests, a_long_line_is_cut_down_to_its_caret);
    tcase_add_test(tests, the_exit_code_says_how_it_went);
    tcase_add_test(tests, settings_are_checked_against_the_config);
    tcase_add_test(tests, json_holds_each_diagnostic_with_its_notes);
    tcase_add_test(tests, sarif_names_files_by_uri);
    tcase_add_test(tests, github_annotations_are_escaped);
    return suite;
}
