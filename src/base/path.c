/* Paths as text. */
#include "base/path.h"

#include "base/ascii.h"

#include <string.h>

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

/* The part that ".." cannot climb out of: "/", "C:/", or the "//" before a server's name. */
static size_t root_length(const char *path)
{
    if (is_slash(path[0])) {
        return is_slash(path[1]) && !is_slash(path[2]) ? 2 : 1;
    }
    return ascii_is_letter(path[0]) && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

static size_t without_last_part(const char *path, size_t length, size_t floor)
{
    while (length > floor && path[length - 1] != '/') {
        length--;
    }
    return length > floor ? length - 1 : floor;
}

static void simplify(char *path)
{
    const size_t root = root_length(path);
    size_t floor = root;
    size_t length = root;
    size_t size = 0;
    for (const char *part = path + root; *part; part += size + (part[size] == '/')) {
        size = strcspn(part, "/");
        const bool climbs = size == 2 && part[0] == '.' && part[1] == '.';
        if (climbs && (length > floor || root > 0)) {
            length = without_last_part(path, length, floor);
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            if (length > root) {
                path[length++] = '/';
            }
            memmove(path + length, part, size);
            length += size;
            floor = climbs ? length : floor;
        }
    }
    if (length == 0) {
        path[length++] = '.';
    }
    path[length] = '\0';
}

char *path_join(Arena *arena, const char *folder, const char *path)
{
    const size_t kept = folder && root_length(path) == 0 ? strlen(folder) : 0;
    const size_t start = kept + (kept > 0 && !is_slash(folder[kept - 1]));
    const size_t size = strlen(path) + 1;
    /* The spare byte lets an empty path become ".". */
    char *joined = arena_alloc(arena, start + size + 1, 1);
    if (!joined) {
        return NULL;
    }
    if (kept > 0) {
        memcpy(joined, folder, kept + 1);
        joined[start - 1] = '/';
    }
    memcpy(joined + start, path, size);
    for (char *slash = strchr(joined, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    simplify(joined);
    return joined;
}

char *path_folder(Arena *arena, const char *path)
{
    const size_t length = (size_t)(path_name(path) - path);
    if (length == 0) {
        return arena_text(arena, ".", 1);
    }
    return arena_text(arena, path, length > root_length(path) ? length - 1 : length);
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

bool path_ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path);
    const size_t count = strlen(ending);
    if (count > length) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (ascii_lower(path[length - count + i]) != ascii_lower(ending[i])) {
            return false;
        }
    }
    return true;
}
