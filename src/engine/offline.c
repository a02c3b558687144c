/* The tools' calls, which reach into the sequencer, and so need an engine that no other thread renders. */
#include "engine/engine.h"

static segue_result need_offline(segue *engine)
{
    return engine->desc.offline
               ? SEGUE_OK
               : engine_fail(engine, SEGUE_ERROR_STATE, "this needs an engine that was opened offline");
}

segue_result segue_settle(segue *engine)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = engine->renderer.blocks == 0 ? SEGUE_OK : need_offline(engine);
    if (result == SEGUE_OK) {
        renderer_settle(engine);
    }
    mutex_unlock(&engine->lock);
    return result;
}

segue_result segue_each_voice(segue *engine, void (*visit)(void *user, const segue_voice *voice), void *user)
{
    if (engine == NULL || visit == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = need_offline(engine);
    if (result == SEGUE_OK) {
        seq_each_voice(engine->renderer.seq, visit, user);
    }
    mutex_unlock(&engine->lock);
    return result;
}

segue_result segue_count_playing_on(segue *engine, const char *name, const char *emitter, uint32_t *count)
{
    if (engine == NULL || name == NULL || count == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = need_offline(engine);
    if (result == SEGUE_OK) {
        *count = seq_count_plays(engine->renderer.seq, name_id(name), emitter);
    }
    mutex_unlock(&engine->lock);
    return result;
}

segue_result segue_each_hold(segue *engine, void (*visit)(void *user, const segue_hold *hold), void *user)
{
    if (engine == NULL || visit == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = need_offline(engine);
    if (result == SEGUE_OK) {
        seq_each_hold(engine->renderer.seq, visit, user);
    }
    mutex_unlock(&engine->lock);
    return result;
}
