/* libconfig files and spreadsheets' exports. */
#include "reading.h"
#include "syntax/bounds.h"

#include <stdio.h>
#include <string.h>

#ifdef SEGUE_WITH_LGPL

static const Example settings[] = {
    {.text = "# nothing\n", .tree = ""},
    {.text = "\xEF\xBB\xBF"
             "a : { b = 2.0; c = \"x\" \"y\", d = true }; // e\r\n/* \" */",
     .tree = "a{b=2.0;c=xy;d=true;}"},
    {.text = "a = [1, 0.5, \"x,y\",]; b = 5000000000; c = 0x10; d = -7L;",
     .tree = "a=1, 0.5, \"x,y\";b=5000000000;c=16;d=-7;"},
    {.text = "s = ( { name = \"a b\"; x = 1; }, { name = \"c\"; value = [1, 2]; }, \"d\" ); e = (); f = [];",
     .tree = "s{a b{x=1;}c=1, 2;=d;}e{}f=;"},
    {.text = "r = { rows = ( { x = \"a\"; y = \"\"; }, { name = \"n\"; send = { e = 1; }; } ); };",
     .tree = "r{|{x=a;}|n{|send{e=1;}}}"},
    {.text = "p_add = [\"1st\", \"2st\"]; v_add = 1; send_add = { e = 1; }; big_add = { };",
     .tree = "p+=1st;p+=2st;v+=1;send{e+=1;}big_add{}"},
    {.text = "a:1 b:2 c=3 d=4", .tree = "a=1;b=2;c=3;d=4;"},
    {.text = "s = { a = 1; }; s = { b = 2; };", .tree = "s{a=1;}s{b=2;}"},
    {.text = "f = \"steps\\rock.wav\"; g = \"a\\\\b \\\"c\\\"\";", .tree = "f=steps\\rock.wav;g=a\\b \"c\";"},
    {"a = 1;\n/* b = 2;\nc = 3;", "", "unclosed-comment@2:1", NULL},
    {"a = \"x;\nb = 2;", "", "unclosed-quote@1:5", NULL},
    {"@include \".\"\na = 1;", "a=1;", "cfg-include@1:1", NULL},
    {"v = 70%;\nFade Time = 2 bars;\ng { x = 1; };", "v=70%;Fade Time=2 bars;g{x=1;}",
     "needs-quotes@1:5 bad-key@2:1 needs-quotes@2:13 missing-equals@3:1", "\"70%\""},
    {"l = ( { } { } );", "l{{}{}}", "missing-comma@1:11", NULL},
    {"s = {\n  a = {\n    x = 1;\n  b = { };\n};", "", "unclosed-brace@2:7", NULL},
    {"a = [1, 2;\nb = 1;", "", "unclosed-brace@1:5", NULL},
    {"a = 1; }", "", "stray-brace@1:8", NULL},
    {"a = 1;\nb = ;", "", "cfg-syntax@2:5", NULL},
};

START_TEST(libconfig_gives_the_tree_of_its_twin_or_the_place_of_the_slip)
{
    check_loaded(load_text("a.cfg", settings[_i].text), &settings[_i]);
}
END_TEST

START_TEST(libconfig_values_and_items_keep_their_places)
{
    static const char text[] = "g = {\n key = [ \"ab\",\n  \"cd\" ];\n v = \"70%\"; };";
    Loaded *loaded = load_text("a.cfg", text);
    const Node *key = loaded->root->first->first;
    const Place item = syntax_items(key, &loaded->arena).items[1].place;
    ck_assert_int_eq(key->key_place.offset, strstr(text, "key") - text);
    ck_assert_int_eq(item.offset, strstr(text, "cd") - text);
    ck_assert(item.line == 3 && item.length == 2);
    ck_assert_int_eq(key->next->value_place.offset, strstr(text, "70%") - text);
}
END_TEST

