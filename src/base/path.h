/* Paths as text: nothing here looks at a disk. */
#pragma once

#include "base/arena.h"

/* `path` as seen from `folder`, with '\' turned to '/', and "." and ".." worked out as far as they can be. */
char *path_join(Arena *arena, const char *folder, const char *path);

/* "." if it has none. */
char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);

/* Ignores ASCII case. `ending` includes its dot. */
bool path_ends_with(const char *path, const char *ending);
