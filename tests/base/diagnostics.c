/* What is reported, in what order, and how safely. */
#include "base/diagnostics.h"
#include "support/support.h"

#include <stdio.h>

static CountingAllocator counting;
static Arena arena;
static Diagnostics diagnostics;
static char report[200000];
static segue_diagnostic last;
static char last_line[100];

static const Source first = {.path = "a.segue"};
static const Source second = {.path = "b.segue"};

static void begin(void)
{
    counting_allocator_init(&counting);
    arena = (Arena){.allocator = &counting.allocator};
    diagnostics = (Diagnostics){.arena = &arena};
}

static void end(void)
{
    arena_free(&arena);
}

static void receive(void *user, const segue_diagnostic *diagnostic)
{
    size_t *used = user;
    *used += (size_t)snprintf(report + *used, sizeof report - *used, "%s:%u %s|", diagnostic->file, diagnostic->line,
                              diagnostic->message);
    last = *diagnostic;
    snprintf(last_line, sizeof last_line, "%s", diagnostic->source_line ? diagnostic->source_line : "(none)");
}

static const char *delivered(void)
{
    const size_t calls = counting.calls;
    size_t used = 0;
    report[0] = '\0';
    diagnostics_deliver(&diagnostics, receive, &used);
    ck_assert_uint_eq(counting.calls, calls);
    return report;
}

static Place line_of(const Source *source, uint32_t line)
{
    return (Place){.source = source, .line = line};
}

START_TEST(they_come_in_order_of_file_and_line_with_their_notes)
{
    diagnose_error(&diagnostics, line_of(&second, 1), "code", "third");
    diagnose_warning(&diagnostics, line_of(&first, 9), "code", "second");
    diagnose_note(&diagnostics, line_of(&second, 5), "note %d", 1);
    diagnose_note(&diagnostics, line_of(&first, 1), "note %d", 2);
    diagnose_error(&diagnostics, line_of(&first, 2), "code", "first");
    ck_assert_str_eq(delivered(),
                     "a.segue:2 first|a.segue:9 second|b.segue:5 note 1|a.segue:1 note 2|b.segue:1 third|");
    ck_assert(diagnostics.errors == 2 && diagnostics.warnings == 1);
}
END_TEST

START_TEST(a_repeat_is_left_out_with_its_note)
{
    for (int i = 0; i < 2; i++) {
        diagnose_error(&diagnostics, line_of(&first, 1), "code", "same");
        diagnose_note(&diagnostics, line_of(&first, 2), "note");
    }
    diagnose_error(&diagnostics, line_of(&first, 1), "code", "other");
    ck_assert_str_eq(delivered(), "a.segue:1 same|a.segue:2 note|a.segue:1 other|");
    ck_assert_uint_eq(diagnostics.errors, 2);
}
END_TEST

START_TEST(an_allowance_covers_exactly_its_lines_whenever_it_is_made)
{
    if (_i == 0) {
        diagnostics_allow(&diagnostics, "quiet", &first, 3, 77);
    }
    for (uint32_t line = 2; line <= 78; line++) {
        diagnose_warning(&diagnostics, line_of(&first, line), "quiet", "edge");
    }
    diagnose_warning(&diagnostics, line_of(&first, 5), "loud", "code");
    diagnose_warning(&diagnostics, line_of(&second, 5), "quiet", "file");
    diagnose_error(&diagnostics, line_of(&first, 6), "quiet", "error");
    if (_i == 1) {
        diagnostics_allow(&diagnostics, "quiet", &first, 3, 77);
    }
    ck_assert_str_eq(delivered(), "a.segue:2 edge|a.segue:5 code|a.segue:6 error|a.segue:78 edge|b.segue:5 file|");
    ck_assert_uint_eq(diagnostics.warnings, 4);
}
END_TEST

START_TEST(an_allowance_with_no_source_covers_every_file)
{
    diagnose_warning(&diagnostics, line_of(&first, 1), "quiet", "before");
    diagnostics_allow(&diagnostics, "quiet", NULL, 0, 0);
    diagnose_warning(&diagnostics, line_of(&second, 9), "quiet", "after");
    ck_assert_str_eq(delivered(), "");
    ck_assert_uint_eq(diagnostics.warnings, 0);
}
END_TEST

