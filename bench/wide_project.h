/* A large made-up game, in both syntaxes. */
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned songs, sounds, rows, files;
} ProjectSize;

/* Writes audio/, game.segue and game.cfg into a folder, which it makes. */
void write_project(const char *folder, ProjectSize size);

/* Writes game.segue again, with one line changed by `edition`. */
void edit_project(const char *folder, ProjectSize size, unsigned edition);

/* A scene of this many calls, spread over these seconds. */
void write_project_scene(const char *path, ProjectSize size, unsigned lines, double seconds);
