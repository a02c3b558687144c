/* The system's files, with a note of each one that is opened. */
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "base/name.h"
#include "base/thread.h"

/* It must stay where it is. Any thread may open files through it; ask about them while none does. */
typedef struct {
    Files files;
    Mutex lock;
    Arena arena;
    Map endings; /* every path, and each of its endings after a '/' */
    Map paths;   /* told apart byte for byte */
    const char **opened;
    uint32_t count;
} FileLog;

bool file_log_init(FileLog *log);
void file_log_free(FileLog *log);

/* Whether any path is called this: "a.wav" and "steps/a.wav" both name "audio/steps/a.wav". */
bool file_log_has(const FileLog *log, const char *name);
bool path_is_called(const char *path, NameId name);

/* The path without its first folder, or null if it has none. */
const char *path_shorter_ending(const char *path);
