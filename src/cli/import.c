/* segue import: converts another system's project to a config. */
#include "base/file.h"
#include "base/file_writer.h"
#include "base/path.h"
#include "cli/diagnostic_output.h"
#include "cli/subcommands.h"
#include "import/oaml.h"
#include "syntax/confine.h"

#include <string.h>

#define MOST_FOLDERS_UP 3

typedef struct {
    const Options *options;
    Arena arena;
    Diagnostics diagnostics;
    int exit_code;
} Import;

static bool holds_audio(Arena *arena, const char *folder, const OamlProject *project)
{
    for (const OamlTrack *track = project->tracks; track < project->tracks + project->track_count; track++) {
        for (const OamlClip *clip = track->clips; clip < track->clips + track->clip_count; clip++) {
            if (file_exists(path_join(arena, folder, clip->files[0].path))) {
                return true;
            }
        }
    }
    return false;
}

/* oaml's paths start from the game's working directory, which is mostly the file's own folder or one above it. */
static const char *find_audio_folder(Arena *arena, const char *own_folder, const OamlProject *project)
{
    const char *folder = own_folder;
    for (int up = 0; up <= MOST_FOLDERS_UP; up++, folder = path_folder(arena, folder)) {
        if (holds_audio(arena, folder, project)) {
            return folder;
        }
    }
    return own_folder;
}

/* Both are resolved. On another drive, `to` stays as it is. */
static const char *relative_folder(Arena *arena, const char *from, const char *to)
{
    const char *climb = ".";
    while (!path_lies_within(arena, from, to)) {
        const char *above = path_folder(arena, from);
        if (strcmp(above, from) == 0) {
            return to;
        }
        from = above;
        climb = path_join(arena, climb, "..");
    }
    const char *rest = to + strlen(from);
    return path_join(arena, climb, rest + (*rest == '/'));
}

static int save(const char *path, const Output *output)
{
    FileWriter *writer = file_writer_open(system_allocator(), path);
    if (writer) {
        file_writer_write(writer, output->text, output->length);
    }
    return writer && file_writer_commit(writer) ? EXIT_OK : cannot_write(path);
}

/* A config is edited by hand once it has been imported, and a second import would lose those edits. */
static bool would_lose_text(Arena *arena, const char *path, const Output *output)
{
    segue_file_info info = {0};
    if (!system_files()->stat(NULL, path, &info) || info.is_folder || info.size == 0) {
        return false;
    }
    char *text = NULL;
    size_t size = 0;
    return file_read_all(system_files(), path, output->length, arena, &text, &size) != READ_OK ||
           size != output->length || memcmp(text, output->text, size) != 0;
}

static int convert(Import *import, OamlProject *project)
{
    Arena *arena = &import->arena;
    const Options *options = import->options;
    const char *input = path_resolve(arena, options->operands[1]);
    const char *output_folder = path_resolve(arena, path_folder(arena, options->output));
    if (!input || !output_folder) {
        return fault("cannot write '%s', since its folder does not exist", options->output);
    }
    if (file_is_same(options->output, input)) {
        return fault("'%s' is the file being imported; choose another name for the config", options->output);
    }
    const char *audio = options->audio ? path_resolve(arena, options->audio)
                                       : find_audio_folder(arena, path_folder(arena, input), project);
    if (!audio) {
        return fault("the folder '%s' does not exist", options->audio);
    }
    const Output output =
        oaml_write(arena, &import->diagnostics, project, relative_folder(arena, output_folder, audio));
    if (!options->force && would_lose_text(arena, options->output, &output)) {
        return fault("'%s' already exists, so it was not overwritten; choose another name, or add --force",
                     options->output);
    }
    return save(options->output, &output);
}

static void import_oaml(void *context)
{
    Import *import = context;
    OamlProject project = oaml_read(system_files(), &import->arena, &import->diagnostics, import->options->operands[1]);
    import->exit_code = import->diagnostics.errors > 0 ? EXIT_FAULT : convert(import, &project);
    diagnostics_deliver(&import->diagnostics, print_diagnostic, NULL);
    if (import->exit_code == EXIT_OK) {
        printf("Wrote %s. `segue check` on it will test the audio too.\n", import->options->output);
    }
}

static int run_import(const Options *options)
{
    if (strcmp(options->operands[0], "oaml") != 0) {
        return usage_error(options->subcommand, "cannot import '%s'; the one format is oaml", options->operands[0]);
    }
    if (path_ends_with(options->output, ".cfg")) {
        return usage_error(options->subcommand, "the config is written with braces, so end its name in .segue");
    }
    Guard guard = {0};
    Import import = {.options = options, .arena = {.allocator = system_allocator(), .guard = &guard}};
    import.diagnostics.arena = &import.arena;
    const bool finished = guard_run(&guard, import_oaml, &import);
    arena_free(&import.arena);
    return finished ? import.exit_code : fault("out of memory");
}

const Subcommand import_subcommand = {
    .name = "import",
    .operands = "oaml FILE",
    .summary = "Converts an oaml project to a config",
    .example = "segue import oaml oaml.defs -o game.segue",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION(OUTPUT) | OPTION(FORCE) | OPTION(AUDIO),
    .required = OPTION(OUTPUT),
    .run = run_import,
};
