/* Compares the paths that a command will write with each other, and with its inputs. */
#include "cli/output_paths.h"

#include "base/path.h"
#include "syntax/confine.h"

#include <string.h>

typedef struct {
    const char *option;
    const char *path; /* null if it was not given */
    bool is_audio;
} OutputPath;

#define OUTPUT_COUNT 4

static OutputPath output_at(const Options *options, size_t index)
{
    const OutputPath outputs[OUTPUT_COUNT] = {{"--output", options->output, true},
                                              {"--trace", options->trace, false},
                                              {"--report", options->report, false},
                                              {"--junit", options->junit, false}};
    return outputs[index];
}

/* The file need not exist yet, so it is its folder that is resolved. */
static const char *settled_path(Arena *arena, const char *path)
{
    const char *folder = path_folder(arena, path);
    const char *real = folder ? path_resolve(arena, folder) : NULL;
    return real ? path_join(arena, real, path_name(path)) : NULL;
}

static bool are_one_file(const char *path, const char *other)
{
    Arena arena = {.allocator = system_allocator()};
    const char *settled = settled_path(&arena, path);
    const char *settled_other = settled_path(&arena, other);
    const bool alike = settled && settled_other && strcmp(settled, settled_other) == 0;
    arena_free(&arena);
    return alike || file_is_same(path, other);
}

bool outputs_are_distinct(const Options *options)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const OutputPath output = output_at(options, i);
        for (size_t earlier = 0; output.path && earlier < i; earlier++) {
            const OutputPath other = output_at(options, earlier);
            if (other.path && are_one_file(output.path, other.path)) {
                usage_error(options->subcommand, "%s and %s name the same file", output.option, other.option);
                return false;
            }
        }
    }
    return true;
}

/* The engine reads the player's settings by itself, so they are not in the log. */
static bool was_read(const char *path, const Options *options, const FileLog *inputs)
{
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (file_is_same(path, inputs->opened[i])) {
            return true;
        }
    }
    return options->settings && file_is_same(path, options->settings);
}

/* With its value forgotten, an option takes the next argument, which may be the first of a list of scenes. */
static bool is_project_file(const char *path)
{
    static const char *const endings[] = {".segue", ".cfg",  ".scene", ".csv",  ".ini",
                                          ".wav",   ".flac", ".ogg",   ".opus", ".mp3"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (path_ends_with(path, endings[i])) {
            return file_exists(path);
        }
    }
    return false;
}

bool outputs_are_safe(const Options *options, const FileLog *inputs)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const OutputPath output = output_at(options, i);
        if (output.path && was_read(output.path, options, inputs)) {
            fault("'%s' is one of the files being played, so it was not overwritten; choose another name", output.path);
            return false;
        }
        if (output.path && !output.is_audio && is_project_file(output.path)) {
            fault("'%s' is not a file that %s writes, so it was not overwritten; choose another name", output.path,
                  output.option);
            return false;
        }
    }
    return true;
}
