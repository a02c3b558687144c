/* FLAC, through libFLAC, which unlike libsndfile hands over the comments and reports a damaged block. */
#include "asset/codecs/codec.h"
#include "asset/codecs/loop_tags.h"

#include <FLAC/stream_decoder.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    FLAC__StreamDecoder *decoder;
    const Allocator *allocator;
    ByteReader *reader;
    FLAC__StreamMetadata_StreamInfo stream;
    LoopTags tags;
    float *block; /* the last one decoded, interleaved */
    uint32_t block_frames, frames_taken;
    bool faulted;
} Flac;

static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder *decoder, FLAC__byte out[], size_t *size,
                                             void *state)
{
    (void)decoder;
    ByteReader *reader = ((Flac *)state)->reader;
    *size = byte_reader_read(reader, out, *size);
    if (reader->failed) {
        return FLAC__STREAM_DECODER_READ_STATUS_ABORT;
    }
    return *size == 0 ? FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM : FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
}

static FLAC__StreamDecoderSeekStatus on_seek(const FLAC__StreamDecoder *decoder, FLAC__uint64 offset, void *state)
{
    (void)decoder;
    bool moved = byte_reader_seek(((Flac *)state)->reader, (int64_t)offset, SEEK_SET) >= 0;
    return moved ? FLAC__STREAM_DECODER_SEEK_STATUS_OK : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
}

static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder *decoder, FLAC__uint64 *offset, void *state)
{
    (void)decoder;
    *offset = (FLAC__uint64)((Flac *)state)->reader->position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus on_length(const FLAC__StreamDecoder *decoder, FLAC__uint64 *size, void *state)
{
    (void)decoder;
    *size = (FLAC__uint64)((Flac *)state)->reader->size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool on_is_at_end(const FLAC__StreamDecoder *decoder, void *state)
{
    (void)decoder;
    const ByteReader *reader = ((Flac *)state)->reader;
    return reader->position >= reader->size;
}

static FLAC__StreamDecoderWriteStatus on_block(const FLAC__StreamDecoder *decoder, const FLAC__Frame *block,
                                               const FLAC__int32 *const planes[], void *state)
{
    (void)decoder;
    Flac *flac = state;
    size_t channels = flac->stream.channels;
    if (flac->block == NULL || block->header.channels != channels ||
        block->header.blocksize > flac->stream.max_blocksize) {
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    }
    float scale = ldexpf(1, 1 - (int)block->header.bits_per_sample);
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t frame = 0; frame < block->header.blocksize; frame++) {
            flac->block[frame * channels + channel] = (float)planes[channel][frame] * scale;
        }
    }
    flac->block_frames = block->header.blocksize;
    flac->frames_taken = 0;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_metadata(const FLAC__StreamDecoder *decoder, const FLAC__StreamMetadata *metadata, void *state)
{
    (void)decoder;
    Flac *flac = state;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO && flac->block == NULL) {
        flac->stream = metadata->data.stream_info;
    } else if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        const FLAC__StreamMetadata_VorbisComment *comments = &metadata->data.vorbis_comment;
        for (uint32_t i = 0; i < comments->num_comments; i++) {
            loop_tags_read(&flac->tags, (const char *)comments->comments[i].entry, comments->comments[i].length,
                           flac->stream.sample_rate);
        }
    }
}

static void on_error(const FLAC__StreamDecoder *decoder, FLAC__StreamDecoderErrorStatus status, void *state)
{
    (void)decoder;
    (void)status;
    ((Flac *)state)->faulted = true;
}

static int64_t flac_seek(void *state, int64_t frame)
{
    Flac *flac = state;
    flac->block_frames = flac->frames_taken = 0;
    /* After a fault it does nothing more until it is flushed. */
    if (FLAC__stream_decoder_get_state(flac->decoder) > FLAC__STREAM_DECODER_END_OF_STREAM) {
        FLAC__stream_decoder_flush(flac->decoder);
    }
    return FLAC__stream_decoder_seek_absolute(flac->decoder, (FLAC__uint64)frame) ? frame : -1;
}

static bool decode_block(Flac *flac)
{
    flac->block_frames = flac->frames_taken = 0;
    flac->faulted = false;
    return FLAC__stream_decoder_process_single(flac->decoder) && !flac->faulted && flac->block_frames > 0;
}

/* An encoder that wrote to a pipe leaves the length at 0. */
static OpenResult measure(Flac *flac, Opening *opening)
{
    opening->info.frames = opening->known != NULL ? opening->known->frames : (int64_t)flac->stream.total_samples;
    if (opening->info.frames > 0) {
        return opening->known != NULL || flac_seek(flac, opening->info.frames - 1) >= 0 ? OPEN_OK : OPEN_CUT_SHORT;
    }
    while (decode_block(flac)) {
        opening->info.frames += flac->block_frames;
    }
    return flac->faulted ? OPEN_DAMAGED : OPEN_OK;
}

static OpenResult flac_open(void *state, Opening *opening)
{
    Flac *flac = state;
    *flac = (Flac){.decoder = FLAC__stream_decoder_new(), .allocator = opening->allocator, .reader = opening->reader};
    if (flac->decoder == NULL) {
        return OPEN_NO_MEMORY;
    }
    byte_reader_seek(flac->reader, opening->start, SEEK_SET);
    FLAC__stream_decoder_set_metadata_respond(flac->decoder, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    if (FLAC__stream_decoder_init_stream(flac->decoder, on_read, on_seek, on_tell, on_length, on_is_at_end, on_block,
                                         on_metadata, on_error, flac) != FLAC__STREAM_DECODER_INIT_STATUS_OK) {
        return OPEN_NO_MEMORY;
    }
    if (!FLAC__stream_decoder_process_until_end_of_metadata(flac->decoder) || flac->stream.max_blocksize == 0) {
        return on_is_at_end(flac->decoder, flac) ? OPEN_CUT_SHORT : OPEN_DAMAGED;
    }
    flac->block = memory_alloc(flac->allocator, flac->stream.max_blocksize, flac->stream.channels * sizeof(float));
    if (flac->block == NULL) {
        return OPEN_NO_MEMORY;
    }
    opening->rate = flac->stream.sample_rate;
    opening->channels = flac->stream.channels;
    opening->info.bits = (uint8_t)((flac->stream.bits_per_sample + 7) / 8 * 8);
    OpenResult result = measure(flac, opening);
    loop_tags_apply(&flac->tags, &opening->info);
    return result;
}

static void flac_close(void *state)
{
    Flac *flac = state;
    if (flac->decoder != NULL) {
        FLAC__stream_decoder_delete(flac->decoder);
    }
    memory_free(flac->allocator, flac->block);
}

static uint32_t flac_read(void *state, float *out, uint32_t count)
{
    Flac *flac = state;
    if (flac->frames_taken == flac->block_frames && !decode_block(flac)) {
        return 0;
    }
    uint32_t left = flac->block_frames - flac->frames_taken;
    uint32_t frames = count < left ? count : left;
    size_t channels = flac->stream.channels;
    memcpy(out, flac->block + flac->frames_taken * channels, frames * channels * sizeof(float));
    flac->frames_taken += frames;
    return frames;
}

const Codec flac_codec = {
    .state_size = sizeof(Flac),
    .open = flac_open,
    .close = flac_close,
    .seek = flac_seek,
    .read = flac_read,
};
