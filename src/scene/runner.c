/* Drives an offline engine from a scene. Lines act inside the engine's steps, so the block size cannot matter. */
#include "scene/runner.h"

#include "scene/measures.h"

#include <inttypes.h>

#define USUAL_BLOCK 4096U

typedef struct {
    const Scene *scene;
    const RunPlan *plan;
    RunOutcome outcome;
    Arena arena;
    Diagnostics diagnostics;
    Performer performer;
    Ledger ledger;
    Monitor monitor;
    Witness witness;
    const SceneLine *next_line;
    const SceneLine *next_listening; /* the next expectation on samples */
    const SceneLine *next_counted;   /* trails next_line by a step */
    uint64_t end, rendered;
    uint64_t step; /* the frame of the latest */
    uint64_t limited_steps;
    bool needs_update, watches_limiter, out_of_memory;
} Run;

static void take_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    const Run *run = user;
    const segue_desc *desc = &run->plan->desc;
    if (desc->on_diagnostic && (run->witness.engine || diagnostic->severity == SEGUE_SEVERITY_ERROR)) {
        desc->on_diagnostic(desc->user, diagnostic);
    }
}

static void take_notice(void *user, const segue_notice *notice)
{
    Run *run = user;
    const RunHooks *hooks = &run->plan->hooks;
    run->out_of_memory |= !ledger_add(&run->ledger, notice);
    if (hooks->notice && notice->frame < run->end) {
        hooks->notice(hooks->user, notice);
    }
}

static void judge(Run *run, const SceneLine *line)
{
    char found[FINDING_SIZE];
    const bool passed = expectation_judge(line->expectation, &run->witness, found);
    *(passed ? &run->outcome.passed : &run->outcome.failed) += 1;
    if (!passed) {
        const Place wording = line->expectation->place;
        diagnose_error(&run->diagnostics, line->place, "expectation",
                       "at %.10g s, expected %.*s, but found %s (seed %" PRIu64 ")", ticks_to_seconds(line->time),
                       (int)wording.length, wording.source->text + wording.offset, found, run->plan->seed);
    }
    if (run->plan->hooks.verdict) {
        run->plan->hooks.verdict(run->plan->hooks.user, &(Verdict){line, passed, found});
    }
}

static bool expects(const SceneLine *line, unsigned traits)
{
    return line->verb->kind == LINE_EXPECT && line->expectation->probe->traits & traits;
}

static const SceneLine *first_listening(const SceneLine *line)
{
    while (line && !expects(line, FROM_SAMPLES)) {
        line = line->next;
    }
    return line;
}

static void update_if_needed(Run *run)
{
    if (run->needs_update && !run->scene->has_updates) {
        segue_update(run->witness.engine);
    } else {
        segue_poll(run->witness.engine);
    }
    run->needs_update = false;
}

/* Lets a query see the lines before it. */
static void catch_up(Run *run)
{
    update_if_needed(run);
    segue_settle(run->witness.engine);
    segue_poll(run->witness.engine);
}

static void act(Run *run, const SceneLine *line)
{
    const LineKind kind = line->verb->kind;
    if (kind == LINE_UPDATE) {
        segue_update(run->witness.engine);
    } else if (kind == LINE_EXPECT && !expects(line, FROM_SAMPLES | FROM_NOTICES)) {
        catch_up(run);
        judge(run, line);
    } else if (kind != LINE_EXPECT) {
        if (kind == LINE_SAVE) {
            catch_up(run);
        }
        run->outcome.refused += !performer_act(&run->performer, line, run->step, &run->diagnostics);
        run->needs_update |= kind != LINE_SAVE;
    }
}

static void watch_limiter(Run *run)
{
    segue_stats stats = {0};
    segue_get_stats(run->witness.engine, &stats);
    if (stats.limited_steps != run->limited_steps) {
        run->limited_steps = stats.limited_steps;
        run->witness.limited_until = run->step;
    }
}

/* Whether a file starts is known only once its step has been mixed, so counting waits for that. The step's own starts
 * count only if a command came before the expectation in that step. */
static void judge_counts(Run *run)
{
    if (run->next_counted == run->next_line) {
        return;
    }
    segue_poll(run->witness.engine);
    run->witness.counts_until = run->step - SEGUE_STEP_FRAMES;
    for (; run->next_counted != run->next_line; run->next_counted = run->next_counted->next) {
        if (run->next_counted->verb->kind == LINE_COMMAND) {
            run->witness.counts_until = run->step - SEGUE_STEP_FRAMES + 1;
        } else if (expects(run->next_counted, FROM_NOTICES)) {
            judge(run, run->next_counted);
        }
    }
}

