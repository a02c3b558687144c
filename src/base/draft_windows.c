/* Replacing a file in one step, on Windows. */
#include "base/draft.h"

#include "base/file.h"
#include "base/wide_path.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

static void follow_links(WidePath *path)
{
    HANDLE file = CreateFileW(path->text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return;
    }
    WidePath followed;
    const DWORD length = GetFinalPathNameByHandleW(file, followed.text, WIDE_PATH_SIZE, 0);
    if (length > 0 && length < WIDE_PATH_SIZE) {
        *path = followed;
    }
    CloseHandle(file);
}

FILE *draft_create(Draft *draft, const char *target, const char *name)
{
    WidePath wide;
    errno = EINVAL;
    if (!path_widen(target, &wide)) {
        return NULL;
    }
    if (wcsncmp(wide.text, L"\\\\.\\", 4) == 0) {
        return file_create(target);
    }
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY))) {
        errno = attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return NULL;
    }
    follow_links(&wide);
    if (!path_narrow(wide.text, draft->target, PATH_SIZE)) {
        return NULL;
    }
    const int folder_length = (int)(path_name(draft->target) - draft->target);
    if (snprintf(draft->path, PATH_SIZE, "%.*s%s", folder_length, draft->target, name) >= PATH_SIZE) {
        return NULL;
    }
    return file_create(draft->path);
}

bool draft_sync(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

/* ReplaceFileW keeps the old file's permissions, and works while it is being read. It cannot make a new file. */
bool draft_replace_target(const Draft *draft)
{
    WidePath path;
    WidePath target;
    errno = EACCES;
    return path_widen(draft->path, &path) && path_widen(draft->target, &target) &&
           (ReplaceFileW(target.text, path.text, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
            MoveFileExW(path.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

void draft_remove(const Draft *draft)
{
    WidePath path;
    if (path_widen(draft->path, &path)) {
        DeleteFileW(path.text);
    }
}
