/* What codec libraries do not say about a file: whether it is whole, and where a WAV loops. */
#include "asset/codecs/containers.h"

#include <string.h>

#define FORM_HEADER  12
#define CHUNK_HEADER 8
#define MOST_CHUNKS  4096

typedef struct {
    uint8_t name[4];
    int64_t offset, size; /* of its contents */
} Chunk;

static bool chunk_at(ByteReader *reader, int64_t offset, bool is_big_endian, Chunk *chunk)
{
    uint8_t header[CHUNK_HEADER];
    if (!byte_reader_peek(reader, offset, header, sizeof header)) {
        return false;
    }
    memcpy(chunk->name, header, sizeof chunk->name);
    chunk->offset = offset + CHUNK_HEADER;
    chunk->size = (int64_t)(is_big_endian ? big_endian(header + 4, 4) : little_endian(header + 4, 4));
    return true;
}

static bool chunk_is(const Chunk *chunk, const char *name)
{
    return memcmp(chunk->name, name, sizeof chunk->name) == 0;
}

static bool chunk_fits(const Chunk *chunk, const ByteReader *reader)
{
    return chunk->size <= reader->size - chunk->offset;
}

/* A chunk of odd size should be followed by a zero, which some programs leave out. */
static int64_t chunk_end(const Chunk *chunk, ByteReader *reader)
{
    int64_t end = chunk->offset + chunk->size;
    if (chunk->size % 2 == 0) {
        return end;
    }
    uint8_t next = 0;
    byte_reader_peek(reader, end, &next, 1);
    return next > ' ' && next <= 'z' ? end : end + 1;
}

static void read_wav_format(Opening *opening, const Chunk *chunk)
{
    enum { EXTENSIBLE = 0xFFFE };
    uint8_t bytes[26];
    byte_reader_peek(opening->reader, chunk->offset, bytes, sizeof bytes);
    WavLayout *wav = &opening->wav;
    wav->encoding = (uint32_t)little_endian(bytes, 2);
    wav->channels = (uint32_t)little_endian(bytes + 2, 2);
    wav->rate = (uint32_t)little_endian(bytes + 4, 4);
    wav->block_bytes = (uint32_t)little_endian(bytes + 12, 2);
    wav->bits = (uint32_t)little_endian(bytes + 14, 2);
    if (wav->encoding == EXTENSIBLE && chunk->size >= (int64_t)sizeof bytes) {
        wav->encoding = (uint32_t)little_endian(bytes + 24, 2);
    }
}

/* The chunk names the last frame of the loop, and not the one after. */
static void read_wav_loop(Opening *opening, const Chunk *chunk)
{
    uint8_t bytes[52];
    byte_reader_peek(opening->reader, chunk->offset, bytes, sizeof bytes);
    int64_t first = (int64_t)little_endian(bytes + 44, 4);
    int64_t last = (int64_t)little_endian(bytes + 48, 4);
    if (chunk->size >= (int64_t)sizeof bytes && little_endian(bytes + 28, 4) > 0 && last > first) {
        opening->info.loop_start = first;
        opening->info.loop_end = last + 1;
    }
}

/* Programs that write to a pipe cannot go back to fill in a size, and leave a number near 2 or 4 GiB. */
static bool is_placeholder(int64_t size)
{
    return size == UINT32_MAX || (size >= 0x7FFFE000 && size <= 0x80000000);
}

static int64_t wav_data_size(ByteReader *reader, const Chunk *data, int64_t long_size)
{
    if (data->size == UINT32_MAX && long_size > 0) {
        return long_size;
    }
    return !chunk_fits(data, reader) && is_placeholder(data->size) ? reader->size - data->offset : data->size;
}

