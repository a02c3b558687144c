/* The designer's text, made safe to show on a terminal or in a log. */
#include "base/excerpt.h"

#include <string.h>
#include <utf8proc.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    uint32_t code; /* 0 for a byte that begins no character */
    uint32_t size;
} Character;

static Character character_at(const char *text, size_t length)
{
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &code);
    return size > 0 ? (Character){(uint32_t)code, (uint32_t)size} : (Character){0, 1};
}

/* Terminal controls, and the characters that break a line or reverse its direction. */
static bool is_harmful(uint32_t code)
{
    return (code < 0x20 && code != '\t') || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void copy_harmless(char *copy, size_t size, const char *text, size_t length)
{
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        const Character character = character_at(text + i, length - i);
        if (used + character.size >= size) {
            break;
        }
        if (is_harmful(character.code)) {
            copy[used++] = '?';
        } else {
            memcpy(copy + used, text + i, character.size);
            used += character.size;
        }
        i += character.size;
    }
    copy[used] = '\0';
}

static uint32_t count_characters(const char *text, size_t length)
{
    uint32_t count = 0;
    for (size_t i = 0; i < length; i += character_at(text + i, length - i).size) {
        count++;
    }
    return count;
}

static bool ends_line(char letter)
{
    return letter == '\n' || letter == '\r';
}

/* Some parsers give only a line. */
static size_t offset_of(Place place)
{
    size_t offset = place.offset;
    if (offset == 0) {
        for (uint32_t line = 1; line < place.line && offset < place.source->size; offset++) {
            line += place.source->text[offset] == '\n';
        }
    }
    return offset;
}

void excerpt_at(Place place, Excerpt *excerpt)
{
    excerpt->column = excerpt->length = 0;
    excerpt->has_line = false;
    if (!place.source || !place.source->text || place.line == 0 || place.offset > place.source->size) {
        return;
    }
    const char *text = place.source->text;
    const size_t first = strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    const size_t given = offset_of(place);
    const size_t offset = given < first ? first : given;
    size_t start = offset;
    while (start > first && !ends_line(text[start - 1])) {
        start--;
    }
    size_t end = offset;
    while (end < place.source->size && !ends_line(text[end])) {
        end++;
    }
    excerpt->column = count_characters(text + start, offset - start) + 1;
    excerpt->length = count_characters(text + offset, place.length < end - offset ? place.length : end - offset);
    excerpt->has_line = end - start < EXCERPT_SIZE;
    copy_harmless(excerpt->line, EXCERPT_SIZE, text + start, end - start);
}