START_TEST(a_huge_group_is_pointed_to_the_list_form)
{
    const unsigned count = _i == 0 ? LARGE_GROUP_MEMBERS : MAX_GROUP_MEMBERS + 1;
    char *text = scratch_alloc(1, (size_t)count * 16);
    int used = snprintf(text, 16, "g = {");
    for (unsigned i = 0; i < count; i++) {
        used += snprintf(text + used, 16, "\nm%u = 1;", i);
    }
    (void)snprintf(text + used, 16, "};");
    check_loaded(load_text("a.cfg", text),
                 &(Example){.problems = _i == 0 ? "large-group@1:5" : "limit@1:5", .words = "list of groups"});
}
END_TEST

START_TEST(the_spellings_include_each_other)
{
    write_text("b.segue", "b = 1");
    write_text("a.cfg", "audio_folder = \"x\"; include = [\"b.segue\"]; sounds = { };");
    check_loaded(load_text("top.segue", "Include = a.cfg"), &(Example){.tree = "b=1;sounds{}"});
}
END_TEST

#define ROWS "|{surface=metal, ice;Sound=clang;}|{Sound=thud;}"

static const Example sheets[] = {
    {.text = "surface,Sound\n\"metal, ice\",clang\n,thud", .tree = ROWS},
    {.text = "\xEF\xBB\xBFsurface;Sound\r\nmetal, ice;clang\r\n;thud\r\n", .tree = ROWS},
    {.text = "surface\tSound\rmetal, ice\tclang\r\tthud\r", .tree = ROWS},
    {.text = "sep=:\nsurface:Sound\nmetal, ice:clang\n:thud\n", .tree = ROWS},
    {.text = "Sound,,,\nFootsteps; v2,,,\n\nsurface, Sound ,,\n,,,\n\"metal,\nice\",\"clang\",,\n# note\n,thud,,\n\n",
     .tree = ROWS},
    {.text = ",surface,Sound\n,\"metal, ice\",clang\n,surface,Sound\n,,thud\n", .tree = ROWS},
    {.text = "Name,When,Send[echo],Pitch +=\na,x is \"b c\",-6dB,\"\"\"q\"\"\"\n",
     .tree = "|a{When=x is \"b c\";|Send{echo=-6dB;}Pitch+=\"q\";}"},
    {.text = "Sound;Notes\na;1,000 coins", .tree = "|{Sound=a;Notes=1,000 coins;}"},
    {.text = "Files\na.wav\n", .tree = "|{Files=a.wav;}"},
    {"Name;Files;Volme\na;b;1", "", "table-heading@0:0", "row 1, column C is not a key"},
    {"Sound,Volume\na,0,5\n", "", "table-row@2:5 note@1:1", "row 2 has a cell in column C"},
    {"Sound,Volume\na,1\nb,\"2\nc,3\n", "|{Sound=a;Volume=1;}", "unclosed-quote@3:3", "row 3, column B"},
    {"Sound,Volume\ncaf\xE9,1\n", "", "encoding@2:4", NULL},
    {"", "", "table-heading@0:0", NULL},
};

START_TEST(an_export_gives_the_rows_of_a_clean_one_or_the_cause)
{
    write_text("t.csv", sheets[_i].text);
    check_loaded(load_text("a.segue", "Table = t.csv"), &sheets[_i]);
}
END_TEST

void add_other_spelling_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "other spellings");
    tcase_add_loop_test(tests, libconfig_gives_the_tree_of_its_twin_or_the_place_of_the_slip, 0, COUNT(settings));
    tcase_add_test(tests, libconfig_values_and_items_keep_their_places);
    tcase_add_loop_test(tests, a_huge_group_is_pointed_to_the_list_form, 0, 2);
    tcase_add_test(tests, the_spellings_include_each_other);
    tcase_add_loop_test(tests, an_export_gives_the_rows_of_a_clean_one_or_the_cause, 0, COUNT(sheets));
}

#else

START_TEST(a_spelling_that_was_left_out_says_so)
{
    write_text("t.csv", "Sound\na\n");
    check_loaded(load_text("a.cfg", "a = 1;"), &(Example){.problems = "not-built-in@0:0", .words = "libconfig"});
    check_loaded(load_text("a.segue", "Table = t.csv"), &(Example){.problems = "not-built-in@0:0", .words = "libcsv"});
}
END_TEST

void add_other_spelling_tests(Suite *suite)
{
    tcase_add_test(add_case(suite, "other spellings"), a_spelling_that_was_left_out_says_so);
}

#endif
