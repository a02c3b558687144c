/* The terminal console of `segue play`: shows a live engine, and turns keys and typed lines into scene lines. */
#pragma once

#include "scene/live.h"

typedef struct Console Console;

/* Null if there is no terminal that can show one. It sets the locale, so call it before any thread starts. */
Console *console_new(const char *config);

/* Takes over the terminal, until console_free. Typed lines share the labels and saves of `scene`. */
bool console_start(Console *console, Live *live, Scene *scene, uint64_t seed);

/* Call every few milliseconds, before live_update. Returns false once the user has finished. */
bool console_tick(Console *console);

void console_take_notice(Console *console, const segue_notice *notice);

/* A diagnostic about the config. */
void console_take_problem(Console *console, const segue_diagnostic *diagnostic);

/* A line that the engine has just taken. */
void console_take_line(Console *console, const SceneLine *line);

/* Gives the terminal back as it was. Null is harmless. */
void console_free(Console *console);
