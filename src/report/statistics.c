/* Plays a scene with many seeds on every core, and sums up. */
#include "report/statistics.h"

#include "analysis/parallel.h"
#include "base/thread.h"
#include "report/census.h"
#include "report/table.h"

#include <inttypes.h>
#include <math.h>

#define MEBIBYTE (1024.0 * 1024.0)

/* The least and the most of a figure, and where the most was found. */
typedef struct {
    double least, most;
    uint64_t seed, frame;
    bool any;
} Extremes;

typedef struct {
    const Scene *scene;
    RunPlan plan;
    Mutex lock;
    Census census;
    Extremes loudness, range, loudest, peak, limiting, silence, rest, voices, unheard_voices, memory, cache;
    bool failed;
} Statistics;

typedef struct {
    Journal journal;
    OutputFigures figures;
} SeedRun;

static void take_notice(void *user, const segue_notice *notice)
{
    journal_add(&((SeedRun *)user)->journal, notice);
}

static bool take_samples(void *user, const float *samples, size_t frames)
{
    return output_figures_hear(&((SeedRun *)user)->figures, samples, frames);
}

static void take_step(void *user, segue *engine, uint64_t frame)
{
    output_figures_step(&((SeedRun *)user)->figures, engine, frame);
}

static void widen(Extremes *extremes, double value, uint64_t seed, uint64_t frame)
{
    if (!extremes->any || value > extremes->most || (value == extremes->most && seed < extremes->seed)) {
        *extremes = (Extremes){extremes->any ? extremes->least : value, value, seed, frame, true};
    }
    extremes->least = fmin(extremes->least, value);
}

static void add_run(Statistics *all, const SeedRun *run, uint64_t seed)
{
    const OutputFigures *figures = &run->figures;
    const double rate = all->plan.rate;
    const FrameSpan rest = census_add(&all->census, &run->journal, seed, figures->frames);
    widen(&all->loudness, figures->loudness, seed, 0);
    widen(&all->range, figures->range, seed, 0);
    widen(&all->loudest, figures->loudest, seed, 0);
    widen(&all->peak, decibels_of(figures->peak), seed, 0);
    widen(&all->limiting, (double)figures->limited_steps * SEGUE_STEP_FRAMES / rate, seed, 0);
    widen(&all->silence, (double)figures->silence.length / rate, seed, figures->silence.start);
    widen(&all->rest, (double)rest.length / rate, seed, rest.start);
    widen(&all->voices, figures->voices, seed, figures->voices_frame);
    widen(&all->unheard_voices, figures->unheard_voices, seed, 0);
    widen(&all->memory, (double)figures->peak_bytes / MEBIBYTE, seed, 0);
    widen(&all->cache, (double)figures->cache_bytes / MEBIBYTE, seed, 0);
}

static void play_seed(void *context, uint32_t index)
{
    Statistics *all = context;
    Arena arena = report_arena();
    SeedRun run = {.journal.texts.arena = &arena};
    RunPlan plan = all->plan;
    plan.seed += index;
    plan.desc.allocator = &run.figures.allocator;
    /* Every seed would say the same. */
    plan.desc.on_diagnostic = index == 0 ? plan.desc.on_diagnostic : NULL;
    plan.hooks = (RunHooks){.user = &run, .notice = take_notice, .samples = take_samples, .step = take_step};
    RunOutcome outcome = {0};
    if (output_figures_begin(&run.figures, plan.rate)) {
        outcome = scene_run(all->scene, &plan);
        output_figures_end(&run.figures);
    }
    mutex_lock(&all->lock);
    all->failed |= !outcome.finished || outcome.refused > 0;
    if (outcome.finished) {
        add_run(all, &run, plan.seed);
    }
    mutex_unlock(&all->lock);
    arena_free(&arena);
}

static const char *range_text(Arena *arena, const Extremes *extremes, int places, const char *unit)
{
    if (isinf(extremes->most)) {
        return "silent";
    }
    if (extremes->most - extremes->least < 0.5 * pow(10, -places)) {
        return arena_format(arena, "%.*f%s", places, extremes->most, unit);
    }
    const char *least = isinf(extremes->least) ? "silent" : arena_format(arena, "%.*f", places, extremes->least);
    return arena_format(arena, "%s to %.*f%s", least, places, extremes->most, unit);
}

static const char *found_at(const Statistics *all, const Extremes *extremes)
{
    return extremes->most < 0.005 ? ""
                                  : arena_format(all->census.texts.arena, "most with seed %" PRIu64 ", at %.1f s",
                                                 extremes->seed, (double)extremes->frame / all->plan.rate);
}

static void print_figures(const Statistics *all, FILE *stream)
{
    Arena *arena = all->census.texts.arena;
    TextTable table = {.arena = arena, .layout = "lll"};
    ADD_ROW(&table, "loudness", range_text(arena, &all->loudness, 1, " LUFS"));
    ADD_ROW(&table, "loudness range", range_text(arena, &all->range, 1, " LU"));
    if (all->scene->end >= 3 * TICKS_PER_SECOND) {
        ADD_ROW(&table, "loudest 3 s", range_text(arena, &all->loudest, 1, " LUFS"));
    }
    ADD_ROW(&table, "highest sample", range_text(arena, &all->peak, 1, " dB"));
    ADD_ROW(&table, "time limited", range_text(arena, &all->limiting, 2, " s"));
    ADD_ROW(&table, "longest silence", range_text(arena, &all->silence, 2, " s"), found_at(all, &all->silence));
    ADD_ROW(&table, "longest without music", range_text(arena, &all->rest, 2, " s"), found_at(all, &all->rest));
    ADD_ROW(&table, "peak voices", range_text(arena, &all->voices, 0, ""), found_at(all, &all->voices));
    ADD_ROW(&table, "peak unheard voices", range_text(arena, &all->unheard_voices, 0, ""));
    ADD_ROW(&table, "peak memory", range_text(arena, &all->memory, 1, " MiB"));
    ADD_ROW(&table, "  of it decoded audio", range_text(arena, &all->cache, 1, " MiB"));
    text_table_print(&table, "Output, from the least in a run to the most", stream);
}

bool statistics_print(const Scene *scene, RunPlan plan, uint32_t seeds, FILE *stream)
{
    Arena arena = report_arena();
    Compiled compiled;
    Statistics all = {.scene = scene, .plan = plan};
    all.census = (Census){.texts.arena = &arena, .bank = outline_read(&compiled, &plan.desc), .rate = plan.rate};
    if (all.census.bank && mutex_init(&all.lock)) {
        run_in_parallel(seeds, play_seed, &all);
        mutex_destroy(&all.lock);
    }
    if (all.census.runs > 0) {
        fprintf(stream, "%u run%s of %.10g s, from seed %" PRIu64 "\n", (unsigned)all.census.runs,
                plural(all.census.runs), ticks_to_seconds(scene->end), plan.seed);
        print_figures(&all, stream);
        census_print(&all.census, stream);
    }
    compiled_free(&compiled);
    arena_free(&arena);
    return all.census.runs > 0 && !all.failed;
}
