/* The text of lines in the designer's files. */
#pragma once

#include "report/texts.h"

/* Ready to use once `texts` is set. Each file is read once. */
typedef struct {
    Texts *texts;
    Map files;
    struct QuotedFile *items;
    uint32_t count;
} Quotes;

/* With runs of spaces closed up. Empty if there is no such line. */
const char *quote_line(Quotes *quotes, const char *file, uint32_t line);
