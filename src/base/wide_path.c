/* Paths as Windows takes them: in UTF-16, whatever the system's code page. */
#include "base/wide_path.h"

#include <wchar.h>
#include <windows.h>

#define SPARE      16
#define LONG_FORM  L"\\\\?\\"
#define LONG_SHARE L"\\\\?\\UNC"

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
    const wchar_t *prefix = LONG_FORM;
    size_t skipped = 0;
    if (full.text[0] == L'\\') {
        const bool is_share = full.text[2] != L'?' && full.text[2] != L'.';
        prefix = is_share ? LONG_SHARE : L"";
        skipped = is_share;
    }
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), full.text + skipped, length + 1 - skipped);
    return true;
}

const wchar_t *path_short_form(WidePath *wide)
{
    if (wcsncmp(wide->text, LONG_SHARE, wcslen(LONG_SHARE)) == 0) {
        wchar_t *share = wide->text + wcslen(LONG_SHARE) - 1;
        *share = L'\\';
        return share;
    }
    return wcsncmp(wide->text, LONG_FORM, wcslen(LONG_FORM)) == 0 ? wide->text + wcslen(LONG_FORM) : wide->text;
}

bool path_narrow(const wchar_t *wide, char *path, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL) > 0;
}
