/* Replacing a file in one step, on Windows. */
#include "base/draft.h"
#include "base/path.h"

#include "base/wide_path.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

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
    if (!path_on_disk(target, draft->target) && !path_narrow(wide.text, draft->target, LONGEST_PATH)) {
        return NULL;
    }
    const int folder_length = (int)(path_name(draft->target) - draft->target);
    if (snprintf(draft->path, LONGEST_PATH, "%.*s%s", folder_length, draft->target, name) >= LONGEST_PATH) {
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
