/* Steps through the text of one value. */
#include "compile/cursor.h"

#include "base/ascii.h"

#include <string.h>

#define SPACES           " \t\r\n"
#define THOUSANDS_DIGITS 3

static void advance(Cursor *cursor, size_t length)
{
    cursor->taken = cursor->at + length;
    cursor->at = cursor->taken + strspn(cursor->item.text + cursor->taken, SPACES);
}

Cursor cursor_on(Compiler *compiler, Item item)
{
    Cursor cursor = {.compiler = compiler, .item = item, .length = strlen(item.text)};
    const Source *source = item.place.source;
    const bool in_source = source && source->text && item.place.offset + (size_t)item.place.length <= source->size;
    cursor.one_line = !in_source || !memchr(source->text + item.place.offset, '\n', item.place.length);
    advance(&cursor, 0);
    return cursor;
}

bool cursor_done(const Cursor *cursor)
{
    return cursor->at == cursor->length;
}

static const char *next_text(const Cursor *cursor)
{
    return cursor->item.text + cursor->at;
}

bool cursor_take(Cursor *cursor, const char *symbol)
{
    const size_t length = strlen(symbol);
    if (strncmp(next_text(cursor), symbol, length) != 0) {
        return false;
    }
    advance(cursor, length);
    return true;
}

static bool ends_word(const char *text)
{
    return strchr(SPACES ",()<>=!:\"&|", *text) || (text[0] == '-' && text[1] == '>') ||
           (text[0] == '.' && text[1] == '.');
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (!ends_word(text + length)) {
        length++;
    }
    return length;
}

static bool is_word(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if (ascii_lower(*text) != *word) {
            return false;
        }
    }
    return ends_word(text);
}

bool cursor_take_word(Cursor *cursor, const char *word)
{
    if (!is_word(next_text(cursor), word)) {
        return false;
    }
    advance(cursor, strlen(word));
    return true;
}

bool cursor_take_quantity(Cursor *cursor, Quantity *quantity)
{
    const size_t length = quantity_read(next_text(cursor), cursor->length - cursor->at, quantity);
    if (length > 0) {
        advance(cursor, length);
    }
    return length > 0;
}

/* A value of several lines was put together from pieces, so its offsets are not the source's. With no source,
 * place_within does not look for line breaks, which for each part of a long value would cost its square. */
static Place place_of_part(const Cursor *cursor, size_t start, size_t length)
{
    Place place = cursor->item.place;
    if (cursor->one_line) {
        place = place_within((Place){NULL, place.line, place.offset, place.length}, start, length);
        place.source = cursor->item.place.source;
    }
    return place;
}

static Item part(const Cursor *cursor, size_t start, size_t end)
{
    return (Item){
        .text = arena_text(cursor->compiler->scratch, cursor->item.text + start, end - start),
        .place = place_of_part(cursor, start, end - start),
    };
}

Place cursor_place_since(const Cursor *cursor, size_t start)
{
    return place_of_part(cursor, start, cursor->taken > start ? cursor->taken - start : 0);
}

Item cursor_since(const Cursor *cursor, size_t start)
{
    return part(cursor, start, cursor->taken > start ? cursor->taken : start);
}

Item cursor_rest(const Cursor *cursor)
{
    return part(cursor, cursor->at, cursor->length);
}

Item cursor_word(Cursor *cursor)
{
    const size_t start = cursor->at;
    const char *closing = *next_text(cursor) == '"' ? strchr(next_text(cursor) + 1, '"') : NULL;
    if (!closing) {
        advance(cursor, word_length(next_text(cursor)));
        return cursor_since(cursor, start);
    }
    advance(cursor, (size_t)(closing + 1 - next_text(cursor)));
    Item word = part(cursor, start + 1, cursor->taken - 1);
    word.quoted = true;
    return word;
}

Item cursor_name(Cursor *cursor)
{
    if (*next_text(cursor) == '"') {
        return cursor_word(cursor);
    }
    const size_t start = cursor->at;
    while (!ends_word(next_text(cursor)) && !is_word(next_text(cursor), "and") && !is_word(next_text(cursor), "or")) {
        advance(cursor, word_length(next_text(cursor)));
    }
    return cursor_since(cursor, start);
}

bool cursor_at_digit_comma(const Cursor *cursor)
{
    const char *next = next_text(cursor);
    return *next == ',' && cursor->at > 0 && ascii_is_digit(next[-1]) && ascii_is_digit(next[1]);
}

static const char *with_comma_as(const Cursor *cursor, const char *instead)
{
    return arena_format(cursor->compiler->scratch, "%.*s%s%s", (int)cursor->at, cursor->item.text, instead,
                        next_text(cursor) + 1);
}

bool cursor_report_digit_comma(const Cursor *cursor, bool may_be_list)
{
    Compiler *compiler = cursor->compiler;
    const Place place = cursor->item.place;
    const char *comma = next_text(cursor);
    const bool is_after_lone_zero = comma[-1] == '0' && (cursor->at == 1 || !ascii_is_digit(comma[-2]));
    const size_t digits = strspn(comma + 1, "0123456789");
    const char *after = comma + 1 + digits;
    if (may_be_list && digits != THOUSANDS_DIGITS && (*after == ',' || *after == '.') && ascii_is_digit(after[1])) {
        MISTAKE(compiler, place, "decimal-comma", "in a list of numbers, put a space after each comma");
    } else if (digits == THOUSANDS_DIGITS && !is_after_lone_zero) {
        MISTAKE(compiler, place, "decimal-comma", "a number has no commas in it; did you mean %s or %s?",
                with_comma_as(cursor, ""), with_comma_as(cursor, "."));
    } else if (may_be_list) {
        MISTAKE(compiler, place, "decimal-comma", "this could be a decimal or a list; write \"%s\" or \"%s\"",
                with_comma_as(cursor, "."), with_comma_as(cursor, ", "));
    } else {
        MISTAKE(compiler, place, "decimal-comma", "decimals are written with a point; did you mean %s?",
                with_comma_as(cursor, "."));
    }
    return false;
}

bool cursor_expected(const Cursor *cursor, const char *code, const char *what)
{
    Compiler *compiler = cursor->compiler;
    if (cursor_at_digit_comma(cursor)) {
        return cursor_report_digit_comma(cursor, false);
    }
    if (cursor->length == 0) {
        MISTAKE(compiler, cursor->item.place, code, "expected %s, but the value is empty", what);
    } else if (cursor_done(cursor)) {
        MISTAKE(compiler, cursor->item.place, code, "expected %s after \"%s\"", what, cursor->item.text);
    } else {
        const Item rest = cursor_rest(cursor);
        MISTAKE(compiler, rest.place, code, "expected %s, but found \"%s\"", what, rest.text);
    }
    return false;
}
