/* The man page and the bash completion, which are made from the command's help. */
#include "base/memory.h"
#include "support/support.h"
#include "support/system.h"

#include <string.h>

static const char *generate(const char *script)
{
    char arguments[4096];
    (void)snprintf(arguments, sizeof arguments, "\"%s\" >generated", command_path());
    ck_assert_int_eq(run_in_shell(project_path(script), arguments), 0);
    return read_file("generated", NULL);
}

/* The words typed, and what is offered for the last. */
static const char *const offers[][2] = {
    {"ren", "render"},
    {"help in", "init"},
    {"play --p", "--plain"},
    {"init --p", ""},
    {"check --format s", "sarif"},
    {"check --format = j", "json"},
    {"import o", "oaml"},
    {"render --rate 44100 game.segue t", "tour.scene"},
    {"test game.segue tour.scene t", "tour.scene"},
    {"nonsense t", ""},
};

START_TEST(bash_completes_commands_options_and_scenes)
{
    generate("packaging/completion");
    write_text("tour.scene", "");
    write_text("tour.wav", "");
    write_text("ask", ". ./generated; COMP_WORDS=(segue \"$@\"); COMP_CWORD=$#; _segue; printf %s \"${COMPREPLY[*]}\"");
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "ask %s >offered 2>&1", offers[_i][0]);
    ck_assert_int_eq(run_in_shell("bash", arguments), 0);
    ck_assert_str_eq(read_file("offered", NULL), offers[_i][1]);
}
END_TEST

START_TEST(the_man_page_has_each_command_with_its_options_and_example)
{
    const char *page = generate("packaging/manual");
    static const char *const parts[] = {".SS segue init DIR\n", ".B \\-\\-plain\n", ".B \\-o, \\-\\-output FILE\n",
                                        "segue play game.segue tour.scene\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        ck_assert_msg(strstr(page, parts[i]), "no %s", parts[i]);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("shell help");
    TCase *generated = add_case(suite, "generated");
    tcase_add_loop_test(generated, bash_completes_commands_options_and_scenes, 0, COUNT_OF(offers));
    tcase_add_test(generated, the_man_page_has_each_command_with_its_options_and_example);
    return suite;
}
