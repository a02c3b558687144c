/* The brace syntax: what it reads, and how it recovers. */
#include "reading.h"
#include "syntax/bounds.h"

#include <string.h>

static const Example clean[] = {
    {.text = "", .tree = ""},
    {.text = "A\n# why\n{\n\tFade Time = 1.0\n}\nB { c { d = 1 }; e { } }", .tree = "A{Fade Time=1.0;}B{c{d=1;}e{}}"},
    {.text = "a = F# Lydian # key\nb = Level #2\n#3 c = 1\nd {# x\n}", .tree = "a=F# Lydian;b=Level #2;d{}"},
    {.text = "a = \"x; { } # |\", y\nb = x >= 2\nc = 12\" vinyl", .tree = "a=\"x; { } # |\", y;b=x >= 2;c=12\" vinyl;"},
    {.text = "ch[0]=a\nch[ hi ] { f = b }\nSend[echo] += 1\nP+=2", .tree = "ch{0=a;}ch{hi{f=b;}}Send{echo+=1;}P+=2;"},
    {.text = "\"a = [b]\" { \"Table\" = 1 }\nc = {\n}\nd =", .tree = "a = [b]{Table=1;}c{}d=;"},
    {.text = "\xEF\xBB\xBF"
             "a = 1\r\nb = 2\rc = 3\x1A",
     .tree = "a=1;b=2;c=3;"},
    {.text = "a\xC2\xA0=\xC2\xA0"
             "1\xE2\x80\x8B",
     .tree = "a=1;"},
    {.text = "a = \xE2\x80\x9Cx; y\xE2\x80\x9D\nb = \"\xE2\x80\x9Cz\xE2\x80\x9D\"",
     .tree = "a=\"x; y\";b=\"\xE2\x80\x9Cz\xE2\x80\x9D\";"},
    {.text = "# caf\xE9 \" { \x01\na = 1 # \xFF }", .tree = "a=1;"},
    {.text = "t {\n| Name | x | Send[e] | P += |\n|---|:-:|---|---|\n| a | 1, 2 | | 3 | # c\n\n| | \"|\" | 4 | | }",
     .tree = "t{|a{x=1, 2;P+=3;}|{x=\"|\";|Send{e=4;}}}"},
    {.text = "| a\n| 1\nk = v\n| b |\n| 2 |", .tree = "|{a=1;}k=v;|{b=2;}"},
};

static const Example faulty[] = {
    {"S {\n\ta {\n\t\tx = 1\n\tb {\n\t\ty = 2\n\t}\n}\nT { }", "S{a{x=1;}b{y=2;}}T{}", "unclosed-brace@2:4",
     "after line 3"},
    {"S\n{\n\ta\n\t{\n\t\tx = 1\n}\n", "S{a{x=1;}}", "unclosed-brace@4:2", "\"a\""},
    {"S {\n\ta { x = 1\n\tb { y = 2\n\tc { }\n}", "S{a{x=1;}b{y=2;}c{}}", "unclosed-brace@2:4 unclosed-brace@3:4",
     NULL},
    {"S {\n\ta { }\nT {\n\tb { }\n}", "S{a{}}T{b{}}", "unclosed-brace@1:3", NULL},
    {"S {\na {\nx = 1\n}\n", "S{a{x=1;}}", "unclosed-brace@1:3", NULL},
    {"S {\n\ta { x = 1 } }\n\tb { }\n}", "S{a{x=1;}b{}}", "stray-brace@2:14", NULL},
    {"S {\n\ta {\n\t}\n\t}\n}", "S{a{}}", "stray-brace@4:2", NULL},
    {"S {\n\ta\n\t\tx = 1\n\t}\n\tb { }\n}", "S{a{x=1;}b{}}", "missing-brace@2:2", NULL},
    {"Fade Time: 2\nb = 1", "b=1;", "missing-equals@1:1", "\"Fade Time = 2\""},
    {"Fade Time 2 bars", "", "missing-equals@1:1", "\"Fade Time = 2 bars\""},
    {"f = a,\n b,\n c\ng = 1", "f=a,;g=1;", "missing-equals@2:2", "join"},
    {"ground | Sound", "", "missing-equals@1:1", "starts with \"|\""},
    {"c = Hello; world", "c=Hello;", "missing-equals@1:12", "quotes"},
    {"a { c = \"oops }\nb = 1", "a{}b=1;", "unclosed-quote@1:9", NULL},
    {"{ a = 1 }\n= 2\nc[0 = 3\nd[] = 4", "", "unnamed-block@1:1 bad-key@2:1 bad-key@3:1 bad-key@4:1", NULL},
    {"// a { b\n/* c\n} */ d = 1", "d=1;", "comment-style@1:1 comment-style@2:1", "\"#\""},
    {"<<<<<<< ours\na = 1\n=======\na = 2\n>>>>>>> theirs\nb = 1", "b=1;", "merge-conflict@1:1", NULL},
    {"a = caf\xE9\nb = 1", "b=1;", "encoding@1:8", "UTF-8"},
    {"| a | b |\n| 1 | 2 | 3 |\n| 4 |", "|{a=4;}", "table-row@2:11 note@1:1 short-row@3:1", "column C"},
    {"| a | A |\n| 1 | 2 |\n| 3 | 4 |", "|{a=1;}|{a=3;}", "table-heading@1:7 note@1:3", NULL},
};

