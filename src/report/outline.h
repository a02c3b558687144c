/* A config's definitions, without its audio. */
#pragma once

#include "compile/compile.h"
#include "report/texts.h"

/* Null if it has errors, which are not reported. Free `compiled` either way. */
const Bank *outline_read(Compiled *compiled, const segue_desc *desc);

/* "sound", "layer", "song" and so on. */
const char *playable_word(const Playable *playable);

/* "file:line", or "" for nowhere. */
const char *where_is(Arena *arena, Place place);
