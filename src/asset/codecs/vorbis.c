/* Ogg Vorbis, through libvorbisfile. */
#include "asset/codecs/codec.h"
#include "asset/codecs/loop_tags.h"

#include <errno.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct {
    OggVorbis_File file;
    bool is_open;
    size_t channels;
} Vorbis;

static size_t on_read(void *out, size_t size, size_t count, void *source)
{
    ByteReader *reader = source;
    size_t got = byte_reader_read(reader, out, size * count) / size;
    /* This is how libvorbisfile tells a fault from the end. */
    errno = reader->failed ? EIO : 0;
    return got;
}

static int on_seek(void *reader, ogg_int64_t offset, int whence)
{
    return byte_reader_seek(reader, offset, whence) < 0 ? -1 : 0;
}

static long on_tell(void *reader)
{
    return (long)((ByteReader *)reader)->position;
}

static OpenResult vorbis_open(void *state, Opening *opening)
{
    Vorbis *vorbis = state;
    ov_callbacks callbacks = {.read_func = on_read, .seek_func = on_seek, .tell_func = on_tell};
    vorbis->is_open = ov_open_callbacks(opening->reader, &vorbis->file, NULL, 0, callbacks) == 0;
    if (!vorbis->is_open) {
        return OPEN_DAMAGED;
    }
    const vorbis_info *first = ov_info(&vorbis->file, 0);
    for (int link = 1; link < ov_streams(&vorbis->file); link++) {
        const vorbis_info *other = ov_info(&vorbis->file, link);
        if (other->rate != first->rate || other->channels != first->channels) {
            return OPEN_UNSUPPORTED;
        }
    }
    vorbis->channels = (size_t)first->channels;
    opening->rate = first->rate;
    opening->channels = first->channels;
    opening->info = (ClipInfo){.frames = ov_pcm_total(&vorbis->file, -1), .bits = 32, .lossy = true};

    LoopTags tags = {0};
    const vorbis_comment *comments = ov_comment(&vorbis->file, 0);
    for (int i = 0; i < comments->comments; i++) {
        loop_tags_read(&tags, comments->user_comments[i], (size_t)comments->comment_lengths[i], opening->rate);
    }
    loop_tags_apply(&tags, &opening->info);
    return OPEN_OK;
}

static void vorbis_close(void *state)
{
    Vorbis *vorbis = state;
    if (vorbis->is_open) {
        ov_clear(&vorbis->file);
    }
}

static int64_t vorbis_seek(void *state, int64_t frame)
{
    Vorbis *vorbis = state;
    return ov_pcm_seek(&vorbis->file, frame) == 0 && ov_pcm_tell(&vorbis->file) == frame ? frame : -1;
}

static uint32_t vorbis_read(void *state, float *out, uint32_t count)
{
    Vorbis *vorbis = state;
    float **planes = NULL;
    int link = 0;
    long frames = ov_read_float(&vorbis->file, &planes, (int)count, &link);
    if (frames <= 0) {
        return 0;
    }
    for (size_t channel = 0; channel < vorbis->channels; channel++) {
        for (size_t frame = 0; frame < (size_t)frames; frame++) {
            out[frame * vorbis->channels + channel] = planes[channel][frame];
        }
    }
    return (uint32_t)frames;
}

const Codec vorbis_codec = {
    .state_size = sizeof(Vorbis),
    .open = vorbis_open,
    .close = vorbis_close,
    .seek = vorbis_seek,
    .read = vorbis_read,
};
