/* The three spellings. Each adds what its document says to a block. */
#pragma once

#include "syntax/document.h"

typedef void DocumentReader(Document *document, Block *block);

void braces_read(Document *document, Block *block);

/* Without the lgpl option, these two only report that they were left out. */
void libconfig_read(Document *document, Block *block);
void spreadsheet_read(Document *document, Block *block);
