/* A project that uses every kind of definition, in several editions, and a game that calls it at random. */
#pragma once

#include "base/draw.h"
#include "hearing.h"

/* Writes its audio, which all editions share. */
void write_everything_files(void);

/* Editions differ in names, order, shapes and buses, as far as an edit could. */
const char *everything_config(uint32_t edition);

/* One call, which may well be refused. */
void call_at_random(segue *engine, Draw draw);

/* Stops everything, and plays on until it must have ended. */
void stop_everything(segue *engine);

/* One of these texts, by a salt and the `draw` that is in scope. */
#define PICK(salt, ...)                                                                                                \
    pick(draw, salt, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))
const char *pick(Draw draw, uint32_t salt, const char *const *choices, size_t count);
