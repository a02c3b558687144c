/* One of the game's files as a buffered stream of bytes, which is what codec libraries ask for. */
#pragma once

#include "base/file.h"

#define BYTE_READER_BUFFER 8192

typedef struct {
    const Files *files;
    void *file;
    int64_t size, position;
    bool failed; /* a read went wrong, or the file has shrunk; it stays set until the owner clears it */
    int64_t buffer_start;
    size_t buffer_size;
    uint8_t buffer[BYTE_READER_BUFFER];
} ByteReader;

/* Returns how many bytes it read, which is fewer than `size` at the end or on a failure. */
size_t byte_reader_read(ByteReader *reader, void *out, size_t size);

/* As lseek: returns the new position, or -1. */
int64_t byte_reader_seek(ByteReader *reader, int64_t offset, int whence);

/* Reads from anywhere, and leaves the position alone. What it cannot read is zeros, and it then returns false. */
bool byte_reader_peek(ByteReader *reader, int64_t offset, void *out, size_t size);

static inline uint64_t little_endian(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    while (count-- > 0) {
        number = number << 8U | bytes[count];
    }
    return number;
}

static inline uint64_t big_endian(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number << 8U | bytes[i];
    }
    return number;
}
