/* Saves and restores, by lending the audio thread a buffer of records to fill or to read. */
#include "engine/engine.h"

/* If nothing has rendered for this long, nothing is going to. */
#define DEVICE_PATIENCE_NANOSECONDS (200 * NANOSECONDS_PER_MILLISECOND)
#define LONGEST_WAIT_NANOSECONDS    (3 * NANOSECONDS_PER_SECOND)
#define NAP_MICROSECONDS            500

static SaveBuffer *lend(segue *engine, uint32_t capacity)
{
    const Allocator *allocator = &engine->loader.allocator;
    SaveBuffer **lent = memory_reserve(allocator, (void *)engine->lent, &engine->lent_capacity, engine->lent_count + 1,
                                       sizeof(SaveBuffer *));
    engine->lent = lent != NULL ? lent : engine->lent;
    SaveBuffer *buffer =
        lent != NULL ? memory_zeroed(allocator, 1, sizeof(SaveBuffer) + capacity * sizeof(SaveRecord)) : NULL;
    if (buffer != NULL) {
        buffer->capacity = capacity;
        lent[engine->lent_count++] = buffer;
        engine->outbox.owed_reports++;
    }
    return buffer;
}

void save_returned(segue *engine, SaveBuffer *buffer)
{
    size_t index = 0;
    while (engine->lent[index] != buffer) {
        index++;
    }
    engine->lent[index] = engine->lent[--engine->lent_count];
    memory_free(&engine->loader.allocator, buffer);
}

static segue_result check_room(segue *engine)
{
    if (engine->outbox.owed_reports >= MOST_OWED_REPORTS / 2) {
        return engine_fail(engine, SEGUE_ERROR_FULL, "too many saves and updates are waiting: call segue_update");
    }
    return SEGUE_OK;
}

segue_result call_restore(segue *engine, Call *call)
{
    const unsigned char *bytes = call->command->data;
    uint32_t count = 0;
    segue_result result = save_check(engine, bytes, call->command->data_size, &count);
    result = result != SEGUE_OK ? result : check_room(engine);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    const Message message = {.kind = MESSAGE_RESTORE, .save = lend(engine, count)};
    if (message.save == NULL) {
        return engine_out_of_memory(engine);
    }
    save_decode(bytes, message.save);
    outbox_add(engine, &message, MESSAGE_SIZE(save));
    return SEGUE_OK;
}

/* The audio thread writes it between two steps. If there is none, or it is this thread, this one does. */
static bool wait_until_written(segue *engine, const SaveBuffer *buffer)
{
    const uint64_t began = wall_nanoseconds();
    const uint64_t blocks = engine->renderer.blocks;
    const bool is_ours =
        engine->desc.offline || blocks == 0 || engine->renderer.thread == thread_identity() || engine->is_silent;
    for (uint64_t waited = 0; waited < LONGEST_WAIT_NANOSECONDS; waited = wall_nanoseconds() - began) {
        outbox_send(engine, 0);
        const bool drives = is_ours || (waited > DEVICE_PATIENCE_NANOSECONDS && engine->renderer.blocks == blocks);
        if ((drives && renderer_settle(engine)) || buffer->written) {
            break;
        }
        thread_sleep(NAP_MICROSECONDS);
    }
    return buffer->written;
}

static segue_result save(segue *engine, void **data, size_t *size)
{
    if (check_room(engine) != SEGUE_OK) {
        return SEGUE_ERROR_FULL;
    }
    const Message message = {.kind = MESSAGE_SAVE,
                             .save =
                                 outbox_reserve(engine) ? lend(engine, seq_save_capacity(engine->newest->bank)) : NULL};
    if (message.save == NULL) {
        return engine_out_of_memory(engine);
    }
    outbox_add(engine, &message, MESSAGE_SIZE(save));
    if (!wait_until_written(engine, message.save)) {
        return engine_fail(engine, SEGUE_ERROR_STATE,
                           "the save is behind calls that have yet to land: render, and try again");
    }
    return save_encode(engine, message.save, data, size);
}

segue_result segue_save(segue *engine, void **data, size_t *size)
{
    if (engine == NULL || data == NULL || size == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    *data = NULL;
    *size = 0;
    mutex_lock(&engine->lock);
    const segue_result result = save(engine, data, size);
    mutex_unlock(&engine->lock);
    return result;
}

void segue_free(segue *engine, void *data)
{
    if (engine != NULL) {
        memory_free(&engine->loader.allocator, data);
    }
}
