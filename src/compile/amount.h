/* One number in a value: its unit, and whether its key allows it. */
#pragma once

#include "compile/setting.h"

/* A number as it is written. */
typedef struct {
    Quantity quantity;
    const Cursor *cursor;
    size_t start, end;
} Written;

typedef struct {
    double number;
    Unit unit;
} Amount;

/* Also yes and no for a chance, and -inf dB. */
bool take_written(const Setting *setting, Cursor *cursor, Written *written);
Item written_text(const Written *written);

/* Checks its unit and range. A term that `stacks` may be less than its key's least. */
bool amount_of(const Setting *setting, const Written *written, bool stacks, Amount *amount);

/* For the ends of a range and the points of a curve, which run in octaves if they are frequencies. */
Amount amount_to_run_in(const Setting *setting, Amount amount);

Stacking stacking_of(const KeyType *type);

/* As a gain, ratio, hertz, seconds or the like. */
double amount_number(Amount amount);

/* Whether the key's range holds all of `bounds`. */
bool in_range(const Setting *setting, Bounds bounds);

/* Reports what follows a value that seemed complete. Returns false. */
bool report_leftover(const Setting *setting, const Cursor *cursor);
