/* Turns a comparison with units into the range of values that pass it. */
#include "scene/bounds.h"

#include "base/decibels.h"

#include <math.h>
#include <stdio.h>

/* The engine works in floats, so 70% must equal 0.7F. */
#define ROUNDING 1e-6

typedef struct {
    Quantity quantity;
    uint32_t start;
} Written;

static Written scan_written(Scanner *scanner)
{
    const uint32_t start = scanner->at;
    return (Written){scan_quantity(scanner, "a number"), start};
}

/* For units that multiply. NaN for any other. */
static double ratio_of(Quantity quantity, Scale scale)
{
    if (scale == SCALE_GAIN && quantity.suffix == SUFFIX_DECIBELS) {
        return pow(10, quantity.number / 20);
    }
    if (scale == SCALE_PITCH && (quantity.suffix == SUFFIX_SEMITONES || quantity.suffix == SUFFIX_CENTS)) {
        return exp2(quantity.number / (quantity.suffix == SUFFIX_CENTS ? 1200 : 12));
    }
    return NAN;
}

/* NaN for a unit that does not fit. */
static double plain_value(Quantity quantity, Scale scale)
{
    const Suffix suffix = quantity.suffix;
    double seconds = 0;
    switch (scale) {
    case SCALE_PITCH:
        return suffix == SUFFIX_TIMES ? quantity.number : ratio_of(quantity, scale);
    case SCALE_HERTZ:
        if (suffix == SUFFIX_KILOHERTZ || suffix == SUFFIX_HERTZ) {
            return quantity.number * (suffix == SUFFIX_HERTZ ? 1 : 1000);
        }
        break;
    case SCALE_TIME:
        return quantity_seconds(quantity, &seconds) ? seconds : NAN;
    case SCALE_PAN:
    case SCALE_NUMBER:
        if (suffix == SUFFIX_PERCENT) {
            return quantity.number / 100;
        }
        break;
    default:
        break;
    }
    return suffix == SUFFIX_NONE ? quantity.number : NAN;
}

static double value_of(Scanner *scanner, Written written, Scale scale)
{
    static const char *const advice[] = {
        [SCALE_COUNT] = "a count is a plain number",
        [SCALE_PITCH] = "a pitch needs a unit, as in +7st, -50ct or 1.5x",
        [SCALE_HERTZ] = "a frequency is written as 800Hz or 2kHz",
        [SCALE_TIME] = "a time is written as 2.5, 250ms or 1min",
        [SCALE_PAN] = "a pan or width is a plain number, from -1 to 1",
        [SCALE_NUMBER] = "a parameter's value is a plain number",
    };
    if (scale == SCALE_GAIN) {
        return scan_gain_of(scanner, written.quantity, written.start);
    }
    const double value = plain_value(written.quantity, scale);
    if (isnan(value)) {
        scan_fail(scanner, scan_place_since(scanner, written.start), "wrong-unit", "%s", advice[scale]);
    }
    return value;
}

static Quantity usual_tolerance(const Bounds *bounds, double value)
{
    switch (bounds->scale) {
    case SCALE_GAIN:
        return bounds->suffix == SUFFIX_DECIBELS ? (Quantity){0.5, SUFFIX_DECIBELS}
                                                 : (Quantity){fmax(1e-4, fmin(0.01, value / 10)), SUFFIX_NONE};
    case SCALE_PITCH:
        return (Quantity){5, SUFFIX_CENTS};
    case SCALE_HERTZ:
        return (Quantity){2, SUFFIX_PERCENT};
    case SCALE_PAN:
        return (Quantity){0.02, SUFFIX_NONE};
    case SCALE_COUNT:
        return (Quantity){0, SUFFIX_NONE};
    default:
        return (Quantity){0.01, SUFFIX_NONE};
    }
}

static void scan_tolerance(Scanner *scanner, Bounds *bounds, double value)
{
    Written within = {usual_tolerance(bounds, value), scanner->at};
    if (scan_keyword(scanner, "within")) {
        within = scan_written(scanner);
        const bool takes_unit = within.quantity.suffix == SUFFIX_NONE && bounds->scale != SCALE_TIME;
        within.quantity.suffix = takes_unit ? bounds->suffix : within.quantity.suffix;
    }
    within.quantity.number = fabs(within.quantity.number);
    const double ratio = ratio_of(within.quantity, bounds->scale);
    if (!isnan(ratio)) {
        bounds->low = value / ratio;
        bounds->high = value * ratio;
        return;
    }
    const bool is_share_of_value = within.quantity.suffix == SUFFIX_PERCENT && bounds->suffix != SUFFIX_PERCENT &&
                                   bounds->scale != SCALE_PAN &&
                                   (bounds->scale != SCALE_GAIN || bounds->suffix == SUFFIX_DECIBELS);
    const double margin =
        is_share_of_value ? fabs(value) * within.quantity.number / 100 : value_of(scanner, within, bounds->scale);
    bounds->low = value - margin;
    bounds->high = value + margin;
}

