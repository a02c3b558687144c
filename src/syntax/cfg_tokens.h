/* A libconfig file cut into tokens, which have the places that libconfig does not keep. */
#pragma once

#include "syntax/document.h"

typedef enum {
    TOKEN_NAME,
    TOKEN_STRING, /* its text is what stands between the quotes */
    TOKEN_WORD,   /* a number or a flag */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_EQUALS,
    TOKEN_SEPARATOR,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    uint32_t line;
    Span text;
    const struct Token *close; /* of an opening bracket */
    struct Token *next;
} Token;

/* Reports the usual slips and mends them, so that one run finds them all. Returns false if it could not. */
bool cfg_tokens_read(Document *document, const Token **first);

/* The tokens as text that is safe to give to libconfig, one to a line. */
const char *cfg_tokens_text(Arena *arena, const Token *first);

static inline Place token_place(const Document *document, const Token *token)
{
    return document_place(document, token->line, token->text);
}
