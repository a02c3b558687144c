/* What decoder.c asks of each codec. */
#pragma once

#include "asset/codecs/byte_reader.h"
#include "base/audio_facts.h"

typedef enum { OPEN_OK, OPEN_CUT_SHORT, OPEN_DAMAGED, OPEN_UNSUPPORTED, OPEN_NO_MEMORY } OpenResult;

/* Where a WAV file keeps its samples, and in what form. */
typedef struct {
    int64_t offset, size;
    uint32_t encoding; /* the format tag, or an extensible file's real one */
    uint32_t channels, rate, block_bytes, bits;
} WavLayout;

#define WAV_INTEGER 1
#define WAV_FLOAT   3

/* A file being opened. The codec fills in the rest. */
typedef struct {
    const Allocator *allocator;
    ByteReader *reader;
    int64_t start;         /* past any ID3 tags */
    const ClipInfo *known; /* or null */
    WavLayout wav;

    ClipInfo info;
    int64_t rate, channels; /* as the file gives them; they reach `info` once they are checked */
} Opening;

/* `state` is `state_size` zeroed bytes, and `close` follows `open` whatever it returned. */
typedef struct {
    size_t state_size;
    OpenResult (*open)(void *state, Opening *opening);
    void (*close)(void *state); /* or null */
    /* Returns the frame that it reached, which may be a little before the one asked for; or -1. */
    int64_t (*seek)(void *state, int64_t frame);
    /* Returns how many frames it gave, at most `count`. None is a fault, since it is never asked to pass the end. */
    uint32_t (*read)(void *state, float *out, uint32_t count);

    /* For a codec whose samples depend on where decoding began. Every stretch of `stretch` frames is then decoded from
     * `run_up` frames before its start, however it is reached, so that a frame always has the same value. */
    int64_t stretch, run_up;
} Codec;

/* A build may lack any but the first. */
extern const Codec plain_wav_codec, sndfile_codec, flac_codec, vorbis_codec, opus_codec, mp3_codec;
