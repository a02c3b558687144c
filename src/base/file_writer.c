/* Writing a file so that the old one stays whole until the new one is. */
#include "base/file_writer.h"

#include "base/draft.h"
#include "base/draw.h"
#include "base/thread.h"

#include <errno.h>
#include <inttypes.h>

struct FileWriter {
    const Allocator *allocator;
    FILE *stream;
    Draft draft;
};

FileWriter *file_writer_open(const Allocator *allocator, const char *path)
{
    FileWriter *writer = memory_zeroed(allocator, 1, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    char name[32];
    (void)snprintf(name, sizeof name, ".segue-%016" PRIx64, draw_with(wall_nanoseconds(), (uintptr_t)writer));
    writer->allocator = allocator;
    writer->stream = draft_create(&writer->draft, path, name);
    if (!writer->stream) {
        memory_free(allocator, writer);
        return NULL;
    }
    return writer;
}

bool file_writer_write(FileWriter *writer, const void *data, size_t size)
{
    return size == 0 || fwrite(data, 1, size, writer->stream) == size;
}

FILE *file_writer_stream(FileWriter *writer)
{
    return writer->stream;
}

bool file_writer_commit(FileWriter *writer)
{
    const bool drafted = writer->draft.path[0] != '\0';
    const bool stored =
        fflush(writer->stream) == 0 && !ferror(writer->stream) && (!drafted || draft_sync(writer->stream));
    const bool closed = fclose(writer->stream) == 0;
    writer->stream = NULL;
    if (!stored || !closed || (drafted && !draft_replace_target(&writer->draft))) {
        file_writer_discard(writer);
        return false;
    }
    memory_free(writer->allocator, writer);
    return true;
}

void file_writer_discard(FileWriter *writer)
{
    if (!writer) {
        return;
    }
    const int cause = errno;
    if (writer->stream) {
        (void)fclose(writer->stream);
    }
    if (writer->draft.path[0]) {
        draft_remove(&writer->draft);
    }
    memory_free(writer->allocator, writer);
    errno = cause;
}
