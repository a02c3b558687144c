/* Serves blocks of any size from whole steps. */
#include "engine/engine.h"

#include <string.h>

#define CHANNELS 2
/* About 20 ms. */
#define METER_PERIOD_FRAMES 1024

/* The mixer gives out each step one late, which is the limiter's look ahead. */
static uint64_t output_frame(const Renderer *renderer)
{
    return seq_frame(renderer->seq) - (renderer->primed ? STEP_FRAMES : 0) - renderer->queued;
}

static void fill(Renderer *renderer, Published *published)
{
    seq_snapshot(renderer->seq, &published->seq);
    published->block_end = output_frame(renderer);
}

/* The snapshot goes first, so that nobody who hears of a retired stage can still be shown it. */
void renderer_publish(segue *engine, uint64_t block_start, uint64_t began_nanoseconds)
{
    Renderer *renderer = &engine->renderer;
    if (!engine->desc.offline) {
        Published *published = &renderer->published[renderer->latest.writing];
        fill(renderer, published);
        published->block_start = block_start;
        published->block_nanoseconds = began_nanoseconds;
        if (published->seq.frame - renderer->meters_frame >= METER_PERIOD_FRAMES) {
            renderer->meters_frame = published->seq.frame;
            seq_read_meters(renderer->seq);
        }
        latest_publish(&renderer->latest);
    }
    ring_publish(&engine->reports);
}

const Published *renderer_published(segue *engine)
{
    Renderer *renderer = &engine->renderer;
    if (engine->desc.offline) {
        fill(renderer, &renderer->published[0]);
        return &renderer->published[0];
    }
    return &renderer->published[latest_take(&renderer->latest)];
}

static void step(segue *engine, float *const *outputs)
{
    Seq *seq = engine->renderer.seq;
    if (engine->desc.before_step != NULL) {
        ring_publish(&engine->reports);
        engine->desc.before_step(engine->desc.user, seq_frame(seq));
    }
    const uint64_t saved = mixer_enter();
    seq_step(seq, outputs);
    mixer_leave(saved);
}

static void fill_queue(segue *engine)
{
    Renderer *renderer = &engine->renderer;
    float *queues[SEGUE_MAX_OUTPUTS];
    for (uint32_t output = 0; output < SEGUE_MAX_OUTPUTS; output++) {
        queues[output] = renderer->queue[output];
    }
    step(engine, queues);
    renderer->queued = renderer->primed ? STEP_FRAMES : 0;
    renderer->primed = true;
}

/* With fewer places than outputs, the rest are added to the first. */
static void drain_queue(Renderer *renderer, float *const *places, uint32_t place_count, size_t frames)
{
    for (uint32_t output = 0; output < renderer->output_count && place_count > 0; output++) {
        const float *samples = renderer->queue[output] + (size_t)(STEP_FRAMES - renderer->queued) * CHANNELS;
        if (output < place_count) {
            memcpy(places[output], samples, frames * CHANNELS * sizeof(float));
            continue;
        }
        for (size_t index = 0; index < frames * CHANNELS; index++) {
            places[0][index] += samples[index];
        }
    }
    renderer->queued -= (uint32_t)frames;
}

static void serve(segue *engine, float *const *outputs, uint32_t count, uint64_t frames)
{
    Renderer *renderer = &engine->renderer;
    const uint64_t block_start = output_frame(renderer);
    const uint64_t began = engine->desc.offline ? 0 : wall_nanoseconds();
    for (uint64_t done = 0; done < frames;) {
        float *places[SEGUE_MAX_OUTPUTS];
        for (uint32_t output = 0; output < count; output++) {
            places[output] = outputs[output] + done * CHANNELS;
        }
        if (renderer->queued > 0) {
            const uint64_t served = frames - done < renderer->queued ? frames - done : renderer->queued;
            drain_queue(renderer, places, count, (size_t)served);
            done += served;
        } else if (renderer->primed && count == renderer->output_count && frames - done >= STEP_FRAMES) {
            step(engine, places);
            done += STEP_FRAMES;
        } else {
            fill_queue(engine);
        }
    }
    renderer_publish(engine, block_start, began);
}

/* Never waits. Offline there is only one thread, which may be here already, in before_step. */
static bool start_driving(segue *engine)
{
    return engine->desc.offline || !atomic_exchange_explicit(&engine->renderer.driving, true, memory_order_acquire);
}

static void stop_driving(segue *engine)
{
    atomic_store_explicit(&engine->renderer.driving, false, memory_order_release);
}

static segue_result render(segue *engine, float *const *outputs, uint32_t count, size_t frames)
{
    for (uint32_t output = 0; output < count; output++) {
        if (outputs[output] == NULL) {
            return SEGUE_ERROR_ARGUMENT;
        }
    }
    Renderer *renderer = &engine->renderer;
    atomic_store_explicit(&renderer->thread, thread_identity(), memory_order_relaxed);
    atomic_fetch_add_explicit(&renderer->blocks, 1, memory_order_relaxed);
    if (start_driving(engine)) {
        serve(engine, outputs, count, frames);
        stop_driving(engine);
        return SEGUE_OK;
    }
    /* The device has just come back, and an update is still moving the engine on in its place. */
    for (uint32_t output = 0; output < count; output++) {
        memset(outputs[output], 0, frames * CHANNELS * sizeof(float));
    }
    return SEGUE_OK;
}

segue_result segue_render(segue *engine, float *out, size_t frames)
{
    return engine != NULL ? render(engine, &out, 1, frames) : SEGUE_ERROR_ARGUMENT;
}

segue_result segue_render_outputs(segue *engine, float *const *outputs, size_t frames)
{
    return engine != NULL && outputs != NULL ? render(engine, outputs, engine->renderer.output_count, frames)
                                             : SEGUE_ERROR_ARGUMENT;
}

bool renderer_settle(segue *engine)
{
    if (!start_driving(engine)) {
        return false;
    }
    const uint64_t saved = mixer_enter();
    seq_settle(engine->renderer.seq);
    mixer_leave(saved);
    renderer_publish(engine, output_frame(&engine->renderer), wall_nanoseconds());
    stop_driving(engine);
    return true;
}

void renderer_run_silently(segue *engine, uint64_t frames)
{
    if (start_driving(engine)) {
        serve(engine, NULL, 0, frames);
        stop_driving(engine);
    }
}
