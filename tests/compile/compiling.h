/* Compiles configs for tests. An audio file here is a line of text: its frames, its rate and any loop tags. */
#pragma once

#include "compile/compile.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define SECOND TICKS_PER_SECOND
#define FRAME  (TICKS_PER_SECOND / 48000)

/* A case whose folder holds a.wav to d.wav, each a minute at 48 kHz, and which frees what its tests compile. */
TCase *add_compiling_case(Suite *suite, const char *name);
void with_compiling(TCase *cases);

Compiled *compile_with(const Allocator *allocator, const char *path);
Compiled *compile_file(const char *path);
Compiled *compile_text(const char *text);

/* These fail the test on any diagnostic. */
const Bank *bank_of_file(const char *path);
const Bank *bank_of(const char *text);

/* A line for each: "line:column: message [code]". */
const char *diagnostics_text(Compiled *compiled);

/* Fails the test if there is none. */
const void *playable_named(const Bank *bank, const char *name);
const Bus *bus_named(const Bank *bank, const char *name);

/* Where parameter N reads as `inputs[N]`, and anything else as `inputs[0]`. A beat is half a second. */
Scope *scope_with(const float *inputs, Draw draw);
float number_at(const Value *value, float input);

/* All that a bank holds but its places. */
const char *describe_bank(const Bank *bank);

/* A growing text that is valid until the test ends. Zeros are empty. */
typedef struct {
    char *text;
    size_t length, capacity;
} Text;

void add_text(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);

void add_value_tests(Suite *suite);
void add_music_tests(Suite *suite);
void add_sound_tests(Suite *suite);
void add_like_tests(Suite *suite);
void add_limit_tests(Suite *suite);
void add_mistake_tests(Suite *suite);
void add_whole_config_tests(Suite *suite);
