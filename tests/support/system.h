/* What the tests need of the operating system that the library does not. Paths are UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

const char *temporary_folder(void);
bool current_folder(char *path, size_t size);
bool enter_folder(const char *path);

/* False if it was already there. */
bool make_folder(const char *path);

/* With all that is in it. Links are removed, not followed. */
void remove_folder(const char *path);

/* The exit code, or -1 if it crashed. */
int run_in_shell(const char *program, const char *arguments);
