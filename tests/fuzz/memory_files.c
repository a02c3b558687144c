/* One folder of files that are held in memory. */
#include "memory_files.h"

#include <string.h>

static void *open_file(void *user, const char *path)
{
    for (MemoryFile *file = user; file->name; file++) {
        if (strcmp(file->name, path) == 0) {
            return file;
        }
    }
    return NULL;
}

static bool stat_file(void *user, const char *path, segue_file_info *info)
{
    const MemoryFile *file = open_file(user, path);
    *info = (segue_file_info){.size = file ? file->size : 0, .stamp = 1, .is_folder = strcmp(path, ".") == 0};
    return file || info->is_folder;
}

static int64_t read_part(void *user, void *handle, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    const MemoryFile *file = handle;
    if (offset >= file->size) {
        return 0;
    }
    const size_t count = file->size - offset < size ? (size_t)(file->size - offset) : size;
    memcpy(buffer, (const char *)file->bytes + offset, count);
    return (int64_t)count;
}

static void close_file(void *user, void *handle)
{
    (void)user;
    (void)handle;
}

static bool list_folder(void *user, const char *folder, void (*found)(void *context, const char *name), void *context)
{
    if (strcmp(folder, ".") != 0) {
        return false;
    }
    for (const MemoryFile *file = user; file->name; file++) {
        found(context, file->name);
    }
    return true;
}

Files memory_files(MemoryFile *files)
{
    return (Files){files, stat_file, open_file, read_part, close_file, list_folder};
}
