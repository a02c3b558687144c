/* Whether an engine would accept a line's command. */
#pragma once

#include "scene/scene.h"

/* Judges by the config that the engine has now. Errors go to `diagnostics`. */
bool check_command_line(segue *engine, const SceneLine *line, Diagnostics *diagnostics);
