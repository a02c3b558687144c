/* Tells Segue's files from others, so that a config cannot have just any file quoted back in diagnostics. */
#pragma once

#include "syntax/span.h"

/* Whether it is a key that tables are commonly headed by. */
bool is_telltale_key(Span word);

/* Whether it has only comments, or a section's name where a key would stand. In a block, a common key will do. */
bool looks_like_config(Span text, bool in_block);
