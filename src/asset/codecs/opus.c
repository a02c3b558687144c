/* Ogg Opus, through libopusfile. */
#include "asset/codecs/codec.h"
#include "asset/codecs/loop_tags.h"

#include <opusfile.h>

#define OPUS_RATE 48000

typedef struct {
    OggOpusFile *file;
    int channels;
} Opus;

static int on_read(void *source, unsigned char *out, int size)
{
    ByteReader *reader = source;
    size_t got = byte_reader_read(reader, out, (size_t)size);
    return reader->failed ? -1 : (int)got;
}

static int on_seek(void *reader, opus_int64 offset, int whence)
{
    return byte_reader_seek(reader, offset, whence) < 0 ? -1 : 0;
}

static opus_int64 on_tell(void *reader)
{
    return ((ByteReader *)reader)->position;
}

static OpenResult opus_open(void *state, Opening *opening)
{
    Opus *opus = state;
    OpusFileCallbacks callbacks = {.read = on_read, .seek = on_seek, .tell = on_tell};
    opus->file = op_open_callbacks(opening->reader, &callbacks, NULL, 0, NULL);
    if (opus->file == NULL) {
        return OPEN_DAMAGED;
    }
    opus->channels = op_channel_count(opus->file, 0);
    for (int link = 1; link < op_link_count(opus->file); link++) {
        if (op_channel_count(opus->file, link) != opus->channels) {
            return OPEN_UNSUPPORTED;
        }
    }
    opening->rate = OPUS_RATE;
    opening->channels = opus->channels;
    opening->info = (ClipInfo){.frames = op_pcm_total(opus->file, -1), .bits = 32, .lossy = true};

    LoopTags tags = {0};
    const OpusTags *comments = op_tags(opus->file, 0);
    for (int i = 0; i < comments->comments; i++) {
        loop_tags_read(&tags, comments->user_comments[i], (size_t)comments->comment_lengths[i], OPUS_RATE);
    }
    loop_tags_apply(&tags, &opening->info);
    return OPEN_OK;
}

static void opus_close(void *state)
{
    op_free(((Opus *)state)->file);
}

/* A short seek forwards would only decode on, and keep the decoder's history. Going to the start first forgets it. */
static int64_t opus_seek(void *state, int64_t frame)
{
    Opus *opus = state;
    return op_raw_seek(opus->file, 0) == 0 && op_pcm_seek(opus->file, frame) == 0 ? frame : -1;
}

static uint32_t opus_read(void *state, float *out, uint32_t count)
{
    Opus *opus = state;
    int frames = op_read_float(opus->file, out, (int)count * opus->channels, NULL);
    return frames < 0 ? 0 : (uint32_t)frames;
}

/* Each packet's levels are told as changes from the last one's, so the error from a cold start only dies away. */
const Codec opus_codec = {
    .state_size = sizeof(Opus),
    .open = opus_open,
    .close = opus_close,
    .seek = opus_seek,
    .read = opus_read,
    .stretch = 65536,
    .run_up = 12288,
};
