/* The words, names and numbers of one scene line. */
#pragma once

#include "base/diagnostics.h"
#include "base/ticks.h"
#include "syntax/quantity.h"

/* After its first error a scanner is at the end of its line and reports no more, so readers need not check each step.
 */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    uint32_t line;
    uint32_t at, end;  /* `at` never rests on a space, and `end` leaves out the comment */
    uint32_t taken_to; /* the end of what was last read */
    uint32_t rate;     /* that frames are counted at */
    const char *(*usage)(const void *subject, char *buffer); /* optional: what follows "write it as" in messages */
    const void *subject;
    bool failed;
} Scanner;

#define USAGE_SIZE 128

/* A name, without its quotes. */
typedef struct {
    const char *text;
    Place place;
    bool quoted;
} Word;

/* Points a scanner, whose first two members are set, at a line. */
void scan_start(Scanner *scanner, Place line);

/* Moves on to an offset in the source, and past the spaces there. */
void scan_take_to(Scanner *scanner, uint32_t at);

bool scan_done(const Scanner *scanner);
char scan_peek(const Scanner *scanner);

/* The next word, or the end of the line; and all that has been read since `start`. */
Place scan_place(const Scanner *scanner);
Place scan_place_since(const Scanner *scanner, uint32_t start);

void scan_fail(Scanner *scanner, Place place, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);

/* Fails at the next word, which should have been `what`. */
void scan_expected(Scanner *scanner, const char *what);

/* Zeros are empty. */
typedef struct {
    char text[400];
} WordList;

void word_list_add(WordList *list, const char *word);

/* Fails at a word that is not one of a vocabulary: with the nearest one, or if that is null, with them all. */
void scan_unknown(Scanner *scanner, const char *what, Word word, const char *nearest, const WordList *known);

/* Keywords may be several words, and never match in quotes. The first two take what they match. */
bool scan_keyword(Scanner *scanner, const char *keyword);
bool scan_symbol(Scanner *scanner, const char *symbol);
bool scan_sees(const Scanner *scanner, const char *keyword);

/* These fail with "expected `what`" if there is none, and then give empty text. */
Word scan_word(Scanner *scanner, const char *what);
Word scan_rest(Scanner *scanner, const char *what);

/* A path from the source's folder. It runs to the end of the line or to the word `as`, unless it is quoted. */
Word scan_path(Scanner *scanner, const char *what);

/* Like quantity_read, but it also takes a time as a clock shows it: 1:30 or 1:02:30.5. The text is terminated. */
size_t quantity_or_clock_read(const char *text, size_t room, Quantity *quantity);

bool scan_sees_number(const Scanner *scanner);
Quantity scan_quantity(Scanner *scanner, const char *what);
float scan_float(Scanner *scanner, const char *what);
uint64_t scan_whole(Scanner *scanner, const char *what);
double scan_seconds(Scanner *scanner);
Ticks scan_time(Scanner *scanner);

/* Pairs of hexadecimal digits. */
const unsigned char *scan_bytes(Scanner *scanner, size_t *size);

/* The gain of a quantity that was read from `start`. */
double scan_gain_of(Scanner *scanner, Quantity quantity, uint32_t start);

/* Fails if anything is left. */
void scan_finish(Scanner *scanner);
