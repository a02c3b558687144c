/* From a command line to a config and scenes that are ready to play. */
#include "cli/scene_setup.h"

#include "cli/diagnostic_output.h"

#include <errno.h>
#include <string.h>

segue_desc desc_from_options(const Options *options)
{
    return (segue_desc){
        .config = options->operands[0],
        .audio_folder = options->audio,
        .settings = options->settings,
        .on_diagnostic = print_diagnostic,
    };
}

uint64_t seed_for(const Options *options, const Scene *scene)
{
    if (options->given & OPTION(SEED)) {
        return options->seed;
    }
    return scene->has_seed ? scene->seed : 1;
}

static void print_unless_expectation(void *user, const segue_diagnostic *diagnostic)
{
    if (strcmp(diagnostic->code, "expectation") != 0) {
        print_diagnostic(user, diagnostic);
    }
}

RunPlan plan_for_study(const Options *options, const Scene *scene)
{
    RunPlan plan = {.desc = desc_from_options(options), .seed = seed_for(options, scene), .rate = scene->rate};
    plan.desc.on_diagnostic = print_unless_expectation;
    return plan;
}

static void warn(const char *file, const char *code, const char *message)
{
    print_diagnostic(
        NULL, &(segue_diagnostic){.severity = SEGUE_SEVERITY_WARNING, .code = code, .message = message, .file = file});
}

void warn_of_missing_settings(const Options *options)
{
    const Files *files = system_files();
    segue_file_info info = {0};
    if (options->settings && !files->stat(files->user, options->settings, &info)) {
        warn(options->settings, "missing-file", "this settings file does not exist, so the defaults are used");
    }
}

bool checked_scene_load(CheckedScene *checked, const Options *options)
{
    const segue_desc desc = desc_from_options(options);
    warn_of_missing_settings(options);
    checker_open(&checked->checker, &desc);
    scene_init(&checked->scene, &checked->checker.log.files, (uint32_t)options->rate);
    if (!checker_load(&checked->checker, &checked->scene, options->operands[1])) {
        return false;
    }
    if (!checked->scene.end_place.source) {
        warn(options->operands[1], "no-end",
             "this scene has no `end`, so it stops 2 s after its last line; add one such as `30 end`");
    }
    checker_finish(&checked->checker);
    return true;
}

void checked_scene_free(CheckedScene *checked)
{
    scene_free(&checked->scene);
    checker_close(&checked->checker);
}

bool output_is_safe(const Checker *checker, const char *path)
{
    for (uint32_t i = 0; path && i < checker->log.count; i++) {
        if (file_is_same(path, checker->log.opened[i])) {
            fault("'%s' is one of the files being played, so it was not overwritten; choose another name", path);
            return false;
        }
    }
    return true;
}

int cannot_write(const char *path)
{
    return fault("cannot write '%s': %s", path, strerror(errno));
}
