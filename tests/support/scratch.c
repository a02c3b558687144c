/* The folder and the memory that last for one test, and the files that tests read and write. */
#include "support/scratch.h"
#include "support/support.h"

#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char starting_folder[PATH_MAX];
static const char *run_folder;
static Arena run_memory, test_memory;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    (void)remove(path);
    return 0;
}

static void require(bool worked, const char *what)
{
    if (!worked) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

void scratch_begin_run(void)
{
    run_memory.allocator = test_memory.allocator = system_allocator();
    require(getcwd(starting_folder, sizeof starting_folder) != NULL, "getcwd");
    const char *temporary = getenv("TMPDIR");
    char *folder = path_join(&run_memory, starting_folder,
                             path_join(&run_memory, temporary ? temporary : "/tmp", "segue-test-XXXXXX"));
    require(mkdtemp(folder) != NULL, folder);
    run_folder = folder;
}

void scratch_end_run(void)
{
    require(chdir(starting_folder) == 0, starting_folder);
    nftw(run_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&test_memory);
    arena_free(&run_memory);
}

void scratch_begin_test(void)
{
    char *folder = path_join(&test_memory, run_folder, "XXXXXX");
    ck_assert_msg(mkdtemp(folder) && chdir(folder) == 0, "cannot make %s: %s", folder, strerror(errno));
}

void scratch_end_test(void)
{
    arena_free(&test_memory);
}

void *scratch_alloc(size_t count, size_t size)
{
    void *block = arena_alloc(&test_memory, count, size);
    ck_assert_ptr_nonnull(block);
    return block;
}

const char *real_path(const char *relative)
{
    const char *folder = getenv("SEGUE_REAL_DATA");
    ck_assert_msg(folder, "a test of real material belongs in a case from add_real_data_case");
    return path_join(&test_memory, path_join(&test_memory, starting_folder, folder), relative);
}

const char *project_path(const char *relative)
{
    return path_join(&test_memory, PROJECT_ROOT, relative);
}

const char *command_path(void)
{
    return COMMAND_PATH;
}

void make_folders_for(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(arena_text(&test_memory, path, (size_t)(slash - path)), 0777);
    }
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    make_folders_for(path);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s: %s", path, strerror(errno));
    const bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    ck_assert_msg(fclose(file) == 0 && written, "cannot write %s: %s", path, strerror(errno));
}

char *read_file(const char *path, size_t *size)
{
    char *text = NULL;
    size_t length = 0;
    const ReadResult result = file_read_all(system_files(), path, SIZE_MAX, &test_memory, &text, &length);
    ck_assert_msg(result == READ_OK, "%s %s", path, read_result_text(result));
    if (size) {
        *size = length;
    }
    return text;
}
