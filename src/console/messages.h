/* The latest few messages, and showing them. */
#pragma once

#include "base/name.h"
#include "console/pen.h"

#define MOST_MESSAGES 128U

typedef struct {
    char lead[16]; /* a time, or a severity */
    char text[600];
    Style style;
    NameId topic; /* an entry takes the place of the one before it if both have the same topic; 0 is none */
    uint32_t repeats;
} Entry;

/* Zeros are empty. */
typedef struct {
    Entry entries[MOST_MESSAGES];
    uint64_t count; /* ever added */
} Messages;

void messages_add(Messages *messages, const Entry *entry);

/* How many rows all of it would take. */
int messages_rows(const Messages *messages, int width);

/* In `rows` rows from the pen's down: the start of it, or else the end. */
void messages_draw(const Messages *messages, Pen pen, int rows, bool from_start);
