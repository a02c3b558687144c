/* segue test: judges the expectations of scenes, on every core. */
#include "analysis/parallel.h"
#include "cli/diagnostic_output.h"
#include "cli/output_paths.h"
#include "cli/progress.h"
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "cli/test_results.h"

#include <inttypes.h>

typedef struct {
    const Options *options;
    Checker checker;
    Scene *scenes;
    TestResult *results;
    size_t scene_count, count;
    size_t seeds;
    Mutex lock; /* over what follows, and the terminal */
    size_t printed, failed;
    size_t failed_in_scene;
    Progress progress;
} TestRun;

static void load_scene(TestRun *run, const char *path)
{
    Scene *scene = &run->scenes[run->scene_count++];
    TestResult *first = &run->results[run->count];
    const TestResult blank = {.path = path, .arena.allocator = system_allocator()};
    *first = blank;
    run->checker.user = first;
    run->checker.on_diagnostic = test_result_keep;
    scene_init(scene, &run->checker.log.files, (uint32_t)run->options->rate);
    if (!checker_load(&run->checker, scene, path)) {
        run->count++;
        return;
    }
    for (size_t i = 0; i < run->seeds; i++) {
        first[i] = i ? blank : *first;
        first[i].scene = scene;
        first[i].seed = plan_from_options(run->options, scene).seed + i;
    }
    run->count += run->seeds;
}

static void print_pass(const TestRun *run, const TestResult *result)
{
    const unsigned count = result->outcome.passed;
    printf("ok    %s (%u expectation%s", result->path, count, count == 1 ? "" : "s");
    if (run->seeds > 1) {
        printf(", %u seeds", (unsigned)run->seeds);
    }
    puts(")");
}

static void print_failure(const TestResult *result)
{
    const RunOutcome outcome = result->outcome;
    if (!result->scene) {
        printf("FAIL  %s (not played)\n", result->path);
    } else if (outcome.failed) {
        printf("FAIL  %s (seed %" PRIu64 ": %u of %u expectations failed)\n", result->path, result->seed,
               (unsigned)outcome.failed, (unsigned)(outcome.failed + outcome.passed));
    } else {
        printf("FAIL  %s (seed %" PRIu64 ")\n", result->path, result->seed);
    }
}

/* A scene gets a line for each seed that fails, or one line if none does. */
static void print_result(TestRun *run, const TestResult *result)
{
    const bool passed = run_succeeded(result->outcome);
    const bool is_first = result == run->results || result[-1].path != result->path;
    const bool is_last = result + 1 == run->results + run->count || result[1].path != result->path;
    progress_clear(&run->progress);
    for (const KeptDiagnostic *kept = result->diagnostics; kept && (is_first || !passed); kept = kept->next) {
        print_diagnostic(NULL, &kept->diagnostic);
    }
    run->failed += !passed;
    run->failed_in_scene = (is_first ? 0 : run->failed_in_scene) + !passed;
    if (!passed) {
        print_failure(result);
    } else if (is_last && run->failed_in_scene == 0) {
        print_pass(run, result);
    }
    fflush(stdout);
}

/* Prints in order, whichever run finishes first. */
static void finish(TestRun *run, TestResult *result)
{
    mutex_lock(&run->lock);
    result->done = true;
    for (; run->printed < run->count && run->results[run->printed].done; run->printed++) {
        print_result(run, &run->results[run->printed]);
    }
    progress_show(&run->progress, run->printed, run->count);
    mutex_unlock(&run->lock);
}

static void run_one(void *context, uint32_t index)
{
    TestRun *run = context;
    TestResult *result = &run->results[index];
    if (result->scene) {
        RunPlan plan = plan_from_options(run->options, result->scene);
        plan.seed = result->seed;
        plan.desc.user = result;
        plan.desc.on_diagnostic = test_result_keep;
        const uint64_t start = wall_nanoseconds();
        result->outcome = scene_run(result->scene, &plan);
        result->seconds = (double)(wall_nanoseconds() - start) * 1e-9;
    }
    finish(run, result);
}

static int test_scenes(TestRun *run)
{
    const Options *options = run->options;
    for (int i = 1; i < options->operand_count; i++) {
        load_scene(run, options->operands[i]);
    }
    checker_finish(&run->checker);
    if (!outputs_are_safe(options, &run->checker.log)) {
        return EXIT_FAULT;
    }
    run->progress = progress_start("Testing");
    run_in_parallel((uint32_t)run->count, run_one, run);
    progress_clear(&run->progress);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", (uint64_t)(run->count - run->failed), (uint64_t)run->failed);
    if (options->junit && !junit_write(options->junit, run->results, run->count)) {
        return cannot_write(options->junit);
    }
    return run->failed ? EXIT_FAULT : EXIT_OK;
}

static int run_test(const Options *options)
{
    const size_t scene_count = (size_t)options->operand_count - 1;
    TestRun run = {.options = options, .seeds = options->seeds ? (size_t)options->seeds : 1};
    if (!mutex_init(&run.lock)) {
        return fault("out of memory");
    }
    const segue_desc desc = desc_from_options(options);
    warn_of_missing_settings(options);
    checker_open(&run.checker, &desc);
    run.scenes = memory_zeroed(system_allocator(), scene_count, sizeof *run.scenes);
    run.results = memory_zeroed(system_allocator(), scene_count, run.seeds * sizeof *run.results);
    const int code = run.scenes && run.results ? test_scenes(&run) : fault("out of memory; ask for fewer seeds");
    for (size_t i = 0; i < run.count; i++) {
        arena_free(&run.results[i].arena);
    }
    for (size_t i = 0; i < run.scene_count; i++) {
        scene_free(&run.scenes[i]);
    }
    memory_free(system_allocator(), run.results);
    memory_free(system_allocator(), run.scenes);
    checker_close(&run.checker);
    mutex_destroy(&run.lock);
    return code;
}

const Subcommand test_subcommand = {
    .name = "test",
    .operands = "CONFIG SCENE...",
    .summary = "Plays scenes in silence, and judges their expect lines",
    .example = "segue test game.segue scenes/*.scene --seeds 20 --junit results.xml",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .accepted = OPTION(SEEDS) | OPTION(JUNIT) | OPTION(RATE) | OPTION(BLOCK) | ENGINE_OPTIONS,
    .run = run_test,
};
