/* Whether a path stays inside the folder that a game confines configs to. */

#include "syntax/confine.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>

char *path_resolve(Arena *arena, const char *path)
{
    char resolved[LONGEST_PATH];
    return path_on_disk(path, resolved) ? path_join(arena, ".", resolved) : NULL;
}

static bool climbs(const char *path)
{
    return strcmp(path, "..") == 0 || strncmp(path, "../", strlen("../")) == 0;
}

bool path_lies_within(Arena *arena, const char *folder, const char *path)
{
    folder = path_join(arena, ".", folder);
    path = path_join(arena, ".", path);
    if (strcmp(folder, ".") == 0) {
        return !climbs(path) && path[0] != '/' && !strchr(path, ':');
    }
    const size_t length = strlen(folder);
    if (strncmp(folder, path, length) != 0) {
        return false;
    }
    return path[length] == '\0' || folder[length - 1] == '/' || (path[length] == '/' && !climbs(path + length + 1));
}

bool path_is_confined(Arena *arena, const char *folder, const char *path)
{
    char real_folder[LONGEST_PATH];
    char real_path[LONGEST_PATH];
    if (!path_on_disk(folder, real_folder)) {
        return path_lies_within(arena, folder, path);
    }
    /* What is missing is judged by the nearest folder above it, so that the answer does not tell what exists outside.
     */
    while (!path_on_disk(path, real_path)) {
        const char *above = path_folder(arena, path);
        if (strcmp(above, path) == 0) {
            return false;
        }
        path = above;
    }
    return path_lies_within(arena, real_folder, real_path);
}
