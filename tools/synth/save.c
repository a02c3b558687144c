/* Writes clips as audio files. */
#include "save.h"

#include "dsp.h"
#include "fail.h"
#include "loudness.h"

#include <errno.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = 1024 };

typedef struct {
    const char *ending;
    int format;
    double compression[FIDELITY_EXPOSED + 1]; /* 1 is the smallest */
} Encoding;

static const Encoding encodings[] = {
    {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, {1, 0.88, 0.3}},
    {".opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, {0.93, 0.9, 0.7}},
    {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, {1, 1, 1}},
    {".wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, {0}},
};

static const Encoding *encoding_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(encodings); i++) {
        if (strcmp(ending, encodings[i].ending) == 0) {
            return &encodings[i];
        }
    }
    fail(name, "unknown audio format");
}

static void make_folders_for(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!folder_create(path)) {
            fail(path, strerror(errno));
        }
        *slash = '/';
    }
}

static bool write_frames(SNDFILE *file, const Clip *clip, int channels)
{
    for (size_t start = 0; start < clip->length; start += BLOCK) {
        double block[BLOCK * 2];
        sf_count_t count = 0;
        for (size_t i = start; i < start + BLOCK && i < clip->length; i++) {
            for (int side = 0; side < channels; side++) {
                block[count++] = clip->frames[i].side[side];
            }
        }
        if (sf_write_double(file, block, count) != count) {
            return false;
        }
    }
    return true;
}

void save_as_is(const char *folder, const char *name, Clip clip, Fidelity fidelity)
{
    char path[LONGEST_PATH];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path) {
        fail(folder, "the path is too long");
    }
    make_folders_for(path);

    const Encoding *encoding = encoding_of(name);
    SF_INFO info = {.samplerate = clip.rate, .channels = clip.mono ? 1 : 2, .format = encoding->format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) {
        fail(path, sf_strerror(NULL));
    }
    double compression = encoding->compression[fidelity];
    sf_command(file, SFC_SET_COMPRESSION_LEVEL, &compression, sizeof compression);
    if (!write_frames(file, &clip, info.channels)) {
        fail(path, sf_strerror(file));
    }
    if (sf_close(file) != 0) {
        fail(path, "could not be written");
    }
    clip_free(&clip);
}

void save(const char *folder, const char *name, Clip clip, double lufs)
{
    clip_scale(&clip, loudness_gain(&clip, lufs));
    save_as_is(folder, name, clip, FIDELITY_MUSIC);
}
