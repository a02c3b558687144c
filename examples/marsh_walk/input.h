/* Controls, from the keyboard or from a script. */
#pragma once

#include "marsh.h"

/* Keys and how many seconds to hold them, such as "d 2 wa 1.5 n 3". A capital runs, and "-" is no key. */
typedef struct {
    const char *rest;
    Controls held;
    float seconds_left;
} Script;

bool script_is_valid(const char *text);

/* These return false when it is time to quit. */
bool script_read(Script *script, float seconds, Controls *controls);
bool keyboard_read(Controls *controls);
