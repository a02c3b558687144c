/* One of the game's files as a buffered stream of bytes. */
#include "asset/codecs/byte_reader.h"

#include <stdio.h>
#include <string.h>

static size_t at_most(size_t size, int64_t limit)
{
    return (uint64_t)limit < size ? (size_t)limit : size;
}

static bool fetch(ByteReader *reader, int64_t offset, void *out, size_t size)
{
    if (reader->files->read(reader->files->user, reader->file, (uint64_t)offset, out, size) != (int64_t)size) {
        reader->failed = true;
        return false;
    }
    return true;
}

static size_t read_at(ByteReader *reader, int64_t offset, void *out, size_t size)
{
    if (offset >= reader->size || size == 0) {
        return 0;
    }
    size = at_most(size, reader->size - offset);
    if (size >= sizeof reader->buffer) {
        return fetch(reader, offset, out, size) ? size : 0;
    }
    if (offset < reader->buffer_start || offset + (int64_t)size > reader->buffer_start + (int64_t)reader->buffer_size) {
        reader->buffer_start = offset;
        reader->buffer_size = at_most(sizeof reader->buffer, reader->size - offset);
        if (!fetch(reader, offset, reader->buffer, reader->buffer_size)) {
            reader->buffer_size = 0;
            return 0;
        }
    }
    memcpy(out, reader->buffer + (offset - reader->buffer_start), size);
    return size;
}

size_t byte_reader_read(ByteReader *reader, void *out, size_t size)
{
    size_t got = read_at(reader, reader->position, out, size);
    reader->position += (int64_t)got;
    return got;
}

int64_t byte_reader_seek(ByteReader *reader, int64_t offset, int whence)
{
    int64_t base = whence == SEEK_END ? reader->size : 0;
    if (whence == SEEK_CUR) {
        base = reader->position;
    }
    if (offset < -base || offset > INT64_MAX - base) {
        return -1;
    }
    reader->position = base + offset;
    return reader->position;
}

bool byte_reader_peek(ByteReader *reader, int64_t offset, void *out, size_t size)
{
    size_t got = read_at(reader, offset, out, size);
    memset((uint8_t *)out + got, 0, size - got);
    return got == size;
}
