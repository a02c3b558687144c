/* A scene's own text, and that of the files it names. */
#pragma once

#include "scene/scene.h"

/* Tidied, so that every line ends in '\n'. On null it has said why; a file that cannot be read is blamed on `named_at`,
 * unless that is nowhere. */
const Source *scene_source_load(Scene *scene, const char *path, Place named_at);

const Source *scene_source_typed(Scene *scene, const char *text);

/* Moves `line`, which starts as {.source = source}, to the next one. Returns false past the last. */
bool source_next_line(Place *line);
