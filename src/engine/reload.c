/* Takes up a newly loaded config, and lets go of the old one. */
#include "engine/engine.h"

bool engine_set_fields(segue *engine, const Bank *bank)
{
    FieldSpec *specs = memory_alloc(&engine->loader.allocator, bank->field_count + 1, sizeof(FieldSpec));
    for (uint32_t index = 0; specs != NULL && index < bank->field_count; index++) {
        const Field *field = &bank->fields[index];
        specs[index] = (FieldSpec){field->named.id, field->mode, field->near, field->far, field->full_at};
    }
    const bool done = specs != NULL && world_set_fields(engine->world, specs, bank->field_count);
    memory_free(&engine->loader.allocator, specs);
    return done;
}

/* Whatever was checked against the old bank must be on its way before the new one is. */
static segue_result adopt(segue *engine, Config *config)
{
    if (!outbox_send(engine, 0) || ring_room(&engine->messages) < ring_cost(sizeof(Message))) {
        return engine_fail(engine, SEGUE_ERROR_FULL, "too many calls are waiting to land for a reload to follow them");
    }
    config->graph = graph_for(engine, config->bank, engine->rate, engine->split);
    if (config->graph == NULL || !engine_set_fields(engine, config->bank)) {
        return engine_out_of_memory(engine);
    }
    stage_set_graph(config->stage, config->graph);
    Message *message = ring_stage(&engine->messages, MESSAGE_SIZE(stage));
    message->kind = MESSAGE_STAGE;
    message->stage = config->stage;
    engine->outbox.owed_reports++;
    engine->newest->newer = config;
    engine->newest = config;
    engine->names.cursor = (NameCursor){0};
    player_apply(engine);
    outbox_send(engine, 0);
    return SEGUE_OK;
}

void engine_retire(segue *engine)
{
    Config *retired = engine->oldest;
    engine->oldest = retired->newer;
    config_free(&engine->loader, retired);
}

/* A load that was waiting for room is older than this one, and must not follow it. */
static void replace_unadopted(segue *engine, Config *config)
{
    config_free(&engine->loader, engine->unadopted);
    engine->unadopted = config;
}

segue_result segue_reload(segue *engine, const char *stand_in)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    Config *config = config_load(&engine->loader, stand_in, NULL);
    segue_result result = config_report(config, &engine->desc);
    mutex_lock(&engine->lock);
    result = result == SEGUE_OK ? adopt(engine, config) : engine_fail(engine, result, "%s", segue_result_text(result));
    if (result == SEGUE_OK) {
        replace_unadopted(engine, NULL);
    }
    mutex_unlock(&engine->lock);
    if (result != SEGUE_OK) {
        config_free(&engine->loader, config);
    }
    if (result == SEGUE_ERROR_MEMORY) {
        report_out_of_memory(&engine->desc, engine->loader.path);
    }
    return result;
}

/* The watcher's newest load, if it has one and that has no errors. */
static Config *take_good_load(segue *engine)
{
    mutex_lock(&engine->lock);
    Config *config = watcher_take(&engine->watcher);
    mutex_unlock(&engine->lock);
    if (config != NULL && config_report(config, &engine->desc) != SEGUE_OK) {
        config_free(&engine->loader, config);
        return NULL;
    }
    return config;
}

void engine_take_reload(segue *engine)
{
    Config *config = take_good_load(engine);
    mutex_lock(&engine->lock);
    if (config != NULL) {
        replace_unadopted(engine, config);
    }
    const segue_result result = engine->unadopted != NULL ? adopt(engine, engine->unadopted) : SEGUE_OK;
    if (result == SEGUE_OK) {
        engine->unadopted = NULL;
    } else if (result == SEGUE_ERROR_MEMORY) {
        replace_unadopted(engine, NULL);
    }
    mutex_unlock(&engine->lock);
    if (result == SEGUE_ERROR_MEMORY) {
        report_out_of_memory(&engine->desc, engine->loader.path);
    }
}
