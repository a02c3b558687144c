/* Whether a path stays inside the folder that a game confines configs to. */
#pragma once

#include "base/arena.h"
#include "base/path.h"

/* `path` comes from path_join, and need not exist. If the system knows the folder, symbolic links are followed. */
bool path_is_confined(Arena *arena, const char *folder, const char *path);

/* By their text alone. A folder lies within itself. */
bool path_lies_within(Arena *arena, const char *folder, const char *path);

/* The system's absolute path for it, with symbolic links followed, or null if it has none. */
char *path_resolve(Arena *arena, const char *path);
