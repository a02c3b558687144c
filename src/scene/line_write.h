/* Commands to scene lines that read back as the same commands. */
#pragma once

#include "scene/scene_text.h"

/* Stands where a config changed under something that was being recorded. */
#define RELOADED_LINE "inexact \"the config was reloaded\""

/* Adds the verb and its parts, with no time and no line ending. Names must be given as text. A `label` that is not
 * zero names a play, or the play that is stopped. */
void line_write(SceneText *text, const segue_command *command, uint32_t label);

/* Adds a name, in quotes if it needs them. */
void line_write_name(SceneText *text, const char *name);
