/* The designer's text, made safe to show on a terminal or in a log. */
#pragma once

#include "base/diagnostics.h"

#define EXCERPT_SIZE 2048

/* The line that holds a place. Columns are characters, from 1; both numbers are 0 if the text is not there. */
typedef struct {
    uint32_t column, length;
    bool has_line; /* not if it is too long to show */
    char line[EXCERPT_SIZE];
} Excerpt;

void excerpt_at(Place place, Excerpt *excerpt);

/* Copies as many whole characters as fit, with '?' for each control character but tab and each byte that is not UTF-8.
 */
void copy_harmless(char *copy, size_t size, const char *text, size_t length);
