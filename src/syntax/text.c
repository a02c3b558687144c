/* Text as editors save it, made plain. */
#include "syntax/text.h"

#include <utf8proc.h>

#define SNIFFED_BYTES    512
#define END_OF_FILE_MARK 0x1A
#define NEVER_IN_UTF8    '\xFF'
#define CURLY_BYTES      3

Encoding text_encoding(Span text)
{
    if (span_starts(text, "\xFF\xFE") || span_starts(text, "\xFE\xFF")) {
        return ENCODING_UTF16;
    }
    const size_t size = span_length(text) < SNIFFED_BYTES ? span_length(text) : SNIFFED_BYTES;
    size_t zeros[2] = {0, 0};
    size_t controls = 0;
    for (size_t i = 0; i < size; i++) {
        const char byte = text.start[i];
        zeros[i % 2] += byte == '\0';
        controls += is_ascii(byte) && byte < ' ' && !is_one_of(byte, "\t\n\r\f");
    }
    if (zeros[0] + zeros[1] > size / 3 && (zeros[0] == 0 || zeros[1] == 0)) {
        return ENCODING_UTF16;
    }
    return zeros[0] + zeros[1] > 2 && controls > size / 16 ? ENCODING_BINARY : ENCODING_BYTES;
}

/* Returns its length in bytes, or 0 if it is not UTF-8. */
static size_t read_character(Span text, utf8proc_int32_t *character)
{
    const utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text.start, (utf8proc_ssize_t)span_length(text), character);
    return length > 0 ? (size_t)length : 0;
}

/* The byte-order mark, the zero-width space, the word joiner, and the direction marks that come with copied paths. */
static bool is_invisible(utf8proc_int32_t character)
{
    return character == 0xFEFF || character == 0x200B || character == 0x2060 || character == 0x200E ||
           character == 0x202A || character == 0x202C;
}

static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte <= '~';
}

static char plain_byte(char byte)
{
    switch (byte) {
    case '\r':
        return '\n';
    case '\f':
    case '\v':
        return ' ';
    case '\0':
        return NEVER_IN_UTF8;
    default:
        return byte;
    }
}

size_t text_tidy(char *text, size_t size)
{
    while (size > 0 && text[size - 1] == END_OF_FILE_MARK) {
        size--;
    }
    const char *end = text + size;
    char *out = text;
    for (const char *at = text; at < end;) {
        if (is_printable_ascii(*at)) {
            *out++ = *at++;
            continue;
        }
        utf8proc_int32_t character = 0;
        const size_t length = is_ascii(*at) ? 0 : read_character((Span){at, end}, &character);
        if (length == 0) {
            at += *at == '\r' && at + 1 < end && at[1] == '\n';
            *out++ = plain_byte(*at++);
            continue;
        }
        if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
            *out++ = ' ';
        } else if (!is_invisible(character)) {
            memmove(out, at, length);
            out += length;
        }
        at += length;
    }
    *out = '\0';
    return (size_t)(out - text);
}

static bool is_curly_quote(const char *at, const char *end)
{
    return end - at >= CURLY_BYTES && at[0] == '\xE2' && at[1] == '\x80' && is_one_of(at[2], "\x9C\x9D\x9E");
}

size_t text_straighten_quotes(char *text, size_t size)
{
    const char *end = text + size;
    if (!span_has((Span){text, end}, '\xE2')) {
        return size;
    }
    enum { OUTSIDE, IN_STRAIGHT, IN_CURLY } state = OUTSIDE;
    char *out = text;
    for (const char *at = text; at < end;) {
        if (state != IN_STRAIGHT && is_curly_quote(at, end)) {
            state = state == OUTSIDE ? IN_CURLY : OUTSIDE;
            *out++ = '"';
            at += CURLY_BYTES;
            continue;
        }
        if (*at == '\n' || *at == '"') {
            state = *at == '"' && state == OUTSIDE ? IN_STRAIGHT : OUTSIDE;
        }
        *out++ = *at++;
    }
    *out = '\0';
    return (size_t)(out - text);
}

const char *text_find_bad_byte(Span text)
{
    while (text.start < text.end) {
        const char byte = *text.start;
        if (is_printable_ascii(byte) || byte == '\t' || byte == '\n') {
            text.start++;
            continue;
        }
        utf8proc_int32_t character = 0;
        const size_t length = is_ascii(byte) ? 0 : read_character(text, &character);
        if (length == 0) {
            return text.start;
        }
        text.start += length;
    }
    return NULL;
}
