/* One folder of files that are held in memory. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
} MemoryFile;

/* The last file has no name. The array must outlive the result. */
Files memory_files(MemoryFile *files);
