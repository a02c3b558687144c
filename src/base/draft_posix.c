/* Replacing a file in one step, on POSIX. */
#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40

static bool replace_name(char path[LONGEST_PATH], const char *name)
{
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= LONGEST_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(char path[LONGEST_PATH])
{
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[LONGEST_PATH];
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

static int create_beside(Draft *draft, const char *target, const char *name, const struct stat *old)
{
    if (!replace_name(draft->target, target) || !follow_links(draft->target) ||
        !replace_name(draft->path, draft->target) || !replace_name(draft->path, name)) {
        return -1;
    }
    const mode_t mode = old ? old->st_mode & 0777U : 0666U;
    const int descriptor = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 && old) {
        /* Undoes the umask. A file system without permissions refuses, which is no reason not to save. */
        (void)fchmod(descriptor, mode);
    }
    return descriptor;
}

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat opened;
    return fstat(descriptor, &opened) == 0 && opened.st_dev == file->st_dev && opened.st_ino == file->st_ino;
}

static int open_destination(Draft *draft, const char *target, const char *name)
{
    struct stat old;
    if (stat(target, &old) != 0) {
        return create_beside(draft, target, name, NULL);
    }
    /* /dev/stdout may lead to a log that the shell has opened, which is to be added to and not replaced. */
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        if (is_open_as(stream, &old)) {
            return fcntl(stream, F_DUPFD_CLOEXEC, 0);
        }
    }
    if (!S_ISREG(old.st_mode)) {
        return open(target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    }
    return access(target, W_OK) == 0 ? create_beside(draft, target, name, &old) : -1;
}

FILE *draft_create(Draft *draft, const char *target, const char *name)
{
    const int descriptor = open_destination(draft, target, name);
    if (descriptor < 0) {
        return NULL;
    }
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        draft_remove(draft);
    }
    return stream;
}

bool draft_sync(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

bool draft_replace_target(const Draft *draft)
{
    return rename(draft->path, draft->target) == 0;
}

void draft_remove(const Draft *draft)
{
    unlink(draft->path);
}
