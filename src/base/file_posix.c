/* The operating system's files, on POSIX. */
#include "base/file.h"

#include "base/draw.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Draw stamp_with_time(Draw stamp, struct timespec time)
{
    return draw_with(draw_with(stamp, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
}

static bool stat_path(void *user, const char *path, segue_file_info *info)
{
    (void)user;
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    const Draw identity =
        draw_with(draw_with((uint64_t)status.st_dev, (uint64_t)status.st_ino), (uint64_t)status.st_size);
    *info = (segue_file_info){
        .size = (uint64_t)status.st_size,
        .stamp = stamp_with_time(stamp_with_time(identity, status.st_mtim), status.st_ctim),
        .is_folder = S_ISDIR(status.st_mode),
    };
    return true;
}

/* A handle is the descriptor plus one, which needs no memory and is never null. */
static int descriptor_of(const void *file)
{
    return (int)((intptr_t)file - 1);
}

static void *open_file(void *user, const char *path)
{
    (void)user;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) {
        return NULL;
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return NULL;
    }
    return (void *)((intptr_t)descriptor + 1); /* NOLINT(performance-no-int-to-ptr) */
}

static int64_t read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    size_t done = 0;
    while (done < size) {
        const ssize_t count = pread(descriptor_of(file), (char *)buffer + done, size - done, (off_t)(offset + done));
        if (count == 0) {
            break;
        }
        if (count > 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return -1;
        }
    }
    return (int64_t)done;
}

static void close_file(void *user, void *file)
{
    (void)user;
    close(descriptor_of(file));
}

static bool list_folder(void *user, const char *folder, void (*found)(void *context, const char *name), void *context)
{
    (void)user;
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    errno = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            found(context, entry->d_name);
        }
        errno = 0;
    }
    const bool complete = errno == 0;
    closedir(listing);
    return complete;
}

const Files *system_files(void)
{
    static const Files files = {NULL, stat_path, open_file, read_file, close_file, list_folder};
    return &files;
}

FILE *file_create(const char *path)
{
    return fopen(path, "wbe");
}

FILE *file_create_new(const char *path)
{
    return fopen(path, "wbxe");
}

bool folder_create(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

_Static_assert(LONGEST_PATH >= PATH_MAX, "realpath fills up to PATH_MAX bytes");

bool path_on_disk(const char *path, char real[LONGEST_PATH])
{
    return realpath(path, real) != NULL;
}
