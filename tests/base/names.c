/* When two names are the same, what a misspelling meant, and their order. */
#include "base/draw.h"
#include "base/memory.h"
#include "base/name.h"
#include "support/support.h"

START_TEST(names_ignore_case_and_separators)
{
    ck_assert(name_id("Fade Time") == name_id("_fade-\tTIME "));
    ck_assert(name_id("step_1") == name_id("Step1"));
    ck_assert(name_id("forest") == name_id_of("forest night", 6));
    ck_assert(name_id("\xC3\x89t\xC3\xA9") != name_id("\xC3\xA9t\xC3\xA9"));
}
END_TEST

START_TEST(a_separator_between_digits_counts)
{
    ck_assert(name_id("forest1_1") != name_id("forest11"));
    ck_assert(name_id("forest1_1") == name_id("Forest 1 - 1"));
}
END_TEST

/* The published FNV-1a values: saves depend on them. */
START_TEST(ids_never_change)
{
    ck_assert(name_id("A") == UINT64_C(0xAF63DC4C8601EC8C));
    ck_assert(name_id("Foo Bar") == UINT64_C(0x85944171F73967E8));
}
END_TEST

static const char *suggested(const char *typed)
{
    static const char *const names[] = {"Fade Time", "Fade In", "Volume", "Pan", "Low Pass", "x"};
    Suggestion suggestion = suggestion_for(typed);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggestion_offer(&suggestion, names[i]);
    }
    return suggestion.best ? suggestion.best : "nothing";
}

START_TEST(the_nearest_name_is_suggested)
{
    ck_assert_str_eq(suggested("fade_tiem"), "Fade Time");
    ck_assert_str_eq(suggested("FadeInn"), "Fade In");
    ck_assert_str_eq(suggested("Vloum"), "Volume");
    ck_assert_str_eq(suggested("Pna"), "Pan");
}
END_TEST

START_TEST(a_distant_name_is_not_suggested)
{
    ck_assert_str_eq(suggested("Reverb"), "nothing");
    ck_assert_str_eq(suggested("Bus"), "nothing");
    ck_assert_str_eq(suggested("y"), "nothing");
    ck_assert_str_eq(suggested(""), "nothing");
    ck_assert_str_eq(suggested(memset(scratch_alloc(100001, 1), 'x', 100000)), "nothing");
}
END_TEST

#define WORD_LENGTH 10

static uint32_t plain_distance(const char *left, const char *right)
{
    uint32_t table[WORD_LENGTH + 1][WORD_LENGTH + 1];
    for (uint32_t i = 0; i <= strlen(left); i++) {
        for (uint32_t j = 0; j <= strlen(right); j++) {
            const bool inner = i > 0 && j > 0;
            const bool swapped = i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1];
            const uint32_t ways[] = {inner ? table[i - 1][j] + 1 : i + j, inner ? table[i][j - 1] + 1 : i + j,
                                     inner ? table[i - 1][j - 1] + (left[i - 1] != right[j - 1]) : i + j,
                                     swapped ? table[i - 2][j - 2] + 1 : i + j};
            table[i][j] = i + j;
            for (size_t way = 0; way < COUNT_OF(ways); way++) {
                table[i][j] = ways[way] < table[i][j] ? ways[way] : table[i][j];
            }
        }
    }
    return table[strlen(left)][strlen(right)];
}

static void draw_word(Draw draw, char *word, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) {
        word[i] = (char)('a' + draw_below(draw_with(draw, i), 2));
    }
}

START_TEST(distances_agree_with_the_full_table)
{
    size_t faults = 0;
    for (uint32_t i = 0; i < 10000; i++) {
        char typed[WORD_LENGTH + 1] = {0};
        char name[WORD_LENGTH + 1] = {0};
        draw_word(draw_with(1, i), typed, WORD_LENGTH - i % 2);
        draw_word(draw_with(2, i), name, WORD_LENGTH - i % 5);
        Suggestion suggestion = suggestion_for(typed);
        suggestion_offer(&suggestion, name);
        const uint32_t distance = plain_distance(typed, name);
        faults += suggestion.distance != (distance <= 3 ? distance : UINT32_MAX);
    }
    ck_assert_uint_eq(faults, 0);
}
END_TEST

START_TEST(numbers_in_names_sort_by_value)
{
    static const char *const sorted[] = {
        "", "a", "a01", "a1", "a1b", "a2", "a10", "a99999999999999999999", "a100000000000000000000", "b", "\xC3\xA9"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            const int order = natural_compare(sorted[i], sorted[j]);
            ck_assert_msg((order < 0) == (i < j) && (order > 0) == (i > j), "%s and %s", sorted[i], sorted[j]);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("names");
    TCase *tests = add_case(suite, "names");
    tcase_add_test(tests, names_ignore_case_and_separators);
    tcase_add_test(tests, a_separator_between_digits_counts);
    tcase_add_test(tests, ids_never_change);
    tcase_add_test(tests, the_nearest_name_is_suggested);
    tcase_add_test(tests, a_distant_name_is_not_suggested);
    tcase_add_test(tests, distances_agree_with_the_full_table);
    tcase_add_test(tests, numbers_in_names_sort_by_value);
    return suite;
}
