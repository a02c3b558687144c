/* Numbers with units, and flags, as configs, scenes and settings spell them. */
#include "syntax/quantity.h"

#include "base/memory.h"
#include "syntax/span.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define KEPT_DIGITS      40
#define LARGEST_EXPONENT 100000L
#define MINUS_SIGN       "\xE2\x88\x92"
#define EN_DASH          "\xE2\x80\x93"

static const struct {
    const char *word;
    Suffix suffix;
} units[] = {
    {"db", SUFFIX_DECIBELS},
    {"s", SUFFIX_SECONDS},
    {"ms", SUFFIX_MILLISECONDS},
    {"st", SUFFIX_SEMITONES},
    {"ct", SUFFIX_CENTS},
    {"hz", SUFFIX_HERTZ},
    {"khz", SUFFIX_KILOHERTZ},
    {"x", SUFFIX_TIMES},
    {"min", SUFFIX_MINUTES},
    {"h", SUFFIX_HOURS},
    {"beat", SUFFIX_BEATS},
    {"beats", SUFFIX_BEATS},
    {"bar", SUFFIX_BARS},
    {"bars", SUFFIX_BARS},
    {"frame", SUFFIX_FRAMES},
    {"frames", SUFFIX_FRAMES},
    {"sec", SUFFIX_SECONDS},
    {"second", SUFFIX_SECONDS},
    {"seconds", SUFFIX_SECONDS},
    {"minute", SUFFIX_MINUTES},
    {"minutes", SUFFIX_MINUTES},
    {"hour", SUFFIX_HOURS},
    {"hours", SUFFIX_HOURS},
    {"semitone", SUFFIX_SEMITONES},
    {"semitones", SUFFIX_SEMITONES},
    {"cent", SUFFIX_CENTS},
    {"cents", SUFFIX_CENTS},
};

/* A number as whole digits and a power of ten. Without a decimal point, strtod reads it alike in every locale. */
typedef struct {
    char digits[KEPT_DIGITS + NUMBER_TEXT_SIZE];
    size_t count;
    long exponent;
} Decimal;

static bool digit_at(const char *at, const char *end)
{
    return at < end && ascii_is_digit(*at);
}

static const char *read_digits(const char *at, const char *end, bool is_fraction, Decimal *decimal)
{
    for (; digit_at(at, end); at++) {
        if (decimal->count == KEPT_DIGITS) {
            decimal->exponent += !is_fraction;
            continue;
        }
        if (decimal->count > 0 || *at != '0') {
            decimal->digits[decimal->count++] = *at;
        }
        decimal->exponent -= is_fraction;
    }
    return at;
}

/* Word processors turn a hyphen into a minus sign or a dash. */
static const char *read_sign(const char *at, const char *end, bool *negative)
{
    const Span rest = {at, end};
    if (span_starts(rest, MINUS_SIGN) || span_starts(rest, EN_DASH)) {
        *negative = true;
        return at + strlen(MINUS_SIGN);
    }
    *negative = span_starts(rest, "-");
    return at + (*negative || span_starts(rest, "+"));
}

static const char *read_exponent(const char *start, const char *end, Decimal *decimal)
{
    if (start == end || ascii_lower(*start) != 'e') {
        return start;
    }
    bool negative = false;
    const char *at = read_sign(start + 1, end, &negative);
    if (!digit_at(at, end)) {
        return start;
    }
    long exponent = 0;
    for (; digit_at(at, end); at++) {
        exponent = exponent < LARGEST_EXPONENT ? exponent * 10 + (*at - '0') : exponent;
    }
    decimal->exponent += negative ? -exponent : exponent;
    return at;
}

static double decimal_value(Decimal *decimal)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    if (decimal->count == 0) {
        return 0;
    }
    /* Both operands are exact, so the quotient is what strtod would give, much sooner. */
    if (decimal->count <= DBL_DIG && decimal->exponent <= 0 && -decimal->exponent < (long)COUNT_OF(powers)) {
        double whole = 0;
        for (size_t i = 0; i < decimal->count; i++) {
            whole = whole * 10 + (decimal->digits[i] - '0');
        }
        return whole / powers[-decimal->exponent];
    }
    char *tail = decimal->digits + decimal->count;
    (void)snprintf(tail, NUMBER_TEXT_SIZE, "e%ld", decimal->exponent);
    return strtod(decimal->digits, NULL);
}

