/* One part of a verb, to its place in a line. */
#pragma once

#include "scene/scanner.h"
#include "scene/scene.h"

typedef struct {
    Scene *scene;
    Scanner *scanner;
    SceneLine *line;
    segue_command *command;
    const Part *part;
    bool stops_all;
} LineReader;

void part_read(LineReader *reader, const Part *part);
