/* Writing a file so that the old one stays whole until the new one is. */
#pragma once

#include "base/memory.h"

#include <stdio.h>

/* It writes beside `path`, and renames on commit. */
typedef struct FileWriter FileWriter;
FileWriter *file_writer_open(const Allocator *allocator, const char *path);
bool file_writer_write(FileWriter *writer, const void *data, size_t size);
/* For a library that must seek. The writer still owns it. */
FILE *file_writer_stream(FileWriter *writer);
/* Both free the writer. Commit returns false, and leaves no trace, if any write failed. */
bool file_writer_commit(FileWriter *writer);
void file_writer_discard(FileWriter *writer);