static const char *read_unit(const char *start, const char *end, Suffix *suffix)
{
    Span word = {skip_blanks(start, end), end};
    if (span_starts(word, "%")) {
        *suffix = SUFFIX_PERCENT;
        return word.start + 1;
    }
    for (word.end = word.start; word.end < end && is_word_byte(*word.end);) {
        word.end++;
    }
    for (size_t i = 0; i < COUNT_OF(units) && !span_is_empty(word); i++) {
        if (span_is(word, units[i].word)) {
            *suffix = units[i].suffix;
            return word.end;
        }
    }
    *suffix = SUFFIX_NONE;
    return start;
}

size_t quantity_read(const char *text, size_t length, Quantity *quantity)
{
    const char *end = text + length;
    bool negative = false;
    const char *whole = read_sign(text, end, &negative);
    Decimal decimal = {0};
    const char *at = read_digits(whole, end, false, &decimal);
    if (at < end && *at == '.' && digit_at(at + 1, end)) {
        at = read_digits(at + 1, end, true, &decimal);
    } else if (at == whole) {
        return 0;
    } else if (at < end && *at == '.' && !span_starts((Span){at, end}, "..")) {
        at++;
    }
    at = read_exponent(at, end, &decimal);
    const double size = decimal_value(&decimal);
    if (!isfinite(size)) {
        return 0;
    }
    quantity->number = negative && size != 0 ? -size : size;
    return (size_t)(read_unit(at, end, &quantity->suffix) - text);
}

bool quantity_gain(Quantity quantity, double *gain)
{
    switch (quantity.suffix) {
    case SUFFIX_NONE:
        *gain = quantity.number;
        return true;
    case SUFFIX_PERCENT:
        *gain = quantity.number / 100;
        return true;
    case SUFFIX_DECIBELS:
        *gain = pow(10, quantity.number / 20);
        return true;
    default:
        return false;
    }
}

bool quantity_seconds(Quantity quantity, double *seconds)
{
    switch (quantity.suffix) {
    case SUFFIX_NONE:
    case SUFFIX_SECONDS:
        *seconds = quantity.number;
        return true;
    case SUFFIX_MILLISECONDS:
        *seconds = quantity.number / 1000;
        return true;
    case SUFFIX_MINUTES:
        *seconds = quantity.number * 60;
        return true;
    case SUFFIX_HOURS:
        *seconds = quantity.number * 3600;
        return true;
    default:
        return false;
    }
}

bool flag_read(const char *text, size_t length, bool *flag)
{
    const Span word = {text, text + length};
    const bool yes = span_is(word, "yes") || span_is(word, "true") || span_is(word, "on");
    if (!yes && !span_is(word, "no") && !span_is(word, "false") && !span_is(word, "off")) {
        return false;
    }
    *flag = yes;
    return true;
}

bool flag_or_digit_read(const char *text, size_t length, bool *flag)
{
    if (length == 1 && (*text == '0' || *text == '1')) {
        *flag = *text == '1';
        return true;
    }
    return flag_read(text, length, flag);
}

/* The fewest digits that read back as `size`, which is above zero. */
static Decimal shortest_decimal(float size)
{
    Decimal decimal = {0};
    for (int precision = 0; precision < FLT_DECIMAL_DIG; precision++) {
        char printed[NUMBER_TEXT_SIZE];
        (void)snprintf(printed, sizeof printed, "%.*e", precision, (double)size);
        decimal.count = 0;
        const char *at = printed;
        for (; *at != 'e'; at++) {
            if (ascii_is_digit(*at)) {
                decimal.digits[decimal.count++] = *at;
            }
        }
        decimal.exponent = strtol(at + 1, NULL, 10) - precision;
        if ((float)decimal_value(&decimal) == size) {
            break;
        }
    }
    decimal.digits[decimal.count] = '\0';
    return decimal;
}

char *number_text(float number, char text[NUMBER_TEXT_SIZE])
{
    static const char zeros[] = "000000000000";
    const int most_zeros = (int)sizeof zeros - 1;
    if (number == 0 || !isfinite(number)) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%.0f", number == 0 ? 0.0 : (double)number);
        return text;
    }
    const Decimal decimal = shortest_decimal(fabsf(number));
    const char *sign = number < 0 ? "-" : "";
    const int exponent = (int)decimal.exponent;
    const int whole = (int)decimal.count + exponent;
    if (exponent > most_zeros || -whole > most_zeros) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%s%.9se%d", sign, decimal.digits, exponent);
    } else if (exponent >= 0) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%s%.9s%.*s", sign, decimal.digits, exponent, zeros);
    } else if (whole > 0) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%s%.*s.%.9s", sign, whole % 10, decimal.digits, decimal.digits + whole);
    } else {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%s0.%.*s%.9s", sign, -whole, zeros, decimal.digits);
    }
    return text;
}
