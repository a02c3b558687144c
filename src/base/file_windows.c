/* The operating system's files, on Windows. */
#include "base/file.h"

#include "base/draw.h"
#include "base/wide_path.h"

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

#define LARGEST_READ ((size_t)1 << 30U)

/* Everything is shared, so that the designer can save over a file that is playing. */
static HANDLE open_on_disk(const char *path, DWORD access, DWORD flags)
{
    WidePath wide;
    if (!path_widen(path, &wide)) {
        return NULL;
    }
    HANDLE file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, flags, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    if (GetFileType(file) != FILE_TYPE_DISK) {
        CloseHandle(file);
        return NULL;
    }
    return file;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32U | low;
}

static bool stat_path(void *user, const char *path, segue_file_info *info)
{
    (void)user;
    HANDLE file = open_on_disk(path, FILE_READ_ATTRIBUTES, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    const bool known = GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    if (!known) {
        return false;
    }
    const uint64_t size = joined(facts.nFileSizeHigh, facts.nFileSizeLow);
    const Draw identity = draw_with(joined(facts.nFileIndexHigh, facts.nFileIndexLow), size);
    *info = (segue_file_info){
        .size = size,
        .stamp = draw_with(identity, joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)),
        .is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
    };
    return true;
}

static void *open_file(void *user, const char *path)
{
    (void)user;
    return open_on_disk(path, GENERIC_READ, FILE_ATTRIBUTE_NORMAL);
}

static int64_t read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    size_t done = 0;
    while (done < size) {
        OVERLAPPED position = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32U)};
        const DWORD wanted = (DWORD)(size - done < LARGEST_READ ? size - done : LARGEST_READ);
        DWORD count = 0;
        if (!ReadFile(file, (char *)buffer + done, wanted, &count, &position) && GetLastError() != ERROR_HANDLE_EOF) {
            return -1;
        }
        if (count == 0) {
            break;
        }
        done += count;
    }
    return (int64_t)done;
}

static void close_file(void *user, void *file)
{
    (void)user;
    CloseHandle(file);
}

static bool list_folder(void *user, const char *folder, void (*found)(void *context, const char *name), void *context)
{
    (void)user;
    WidePath pattern;
    if (!path_widen(folder, &pattern)) {
        return false;
    }
    const size_t length = wcslen(pattern.text);
    wmemcpy(pattern.text + length - (pattern.text[length - 1] == L'\\'), L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND;
    }
    do {
        char name[MAX_PATH * 3];
        if (path_narrow(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            found(context, name);
        }
    } while (FindNextFileW(listing, &entry));
    const bool complete = GetLastError() == ERROR_NO_MORE_FILES;
    FindClose(listing);
    return complete;
}

const Files *system_files(void)
{
    static const Files files = {NULL, stat_path, open_file, read_file, close_file, list_folder};
    return &files;
}

FILE *file_create(const char *path)
{
    WidePath wide;
    return path_widen(path, &wide) ? _wfopen(wide.text, L"wbN") : NULL;
}

FILE *file_create_new(const char *path)
{
    WidePath wide;
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    const int descriptor = path_widen(path, &wide) ? _wopen(wide.text, flags, _S_IREAD | _S_IWRITE) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0) {
        _close(descriptor);
    }
    return stream;
}

bool folder_create(const char *path)
{
    WidePath wide;
    return path_widen(path, &wide) &&
           (GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES || _wmkdir(wide.text) == 0);
}

bool path_on_disk(const char *path, char real[LONGEST_PATH])
{
    HANDLE file = open_on_disk(path, FILE_READ_ATTRIBUTES, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) {
        return false;
    }
    WidePath wide;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    return length > 0 && length < WIDE_PATH_SIZE && path_narrow(path_short_form(&wide), real, LONGEST_PATH);
}
