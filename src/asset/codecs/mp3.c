/* MP3, through libmpg123, which trims the silence that a LAME header says the encoder added. */
#include "asset/codecs/codec.h"

#include <mpg123.h>
#include <stdio.h>
#include <string.h>

/* In MPEG frames. The order of the synthesis filter's sums, and so its rounding, goes round in a cycle, so only a start
 * on a multiple of that gives the bits of a straight decode. A frame may also keep its data in several before it. */
#define FILTER_CYCLE 8
#define RUN_UP       (2L * FILTER_CYCLE)
#define INDEX_SIZE   1024
/* The tag that may follow the last frame. */
#define ID3V1_BYTES 128

typedef struct {
    mpg123_handle *handle;
    ByteReader *reader;
    size_t frame_bytes;
} Mp3;

static mpg123_ssize_t on_read(void *source, void *out, size_t size)
{
    ByteReader *reader = source;
    size_t got = byte_reader_read(reader, out, size);
    return reader->failed ? -1 : (mpg123_ssize_t)got;
}

static off_t on_seek(void *reader, off_t offset, int whence)
{
    return (off_t)byte_reader_seek(reader, offset, whence);
}

static bool configure(mpg123_handle *handle)
{
    long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2 | MPG123_FORCE_FLOAT;
    return mpg123_param(handle, MPG123_FLAGS, flags, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_PREFRAMES, RUN_UP, 0) == MPG123_OK &&
           mpg123_param(handle, MPG123_INDEX_SIZE, INDEX_SIZE, 0) == MPG123_OK &&
           mpg123_replace_reader_handle(handle, on_read, on_seek, NULL) == MPG123_OK;
}

/* How many bytes of audio the Xing or Info header in the first frame promises, or 0. */
static int64_t promised_bytes(const Opening *opening)
{
    enum { LATEST_START = 38, HAS_FRAMES_AND_BYTES = 3 };
    uint8_t frame[LATEST_START + 16];
    byte_reader_peek(opening->reader, opening->start, frame, sizeof frame);
    for (const uint8_t *tag = frame; tag <= frame + LATEST_START; tag++) {
        if (memcmp(tag, "Xing", 4) == 0 || memcmp(tag, "Info", 4) == 0) {
            return (tag[7] & HAS_FRAMES_AND_BYTES) == HAS_FRAMES_AND_BYTES ? (int64_t)big_endian(tag + 12, 4) : 0;
        }
    }
    return 0;
}

/* Without a header, the library's length is a guess from the first frame, so every frame has to be counted. */
static OpenResult measure(Mp3 *mp3, Opening *opening)
{
    int64_t promised = promised_bytes(opening);
    int64_t claimed = mpg123_length(mp3->handle);
    int64_t present = opening->reader->size - opening->start;
    opening->info.frames = claimed;
    if (promised > 0 && promised <= present && present - promised <= ID3V1_BYTES) {
        return OPEN_OK;
    }
    if (mpg123_scan(mp3->handle) != MPG123_OK) {
        return promised > present ? OPEN_CUT_SHORT : OPEN_DAMAGED;
    }
    opening->info.frames = mpg123_length(mp3->handle);
    return promised > present && opening->info.frames != claimed ? OPEN_CUT_SHORT : OPEN_OK;
}

static OpenResult mp3_open(void *state, Opening *opening)
{
    Mp3 *mp3 = state;
    mp3->reader = opening->reader;
    mp3->handle = mpg123_new(NULL, NULL);
    if (mp3->handle == NULL || !configure(mp3->handle)) {
        return OPEN_NO_MEMORY;
    }
    long rate = 0;
    int channels = 0;
    int encoding = 0;
    if (mpg123_open_handle(mp3->handle, opening->reader) != MPG123_OK ||
        mpg123_getformat(mp3->handle, &rate, &channels, &encoding) != MPG123_OK) {
        return promised_bytes(opening) > opening->reader->size - opening->start ? OPEN_CUT_SHORT : OPEN_DAMAGED;
    }
    if (encoding != MPG123_ENC_FLOAT_32) {
        return OPEN_UNSUPPORTED;
    }
    long delay = -1;
    mpg123_getstate(mp3->handle, MPG123_ENC_DELAY, &delay, NULL);
    mp3->frame_bytes = (size_t)channels * sizeof(float);
    opening->rate = rate;
    opening->channels = channels;
    opening->info = (ClipInfo){.bits = 32, .lossy = true, .padded = delay <= 0};
    if (opening->known != NULL) {
        opening->info.frames = opening->known->frames;
        return OPEN_OK;
    }
    return measure(mp3, opening);
}

static void mp3_close(void *state)
{
    mpg123_delete(((Mp3 *)state)->handle);
}

/* Puts the synthesis filter back at the start of its cycle, and keeps the index of where frames are. */
static bool reopen(Mp3 *mp3)
{
    off_t kept[INDEX_SIZE];
    off_t *offsets = NULL;
    off_t step = 0;
    size_t count = 0;
    if (mpg123_index(mp3->handle, &offsets, &step, &count) != MPG123_OK || count > INDEX_SIZE) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        kept[i] = offsets[i];
    }
    long rate = 0;
    int channels = 0;
    int encoding = 0;
    byte_reader_seek(mp3->reader, 0, SEEK_SET);
    return mpg123_open_handle(mp3->handle, mp3->reader) == MPG123_OK &&
           mpg123_getformat(mp3->handle, &rate, &channels, &encoding) == MPG123_OK &&
           (size_t)channels * sizeof(float) == mp3->frame_bytes &&
           (count == 0 || mpg123_set_index(mp3->handle, kept, step, count) == MPG123_OK);
}

static int64_t mp3_seek(void *state, int64_t frame)
{
    Mp3 *mp3 = state;
    if (!reopen(mp3)) {
        return -1;
    }
    off_t entry = (off_t)(frame / mpg123_spf(mp3->handle) / FILTER_CYCLE * FILTER_CYCLE);
    if (entry <= RUN_UP) {
        return 0;
    }
    return mpg123_seek_frame(mp3->handle, entry, SEEK_SET) == entry ? mpg123_tell(mp3->handle) : -1;
}

static uint32_t mp3_read(void *state, float *out, uint32_t count)
{
    Mp3 *mp3 = state;
    size_t bytes = 0;
    int result = mpg123_read(mp3->handle, out, count * mp3->frame_bytes, &bytes);
    return result == MPG123_OK || result == MPG123_DONE ? (uint32_t)(bytes / mp3->frame_bytes) : 0;
}

const Codec mp3_codec = {
    .state_size = sizeof(Mp3),
    .open = mp3_open,
    .close = mp3_close,
    .seek = mp3_seek,
    .read = mp3_read,
};
