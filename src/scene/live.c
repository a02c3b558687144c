/* Keeps a live engine supplied with the lines that are about to fall due. */
#include "scene/live.h"

#include "scene/command_check.h"

/* Long enough to ride out a busy machine, and short enough not to hold up a reload, which waits its turn. */
#define SEND_AHEAD    (TICKS_PER_SECOND * 3 / 20)
#define PREPARE_AHEAD TICKS_PER_SECOND
#define FADE_SECONDS  0.02

void live_init(Live *live, segue *engine, uint32_t rate)
{
    *live = (Live){.rate = rate};
    performer_init(&live->performer, engine, rate);
}

void live_free(Live *live)
{
    performer_free(&live->performer);
}

static segue_stats stats_of(const Live *live)
{
    segue_stats stats = {0};
    segue_get_stats(live->performer.engine, &stats);
    return stats;
}

Ticks live_time(const Live *live)
{
    return (Ticks)stats_of(live).frame * ticks_per_frame(live->rate);
}

const SceneLine *live_read_typed(const Live *live, Scene *scene, const char *text)
{
    const SceneLine *line = scene_read_typed(scene, text, live_time(live));
    const LineKind kind = line ? line->verb->kind : LINE_UPDATE;
    if (kind == LINE_EXPECT || kind == LINE_INEXACT || kind == LINE_SEED || kind == LINE_RATE) {
        diagnose_warning(&scene->diagnostics, line->place, "not-live",
                         "`%s` does nothing here; put it in a scene for `segue test`", line->verb->words);
        return NULL;
    }
    return kind != LINE_COMMAND || check_command_line(live->performer.engine, line, &scene->diagnostics) ? line : NULL;
}

static void send_unsent(Live *live)
{
    if (live->has_unsent) {
        segue_update_at(live->performer.engine, live->step);
    }
    live->has_unsent = false;
}

static void advance_to(Live *live, uint64_t step)
{
    Glides *glides = &live->performer.glides;
    while (live->step < step) {
        send_unsent(live);
        live->step = glides->moving_count ? live->step + SEGUE_STEP_FRAMES : step;
        live->has_unsent = glides_advance(glides, live->step);
    }
}

bool live_offer(Live *live, const SceneLine *line, Diagnostics *diagnostics)
{
    const LineKind kind = line->verb->kind;
    /* A save captures the present, so it cannot be sent ahead. */
    if (line->time > live_time(live) + (kind == LINE_SAVE ? 0 : SEND_AHEAD)) {
        return false;
    }
    advance_to(live, step_at(line->time, live->rate));
    if (kind == LINE_SAVE || kind == LINE_UPDATE) {
        send_unsent(live);
    }
    live->refused += !performer_act(&live->performer, line, live->step, diagnostics);
    live->has_unsent |= kind == LINE_COMMAND || kind == LINE_RELOAD;
    return true;
}

void live_update(Live *live, const SceneLine *waiting)
{
    if (live->performer.glides.moving_count) {
        const Ticks horizon = live_time(live) + SEND_AHEAD;
        advance_to(live, step_at(waiting ? ticks_min(waiting->time, horizon) : horizon, live->rate));
    }
    live->has_unsent = true;
    send_unsent(live);
}

const SceneLine *live_prepare(Live *live, const SceneLine *line)
{
    for (const Ticks horizon = live_time(live) + PREPARE_AHEAD; line && line->time <= horizon; line = line->next) {
        const segue_verb verb = line->command.verb;
        if (verb == SEGUE_MUSIC || verb == SEGUE_INTERRUPT || verb == SEGUE_PLAY) {
            segue_prepare(live->performer.engine, line->command.name.text);
        }
    }
    return line;
}

void live_fade_out(Live *live, Ticks time)
{
    advance_to(live, step_at(time, live->rate));
    segue_pause(live->performer.engine, "master", FADE_SECONDS);
    live->has_unsent = true;
    send_unsent(live);
}

bool live_has_faded(const Live *live)
{
    return stats_of(live).heard_frame > live->step + (uint64_t)(2 * FADE_SECONDS * live->rate);
}
