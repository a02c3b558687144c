/* Numbers with units, and flags, as configs, scenes and settings spell them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SUFFIX_NONE,
    SUFFIX_PERCENT,
    SUFFIX_DECIBELS,
    SUFFIX_MILLISECONDS,
    SUFFIX_SECONDS,
    SUFFIX_MINUTES,
    SUFFIX_HOURS,
    SUFFIX_BEATS,
    SUFFIX_BARS,
    SUFFIX_FRAMES,
    SUFFIX_SEMITONES,
    SUFFIX_CENTS,
    SUFFIX_TIMES,
    SUFFIX_HERTZ,
    SUFFIX_KILOHERTZ,
} Suffix;

typedef struct {
    double number; /* finite, as written */
    Suffix suffix;
} Quantity;

/* Reads a number, whatever the locale, and a unit if a whole word that is one follows it, with or without a space.
 * It stops before "..". Returns how many bytes it took, or 0 if the text does not begin with a number. */
size_t quantity_read(const char *text, size_t length, Quantity *quantity);

/* These return false for a unit of another kind. A bare number is a gain, or seconds. */
bool quantity_gain(Quantity quantity, double *gain);
bool quantity_seconds(Quantity quantity, double *seconds);

/* yes, true, on, no, false or off. */
bool flag_read(const char *text, size_t length, bool *flag);

/* Also takes 1 and 0, for where nothing but a flag can stand. */
bool flag_or_digit_read(const char *text, size_t length, bool *flag);

#define NUMBER_TEXT_SIZE 32

/* The shortest text that reads back as the same float, whatever the locale. Returns `text`. */
char *number_text(float number, char text[NUMBER_TEXT_SIZE]);

/* Only in such a range does a percentage have one meaning. From 0 to 100, 20% could be 20 or 0.2. */
static inline bool range_takes_percentages(float least, float most)
{
    return least >= -1 && most <= 1;
}
