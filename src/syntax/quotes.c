/* What double quotes protect. */
#include "syntax/quotes.h"

const char *find_unquoted(Span text, char byte)
{
    const char *at = text.start;
    while (at < text.end && *at != byte) {
        at = *at == '"' ? skip_quoted(at, text.end) : at + 1;
    }
    return at;
}

bool is_quoted(Span text)
{
    const char *at = text.start;
    while (at < text.end && *at == '"') {
        const char *next = skip_quoted(at, text.end);
        if (next == at + 1) {
            return false;
        }
        at = next;
    }
    return at == text.end && !span_is_empty(text);
}

char *unquote(Arena *arena, Span text)
{
    if (!is_quoted(text)) {
        return arena_text(arena, text.start, span_length(text));
    }
    char *copy = ARENA_ARRAY(arena, char, span_length(text));
    char *out = copy;
    for (const char *at = text.start + 1; at < text.end - 1; at += *at == '"' ? 2 : 1) {
        *out++ = *at;
    }
    return copy;
}

char *enquote(Arena *arena, Span text)
{
    char *copy = ARENA_ARRAY(arena, char, 2 * span_length(text) + 3);
    char *out = copy;
    *out++ = '"';
    for (const char *at = text.start; at < text.end; at++) {
        *out++ = *at;
        if (*at == '"') {
            *out++ = '"';
        }
    }
    *out = '"';
    return copy;
}
