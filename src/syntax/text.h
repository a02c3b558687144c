/* Text as editors save it, made plain. */
#pragma once

#include "syntax/span.h"

typedef enum { ENCODING_BYTES, ENCODING_UTF16, ENCODING_BINARY } Encoding;

Encoding text_encoding(Span text);

/* In place: every line ends in '\n', odd spaces become plain ones, and byte-order marks and other invisible characters
 * go. A zero byte becomes one that text_find_bad_byte finds. Returns the new size, and terminates the text. */
size_t text_tidy(char *text, size_t size);

/* In place: curly quotes become straight, unless straight ones on their line enclose them. */
size_t text_straighten_quotes(char *text, size_t size);

/* The first byte that is a control character or is not UTF-8, or null. */
const char *text_find_bad_byte(Span text);
