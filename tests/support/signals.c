/* Test signals, in memory and in files. */
#include "support/scratch.h"
#include "support/support.h"

#include "base/draw.h"
#include "base/path.h"

#include <math.h>
#include <sndfile.h>

#ifdef _WIN32
#include "base/wide_path.h"
#endif

/* The Vorbis encoder takes stack in proportion to what it is given at once. */
#define FRAMES_PER_WRITE 4096U

Audio audio_silence(size_t frames, uint32_t channels, uint32_t rate)
{
    return (Audio){scratch_alloc(frames * channels, sizeof(float)), frames, channels, rate};
}

Audio audio_constant(float level, size_t frames, uint32_t channels, uint32_t rate)
{
    const Audio audio = audio_silence(frames, channels, rate);
    for (size_t i = 0; i < frames * channels; i++) {
        audio.samples[i] = level;
    }
    return audio;
}

Audio audio_sine(double hertz, float amplitude, size_t frames, uint32_t channels, uint32_t rate)
{
    const Audio audio = audio_silence(frames, channels, rate);
    for (size_t frame = 0; frame < frames; frame++) {
        const float sample = (float)(amplitude * sin(2 * M_PI * hertz * (double)frame / rate));
        for (uint32_t channel = 0; channel < channels; channel++) {
            audio.samples[frame * channels + channel] = sample;
        }
    }
    return audio;
}

Audio audio_noise(uint64_t seed, float amplitude, size_t frames, uint32_t channels, uint32_t rate)
{
    const Audio audio = audio_silence(frames, channels, rate);
    for (size_t i = 0; i < frames * channels; i++) {
        audio.samples[i] = amplitude * (2 * draw_share(draw_with(seed, i)) - 1);
    }
    return audio;
}

static int format_for(const char *path)
{
    static const struct {
        const char *ending;
        int format;
    } formats[] = {
        {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
        {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
        {".opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
        {".mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_ends_with(path, formats[i].ending)) {
            return formats[i].format;
        }
    }
    return SF_FORMAT_WAV | SF_FORMAT_FLOAT;
}

static SNDFILE *open_sound(const char *path, int mode, SF_INFO *info)
{
#ifdef _WIN32
    WidePath wide;
    return path_widen(path, &wide) ? sf_wchar_open(wide.text, mode, info) : NULL;
#else
    return sf_open(path, mode, info);
#endif
}

void write_audio(const char *path, Audio audio)
{
    make_folders_for(path);
    SF_INFO info = {.samplerate = (int)audio.rate, .channels = (int)audio.channels, .format = format_for(path)};
    SNDFILE *file = open_sound(path, SFM_WRITE, &info);
    ck_assert_msg(file, "cannot write %s: %s", path, sf_strerror(NULL));
    for (size_t done = 0; done < audio.frames; done += FRAMES_PER_WRITE) {
        const size_t left = audio.frames - done;
        const sf_count_t count = (sf_count_t)(left < FRAMES_PER_WRITE ? left : FRAMES_PER_WRITE);
        ck_assert_int_eq(sf_writef_float(file, audio.samples + done * audio.channels, count), count);
    }
    ck_assert_int_eq(sf_close(file), 0);
}

Audio read_audio(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = open_sound(path, SFM_READ, &info);
    ck_assert_msg(file, "cannot read %s: %s", path, sf_strerror(NULL));
    Audio audio = audio_silence((size_t)info.frames, (uint32_t)info.channels, (uint32_t)info.samplerate);
    audio.frames = (size_t)sf_readf_float(file, audio.samples, info.frames);
    sf_close(file);
    return audio;
}

Audio audio_part(Audio audio, size_t first, size_t frames)
{
    ck_assert_msg(first <= audio.frames && frames <= audio.frames - first, "%zu frames from %zu are not within %zu",
                  frames, first, audio.frames);
    return (Audio){audio.samples + first * audio.channels, frames, audio.channels, audio.rate};
}
