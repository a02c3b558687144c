/* WAV and AIFF, through libsndfile. */
#include "asset/codecs/codec.h"

#include <sndfile.h>
#include <stdio.h>

typedef struct {
    SNDFILE *file;
} Sndfile;

typedef struct {
    int subtype;
    uint8_t bits;
    bool lossy;
} Encoding;

/* Those in which libsndfile can seek exactly. */
static const Encoding encodings[] = {
    {SF_FORMAT_PCM_S8, 8, false},    {SF_FORMAT_PCM_U8, 8, false},   {SF_FORMAT_PCM_16, 16, false},
    {SF_FORMAT_PCM_24, 24, false},   {SF_FORMAT_PCM_32, 32, false},  {SF_FORMAT_FLOAT, 32, false},
    {SF_FORMAT_DOUBLE, 32, false},   {SF_FORMAT_ULAW, 16, true},     {SF_FORMAT_ALAW, 16, true},
    {SF_FORMAT_IMA_ADPCM, 16, true}, {SF_FORMAT_MS_ADPCM, 16, true},
};

static sf_count_t on_length(void *reader)
{
    return ((ByteReader *)reader)->size;
}

static sf_count_t on_seek(sf_count_t offset, int whence, void *reader)
{
    return byte_reader_seek(reader, offset, whence);
}

static sf_count_t on_read(void *out, sf_count_t size, void *reader)
{
    return size < 0 ? 0 : (sf_count_t)byte_reader_read(reader, out, (size_t)size);
}

static sf_count_t on_tell(void *reader)
{
    return ((ByteReader *)reader)->position;
}

static OpenResult sndfile_open(void *state, Opening *opening)
{
    /* libsndfile would hand this to libmpg123, and let it print. */
    enum { WAV_MP3 = 0x55 };
    if (opening->wav.encoding == WAV_MP3) {
        return OPEN_UNSUPPORTED;
    }
    Sndfile *sndfile = state;
    SF_VIRTUAL_IO callbacks = {.get_filelen = on_length, .seek = on_seek, .read = on_read, .tell = on_tell};
    SF_INFO info = {0};
    /* Why an open failed is kept in a global, which another thread may have changed. */
    sndfile->file = sf_open_virtual(&callbacks, SFM_READ, &info, opening->reader);
    if (sndfile->file == NULL) {
        return opening->wav.encoding > WAV_FLOAT ? OPEN_UNSUPPORTED : OPEN_DAMAGED;
    }
    opening->rate = info.samplerate;
    opening->channels = info.channels;
    opening->info.frames = info.frames;
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (encodings[i].subtype == (info.format & SF_FORMAT_SUBMASK)) {
            opening->info.bits = encodings[i].bits;
            opening->info.lossy = encodings[i].lossy;
            return OPEN_OK;
        }
    }
    return OPEN_UNSUPPORTED;
}

static void sndfile_close(void *state)
{
    Sndfile *sndfile = state;
    if (sndfile->file != NULL) {
        sf_close(sndfile->file);
    }
}

static int64_t sndfile_seek(void *state, int64_t frame)
{
    return sf_seek(((Sndfile *)state)->file, frame, SEEK_SET) == frame ? frame : -1;
}

static uint32_t sndfile_read(void *state, float *out, uint32_t count)
{
    sf_count_t frames = sf_readf_float(((Sndfile *)state)->file, out, count);
    return frames < 0 ? 0 : (uint32_t)frames;
}

const Codec sndfile_codec = {
    .state_size = sizeof(Sndfile),
    .open = sndfile_open,
    .close = sndfile_close,
    .seek = sndfile_seek,
    .read = sndfile_read,
};
