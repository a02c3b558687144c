/* Numbers, units and flags. */
#include "base/draw.h"
#include "reading.h"
#include "syntax/quantity.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *text;
    size_t taken;
    double number;
    Suffix suffix;
} quantities[] = {
    {"70%", 3, 70, SUFFIX_PERCENT},
    {"-6 DB", 5, -6, SUFFIX_DECIBELS},
    {"\xE2\x88\x92"
     "6dB",
     6, -6, SUFFIX_DECIBELS},
    {"+.5st", 5, 0.5, SUFFIX_SEMITONES},
    {"1..3", 1, 1, SUFFIX_NONE},
    {"0.25s..1s", 5, 0.25, SUFFIX_SECONDS},
    {"1 bar", 5, 1, SUFFIX_BARS},
    {"2 or 3", 1, 2, SUFFIX_NONE},
    {"5 snow", 1, 5, SUFFIX_NONE},
    {"1e-07", 5, 1e-7, SUFFIX_NONE},
    {"0.10000000000000001", 19, 0.1, SUFFIX_NONE},
    {"483116 frames", 13, 483116, SUFFIX_FRAMES},
    {"1e999", 0, 0, SUFFIX_NONE},
    {"nan", 0, 0, SUFFIX_NONE},
    {"-> 1", 0, 0, SUFFIX_NONE},
    {"", 0, 0, SUFFIX_NONE},
};

START_TEST(a_number_is_read_with_its_unit)
{
    Quantity quantity = {0};
    ck_assert_uint_eq(quantity_read(quantities[_i].text, strlen(quantities[_i].text), &quantity), quantities[_i].taken);
    ck_assert_double_eq(quantity.number, quantities[_i].number);
    ck_assert_int_eq(quantity.suffix, quantities[_i].suffix);
}
END_TEST

START_TEST(units_convert_only_within_their_kind)
{
    double result = 0;
    ck_assert(quantity_gain((Quantity){-20, SUFFIX_DECIBELS}, &result));
    ck_assert_double_eq_tol(result, 0.1, 1e-12);
    ck_assert(quantity_seconds((Quantity){1.5, SUFFIX_MINUTES}, &result));
    ck_assert_double_eq(result, 90);
    ck_assert(!quantity_seconds((Quantity){1, SUFFIX_BARS}, &result));
    ck_assert(!quantity_gain((Quantity){1, SUFFIX_SECONDS}, &result));
}
END_TEST

START_TEST(a_flag_is_a_whole_word)
{
    bool flag = false;
    ck_assert(flag_read("YES", 3, &flag) && flag);
    ck_assert(flag_read("off", 3, &flag) && !flag);
    ck_assert(!flag_read("only", 4, &flag));
}
END_TEST

START_TEST(any_float_reads_back_from_its_text)
{
    char text[NUMBER_TEXT_SIZE];
    ck_assert_str_eq(number_text(0.1F, text), "0.1");
    ck_assert_str_eq(number_text(-1500, text), "-1500");
    ck_assert_str_eq(number_text(0.00125F, text), "0.00125");
    for (uint64_t i = 0; i < 20000; i++) {
        const uint32_t bits = (uint32_t)draw_with(1, i);
        float number = 0;
        memcpy(&number, &bits, sizeof number);
        Quantity back = {0};
        const size_t length = strlen(number_text(number, text));
        if (isfinite(number) && (quantity_read(text, length, &back) != length || (float)back.number != number)) {
            ck_abort_msg("%a became %s", (double)number, text);
        }
    }
}
END_TEST

void add_quantity_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "quantities");
    tcase_add_loop_test(tests, a_number_is_read_with_its_unit, 0, COUNT(quantities));
    tcase_add_test(tests, units_convert_only_within_their_kind);
    tcase_add_test(tests, a_flag_is_a_whole_word);
    tcase_add_test(tests, any_float_reads_back_from_its_text);
}
