/* Files, through the game's hooks or on the disk. Paths are UTF-8, with '/'. */
#pragma once

#include "base/arena.h"

#include <stdio.h>

#define LONGEST_PATH 4096

typedef segue_files Files;

/* The operating system's. It opens only regular files, so that a pipe or a device cannot hang a load. */
const Files *system_files(void);

typedef enum { READ_OK, READ_MISSING, READ_IS_FOLDER, READ_TOO_LARGE, READ_FAILED } ReadResult;

/* The text is terminated. */
ReadResult file_read_all(const Files *files, const char *path, size_t size_limit, Arena *arena, char **text,
                         size_t *size);

/* Words that follow the file's name: "does not exist". */
const char *read_result_text(ReadResult result);

/* Writes in place, for a file that must keep what it has so far if the program dies. */
FILE *file_create(const char *path);

/* The same, but it fails with EEXIST if anything has that name. */
FILE *file_create_new(const char *path);

/* One level. It is no failure if something has that name already. */
bool folder_create(const char *path);

/* Whether the system has a file or a folder of this name. */
bool file_exists(const char *path);

/* Whether both are one regular file, by whatever links. */
bool file_is_same(const char *path, const char *other);

/* Absolute, with links followed. False if there is no such file or folder. */
bool path_on_disk(const char *path, char real[LONGEST_PATH]);
