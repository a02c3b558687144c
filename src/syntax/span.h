/* Stretches of text, and kinds of character whatever the locale. */
#pragma once

#include "base/ascii.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Span;

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80U;
}

static inline bool is_word_byte(char byte)
{
    return ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '_' || !is_ascii(byte);
}

static inline bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte) {
        set++;
    }
    return *set != '\0';
}

static inline const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static inline bool span_is_empty(Span span)
{
    return span.start == span.end;
}

static inline Span span_trim(Span span)
{
    span.start = skip_blanks(span.start, span.end);
    while (span.end > span.start && is_blank(span.end[-1])) {
        span.end--;
    }
    return span;
}

/* The first such byte, or the span's end. */
static inline const char *span_find(Span span, char byte)
{
    const char *found = memchr(span.start, byte, span_length(span));
    return found ? found : span.end;
}

static inline bool span_has(Span span, char byte)
{
    return span_find(span, byte) != span.end;
}

/* These two ignore the span's ASCII case. The word is in lower case. */
static inline bool span_starts(Span span, const char *word)
{
    for (; *word; word++, span.start++) {
        if (span.start == span.end || ascii_lower(*span.start) != *word) {
            return false;
        }
    }
    return true;
}

static inline bool span_is(Span span, const char *word)
{
    return span_starts(span, word) && span_length(span) == strlen(word);
}

static inline bool span_ends(Span span, char byte)
{
    return !span_is_empty(span) && span.end[-1] == byte;
}

/* Where the word first stands, or null. */
static inline const char *span_search(Span text, const char *word)
{
    for (; !span_is_empty(text); text.start++) {
        if (span_starts(text, word)) {
            return text.start;
        }
    }
    return NULL;
}
