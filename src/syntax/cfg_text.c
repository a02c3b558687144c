/* Tokens to text that avoids libconfig's traps:
 * - Numbers go as strings, since it wraps large ones, and tells 1 from 0.5 within an array.
 * - Arrays go as lists, without the trailing comma that version 1.5 refuses.
 * - Names go as serial numbers, so that one set twice is judged as it is in the brace syntax.
 * - Each token has a line of its own, since an error comes with a line but no column. */
#include "syntax/cfg_tokens.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define ROOM_FOR_NUMBER 24
#define LONGEST_ENDING  5

/* A name with a file's ending, or one that starts like a relative folder. */
static bool looks_like_path(Span text)
{
    const char *ending = text.end;
    while (ending > text.start && is_word_byte(ending[-1])) {
        ending--;
    }
    return span_starts(text, "..\\") || span_starts(text, ".\\") ||
           (ending > text.start && ending[-1] == '.' && ending < text.end && text.end - ending <= LONGEST_ENDING);
}

/* In "steps\rock.wav" the backslash parts folders, and does not make a carriage return. */
static char *write_string(char *out, Span text)
{
    const bool is_path = looks_like_path(text);
    *out++ = '"';
    for (const char *at = text.start; at < text.end; at++) {
        if (*at == '\\' && is_one_of(at[1], "\\\"")) {
            *out++ = *at++;
        } else if (*at == '\\' && is_path && is_one_of(at[1], "fnrtx")) {
            *out++ = '\\';
        }
        *out++ = *at;
    }
    *out++ = '"';
    return out;
}

static char *write_word(char *out, Span word)
{
    while (span_ends(word, 'L') && is_one_of(*word.start, "+-0123456789")) {
        word.end--;
    }
    if (span_starts(word, "0x")) {
        return out + snprintf(out, ROOM_FOR_NUMBER, "\"%llu\"", strtoull(word.start, NULL, 16));
    }
    *out++ = '"';
    for (const char *at = word.start; at < word.end; at++) {
        *out++ = (char)(is_one_of(*at, "\\\"") ? '/' : *at);
    }
    *out++ = '"';
    return out;
}

static char *write_name(char *out, uint32_t serial)
{
    *out++ = 'n';
    for (; serial > 0; serial /= 10) {
        *out++ = (char)('0' + serial % 10);
    }
    return out;
}

static char *write_token(char *out, const Token *token, uint32_t serial)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return write_name(out, serial);
    case TOKEN_STRING:
        return write_string(out, token->text);
    case TOKEN_WORD:
        return write_word(out, token->text);
    case TOKEN_OPEN:
        *out = *token->text.start == '{' ? '{' : '(';
        break;
    case TOKEN_CLOSE:
        *out = *token->text.start == '}' ? '}' : ')';
        break;
    case TOKEN_EQUALS:
        *out = '=';
        break;
    case TOKEN_SEPARATOR:
        *out = token->next && token->next->kind == TOKEN_CLOSE ? ' ' : ',';
        break;
    }
    return out + 1;
}

const char *cfg_tokens_text(Arena *arena, const Token *first)
{
    size_t size = 1;
    for (const Token *token = first; token; token = token->next) {
        size += token->kind <= TOKEN_WORD ? 2 * span_length(token->text) + ROOM_FOR_NUMBER : 2;
    }
    char *text = ARENA_ARRAY(arena, char, size);
    char *out = text;
    uint32_t serial = 0;
    for (const Token *token = first; token; token = token->next) {
        out = write_token(out, token, serial++);
        *out++ = '\n';
    }
    return text;
}
