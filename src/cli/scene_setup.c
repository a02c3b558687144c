/* From a command line to a config and scenes that are ready to play. */
#include "cli/scene_setup.h"

#include "cli/diagnostic_output.h"
#include "cli/output_paths.h"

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

RunPlan plan_from_options(const Options *options, const Scene *scene)
{
    return (RunPlan){
        .desc = desc_from_options(options),
        .seed = options->given & OPTION(SEED) ? options->seed : scene->seed,
        .rate = options->rate ? (uint32_t)options->rate : scene->rate,
        .block = (uint32_t)options->block,
    };
}

static void print_unless_expectation(void *user, const segue_diagnostic *diagnostic)
{
    if (strcmp(diagnostic->code, "expectation") != 0) {
        print_diagnostic(user, diagnostic);
    }
}

RunPlan plan_for_study(const Options *options, const Scene *scene)
{
    RunPlan plan = plan_from_options(options, scene);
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
    if (options->settings && !file_exists(options->settings)) {
        warn(options->settings, "missing-file", "this settings file does not exist, so the defaults are used");
    }
}

int run_on_scene(const Options *options, int (*use)(const Options *options, Scene *scene))
{
    const segue_desc desc = desc_from_options(options);
    Checker checker;
    Scene scene;
    warn_of_missing_settings(options);
    checker_open(&checker, &desc);
    scene_init(&scene, &checker.log.files, (uint32_t)options->rate);
    const bool ready = checker_load(&checker, &scene, options->operands[1]) && outputs_are_safe(options, &checker.log);
    checker_finish(&checker);
    if (ready && !scene.end_place.source) {
        warn(scene.path, "no-end",
             "this scene has no `end`, so it stops 2 s after its last line; add one such as `30 end`");
    }
    const int code = ready ? use(options, &scene) : EXIT_FAULT;
    scene_free(&scene);
    checker_close(&checker);
    return code;
}