START_TEST(text_as_people_type_it_is_read)
{
    check_loaded(load_text("a.segue", clean[_i].text), &clean[_i]);
}
END_TEST

START_TEST(each_slip_gets_one_error_and_the_rest_is_read)
{
    check_loaded(load_text("a.segue", faulty[_i].text), &faulty[_i]);
}
END_TEST

START_TEST(damage_marks_the_blocks_around_it_only)
{
    const Node *root = load_text("a.segue", "S {\n a { oops }\n b {\n x = 1\n }\n}")->root;
    const Node *first = root->first->first;
    ck_assert(root->damaged && root->first->damaged && first->damaged && !first->next->damaged);
    ck_assert_uint_eq(first->next->last_line, 5);
}
END_TEST

START_TEST(items_lose_their_quotes_and_keep_their_places)
{
    Loaded *loaded = load_text("a.segue", "k = a , \"b, \"\"c\"\"\",, d \"e,f\",");
    const ItemList list = syntax_items(loaded->root->first, &loaded->arena);
    ck_assert_uint_eq(list.count, 4);
    ck_assert_str_eq(list.items[1].text, "b, \"c\"");
    ck_assert(list.items[1].quoted && !list.items[0].quoted);
    ck_assert_uint_eq(list.items[1].place.offset, 8);
    ck_assert_str_eq(list.items[2].text, "");
    ck_assert_str_eq(list.items[3].text, "d \"e,f\"");
    ck_assert_str_eq(syntax_text(load_text("a.segue", "k = \"a\", \"b\"")->root->first, &loaded->arena).text,
                     "\"a\", \"b\"");
}
END_TEST

START_TEST(utf16_is_told_to_be_saved_as_utf8)
{
    static const char text[] = "\xFF\xFE"
                               "a\0 \0=\0 \0"
                               "1\0";
    for (size_t skipped = 0; skipped <= 2; skipped += 2) {
        write_bytes("a.segue", text + skipped, sizeof text - 1 - skipped);
        check_loaded(load("a.segue"), &(Example){.problems = "encoding@0:0", .words = "UTF-16; save it as UTF-8"});
    }
}
END_TEST

START_TEST(a_zero_byte_in_a_comment_hides_nothing)
{
    static const char text[] = "# a\0b\nkey = value\n";
    write_bytes("a.segue", text, sizeof text - 1);
    check_loaded(load("a.segue"), &(Example){.tree = "key=value;"});
}
END_TEST

START_TEST(runaway_text_is_refused_with_one_error)
{
    char *text = scratch_alloc(1, MAX_LINE_BYTES + 2);
    memset(text, 'a', MAX_LINE_BYTES + 1);
    text[MAX_LINE_BYTES + 1] = '\0';
    check_loaded(load_text("long.segue", text), &(Example){.problems = "limit@1:0"});
    for (size_t i = 0; i < 3000; i++) {
        text[i] = "a{\n"[i % 3];
    }
    text[3000] = '\0';
    check_loaded(load_text("deep.segue", text), &(Example){.problems = "limit@33:1"});
}
END_TEST

START_TEST(the_lestoria_format_is_read_unchanged)
{
    const Loaded *loaded = load(real_path("lestoria/bgm.txt"));
    ck_assert_str_eq(loaded->problems, "");
    ck_assert_str_eq(loaded->root->first->first->key, "Default Fade Time");
    ck_assert_ptr_nonnull(strstr(loaded->tree, "channel{3="));
}
END_TEST

void add_brace_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "braces");
    tcase_add_loop_test(tests, text_as_people_type_it_is_read, 0, COUNT(clean));
    tcase_add_loop_test(tests, each_slip_gets_one_error_and_the_rest_is_read, 0, COUNT(faulty));
    tcase_add_test(tests, damage_marks_the_blocks_around_it_only);
    tcase_add_test(tests, items_lose_their_quotes_and_keep_their_places);
    tcase_add_test(tests, utf16_is_told_to_be_saved_as_utf8);
    tcase_add_test(tests, a_zero_byte_in_a_comment_hides_nothing);
    tcase_add_test(tests, runaway_text_is_refused_with_one_error);
    tcase_add_test(add_real_data_case(suite, "real braces"), the_lestoria_format_is_read_unchanged);
}
