/* What the tests need of Windows. */
#include "support/system.h"

#include "base/file.h"
#include "base/wide_path.h"

#include <stdlib.h>
#include <windows.h>

const char *temporary_folder(void)
{
    static char path[WIDE_PATH_SIZE];
    WidePath wide;
    return GetTempPathW(WIDE_PATH_SIZE, wide.text) && path_narrow(wide.text, path, sizeof path) ? path : ".";
}

bool current_folder(char *path, size_t size)
{
    WidePath wide;
    return GetCurrentDirectoryW(WIDE_PATH_SIZE, wide.text) && path_narrow(wide.text, path, size);
}

/* A working directory cannot be in the long form. */
bool enter_folder(const char *path)
{
    WidePath wide;
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, WIDE_PATH_SIZE) && SetCurrentDirectoryW(wide.text);
}

bool make_folder(const char *path)
{
    WidePath wide;
    return path_widen(path, &wide) && CreateDirectoryW(wide.text, NULL);
}

static void remove_entry(void *folder, const char *name)
{
    char path[WIDE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    remove_folder(path);
}

void remove_folder(const char *path)
{
    WidePath wide;
    if (path_widen(path, &wide) && !DeleteFileW(wide.text) && !RemoveDirectoryW(wide.text)) {
        char folder[WIDE_PATH_SIZE];
        snprintf(folder, sizeof folder, "%s", path);
        system_files()->list(NULL, folder, remove_entry, folder);
        RemoveDirectoryW(wide.text);
    }
}

int run_in_shell(const char *program, const char *arguments)
{
    char full[WIDE_PATH_SIZE];
    char line[WIDE_PATH_SIZE * 2];
    WidePath wide;
    if (!path_widen(program, &wide) || !path_narrow(path_short_form(&wide), full, sizeof full)) {
        return -1;
    }
    snprintf(line, sizeof line, "\"\"%s\" %s\"", full, arguments);
    return MultiByteToWideChar(CP_UTF8, 0, line, -1, wide.text, WIDE_PATH_SIZE) ? _wsystem(wide.text) : -1;
}
