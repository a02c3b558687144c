/* segue render: a scene to an audio file. */
#include "base/file_writer.h"
#include "cli/audio_output.h"
#include "cli/diagnostic_output.h"
#include "cli/interruption.h"
#include "cli/output_paths.h"
#include "cli/progress.h"
#include "cli/report_output.h"
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "cli/trace.h"

typedef struct {
    const Options *options;
    RunPlan plan;
    FileWriter *audio_file, *trace_file;
    AudioOutput *audio;
    Trace trace;
    ReportOutput report;
    Progress progress;
    uint64_t written, length;
} Render;

static bool take_samples(void *user, const float *samples, size_t frames)
{
    Render *render = user;
    render->written += frames;
    progress_show(&render->progress, render->written, render->length);
    return !interrupted() && !render->trace.error && audio_output_write(render->audio, samples, frames) &&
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

static int open_outputs(Render *render, const Scene *scene)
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
        render->audio = audio_output_open(file_writer_stream(render->audio_file), options->output, render->plan.rate,
                                          render->length);
    }
    if (!render->audio) {
        return cannot_write(options->output);
    }
    return report_output_open(&render->report, options->report, scene, &render->plan) ? EXIT_OK
                                                                                      : cannot_write(options->report);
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
    const bool encoded = audio_output_close(render->audio);
    render->audio = NULL;
    if (!encoded) {
        return cannot_write(options->output);
    }
    if (options->trace && !trace_finish(&render->trace)) {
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

static void free_outputs(Render *render)
{
    audio_output_close(render->audio);
    file_writer_discard(render->audio_file);
    trace_free(&render->trace);
    file_writer_discard(render->trace_file);
    report_output_free(&render->report);
}

static int play_into_outputs(Render *render, const Scene *scene)
{
    render->progress = progress_start("Rendering");
    const RunOutcome outcome = scene_run(scene, &render->plan);
    progress_clear(&render->progress);
    const int code = close_outputs(render, outcome.finished);
    return code == EXIT_OK && run_succeeded(outcome) ? EXIT_OK : EXIT_FAULT;
}

static int render_scene(const Options *options, Scene *scene)
{
    Render render = {.options = options, .plan = plan_from_options(options, scene)};
    render.length = frame_at(scene->end, render.plan.rate);
    render.plan.desc.user = &render;
    render.plan.desc.on_diagnostic = take_diagnostic;
    render.plan.hooks = (RunHooks){
        .user = &render,
        .samples = take_samples,
        .notice = options->trace || options->report ? take_notice : NULL,
        .step = options->report ? take_step : NULL,
        .verdict = options->report ? take_verdict : NULL,
    };
    interruptions_catch();
    const int code = open_outputs(&render, scene) == EXIT_OK ? play_into_outputs(&render, scene) : EXIT_FAULT;
    free_outputs(&render);
    return code;
}

static int run_render(const Options *options)
{
    if (!audio_output_knows(options->output)) {
        return usage_error(options->subcommand, "cannot tell the format of '%s'; end its name with .wav, .ogg or .flac",
                           options->output);
    }
    if (!outputs_are_distinct(options)) {
        return EXIT_USAGE;
    }
    const int code = run_on_scene(options, render_scene);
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