static void scan_equality(Scanner *scanner, Bounds *bounds)
{
    if (bounds->scale == SCALE_NUMBER && scan_keyword(scanner, "infinite")) {
        bounds->low = bounds->high = INFINITY;
        return;
    }
    Written first = scan_written(scanner);
    if (!scan_symbol(scanner, "..")) {
        bounds->suffix = first.quantity.suffix;
        scan_tolerance(scanner, bounds, value_of(scanner, first, bounds->scale));
        return;
    }
    Written second = scan_written(scanner);
    bounds->suffix = first.quantity.suffix == SUFFIX_NONE ? second.quantity.suffix : first.quantity.suffix;
    first.quantity.suffix = bounds->suffix;
    second.quantity.suffix = second.quantity.suffix == SUFFIX_NONE ? bounds->suffix : second.quantity.suffix;
    const double one = value_of(scanner, first, bounds->scale);
    const double other = value_of(scanner, second, bounds->scale);
    bounds->low = fmin(one, other);
    bounds->high = fmax(one, other);
}

bool scan_sees_bounds(const Scanner *scanner)
{
    const char next = scan_peek(scanner);
    return next == '<' || next == '>' || next == '=' || scan_sees(scanner, "is");
}

Bounds scan_bounds(Scanner *scanner, Scale scale)
{
    /* `< X` is all that `>= X` is not, so that the two can never both hold. */
    static const struct {
        const char *symbol;
        bool is_least, inverted;
    } comparisons[] = {{"<=", false, false}, {">=", true, false}, {"<", true, true}, {">", false, true}};
    Bounds bounds = {.low = -INFINITY, .high = INFINITY, .given = true, .scale = scale};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (scan_symbol(scanner, comparisons[i].symbol)) {
            const Written written = scan_written(scanner);
            *(comparisons[i].is_least ? &bounds.low : &bounds.high) = value_of(scanner, written, scale);
            bounds.inverted = comparisons[i].inverted;
            bounds.suffix = written.quantity.suffix;
            return bounds;
        }
    }
    if (!scan_keyword(scanner, "is") && !scan_symbol(scanner, "==") && !scan_symbol(scanner, "=")) {
        scan_expected(scanner, "a test such as `is 3` or `< -20dB`");
    }
    bounds.inverted = scan_keyword(scanner, "not");
    scan_equality(scanner, &bounds);
    return bounds;
}

bool bounds_hold(const Bounds *bounds, double value)
{
    const double slack = bounds->scale == SCALE_COUNT || isinf(value) ? 0 : fabs(value) * ROUNDING;
    return !isnan(value) && (value + slack >= bounds->low && value - slack <= bounds->high) != bounds->inverted;
}

void bounds_show(const Bounds *bounds, double value, char *text, size_t size)
{
    const Suffix suffix = bounds->suffix;
    if (suffix == SUFFIX_DECIBELS && value > 0) {
        (void)snprintf(text, size, "%.2fdB", decibels_of(value));
    } else if (suffix == SUFFIX_DECIBELS || isinf(value)) {
        (void)snprintf(text, size, "%s", isinf(value) ? "infinity" : "silence");
    } else if (suffix == SUFFIX_PERCENT) {
        (void)snprintf(text, size, "%.4g%%", value * 100);
    } else if (suffix == SUFFIX_SEMITONES) {
        (void)snprintf(text, size, "%+.2fst", 12 * log2(value));
    } else if (suffix == SUFFIX_CENTS) {
        (void)snprintf(text, size, "%+.1fct", 1200 * log2(value));
    } else {
        static const char *const units[SCALE_NUMBER + 1] = {
            [SCALE_PITCH] = "x", [SCALE_HERTZ] = "Hz", [SCALE_TIME] = "s"};
        (void)snprintf(text, size, "%.*g%s", bounds->scale == SCALE_COUNT ? 15 : 6, value,
                       units[bounds->scale] ? units[bounds->scale] : "");
    }
}