OpenResult inspect_wav(Opening *opening)
{
    ByteReader *reader = opening->reader;
    int64_t offset = opening->start + FORM_HEADER;
    int64_t long_size = 0;
    Chunk chunk;
    for (int count = 0; count < MOST_CHUNKS && chunk_at(reader, offset, false, &chunk); count++) {
        bool is_needed = true;
        if (chunk_is(&chunk, "data") && opening->wav.offset == 0) {
            chunk.size = opening->wav.size = wav_data_size(reader, &chunk, long_size);
            opening->wav.offset = chunk.offset;
        } else if (chunk_is(&chunk, "fmt ")) {
            read_wav_format(opening, &chunk);
        } else if (chunk_is(&chunk, "smpl")) {
            read_wav_loop(opening, &chunk);
        } else if (chunk_is(&chunk, "ds64")) {
            uint8_t bytes[8];
            byte_reader_peek(reader, chunk.offset + 8, bytes, sizeof bytes);
            long_size = (int64_t)(little_endian(bytes, sizeof bytes) & INT64_MAX);
        } else {
            is_needed = opening->wav.offset == 0;
        }
        if (!chunk_fits(&chunk, reader)) {
            if (is_needed) {
                return OPEN_CUT_SHORT;
            }
            break;
        }
        offset = chunk_end(&chunk, reader);
    }
    if (opening->wav.offset == 0) {
        return OPEN_CUT_SHORT;
    }
    return opening->wav.channels == 0 || opening->wav.rate == 0 || opening->wav.block_bytes == 0 ? OPEN_DAMAGED
                                                                                                 : OPEN_OK;
}

OpenResult inspect_aiff(Opening *opening)
{
    ByteReader *reader = opening->reader;
    int64_t offset = opening->start + FORM_HEADER;
    Chunk chunk;
    for (int count = 0; count < MOST_CHUNKS && chunk_at(reader, offset, true, &chunk); count++) {
        if (chunk_is(&chunk, "SSND")) {
            return chunk_fits(&chunk, reader) ? OPEN_OK : OPEN_CUT_SHORT;
        }
        offset = chunk_end(&chunk, reader);
    }
    return OPEN_CUT_SHORT;
}

static bool ogg_page_ends_stream(ByteReader *reader, int64_t offset)
{
    enum { HEADER = 27, LAST_PAGE = 4 };
    uint8_t header[HEADER + UINT8_MAX];
    byte_reader_peek(reader, offset, header, sizeof header);
    int64_t end = offset + HEADER + header[HEADER - 1];
    for (int segment = 0; segment < header[HEADER - 1]; segment++) {
        end += header[HEADER + segment];
    }
    return (header[5] & LAST_PAGE) != 0 && end <= reader->size;
}

/* The Ogg libraries take the last page that they can find for the end, so a cut file would play short in silence. */
OpenResult inspect_ogg(Opening *opening)
{
    static const uint8_t page_mark[] = {'O', 'g', 'g', 'S', 0};
    enum { STEP = 4096 };
    uint8_t window[STEP + sizeof page_mark];
    for (int64_t start = (opening->reader->size - 1) / STEP * STEP; start >= 0; start -= STEP) {
        byte_reader_peek(opening->reader, start, window, sizeof window);
        for (int at = STEP - 1; at >= 0; at--) {
            if (window[at] == page_mark[0] && memcmp(window + at, page_mark, sizeof page_mark) == 0) {
                return ogg_page_ends_stream(opening->reader, start + at) ? OPEN_OK : OPEN_CUT_SHORT;
            }
        }
    }
    return OPEN_DAMAGED;
}

int64_t id3_tags_size(ByteReader *reader)
{
    enum { HEADER = 10, HAS_FOOTER = 0x10 };
    int64_t offset = 0;
    uint8_t header[HEADER];
    while (byte_reader_peek(reader, offset, header, sizeof header) && memcmp(header, "ID3", 3) == 0) {
        int64_t size = 0;
        for (int i = 6; i < HEADER; i++) {
            size = size * 128 + header[i] % 128;
        }
        offset += HEADER + size + ((header[5] & HAS_FOOTER) != 0 ? HEADER : 0);
    }
    return offset;
}
