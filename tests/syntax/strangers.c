/* A config cannot have just any file quoted back in diagnostics. */
#include "reading.h"

#include <string.h>
#include <unistd.h>

/* Made up. Most use some of Segue's words. */
static const char *const private_files[][2] = {
    {"notes.txt", "swordfish is the word\nfiles\n"},
    {".env", "TOKEN=swordfish\nVOLUME=swordfish\n"},
    {"voices.env", "VOICES=swordfish\n"},
    {"pool.ini", "[pool]\ninclude = swordfish\npassword = swordfish\n"},
    {"comments.ini", "# swordfish\n; swordfish\n"},
    {"app.json", "{\n\"rules\": { \"key\": \"swordfish\" },\n\"when\": 1\n}\n"},
    {"app.yaml", "parameters:\n  password: swordfish\nfiles:\n  - swordfish\n"},
    {"app.conf", "parameters {\n  password = swordfish\n}\n"},
    {"site.conf", "routes { }\nserver { key = swordfish }\n"},
    {"server.cfg", "rules = { };\ndb = { swordfish = \"swordfish\"; };\n"},
    {"broken.cfg", "sounds = { a = swordfish; };\n"},
    {"id_key", "-----BEGIN PRIVATE KEY-----\nswordfish+swordfish/swordfish==\n-----END PRIVATE KEY-----\n"},
    {"passwd", "music:swordfish:1000:1000:Sound,,,:/home/music:/bin/sh\nat:swordfish:25:25::/:/bin/false\n"},
    {"logins.csv", "name,password\nswordfish,swordfish,swordfish\n"},
    {"vault.csv", "Name,Value,Notes\nswordfish,swordfish,swordfish\n"},
    {"trades.csv", "When,Volume,swordfish\nswordfish,swordfish,swordfish\n"},
    {"staff.tsv", "ann\tswordfish\nbob\tsound\nswordfish\tswordfish\n"},
};

static void check_refused(const char *config)
{
    const Loaded *loaded = load_text("a.segue", config);
    ck_assert_uint_eq(loaded->diagnostics.errors, 1);
    ck_assert_msg(!strstr(loaded->tree, "swordfish") && !strstr(loaded->messages, "swordfish"), "%s: %s\n%s", config,
                  loaded->tree, loaded->messages);
}

START_TEST(a_file_that_is_not_a_config_is_neither_read_nor_quoted)
{
    const char *name = private_files[_i][0];
    write_text(name, private_files[_i][1]);
    check_refused(format_text("Include = %s", name));
    check_refused(format_text("Sounds { s { Include = %s } }", name));
    check_refused(format_text("Routes { r { Table = %s } }", name));
}
END_TEST

#ifndef _WIN32
START_TEST(a_link_does_not_lend_a_file_its_name)
{
    write_text(".env", "TOKEN=swordfish\n");
    ck_assert_int_eq(symlink(".env", "b.segue"), 0);
    check_refused("Include = b.segue");
}
END_TEST
#endif

static const Example configs[] = {
    {.text = "# music\nVoices = 8\nBGM\n{\nDefault Fade Time = 1\ns { }\n}\n",
     .tree = "Voices=8;BGM{Default Fade Time=1;s{}}z=1;"},
    {.text = "# nothing yet\n", .tree = "z=1;"},
    {.text = "Include = b.segue\nBGM { }", .tree = "b=1;BGM{}z=1;"},
    {"Sounds {\n| Name | Files |\n| a |\n}", "Sounds{|a{}}z=1;", "short-row@3:1", NULL},
    {"Include = b.segue\nBGM { }\nSonds { }", "z=1;", "not-a-config@1:11", "line 3 is not a section"},
    {"BGM {\n\ts { a = \"b }\n}", "z=1;", "not-a-config@1:11", "line 2 has a mistake (unclosed-quote)"},
};

START_TEST(a_config_of_any_name_is_read_or_its_faulty_line_is_given)
{
    write_text("bgm.txt", configs[_i].text);
    write_text("b.segue", "b = 1");
    check_loaded(load_text("a.segue", "Include = bgm.txt\nz = 1"), &configs[_i]);
}
END_TEST

void add_stranger_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "strangers");
    tcase_add_loop_test(tests, a_file_that_is_not_a_config_is_neither_read_nor_quoted, 0, COUNT(private_files));
    tcase_add_loop_test(tests, a_config_of_any_name_is_read_or_its_faulty_line_is_given, 0, COUNT(configs));
#ifndef _WIN32
    tcase_add_test(tests, a_link_does_not_lend_a_file_its_name);
#endif
}
