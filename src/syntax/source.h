/* A file to a document that is ready for a reader. */
#pragma once

#include "syntax/document.h"

/* Reads the file into the document's source, which has its path. A file that cannot be read is reported at `named_at`.
 * Returns false after any error. */
bool source_load(Document *document, const char *path, Place named_at, bool straighten_quotes);
