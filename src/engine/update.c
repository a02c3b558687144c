/* The game's once-a-frame call. */
#include "engine/engine.h"

/* With the device's own latency on top: how long nothing may render before the engine moves on by itself. */
#define PATIENCE_NANOSECONDS (NANOSECONDS_PER_SECOND / 4)
#define MOST_PUMPS           64

static void keep_time_with_no_device(segue *engine)
{
    const uint64_t now = wall_nanoseconds();
    const uint64_t blocks = engine->renderer.blocks;
    if (blocks != engine->blocks_seen || engine->kept_up_nanoseconds == 0) {
        engine->blocks_seen = blocks;
        engine->kept_up_nanoseconds = now;
        engine->is_silent = false;
        return;
    }
    const uint64_t behind = now - engine->kept_up_nanoseconds;
    const uint64_t latency = engine->output.latency_frames * NANOSECONDS_PER_SECOND / engine->rate;
    if (!engine->is_silent && behind < PATIENCE_NANOSECONDS + 2 * latency) {
        return;
    }
    /* After a long stall, as under a debugger, it does not try to catch up. */
    const uint64_t frames =
        (behind < NANOSECONDS_PER_SECOND ? behind : NANOSECONDS_PER_SECOND) * engine->rate / NANOSECONDS_PER_SECOND;
    engine->is_silent = true;
    engine->kept_up_nanoseconds = behind < NANOSECONDS_PER_SECOND
                                      ? engine->kept_up_nanoseconds + frames * NANOSECONDS_PER_SECOND / engine->rate
                                      : now;
    renderer_run_silently(engine, frames);
}

static void pump(segue *engine)
{
    uint32_t pumps = 0;
    while (pumps < MOST_PUMPS && asset_store_pump(engine->loader.store)) {
        pumps++;
    }
}

static void warn_of_changed_audio(const segue *engine)
{
    AssetStore *store = engine->loader.store;
    for (Asset *asset = asset_store_take_changed(store); asset != NULL; asset = asset_store_take_changed(store)) {
        const segue_diagnostic warning = {
            .severity = SEGUE_SEVERITY_WARNING,
            .code = "audio-changed",
            .message = "this file has changed since it was loaded, and is silent until the game calls segue_reload",
            .file = asset_path(asset)};
        engine->desc.on_diagnostic(engine->desc.user, &warning);
        asset_release(asset);
    }
}

segue_result segue_update_at(segue *engine, uint64_t frame)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    outbox_send(engine, frame);
    if (!engine->desc.offline) {
        keep_time_with_no_device(engine);
    }
    if (engine->desc.offline || engine->desc.no_threads) {
        pump(engine);
    }
    const segue_output output = engine->output;
    mutex_unlock(&engine->lock);

    if (output.update != NULL) {
        output.update(output.user);
    }
    if (engine->desc.watch) {
        engine_take_reload(engine);
    } else if (engine->desc.on_diagnostic != NULL) {
        warn_of_changed_audio(engine);
    }
    reports_deliver(engine, true);
    return SEGUE_OK;
}

segue_result segue_update(segue *engine)
{
    return segue_update_at(engine, 0);
}

segue_result segue_poll(segue *engine)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    reports_deliver(engine, true);
    return SEGUE_OK;
}