static void before_step(void *user, uint64_t frame)
{
    Run *run = user;
    run->step = frame;
    run->needs_update = true;
    if (run->watches_limiter) {
        watch_limiter(run);
    }
    judge_counts(run);
    glides_advance(&run->performer.glides, frame);
    for (; run->next_line && frame_at(run->next_line->time, run->witness.rate) <= frame;
         run->next_line = run->next_line->next) {
        act(run, run->next_line);
    }
    update_if_needed(run);
    if (run->plan->hooks.step && frame < run->end + SEGUE_STEP_FRAMES) {
        run->plan->hooks.step(run->plan->hooks.user, run->witness.engine, frame);
    }
}

/* Feeds the monitor, and pauses wherever it has heard just what an expectation asks about. */
static void listen_to(Run *run, const float *samples, size_t frames)
{
    while (run->next_listening && !run->out_of_memory) {
        const uint64_t wanted =
            frame_at(run->next_listening->time, run->witness.rate) + run->monitor.lag - run->monitor.fed;
        const size_t count = wanted < frames ? (size_t)wanted : frames;
        run->out_of_memory = !monitor_feed(&run->monitor, samples, count);
        if (count < wanted) {
            return;
        }
        samples += 2 * count;
        frames -= count;
        judge(run, run->next_listening);
        run->next_listening = first_listening(run->next_listening->next);
    }
}

static bool prepare_to_judge(Run *run)
{
    Ticks window = 0;
    bool finds_clicks = false;
    for (const SceneLine *line = run->scene->first; line; line = line->next) {
        if (line->verb->kind != LINE_EXPECT) {
            continue;
        }
        const Expectation *expectation = line->expectation;
        const Probe *probe = expectation->probe;
        window = ticks_max(window, probe->traits & TAKES_WINDOW ? expectation->until - expectation->since : 0);
        finds_clicks |= probe->measure == measure_no_click;
        run->watches_limiter |= probe->measure == measure_no_limiting;
        if (probe->traits & FROM_NOTICES && !ledger_ask(&run->ledger, expectation)) {
            return false;
        }
    }
    return monitor_init(&run->monitor, run->witness.rate, frame_at(window, run->witness.rate) + 1, finds_clicks);
}

static segue *open_engine(Run *run)
{
    segue_desc desc = run->plan->desc;
    desc.offline = true;
    desc.trace = run->plan->hooks.notice || run->ledger.list_count > 0;
    desc.seed = engine_seed(run->plan->seed);
    desc.rate = run->witness.rate;
    desc.user = run;
    desc.on_diagnostic = take_diagnostic;
    desc.on_notice = take_notice;
    desc.before_step = before_step;
    return segue_open(&desc);
}

/* Goes a little past the end, unheard, for the lines at the very end and for what the monitor needs to look ahead at.
 */
static bool render_all(Run *run, float *buffer, size_t block)
{
    const RunHooks *hooks = &run->plan->hooks;
    while (run->rendered < run->end || run->step < run->end || run->next_counted || run->next_listening) {
        const bool heard = run->rendered < run->end;
        const uint64_t left = heard ? run->end - run->rendered : SEGUE_STEP_FRAMES;
        const size_t frames = left < block ? (size_t)left : block;
        if (segue_render(run->witness.engine, buffer, frames) != SEGUE_OK) {
            return false;
        }
        run->rendered += frames;
        listen_to(run, buffer, frames);
        if (run->out_of_memory || (heard && hooks->samples && !hooks->samples(hooks->user, buffer, frames))) {
            return false;
        }
    }
    return true;
}

static void play(Run *run)
{
    const size_t block = run->plan->block ? run->plan->block : USUAL_BLOCK;
    float *buffer = ARENA_ARRAY(&run->arena, float, 2 * block);
    run->out_of_memory = !buffer || !prepare_to_judge(run);
    run->witness.engine = run->out_of_memory ? NULL : open_engine(run);
    if (run->witness.engine) {
        performer_init(&run->performer, run->witness.engine, run->witness.rate);
        run->outcome.finished = render_all(run, buffer, block);
        performer_free(&run->performer);
        segue_close(run->witness.engine);
    }
}

RunOutcome scene_run(const Scene *scene, const RunPlan *plan)
{
    const uint32_t rate = plan->rate ? plan->rate : scene->rate;
    Run run = {
        .scene = scene,
        .plan = plan,
        .arena.allocator = system_allocator(),
        .diagnostics.arena = &run.arena,
        .witness = {.performer = &run.performer, .ledger = &run.ledger, .monitor = &run.monitor, .rate = rate},
        .next_line = scene->first,
        .next_counted = scene->first,
        .next_listening = first_listening(scene->first),
        .end = frame_at(scene->end, rate),
    };
    play(&run);
    const Source source = {.path = scene->path};
    if (run.out_of_memory) {
        diagnose_error(&run.diagnostics, (Place){.source = &source}, "memory",
                       "memory ran out while playing this scene");
    }
    diagnostics_deliver(&run.diagnostics, plan->desc.on_diagnostic, plan->desc.user);
    monitor_free(&run.monitor);
    ledger_free(&run.ledger);
    arena_free(&run.arena);
    return run.outcome;
}
