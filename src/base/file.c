/* Reading a whole file through the game's Files. */
#include "base/file.h"

/* The room is taken before the file is opened, so that running out of memory cannot leave it open. */
static ReadResult read_up_to(const Files *files, const char *path, char *text, size_t room, size_t *size)
{
    void *file = files->open(files->user, path);
    if (!file) {
        return READ_FAILED;
    }
    const int64_t count = files->read(files->user, file, 0, text, room);
    files->close(files->user, file);
    if (count < 0 || (uint64_t)count > room) {
        return READ_FAILED;
    }
    *size = (size_t)count;
    return READ_OK;
}

ReadResult file_read_all(const Files *files, const char *path, size_t size_limit, Arena *arena, char **text,
                         size_t *size)
{
    segue_file_info info = {0};
    if (!files->stat(files->user, path, &info)) {
        return READ_MISSING;
    }
    if (info.is_folder) {
        return READ_IS_FOLDER;
    }
    /* Asking for one byte more shows whether the file has grown, as it does while an editor saves it. */
    for (uint64_t expected = info.size; expected <= size_limit && expected < PTRDIFF_MAX;) {
        char *bytes = arena_alloc(arena, (size_t)expected + 1, 1);
        size_t count = 0;
        if (!bytes || read_up_to(files, path, bytes, (size_t)expected + 1, &count) != READ_OK) {
            return READ_FAILED;
        }
        if (count <= expected) {
            bytes[count] = '\0';
            *text = bytes;
            *size = count;
            return READ_OK;
        }
        expected = count > size_limit / 2 && count <= size_limit ? size_limit : (uint64_t)count * 2;
    }
    return READ_TOO_LARGE;
}

const char *read_result_text(ReadResult result)
{
    static const char *const texts[] = {
        [READ_OK] = "was read",
        [READ_MISSING] = "does not exist",
        [READ_IS_FOLDER] = "is a folder, not a file",
        [READ_TOO_LARGE] = "is too large",
        [READ_FAILED] = "cannot be read",
    };
    return texts[result];
}

bool file_exists(const char *path)
{
    segue_file_info info;
    return system_files()->stat(NULL, path, &info);
}

/* The system's stamps include the file's identity on the disk. */
bool file_is_same(const char *path, const char *other)
{
    const Files *files = system_files();
    segue_file_info first;
    segue_file_info second;
    if (!files->stat(NULL, path, &first) || !files->stat(NULL, other, &second) || first.stamp != second.stamp) {
        return false;
    }
    void *regular = files->open(NULL, path);
    if (regular) {
        files->close(NULL, regular);
    }
    return regular != NULL;
}
