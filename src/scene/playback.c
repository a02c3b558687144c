/* Decides when a scene's lines act, and when the engine is updated. */
#include "scene/playback.h"

#include "scene/expectation.h"

bool playback_open(Playback *playback, const Scene *scene, const segue_desc *desc, Diagnostics *diagnostics)
{
    *playback = (Playback){.scene = scene, .diagnostics = diagnostics, .next_line = scene->first, .rate = desc->rate};
    playback->engine = segue_open(desc);
    performer_init(&playback->performer, playback->engine, desc->rate);
    return playback->engine != NULL;
}

void playback_close(Playback *playback)
{
    performer_free(&playback->performer);
    segue_close(playback->engine);
}

void playback_begin_step(Playback *playback, uint64_t frame)
{
    playback->step = frame;
    playback->needs_update = true;
    glides_advance(&playback->performer.glides, frame);
}

static void update_if_needed(Playback *playback)
{
    if (playback->needs_update && !playback->scene->has_updates) {
        segue_update(playback->engine);
    } else {
        segue_poll(playback->engine);
    }
    playback->needs_update = false;
}

/* Lets a query see the lines before it. */
static void catch_up(Playback *playback)
{
    update_if_needed(playback);
    segue_settle(playback->engine);
    segue_poll(playback->engine);
}

static void act(Playback *playback, const SceneLine *line)
{
    const LineKind kind = line->verb->kind;
    if (kind == LINE_UPDATE) {
        segue_update(playback->engine);
        return;
    }
    if (kind == LINE_SAVE) {
        catch_up(playback);
    }
    playback->refused += !performer_act(&playback->performer, line, playback->step, playback->diagnostics);
    playback->needs_update |= kind != LINE_SAVE;
}

const SceneLine *playback_continue(Playback *playback)
{
    while (playback->next_line && frame_at(playback->next_line->time, playback->rate) <= playback->step) {
        const SceneLine *line = playback->next_line;
        playback->next_line = line->next;
        if (line->verb->kind != LINE_EXPECT) {
            act(playback, line);
        } else if (!line_expects(line, FROM_SAMPLES | FROM_NOTICES)) {
            catch_up(playback);
            return line;
        }
    }
    update_if_needed(playback);
    return NULL;
}
