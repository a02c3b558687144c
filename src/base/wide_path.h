/* Paths as Windows takes them: in UTF-16, whatever the system's code page. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define WIDE_PATH_SIZE 4096

typedef struct {
    wchar_t text[WIDE_PATH_SIZE];
} WidePath;

/* The result is absolute, and in the form that may pass 260 characters. It leaves room to add two more. */
bool path_widen(const char *path, WidePath *wide);

/* Undoes the long form, in place. */
const wchar_t *path_short_form(WidePath *wide);

bool path_narrow(const wchar_t *wide, char *path, size_t size);
