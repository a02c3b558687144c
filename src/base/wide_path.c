/* Paths as Windows takes them: in UTF-16, whatever the system's code page. */
#include "base/wide_path.h"

#include <wchar.h>
#include <windows.h>

#define SPARE 16

bool path_widen(const char *path, WidePath *wide)
{
    WidePath full;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, WIDE_PATH_SIZE)) {
        return false;
    }
    const DWORD length = GetFullPathNameW(wide->text, WIDE_PATH_SIZE - SPARE, full.text, NULL);
    if (length == 0 || length >= WIDE_PATH_SIZE - SPARE) {
        return false;
    }
    const wchar_t *prefix = L"\\\\?\\";
    size_t skipped = 0;
    if (full.text[0] == L'\\') {
        const bool is_share = full.text[2] != L'?' && full.text[2] != L'.';
        prefix = is_share ? L"\\\\?\\UNC" : L"";
        skipped = is_share;
    }
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), full.text + skipped, length + 1 - skipped);
    return true;
}

bool path_narrow(const wchar_t *wide, char *path, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL) > 0;
}
