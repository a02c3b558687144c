/* What double quotes protect. */
#pragma once

#include "base/arena.h"
#include "syntax/span.h"

/* At a quote: just past its partner, or past itself if it has none. */
static inline const char *skip_quoted(const char *quote, const char *end)
{
    const char *partner = span_find((Span){quote + 1, end}, '"');
    return partner == end ? quote + 1 : partner + 1;
}

/* The first such byte outside quotes, or the span's end. */
const char *find_unquoted(Span text, char byte);

/* Whether one pair of quotes encloses all of it. */
bool is_quoted(Span text);

/* A copy, without the quotes if is_quoted. */
char *unquote(Arena *arena, Span text);

/* A copy in quotes, with its own quotes doubled. */
char *enquote(Arena *arena, Span text);
