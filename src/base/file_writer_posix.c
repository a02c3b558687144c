/* Replacing a file in one step, on POSIX. */
#include "base/file.h"

#include "base/draw.h"
#include "base/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40

struct FileWriter {
    const Allocator *allocator;
    FILE *stream;
    char path[PATH_MAX];
    char draft[PATH_MAX]; /* empty for a device or a pipe, which is written to and must not be replaced */
};

static bool replace_name(char path[PATH_MAX], const char *name)
{
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX])
{
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0) {
            return true;
        }
        target[length] = '\0';
        if (!replace_name(path, target)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

static int create_draft(FileWriter *writer, const char *path, const struct stat *old)
{
    char name[32];
    const Draw unique = draw_with(draw_with(wall_nanoseconds(), (uint64_t)getpid()), thread_identity());
    (void)snprintf(name, sizeof name, ".segue-%016" PRIx64, unique);
    if (!replace_name(writer->path, path) || !follow_links(writer->path) ||
        !replace_name(writer->draft, writer->path) || !replace_name(writer->draft, name)) {
        return -1;
    }
    const mode_t mode = old ? old->st_mode & 0777U : 0666U;
    const int descriptor = open(writer->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 && old) {
        /* Undoes the umask. A file system without permissions refuses, which is no reason not to save. */
        (void)fchmod(descriptor, mode);
    }
    return descriptor;
}

static int open_destination(FileWriter *writer, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        return create_draft(writer, path, NULL);
    }
    if (!S_ISREG(old.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    }
    return access(path, W_OK) == 0 ? create_draft(writer, path, &old) : -1;
}

FileWriter *file_writer_open(const Allocator *allocator, const char *path)
{
    FileWriter *writer = memory_zeroed(allocator, 1, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    writer->allocator = allocator;
    const int descriptor = open_destination(writer, path);
    if (descriptor < 0) {
        memory_free(allocator, writer);
        return NULL;
    }
    writer->stream = fdopen(descriptor, "wb");
    if (!writer->stream) {
        close(descriptor);
        file_writer_discard(writer);
        return NULL;
    }
    return writer;
}

bool file_writer_write(FileWriter *writer, const void *data, size_t size)
{
    return size == 0 || fwrite(data, 1, size, writer->stream) == size;
}

bool file_writer_commit(FileWriter *writer)
{
    const bool drafted = writer->draft[0] != '\0';
    const bool stored =
        fflush(writer->stream) == 0 && !ferror(writer->stream) && (!drafted || fsync(fileno(writer->stream)) == 0);
    const bool closed = fclose(writer->stream) == 0;
    writer->stream = NULL;
    if (!stored || !closed || (drafted && rename(writer->draft, writer->path) != 0)) {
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
    if (writer->draft[0]) {
        unlink(writer->draft);
    }
    memory_free(writer->allocator, writer);
    errno = cause;
}
