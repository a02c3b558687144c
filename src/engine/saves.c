/* Saves as bytes: a header, the sequencer's records, and a checksum. docs/saves.md describes them. */
#include "engine/engine.h"

#include <string.h>

#define SAVE_VERSION 1U

enum { WORD_SIZE = 8, HEADER_WORDS = 2, RECORD_WORDS = 6, CHECKSUM_WORDS = 1 };

/* If nothing has rendered for this long, nothing is going to. */
#define DEVICE_PATIENCE_NANOSECONDS UINT64_C(200000000)
#define LONGEST_WAIT_NANOSECONDS    UINT64_C(3000000000)
#define NAP_MICROSECONDS            500

static const unsigned char signature[WORD_SIZE] = {'S', 'E', 'G', 'U', 'E', 'S', 'A', 'V'};

static void put_word(unsigned char *bytes, size_t place, uint64_t word)
{
    for (size_t byte = 0; byte < WORD_SIZE; byte++) {
        bytes[place * WORD_SIZE + byte] = (unsigned char)(word >> (8 * byte));
    }
}

static uint64_t word_at(const unsigned char *bytes, size_t place)
{
    uint64_t word = 0;
    for (size_t byte = 0; byte < WORD_SIZE; byte++) {
        word |= (uint64_t)bytes[place * WORD_SIZE + byte] << (8 * byte);
    }
    return word;
}

static size_t words_for(size_t records)
{
    return HEADER_WORDS + records * RECORD_WORDS + CHECKSUM_WORDS;
}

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

static segue_result check_save(segue *engine, const unsigned char *bytes, size_t size)
{
    if (bytes == NULL) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the save is null");
    }
    if (size < words_for(0) * WORD_SIZE || memcmp(bytes, signature, WORD_SIZE) != 0) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED, "this is not a Segue save, or its beginning is lost");
    }
    const uint32_t version = (uint32_t)word_at(bytes, 1);
    const uint64_t count = word_at(bytes, 1) >> 32U;
    if (size % WORD_SIZE != 0 || word_at(bytes, size / WORD_SIZE - 1) != bytes_digest(bytes, size - WORD_SIZE)) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED, "the save is damaged or cut short");
    }
    if (version != SAVE_VERSION) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED,
                           "the save is of version %u, and this Segue reads up to version %u", (unsigned)version,
                           SAVE_VERSION);
    }
    const bool fits = count <= size && size == words_for((size_t)count) * WORD_SIZE;
    return fits ? SEGUE_OK : engine_fail(engine, SEGUE_ERROR_DAMAGED, "the save is not as long as it says");
}

segue_result call_restore(segue *engine, Call *call)
{
    const unsigned char *bytes = call->command->data;
    segue_result result = check_save(engine, bytes, call->command->data_size);
    result = result != SEGUE_OK ? result : check_room(engine);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    const Message message = {.kind = MESSAGE_RESTORE, .save = lend(engine, (uint32_t)(word_at(bytes, 1) >> 32U))};
    SaveBuffer *buffer = message.save;
    if (buffer == NULL) {
        return engine_out_of_memory(engine);
    }
    for (size_t place = HEADER_WORDS; buffer->count < buffer->capacity; buffer->count++) {
        SaveRecord *record = &buffer->records[buffer->count];
        record->kind = word_at(bytes, place++);
        record->name = word_at(bytes, place++);
        for (size_t index = 0; index < COUNT_OF(record->numbers); index++) {
            record->numbers[index] = (int64_t)word_at(bytes, place++);
        }
    }
    outbox_add(engine, &message, MESSAGE_SIZE(not_before_frame));
    return SEGUE_OK;
}

static segue_result encode(segue *engine, const SaveBuffer *buffer, void **data, size_t *size)
{
    unsigned char *bytes = memory_alloc(&engine->loader.allocator, words_for(buffer->count), WORD_SIZE);
    if (bytes == NULL) {
        return engine_out_of_memory(engine);
    }
    memcpy(bytes, signature, WORD_SIZE);
    put_word(bytes, 1, (uint64_t)buffer->count << 32U | SAVE_VERSION);
    size_t place = HEADER_WORDS;
    for (const SaveRecord *record = buffer->records; record < buffer->records + buffer->count; record++) {
        put_word(bytes, place++, record->kind);
        put_word(bytes, place++, record->name);
        for (size_t index = 0; index < COUNT_OF(record->numbers); index++) {
            put_word(bytes, place++, (uint64_t)record->numbers[index]);
        }
    }
    put_word(bytes, place, bytes_digest(bytes, place * WORD_SIZE));
    *data = bytes;
    *size = (place + CHECKSUM_WORDS) * WORD_SIZE;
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
    outbox_add(engine, &message, MESSAGE_SIZE(not_before_frame));
    if (!wait_until_written(engine, message.save)) {
        return engine_fail(engine, SEGUE_ERROR_STATE,
                           "the save is behind calls that have yet to land: render, and try again");
    }
    return encode(engine, message.save, data, size);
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
