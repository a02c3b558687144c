/* Tells numbers, headings and errors apart in a points file. */
#include "scene/points_cell.h"

#include "base/memory.h"
#include "syntax/quantity.h"

static Span without_sign(Span number)
{
    return (Span){number.start + (span_starts(number, "-") || span_starts(number, "+")), number.end};
}

CellKind cell_read(Span cell, char delimiter, double *number)
{
    const size_t size = span_length(cell);
    char text[CELL_SIZE];
    if (size == 0 || size >= sizeof text) {
        return size == 0 ? CELL_EMPTY : CELL_TEXT;
    }
    memcpy(text, cell.start, size);
    char *comma = delimiter == ',' ? NULL : memchr(text, ',', size);
    if (comma) {
        *comma = '.';
    }
    Quantity quantity = {0};
    const bool is_number = quantity_read(text, size, &quantity) == size && quantity.suffix == SUFFIX_NONE;
    *number = quantity.number;
    return is_number ? CELL_NUMBER : CELL_TEXT;
}

bool cell_may_group_thousands(Span cell, char delimiter)
{
    const size_t group = 3;
    const Span digits = without_sign(cell);
    const size_t length = span_length(digits);
    if (length < group + 2 || length > 2 * group + 1 || digits.start[0] == '0') {
        return false;
    }
    return digits.start[length - group - 1] == (delimiter == ';' ? '.' : ',');
}

HeadingMatch cell_match_heading(Span heading, char axis)
{
    static const char *const words[] = {"position",      "pos",       "location",      "loc",
                                        "translation",   "translate", "origin",        "centre",
                                        "center",        "world",     "point",         "coordinate",
                                        "coord",         "p",         "worldposition", "transformposition",
                                        "globalposition"};
    char letters[CELL_SIZE];
    size_t count = 0;
    for (const char *at = heading.start; at < heading.end && !is_one_of(*at, "([") && count < CELL_SIZE; at++) {
        letters[count] = ascii_lower(*at);
        count += is_word_byte(*at) && *at != '_';
    }
    if (count <= 1) {
        return count == 1 && letters[0] == axis ? HEADING_AXIS : HEADING_OTHER;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if ((letters[count - 1] == axis && span_is((Span){letters, letters + count - 1}, words[i])) ||
            (letters[0] == axis && span_is((Span){letters + 1, letters + count}, words[i]))) {
            return HEADING_POSITION;
        }
    }
    return HEADING_OTHER;
}

bool starts_with_spreadsheet_error(Span text)
{
    static const char *const errors[] = {"#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!", "#null!", "#error!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (span_starts(text, errors[i])) {
            return true;
        }
    }
    return false;
}

bool cell_is_failed_number(Span cell)
{
    const Span bare = without_sign(cell);
    return span_is(bare, "nan") || span_is(bare, "inf") || span_is(bare, "infinity") ||
           starts_with_spreadsheet_error(cell);
}
