/* Each voice that is alive, with its gains from file to output. */
#pragma once

#include "report/quotes.h"

#include <stdio.h>

/* Whether a gain tells a reader anything: it changes the volume, or says how the voice came to play. */
bool gain_is_telling(const segue_gain *gain);

/* The words before a gain's name, such as "bus" or "distance of". */
const char *stage_word(const segue_voice *voice, const segue_gain *gain);

/* For `row_inputs`: what a route's row last read on an emitter, as its number among the quotes' texts. */
uint64_t row_inputs_key(const char *file, uint32_t line, const char *emitter);

/* Those that are heard come first, from the loudest down. */
void voice_list_print(segue *engine, Quotes *quotes, const Map *row_inputs, FILE *stream);
