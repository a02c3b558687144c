/* segue render: a scene to an audio file. */
#include "cli/audio_output.h"
#include "cli/diagnostic_output.h"
#include "cli/interruption.h"
#include "cli/progress.h"
#include "cli/report_output.h"
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "cli/trace.h"
#include "scene/runner.h"

#include <string.h>

typedef struct {
    const Options *options;
    FileWriter *audio_file, *trace_file;
    AudioOutput *audio;
    Trace trace;
    ReportOutput report;
    Progress progress;
    uint32_t rate;
    uint64_t written, length;
} Render;

static bool take_samples(void *user, const float *samples, size_t frames)
{
    Render *render = user;
    render->written += frames;
    progress_show(&render->progress, render->written, render->length);
    return !interrupted() && audio_output_write(render->audio, samples, frames) &&
           report_output_samples(&render->report, samples, frames);
}

static void take_notice(void *user, const segue_notice *notice)
{
    Render *render = user;
    if (render->trace.stream) {
        trace_add(&render->trace, notice);
    }
    if (render->report.timeline) {
        timeline_notice(render->report.timeline, notice);
    }
}

static void take_step(void *user, segue *engine, uint64_t frame)
{
    timeline_step(((Render *)user)->report.timeline, engine, frame);
}

static void take_verdict(void *user, const Verdict *verdict)
{
    timeline_verdict(((Render *)user)->report.timeline, verdict);
}

static void take_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    progress_clear(&((Render *)user)->progress);
    print_diagnostic(NULL, diagnostic);
}

static int open_outputs(Render *render)
{
    const Options *options = render->options;
    if (options->trace) {
        render->trace_file = file_writer_open(system_allocator(), options->trace);
        if (!render->trace_file) {
            return cannot_write(options->trace);
        }
        render->trace.stream = file_writer_stream(render->trace_file);
    }
    render->audio_file = file_writer_open(system_allocator(), options->output);
    if (render->audio_file) {
        render->audio =
            audio_output_open(file_writer_stream(render->audio_file), options->output, render->rate, render->length);
    }
    return render->audio ? EXIT_OK : cannot_write(options->output);
}

static int commit(FileWriter **writer, const char *path)
{
    const bool stored = !*writer || file_writer_commit(*writer);
    *writer = NULL;
    return stored ? EXIT_OK : cannot_write(path);
}

/* No old file is replaced until all the new ones are whole. */
static int close_outputs(Render *render, bool finished)
{
    const Options *options = render->options;
    const bool traced = trace_finish(&render->trace);
    if (!audio_output_close(render->audio)) {
        return cannot_write(options->output);
    }
    if (render->trace.stream && (fflush(render->trace.stream) != 0 || !traced)) {
        return cannot_write(options->trace);
    }
    if (!finished) {
        return fault("%s, so '%s' was not written", interrupted() ? "interrupted" : "the render failed",
                     options->output);
    }
    if (!report_output_finish(&render->report)) {
        return cannot_write(options->report);
    }
    int code = commit(&render->audio_file, options->output);
    code = code == EXIT_OK ? commit(&render->report.file, options->report) : code;
    return code == EXIT_OK ? commit(&render->trace_file, options->trace) : code;
}

static int play_into_outputs(Render *render, const Scene *scene)
{
    const Options *options = render->options;
    RunPlan plan = {
        .desc = desc_from_options(options),
        .seed = seed_for(options, scene),
        .rate = render->rate,
        .block = (uint32_t)options->block,
        .hooks = {.user = render, .samples = take_samples, .notice = options->trace ? take_notice : NULL},
    };
    plan.desc.user = render;
    plan.desc.on_diagnostic = take_diagnostic;
    if (options->report) {
        plan.hooks = (RunHooks){render, take_notice, take_samples, take_step, take_verdict};
    }
    if (!report_output_open(&render->report, options->report, scene, &plan)) {
        const int code = cannot_write(options->report);
        audio_output_close(render->audio);
        return code;
    }
    render->progress = progress_start("Rendering");
    const RunOutcome outcome = scene_run(scene, &plan);
    progress_clear(&render->progress);
    const int code = close_outputs(render, outcome.finished);
    return code == EXIT_OK && run_succeeded(outcome) ? EXIT_OK : EXIT_FAULT;
}

static int render_scene(const Options *options, const Scene *scene)
{
    Render render = {.options = options, .rate = options->rate ? (uint32_t)options->rate : scene->rate};
    render.length = frame_at(scene->end, render.rate);
    interruptions_catch();
    int code = open_outputs(&render);
    code = code == EXIT_OK ? play_into_outputs(&render, scene) : code;
    file_writer_discard(render.audio_file);
    file_writer_discard(render.trace_file);
    report_output_free(&render.report);
    return code;
}

static bool are_one_file(const char *path, const char *other)
{
    Arena arena = {.allocator = system_allocator()};
    const char *plain = path_join(&arena, ".", path);
    const char *plain_other = path_join(&arena, ".", other);
    const bool spelt_alike = plain && plain_other && strcmp(plain, plain_other) == 0;
    arena_free(&arena);
    return spelt_alike || file_is_same(path, other);
}

static int run_render(const Options *options)
{
    if (!audio_output_knows(options->output)) {
        return usage_error(options->subcommand, "cannot tell the format of '%s'; end its name with .wav, .ogg or .flac",
                           options->output);
    }
    if (options->trace && are_one_file(options->trace, options->output)) {
        return usage_error(options->subcommand, "--trace and --output name the same file");
    }
    if (options->report && (are_one_file(options->report, options->output) ||
                            (options->trace && are_one_file(options->report, options->trace)))) {
        return usage_error(options->subcommand, "--report names the same file as another output");
    }
    CheckedScene checked;
    const bool ready = checked_scene_load(&checked, options) && output_is_safe(&checked.checker, options->output) &&
                       output_is_safe(&checked.checker, options->trace) &&
                       output_is_safe(&checked.checker, options->report);
    const int code = ready ? render_scene(options, &checked.scene) : EXIT_FAULT;
    checked_scene_free(&checked);
    interruption_pass_on();
    return code;
}

const Subcommand render_subcommand = {
    .name = "render",
    .operands = "CONFIG SCENE -o OUT.wav",
    .summary = "Plays a scene into a .wav, .ogg or .flac file",
    .example = "segue render game.segue tour.scene -o tour.wav --report tour.html",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION(OUTPUT) | OPTION(RATE) | OPTION(BLOCK) | OPTION(TRACE) | OPTION(REPORT) | ENGINE_OPTIONS,
    .required = OPTION(OUTPUT),
    .run = run_render,
};
