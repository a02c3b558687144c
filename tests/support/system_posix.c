/* What the tests need of POSIX. */
#define _XOPEN_SOURCE 700
#include "support/system.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define OPEN_FOLDERS 16
#define LINE_SIZE    8192

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool current_folder(char *path, size_t size)
{
    return getcwd(path, size) != NULL;
}

bool enter_folder(const char *path)
{
    return chdir(path) == 0;
}

bool make_folder(const char *path)
{
    return mkdir(path, 0700) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    (void)remove(path);
    return 0;
}

void remove_folder(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* A program for another processor runs through the emulator that the build names. */
int run_in_shell(const char *program, const char *arguments)
{
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "exec $SEGUE_EMULATOR '%s' %s", program, arguments);
    const int status = system(line); /* NOLINT(cert-env33-c): users run it from a shell too. */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
