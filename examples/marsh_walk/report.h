/* All of the game's audio code. It says what exists and what happens, and the config decides what is heard. */
#pragma once

#include "marsh.h"

#include <segue.h>

/* Once, at the start; and once a frame, before segue_update. They return false if the config refused a call. */
bool report_landscape(segue *audio, const Marsh *marsh);
bool report_frame(segue *audio, const Marsh *marsh);
