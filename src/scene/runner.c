/* Renders a scene, and judges each expectation as soon as what it asks about is known. */
#include "scene/runner.h"

#include "scene/click_origin.h"
#include "scene/measures.h"
#include "scene/playback.h"

#include <inttypes.h>

#define USUAL_BLOCK 4096U

typedef struct {
    const Scene *scene;
    const RunPlan *plan;
    RunOutcome outcome;
    Arena arena;
    Diagnostics diagnostics;
    segue_desc desc;
    Playback playback;
    Ledger ledger;
    Monitor monitor;
    ClickOrigins *origins; /* null until the first click */
    Witness witness;
    const SceneLine *next_listening; /* the next expectation on samples */
    const SceneLine *next_counted;   /* trails the playback by a step */
    uint64_t end, rendered;
    uint64_t clicks_from, clicks_until; /* covers every `no click` */
    uint64_t limited_steps;
    bool watches_limiter, out_of_memory;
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

static const SceneLine *first_listening(const SceneLine *line)
{
    while (line && !line_expects(line, FROM_SAMPLES)) {
        line = line->next;
    }
    return line;
}

static void watch_limiter(Run *run, uint64_t frame)
{
    segue_stats stats = {0};
    segue_get_stats(run->witness.engine, &stats);
    if (stats.limited_steps != run->limited_steps) {
        run->limited_steps = stats.limited_steps;
        run->witness.limited_until = frame;
    }
}

/* Whether a file starts is known only once its step has been mixed, so counting waits for that. The step's own starts
 * count only if a command came before the expectation in that step. */
static void judge_counts(Run *run)
{
    const Playback *playback = &run->playback;
    if (run->next_counted == playback->next_line) {
        return;
    }
    segue_poll(playback->engine);
    run->witness.counts_until = playback->step;
    for (; run->next_counted != playback->next_line; run->next_counted = run->next_counted->next) {
        if (run->next_counted->verb->kind == LINE_COMMAND) {
            run->witness.counts_until = playback->step + 1;
        } else if (line_expects(run->next_counted, FROM_NOTICES)) {
            judge(run, run->next_counted);
        }
    }
}

static void before_step(void *user, uint64_t frame)
{
    Run *run = user;
    if (run->watches_limiter) {
        watch_limiter(run, frame);
    }
    judge_counts(run);
    playback_begin_step(&run->playback, frame);
    for (const SceneLine *line = NULL; (line = playback_continue(&run->playback));) {
        judge(run, line);
    }
    if (run->plan->hooks.step && frame < run->end + SEGUE_STEP_FRAMES) {
        run->plan->hooks.step(run->plan->hooks.user, run->witness.engine, frame);
    }
}

static bool passes_click(void *user, Click click)
{
    Run *run = user;
    if (click.frame < run->clicks_from || click.frame >= run->clicks_until || run->out_of_memory) {
        return true;
    }
    run->origins = run->origins ? run->origins : click_origins_open(run->scene, &run->desc);
    const ClickOrigin origin = run->origins ? click_origin(run->origins, &run->monitor.history, click) : ORIGIN_UNKNOWN;
    run->out_of_memory = origin == ORIGIN_UNKNOWN;
    return origin != ORIGIN_PLAYING;
}

/* Feeds the monitor, and pauses wherever it has heard just what an expectation asks about. */
static void listen_to(Run *run, const float *samples, size_t frames)
{
    while (run->next_listening && !run->out_of_memory) {
        const uint64_t wanted =
            frame_at(run->next_listening->time, run->witness.rate) + run->monitor.lag - run->monitor.fed;
        const size_t count = wanted < frames ? (size_t)wanted : frames;
        const bool fed = monitor_feed(&run->monitor, samples, count);
        run->out_of_memory |= !fed;
        if (count < wanted) {
            return;
        }
        samples += 2 * count;
        frames -= count;
        judge(run, run->next_listening);
        run->next_listening = first_listening(run->next_listening->next);
    }
}

static bool prepare_for(Run *run, const Expectation *expectation, uint64_t *window)
{
    const Probe *probe = expectation->probe;
    const uint32_t rate = run->witness.rate;
    const uint64_t since = frame_at(expectation->since, rate);
    const uint64_t until = frame_at(expectation->until, rate);
    uint64_t looks_back = probe->traits & TAKES_WINDOW ? until - since : 0;
    if (probe->measure == measure_no_click) {
        run->clicks_from = since < run->clicks_from ? since : run->clicks_from;
        run->clicks_until = until;
        looks_back = click_origins_reach(rate);
    }
    *window = looks_back > *window ? looks_back : *window;
    run->watches_limiter |= (probe->traits & FROM_LIMITER) != 0;
    return !(probe->traits & FROM_NOTICES) || ledger_ask(&run->ledger, expectation);
}

static bool prepare_to_judge(Run *run)
{
    uint64_t window = 0;
    for (const SceneLine *line = run->scene->first; line; line = line->next) {
        if (line->verb->kind == LINE_EXPECT && !prepare_for(run, line->expectation, &window)) {
            return false;
        }
    }
    const bool ready = monitor_init(&run->monitor, run->witness.rate, window, run->clicks_until > 0);
    run->monitor.passes_click = passes_click;
    run->monitor.user = run;
    return ready;
}

static bool open_engine(Run *run)
{
    segue_desc *desc = &run->desc;
    *desc = run->plan->desc;
    desc->offline = true;
    desc->trace = run->plan->hooks.notice || run->ledger.list_count > 0;
    desc->seed = engine_seed(run->plan->seed);
    desc->rate = run->witness.rate;
    desc->user = run;
    desc->on_diagnostic = take_diagnostic;
    desc->on_notice = take_notice;
    desc->before_step = before_step;
    const bool opened = playback_open(&run->playback, run->scene, desc, &run->diagnostics);
    run->witness.engine = run->playback.engine;
    return opened;
}

/* Goes a little past the end, unheard, for the lines at the very end and for what the monitor needs to look ahead at.
 */
static bool render_all(Run *run, float *buffer, size_t block)
{
    const RunHooks *hooks = &run->plan->hooks;
    while (run->rendered < run->end || run->playback.step < run->end || run->next_counted || run->next_listening) {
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
    run->outcome.finished = !run->out_of_memory && open_engine(run) && render_all(run, buffer, block);
    run->outcome.refused = run->playback.refused;
    click_origins_close(run->origins);
    playback_close(&run->playback);
}

RunOutcome scene_run(const Scene *scene, const RunPlan *plan)
{
    const uint32_t rate = plan->rate ? plan->rate : scene->rate;
    Run run = {
        .scene = scene,
        .plan = plan,
        .arena.allocator = system_allocator(),
        .diagnostics.arena = &run.arena,
        .witness = {.performer = &run.playback.performer, .ledger = &run.ledger, .monitor = &run.monitor, .rate = rate},
        .next_counted = scene->first,
        .next_listening = first_listening(scene->first),
        .end = frame_at(scene->end, rate),
        .clicks_from = UINT64_MAX,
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
