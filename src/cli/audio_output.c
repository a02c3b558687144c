/* Encodes rendered samples through libsndfile. */
#include "cli/audio_output.h"

#include "base/path.h"

#include <errno.h>
#include <ogg/ogg.h>
#include <sndfile.h>
#include <string.h>

/* Encoders are always given this many frames, so that their output cannot depend on the block size. */
#define CHUNK_FRAMES 4096U
#define FRAME_BYTES  (2 * sizeof(float))
/* A WAV's sizes have 32 bits, and its header needs a little of that. */
#define MOST_WAV_FRAMES ((UINT32_MAX - 1024U) / FRAME_BYTES)
#define OGG_SERIAL_AT   14
#define VORBIS_QUALITY  0.6

struct AudioOutput {
    FILE *stream;
    SNDFILE *file;
    sf_count_t position, length;
    bool is_ogg;
    ogg_sync_state pages;
    int error;
    size_t waiting;
    float chunk[2 * CHUNK_FRAMES];
};

static int format_of(const char *path)
{
    if (path_ends_with(path, ".ogg")) {
        return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    }
    if (path_ends_with(path, ".flac")) {
        return SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
    }
    return path_ends_with(path, ".wav") || !strchr(path_name(path), '.') ? SF_FORMAT_WAV | SF_FORMAT_FLOAT : 0;
}

bool audio_output_knows(const char *path)
{
    return format_of(path) != 0;
}

static void put(AudioOutput *output, const void *bytes, size_t size)
{
    if (!output->error && fwrite(bytes, 1, size, output->stream) != size) {
        output->error = errno;
    }
}

/* libsndfile gives each Ogg stream a random serial number, and has no way to choose it. */
static void put_with_fixed_serial(AudioOutput *output, const void *bytes, long size)
{
    char *room = ogg_sync_buffer(&output->pages, size);
    if (!room) {
        output->error = ENOMEM;
        return;
    }
    memcpy(room, bytes, (size_t)size);
    ogg_sync_wrote(&output->pages, size);
    for (ogg_page page; ogg_sync_pageout(&output->pages, &page) == 1;) {
        memcpy(page.header + OGG_SERIAL_AT, (const char[]){'s', 'e', 'g', 'u'}, 4);
        ogg_page_checksum_set(&page);
        put(output, page.header, (size_t)page.header_len);
        put(output, page.body, (size_t)page.body_len);
    }
}

static sf_count_t write_bytes(const void *bytes, sf_count_t size, void *user)
{
    AudioOutput *output = user;
    if (output->is_ogg) {
        put_with_fixed_serial(output, bytes, (long)size);
    } else {
        put(output, bytes, (size_t)size);
    }
    output->position += size;
    output->length = output->position > output->length ? output->position : output->length;
    return size;
}

static sf_count_t seek_to(sf_count_t offset, int origin, void *user)
{
    AudioOutput *output = user;
    if (origin != SEEK_SET) {
        offset += origin == SEEK_CUR ? output->position : output->length;
    }
    if (offset != output->position && !output->error && fseeko(output->stream, (off_t)offset, SEEK_SET) != 0) {
        output->error = errno;
    }
    output->position = offset;
    return offset;
}

static sf_count_t get_position(void *user)
{
    return ((const AudioOutput *)user)->position;
}

static sf_count_t get_length(void *user)
{
    return ((const AudioOutput *)user)->length;
}

AudioOutput *audio_output_open(FILE *stream, const char *path, uint32_t rate, uint64_t frames)
{
    AudioOutput *output = memory_zeroed(system_allocator(), 1, sizeof *output);
    if (!output) {
        return NULL;
    }
    SF_INFO info = {.samplerate = (int)rate, .channels = 2, .format = format_of(path)};
    const bool is_huge = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV && frames > MOST_WAV_FRAMES;
    info.format = is_huge ? SF_FORMAT_RF64 | SF_FORMAT_FLOAT : info.format;
    output->stream = stream;
    output->is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    ogg_sync_init(&output->pages);
    SF_VIRTUAL_IO io = {.get_filelen = get_length, .seek = seek_to, .write = write_bytes, .tell = get_position};
    output->file = sf_open_virtual(&io, SFM_WRITE, &info, output);
    if (!output->file) {
        output->error = output->error ? output->error : EINVAL;
        audio_output_close(output);
        return NULL;
    }
    /* A PEAK chunk holds the time of day. RF64 has none, and asking to leave it out would add one. */
    if (!is_huge) {
        sf_command(output->file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    }
    sf_command(output->file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) {
        /* Otherwise a scene of no length would give a file with no header. */
        sf_command(output->file, SFC_UPDATE_HEADER_NOW, NULL, 0);
    }
    if (output->is_ogg) {
        sf_command(output->file, SFC_SET_VBR_ENCODING_QUALITY, &(double){VORBIS_QUALITY}, sizeof(double));
    }
    return output;
}

static void encode_chunk(AudioOutput *output)
{
    const sf_count_t frames = (sf_count_t)output->waiting;
    if (sf_writef_float(output->file, output->chunk, frames) != frames && !output->error) {
        output->error = EIO;
    }
    output->waiting = 0;
}

bool audio_output_write(AudioOutput *output, const float *samples, size_t frames)
{
    while (frames > 0 && !output->error) {
        const size_t room = CHUNK_FRAMES - output->waiting;
        const size_t count = frames < room ? frames : room;
        memcpy(output->chunk + 2 * output->waiting, samples, count * FRAME_BYTES);
        output->waiting += count;
        samples += 2 * count;
        frames -= count;
        if (output->waiting == CHUNK_FRAMES) {
            encode_chunk(output);
        }
    }
    errno = output->error;
    return !output->error;
}

bool audio_output_close(AudioOutput *output)
{
    if (!output) {
        return false;
    }
    if (output->file) {
        encode_chunk(output);
        sf_close(output->file);
    }
    const int error = output->error;
    ogg_sync_clear(&output->pages);
    memory_free(system_allocator(), output);
    errno = error;
    return !error;
}
