/* Saves as bytes: a header, the sequencer's records, and a checksum. docs/saves.md describes them. */
#include "engine/engine.h"

#include <string.h>

#define SAVE_VERSION 1U

enum { WORD_SIZE = 8, HEADER_WORDS = 2, RECORD_WORDS = 6, CHECKSUM_WORDS = 1 };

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

segue_result save_check(segue *engine, const unsigned char *bytes, size_t size, uint32_t *count)
{
    if (bytes == NULL) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the save is null");
    }
    if (size < words_for(0) * WORD_SIZE || memcmp(bytes, signature, WORD_SIZE) != 0) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED, "this is not a Segue save, or its beginning is lost");
    }
    const uint32_t version = (uint32_t)word_at(bytes, 1);
    *count = (uint32_t)(word_at(bytes, 1) >> 32U);
    if (size % WORD_SIZE != 0 || word_at(bytes, size / WORD_SIZE - 1) != bytes_digest(bytes, size - WORD_SIZE)) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED, "the save is damaged or cut short");
    }
    if (version != SAVE_VERSION) {
        return engine_fail(engine, SEGUE_ERROR_DAMAGED,
                           "the save is of version %u, and this Segue reads up to version %u", (unsigned)version,
                           SAVE_VERSION);
    }
    const bool fits = *count <= size / WORD_SIZE / RECORD_WORDS && size == words_for(*count) * WORD_SIZE;
    return fits ? SEGUE_OK : engine_fail(engine, SEGUE_ERROR_DAMAGED, "the save is not as long as it says");
}

void save_decode(const unsigned char *bytes, SaveBuffer *buffer)
{
    for (size_t place = HEADER_WORDS; buffer->count < buffer->capacity; buffer->count++) {
        SaveRecord *record = &buffer->records[buffer->count];
        record->kind = word_at(bytes, place++);
        record->name = word_at(bytes, place++);
        for (size_t index = 0; index < COUNT_OF(record->numbers); index++) {
            record->numbers[index] = (int64_t)word_at(bytes, place++);
        }
    }
}

segue_result save_encode(segue *engine, const SaveBuffer *buffer, void **data, size_t *size)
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
