/* Integer and float WAV, for builds without libsndfile, and for samples padded in a way that it misreads. */
#include "asset/codecs/codec.h"

#include <stdio.h>

typedef struct {
    ByteReader *reader;
    WavLayout layout;
    uint32_t slot_bytes, sample_bytes; /* a sample fills the low bytes of its slot */
} PlainWav;

static OpenResult plain_wav_open(void *state, Opening *opening)
{
    const WavLayout *layout = &opening->wav;
    PlainWav *wav = state;
    *wav = (PlainWav){opening->reader, *layout, layout->block_bytes / layout->channels, (layout->bits + 7) / 8};
    bool is_integer = layout->encoding == WAV_INTEGER && wav->sample_bytes >= 1 && wav->sample_bytes <= 4;
    bool is_float = layout->encoding == WAV_FLOAT && (layout->bits == 32 || layout->bits == 64);
    if (!is_integer && !is_float) {
        return OPEN_UNSUPPORTED;
    }
    if (wav->slot_bytes < wav->sample_bytes || wav->slot_bytes > 8 || layout->block_bytes % layout->channels != 0) {
        return OPEN_DAMAGED;
    }
    opening->rate = layout->rate;
    opening->channels = layout->channels;
    opening->info.frames = layout->size / layout->block_bytes;
    opening->info.bits = (uint8_t)(is_float ? 32 : wav->sample_bytes * 8);
    return OPEN_OK;
}

static int64_t plain_wav_seek(void *state, int64_t frame)
{
    PlainWav *wav = state;
    return byte_reader_seek(wav->reader, wav->layout.offset + frame * wav->layout.block_bytes, SEEK_SET) >= 0 ? frame
                                                                                                              : -1;
}

static float sample_at(const PlainWav *wav, const uint8_t *bytes)
{
    union {
        uint64_t bits;
        double value;
    } wide = {little_endian(bytes, wav->sample_bytes)};
    union {
        uint32_t bits;
        int32_t integer;
        float value;
    } narrow = {(uint32_t)wide.bits};

    if (wav->layout.encoding == WAV_FLOAT) {
        return wav->sample_bytes == sizeof(double) ? (float)wide.value : narrow.value;
    }
    if (wav->sample_bytes == 1) {
        return (float)(narrow.integer - 128) * 0x1p-7F;
    }
    narrow.bits <<= 32 - 8 * wav->sample_bytes;
    return (float)narrow.integer * 0x1p-31F;
}

static uint32_t plain_wav_read(void *state, float *out, uint32_t count)
{
    PlainWav *wav = state;
    uint8_t bytes[BYTE_READER_BUFFER];
    size_t block = wav->layout.block_bytes;
    size_t frames = count < sizeof bytes / block ? count : sizeof bytes / block;
    frames = byte_reader_read(wav->reader, bytes, frames * block) / block;
    for (size_t i = 0; i < frames * wav->layout.channels; i++) {
        out[i] = sample_at(wav, bytes + i * wav->slot_bytes);
    }
    return (uint32_t)frames;
}

const Codec plain_wav_codec = {
    .state_size = sizeof(PlainWav),
    .open = plain_wav_open,
    .seek = plain_wav_seek,
    .read = plain_wav_read,
};
