/* The test in an expectation: the values that pass it, and how to show one that does not. */
#pragma once

#include "scene/scanner.h"

typedef enum { SCALE_COUNT, SCALE_GAIN, SCALE_PITCH, SCALE_HERTZ, SCALE_TIME, SCALE_PAN, SCALE_NUMBER } Scale;

/* Values are gains, ratios, hertz and seconds, however they were written. */
typedef struct {
    double low, high;
    bool given, inverted;
    Scale scale;
    Suffix suffix; /* as it was written */
} Bounds;

bool scan_sees_bounds(const Scanner *scanner);

/* Reads `< X`, `<= X`, `> X`, `>= X`, `is [not] X [within Y]` or `is [not] X..Y`. */
Bounds scan_bounds(Scanner *scanner, Scale scale);

bool bounds_hold(const Bounds *bounds, double value);

/* In the unit that the test was written in. */
void bounds_show(const Bounds *bounds, double value, char *text, size_t size);
