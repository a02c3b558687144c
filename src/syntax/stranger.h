/* Included files that may be anyone's. A config must not be able to have just any file quoted back in diagnostics. */
#pragma once

#include "syntax/readers.h"

/* Whether its name does not end in .segue, or it is a link to a file whose name does not. */
bool is_stranger(Arena *arena, const char *path);

/* Reads it only if it is made of Segue's sections, with no mistake in its syntax. Otherwise it returns false, after one
 * error at `named_at` that gives a line's number and none of its text. */
bool stranger_read(Document *document, DocumentReader *read, Block *block, Place named_at);
