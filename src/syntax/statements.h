/* The brace syntax, cut into statements. */
#pragma once

#include "syntax/table.h"

typedef enum {
    STATEMENT_ENTRY,
    STATEMENT_NAME, /* words with no '=', which a '{' should follow */
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_ROW,
    STATEMENT_BAD, /* it has been reported */
    STATEMENT_END,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    uint32_t line, indent; /* the indent is its line's */
    bool starts_line;
    bool stacks;
    Span text, value; /* an entry's text is its key */
    const Row *row;
    const struct Statement *partner; /* of a '{': the '}' that counting alone gives it */
    struct Statement *next;
} Statement;

/* The last is a STATEMENT_END. */
Statement *statements_read(Document *document);
