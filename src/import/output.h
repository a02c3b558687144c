/* A config being written: its text, and names that are safe in it. */
#pragma once

#include "base/map.h"

/* Ready to use, inside a guard_run, once `arena` is set. */
typedef struct {
    Arena *arena;
    char *text;
    size_t length;
    uint32_t depth;
} Output;

void output_line(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* `name` is as it is to be written. */
void output_open(Output *output, const char *name);
void output_close(Output *output);

/* As a key or an item: in quotes, unless it is plainly harmless. */
const char *output_text(Arena *arena, const char *text);
const char *output_number(Arena *arena, double number);

/* Adds `wanted` to the names that are taken, with a number after it if that is what it takes. */
const char *claim_name(Arena *arena, Map *taken, const char *wanted);
