/* Reads the numbers, times and volumes of one scene line. */
#include "base/ascii.h"
#include "scene/scanner.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Far beyond any use, and short enough that times add up without overflow. */
#define LONGEST_HOURS 5000

/* Minutes and seconds have two digits each, so that 1:5 is never taken for 1:05 or 1:50. */
static bool is_clock_part(const char *text, size_t room)
{
    return room >= 3 && text[0] == ':' && text[1] >= '0' && text[1] <= '5' && ascii_is_digit(text[2]) &&
           (room == 3 || !ascii_is_digit(text[3]));
}

size_t quantity_or_clock_read(const char *text, size_t room, Quantity *quantity)
{
    size_t length = quantity_read(text, room, quantity);
    const bool is_whole = length > 0 && strspn(text, "0123456789") == length;
    for (int parts = 0; is_whole && parts < 2 && is_clock_part(text + length, room - length); parts++) {
        Quantity part = {0};
        const size_t size = quantity_read(text + length + 1, room - length - 1, &part);
        if (part.suffix != SUFFIX_NONE || part.number >= 60) {
            break;
        }
        *quantity = (Quantity){fmin(quantity->number * 60 + part.number, DBL_MAX), SUFFIX_SECONDS};
        length += 1 + size;
    }
    return length;
}

/* How many bytes the quantity takes, or 0 if there is none or it runs on into something else. */
static uint32_t quantity_length(const Scanner *scanner, Quantity *quantity)
{
    const char *text = scanner->source->text + scanner->at;
    const uint32_t room = scanner->end - scanner->at;
    const uint32_t length = (uint32_t)quantity_or_clock_read(text, room, quantity);
    const bool ends = length == room || strchr(" \t,", text[length]) || strncmp(text + length, "..", 2) == 0;
    return ends ? length : 0;
}

bool scan_sees_number(const Scanner *scanner)
{
    Quantity quantity;
    return quantity_length(scanner, &quantity) > 0;
}

Quantity scan_quantity(Scanner *scanner, const char *what)
{
    Quantity quantity = {0};
    const uint32_t length = quantity_length(scanner, &quantity);
    if (length == 0) {
        scan_expected(scanner, what);
        return (Quantity){0};
    }
    scan_take_to(scanner, scanner->at + length);
    return quantity;
}

float scan_float(Scanner *scanner, const char *what)
{
    const uint32_t start = scanner->at;
    const Quantity quantity = scan_quantity(scanner, what);
    if (quantity.suffix != SUFFIX_NONE) {
        scan_fail(scanner, scan_place_since(scanner, start), "wrong-unit", "%s takes no unit", what);
    } else if (fabs(quantity.number) > (double)FLT_MAX && isinf((float)quantity.number)) {
        scan_fail(scanner, scan_place_since(scanner, start), "out-of-range", "this number is too large");
    }
    return scanner->failed ? 0 : (float)quantity.number;
}

uint64_t scan_whole(Scanner *scanner, const char *what)
{
    const Place place = scan_place(scanner);
    const char *digits = scanner->source->text + place.offset;
    uint64_t number = 0;
    bool valid = place.length > 0;
    for (uint32_t i = 0; valid && i < place.length; i++) {
        const uint64_t digit = (uint64_t)(digits[i] - '0');
        valid = ascii_is_digit(digits[i]) && number <= (UINT64_MAX - digit) / 10;
        number = valid ? number * 10 + digit : 0;
    }
    if (!valid) {
        scan_expected(scanner, what);
        return 0;
    }
    scan_take_to(scanner, place.offset + place.length);
    return number;
}

static bool sees_decimal_comma(const Scanner *scanner)
{
    return scan_peek(scanner) == ',' && ascii_is_digit(scanner->source->text[scanner->at + 1]);
}

static Quantity scan_duration(Scanner *scanner, double *seconds)
{
    const uint32_t start = scanner->at;
    const Quantity quantity = scan_quantity(scanner, "a time such as 90, 1:30, 250ms or 4800 frames");
    const Place place = scan_place_since(scanner, start);
    *seconds = quantity.number / scanner->rate;
    if (sees_decimal_comma(scanner)) {
        scan_fail(scanner, place, "decimal-comma", "write a time with a point, as in 2.5, and not with a comma");
    } else if (quantity.suffix != SUFFIX_FRAMES && !quantity_seconds(quantity, seconds)) {
        scan_fail(scanner, place, "wrong-unit", "a scene's times are in s, ms, min, h or frames");
    } else if (*seconds < 0 || *seconds > LONGEST_HOURS * 3600.0) {
        scan_fail(scanner, place, "out-of-range", "a time must be from 0 to %d hours", LONGEST_HOURS);
    }
    *seconds = scanner->failed ? 0 : *seconds;
    return quantity;
}

double scan_seconds(Scanner *scanner)
{
    double seconds = 0;
    scan_duration(scanner, &seconds);
    return seconds;
}

Ticks scan_time(Scanner *scanner)
{
    double seconds = 0;
    const Quantity quantity = scan_duration(scanner, &seconds);
    if (quantity.suffix == SUFFIX_FRAMES && !scanner->failed) {
        return llround(quantity.number) * ticks_per_frame(scanner->rate);
    }
    return ticks_from_seconds(seconds);
}

double scan_gain_of(Scanner *scanner, Quantity quantity, uint32_t start)
{
    const Place place = scan_place_since(scanner, start);
    const bool bare = quantity.suffix == SUFFIX_NONE;
    double gain = 0;
    if (sees_decimal_comma(scanner)) {
        scan_fail(scanner, place, "decimal-comma", "write a volume with a point, as in 0.5, and not with a comma");
    } else if (!quantity_gain(quantity, &gain)) {
        scan_fail(scanner, place, "wrong-unit", "a volume is written as 50%%, -6dB or 0.5");
    } else if (bare && gain > 1) {
        scan_fail(scanner, place, "out-of-range", "a bare volume is at most 1; did you mean %g%%?", gain);
    } else if (bare && gain < 0) {
        scan_fail(scanner, place, "out-of-range", "a volume cannot be below zero; did you mean %gdB?", gain);
    } else if (gain < 0 || gain > (double)FLT_MAX) {
        scan_fail(scanner, place, "out-of-range", "this volume is out of range");
    }
    return scanner->failed ? 0 : gain;
}
