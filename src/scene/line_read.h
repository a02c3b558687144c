/* A verb and its parts, to a line of a scene. */
#pragma once

#include "scene/scanner.h"
#include "scene/scene.h"

/* Reads from the verb to the end of the line, inside the scene's guard. On null it has reported why. */
SceneLine *line_read(Scene *scene, Scanner *scanner);
