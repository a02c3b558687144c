/* Notes which files a config and its scenes read. */
#include "scene/file_log.h"

#include "base/draw.h"

#include <string.h>

const char *path_shorter_ending(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

bool path_is_called(const char *path, NameId name)
{
    while (path && name_id(path) != name) {
        path = path_shorter_ending(path);
    }
    return path != NULL;
}

static bool note_path(FileLog *log, const char *path)
{
    const uint64_t key = draw_with_text(0, path) | 1U;
    if (map_get(&log->paths, key) != MAP_ABSENT) {
        return true;
    }
    const char *copy = arena_text(&log->arena, path, strlen(path));
    const char **opened = copy ? arena_grow(&log->arena, log->opened, log->count, sizeof *opened) : NULL;
    if (!opened) {
        return false;
    }
    log->opened = opened;
    opened[log->count++] = copy;
    bool stored = map_put_in(&log->paths, &log->arena, key, 0);
    for (const char *ending = path; ending; ending = path_shorter_ending(ending)) {
        stored &= map_put_in(&log->endings, &log->arena, name_id(ending), 0);
    }
    return stored;
}

static void *open_and_note(void *user, const char *path)
{
    FileLog *log = user;
    mutex_lock(&log->lock);
    const bool noted = note_path(log, path);
    mutex_unlock(&log->lock);
    return noted ? system_files()->open(system_files()->user, path) : NULL;
}

bool file_log_init(FileLog *log)
{
    /* The system's own functions ignore `user`. */
    *log = (FileLog){.files = *system_files(), .arena.allocator = system_allocator()};
    log->files.user = log;
    log->files.open = open_and_note;
    return mutex_init(&log->lock);
}

void file_log_free(FileLog *log)
{
    arena_free(&log->arena);
    mutex_destroy(&log->lock);
}

bool file_log_has(const FileLog *log, const char *name)
{
    return map_get(&log->endings, name_id(name)) != MAP_ABSENT;
}
