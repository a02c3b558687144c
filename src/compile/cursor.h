/* Steps through the text of one value. White space between its parts is skipped. */
#pragma once

#include "compile/compiler.h"
#include "syntax/quantity.h"

typedef struct {
    Compiler *compiler;
    Item item;
    size_t at, length;
    size_t taken; /* the end of what was last taken */
    bool one_line;
} Cursor;

Cursor cursor_on(Compiler *compiler, Item item);
bool cursor_done(const Cursor *cursor);

/* These move on and return true if that comes next. A word is whole, and in any letter case. */
bool cursor_take(Cursor *cursor, const char *symbol);
bool cursor_take_word(Cursor *cursor, const char *word);
bool cursor_take_quantity(Cursor *cursor, Quantity *quantity);

/* One word, or what is in quotes. Its text is empty if neither comes next. */
Item cursor_word(Cursor *cursor);

/* Likewise, but it runs on over spaces, up to a symbol, `and` or `or`. */
Item cursor_name(Cursor *cursor);

/* What has been taken since it was at `start`. */
Item cursor_since(const Cursor *cursor, size_t start);
Place cursor_place_since(const Cursor *cursor, size_t start);

Item cursor_rest(const Cursor *cursor);

/* Whether a comma with a digit on each side comes next, as in 2,5 or 1,000. */
bool cursor_at_digit_comma(const Cursor *cursor);

/* Reports that comma with what may have been meant, which with `may_be_list` includes a list. Returns false. */
bool cursor_report_digit_comma(const Cursor *cursor, bool may_be_list);

/* Reports that something else comes next. Returns false. */
bool cursor_expected(const Cursor *cursor, const char *code, const char *what);
