/* The files that are made from the schema. */
#pragma once

#include "compile/schema.h"

#include <stdio.h>

void write_manual(FILE *file);
void write_textmate(FILE *file);
void write_vim(FILE *file);

typedef enum { WORDS_SECTIONS, WORDS_KEYS, WORDS_CONSTANTS, WORDS_INPUTS, WORDS_OPERATORS, WORDS_UNITS } WordKind;

/* Writes words as a regular expression's alternatives, each once and the longest first. `dot` is how it spells a full
 * stop. */
void write_alternatives(FILE *file, WordKind kind, const char *dot);
