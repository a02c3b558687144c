/* The folder and the memory that last for one test, and the files that tests read and write. */
#include "support/scratch.h"
#include "support/support.h"
#include "support/system.h"

#include "base/draw.h"
#include "base/file.h"
#include "base/path.h"
#include "base/thread.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char starting_folder[4096];
static const char *run_folder;
static Arena run_memory, test_memory;

static void require(bool worked, const char *what)
{
    if (!worked) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static const char *make_new_folder(Arena *arena, const char *parent)
{
    const uint32_t number = (uint32_t)draw_with(wall_nanoseconds(), thread_identity());
    const char *folder = path_join(arena, parent, arena_format(arena, "segue-%08" PRIx32, number));
    require(make_folder(folder), folder);
    return folder;
}

void scratch_begin_run(void)
{
    run_memory.allocator = test_memory.allocator = system_allocator();
    require(current_folder(starting_folder, sizeof starting_folder), "the working directory");
    run_folder = make_new_folder(&run_memory, path_join(&run_memory, starting_folder, temporary_folder()));
}

void scratch_end_run(void)
{
    require(enter_folder(starting_folder), starting_folder);
    remove_folder(run_folder);
    arena_free(&test_memory);
    arena_free(&run_memory);
}

void scratch_begin_test(void)
{
    require(enter_folder(make_new_folder(&test_memory, run_folder)), run_folder);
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

const char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&test_memory, format, arguments);
    va_end(arguments);
    ck_assert_ptr_nonnull(text);
    return text;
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
        make_folder(arena_text(&test_memory, path, (size_t)(slash - path)));
    }
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    make_folders_for(path);
    FILE *file = file_create(path);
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

static const char *take_printed(const char *path)
{
    char *text = read_file(path, NULL);
    char *kept = text;
    for (const char *letter = text; *letter; letter++) {
        if (letter[0] != '\r' || letter[1] != '\n') {
            *kept++ = *letter;
        }
    }
    *kept = '\0';
    return text;
}

/* What it prints is kept outside the test's folder, which then holds only what the command made. */
CommandResult run_segue(const char *arguments)
{
    const char *output = path_join(&test_memory, run_folder, "output");
    const char *errors = path_join(&test_memory, run_folder, "errors");
    const int status =
        run_in_shell(COMMAND_PATH, arena_format(&test_memory, "%s >\"%s\" 2>\"%s\"", arguments, output, errors));
    return (CommandResult){status, take_printed(output), take_printed(errors)};
}

typedef struct {
    const char *folder;
    const char **paths;
    size_t count;
} Listing;

static void list_entry(void *context, const char *name)
{
    Listing *listing = context;
    const char *parent = listing->folder;
    listing->folder = path_join(&test_memory, parent, name);
    if (!system_files()->list(NULL, listing->folder, list_entry, listing)) {
        listing->paths[listing->count++] = listing->folder;
        listing->paths = arena_grow(&test_memory, listing->paths, listing->count, sizeof *listing->paths);
    }
    listing->folder = parent;
}

const char **files_under(const char *folder)
{
    Listing listing = {folder, arena_grow(&test_memory, NULL, 0, sizeof *listing.paths), 0};
    ck_assert_msg(system_files()->list(NULL, folder, list_entry, &listing), "cannot list %s", folder);
    return listing.paths;
}