START_TEST(a_flood_is_counted_and_not_listed)
{
    for (uint32_t line = 1; line <= 100000; line++) {
        diagnose_error(&diagnostics, line_of(&first, line), "code", "bad");
    }
    ck_assert_uint_eq(diagnostics.errors, 100000);
    ck_assert_ptr_nonnull(strstr(delivered(), "a.segue:1000 bad|a.segue:0 99000 more errors are not listed|"));
}
END_TEST

static void deliver_at(const char *text, uint32_t line, const char *part)
{
    static Source source;
    source = (Source){.path = "c.segue", .text = text, .size = (uint32_t)strlen(text)};
    const Place place = {&source, line, (uint32_t)(strstr(text, part) - text), (uint32_t)strlen(part)};
    diagnose_error(&diagnostics, place, "code", "%s", part);
    delivered();
}

START_TEST(columns_count_characters)
{
    deliver_at("\xEF\xBB\xBFto\xC3\xAEt = \xE6\xA3\xAE!\r\nnext", 1, "\xE6\xA3\xAE!");
    ck_assert(last.column == 8 && last.length == 2);
    ck_assert_str_eq(last_line, "to\xC3\xAEt = \xE6\xA3\xAE!");
}
END_TEST

START_TEST(a_place_with_only_a_line_shows_that_line)
{
    deliver_at("one\ntwo\nthree", 2, "");
    ck_assert_str_eq(last_line, "two");
}
END_TEST

START_TEST(control_characters_and_broken_text_are_harmless)
{
    deliver_at("one\n\t\x1B[2J \xC2\x9B \xFF \xED\xA0\x80 \xE6\xA3", 2, "\x1B[2J");
    ck_assert_str_eq(last_line, "\t?[2J ? ? ??? ??");
    ck_assert_str_eq(report, "c.segue:2 ?[2J|");
}
END_TEST

START_TEST(a_very_long_line_keeps_its_column_and_is_not_shown)
{
    char *text = memset(scratch_alloc(9002, 1), ' ', 9000);
    text[9000] = 'x';
    deliver_at(text, 1, "x");
    ck_assert_uint_eq(last.column, 9001);
    ck_assert_str_eq(last_line, "(none)");
}
END_TEST

START_TEST(a_part_that_does_not_fit_gives_the_whole_place)
{
    const Place place = {&first, 1, 10, 5};
    ck_assert(place_within(place, 2, 3).offset == 12 && place_within(place, 2, 3).length == 3);
    ck_assert(place_within(place, 2, 4).offset == 10 && place_within(place, 2, SIZE_MAX).length == 5);
}
END_TEST

START_TEST(an_error_counts_even_with_no_memory_to_keep_it)
{
    counting.fail_at = 1;
    diagnose_error(&diagnostics, (Place){0}, "code", "bad");
    ck_assert_uint_eq(diagnostics.errors, 1);
    ck_assert_str_ne(delivered(), "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("diagnostics");
    TCase *tests = add_case(suite, "diagnostics");
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, they_come_in_order_of_file_and_line_with_their_notes);
    tcase_add_test(tests, a_repeat_is_left_out_with_its_note);
    tcase_add_loop_test(tests, an_allowance_covers_exactly_its_lines_whenever_it_is_made, 0, 2);
    tcase_add_test(tests, an_allowance_with_no_source_covers_every_file);
    tcase_add_test(tests, a_flood_is_counted_and_not_listed);
    tcase_add_test(tests, columns_count_characters);
    tcase_add_test(tests, a_place_with_only_a_line_shows_that_line);
    tcase_add_test(tests, control_characters_and_broken_text_are_harmless);
    tcase_add_test(tests, a_very_long_line_keeps_its_column_and_is_not_shown);
    tcase_add_test(tests, a_part_that_does_not_fit_gives_the_whole_place);
    tcase_add_test(tests, an_error_counts_even_with_no_memory_to_keep_it);
    return suite;
}
