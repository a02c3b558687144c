/* The formats that a file may turn out to have, and the codec for each. */
#include "asset/codecs/formats.h"

#include "asset/codecs/containers.h"

#ifdef SEGUE_WITH_LGPL
#define WAV_CODEC  (&sndfile_codec)
#define AIFF_CODEC (&sndfile_codec)
#define MP3_CODEC  (&mp3_codec)
#define LGPL_NAMES ", MP3, AIFF"
#else
#define WAV_CODEC  (&plain_wav_codec)
#define AIFF_CODEC NULL
#define MP3_CODEC  NULL
#define LGPL_NAMES ""
#endif

#ifdef SEGUE_WITH_VORBISFILE
#define VORBIS_CODEC (&vorbis_codec)
#define VORBIS_NAME  ", Ogg Vorbis"
#else
#define VORBIS_CODEC NULL
#define VORBIS_NAME  ""
#endif

#ifdef SEGUE_WITH_OPUSFILE
#define OPUS_CODEC (&opus_codec)
#define OPUS_NAME  ", Opus"
#else
#define OPUS_CODEC NULL
#define OPUS_NAME  ""
#endif

#ifdef SEGUE_WITH_FLAC
#define FLAC_CODEC (&flac_codec)
#define FLAC_NAME  ", FLAC"
#else
#define FLAC_CODEC NULL
#define FLAC_NAME  ""
#endif

#define HEAD_SIZE 64

typedef struct {
    const char *pattern; /* how the file starts; '?' is any byte */
    Format format;
} Signature;

#define OGG_PAGE "OggS????????????????????????"

static const Signature signatures[] = {
    {"RIFF????WAVE", {"a WAV", inspect_wav, WAV_CODEC, NULL}},
    {"RF64????WAVE", {"a WAV", inspect_wav, WAV_CODEC, NULL}},
    {"FORM????AIF", {"an AIFF", inspect_aiff, AIFF_CODEC, NULL}},
    {"fLaC", {"a FLAC", NULL, FLAC_CODEC, NULL}},
    {OGG_PAGE "?vorbis", {"an Ogg Vorbis", inspect_ogg, VORBIS_CODEC, NULL}},
    {OGG_PAGE "OpusHead", {"an Opus", inspect_ogg, OPUS_CODEC, NULL}},
    {"OggS",
     {"an Ogg", inspect_ogg, NULL, "is an Ogg file that holds neither Vorbis nor Opus; export it as one of them"}},
    {"????ftyp", {"an MP4", NULL, NULL, "is an MP4 or M4A file, which Segue does not play; export it as Ogg Vorbis"}},
    {"MThd", {"a MIDI", NULL, NULL, "is a MIDI file, which holds notes and no sound; render it to audio"}},
    {"version https://git-lfs", {"a text", NULL, NULL, "is a Git LFS pointer, and not the audio; run `git lfs pull`"}},
};

static const Format mp3_format = {"an MP3", NULL, MP3_CODEC, NULL};

static bool matches(const uint8_t *head, const char *pattern)
{
    for (size_t i = 0; pattern[i] != '\0'; i++) {
        if (pattern[i] != '?' && head[i] != (uint8_t)pattern[i]) {
            return false;
        }
    }
    return true;
}

/* Layer I is left out, since UTF-16 text starts as it does. */
static bool is_mpeg_frame(const uint8_t *head)
{
    unsigned layer = head[1] >> 1U & 3U;
    return head[0] == 0xFF && head[1] >= 0xE0 && (layer == 1 || layer == 2);
}

/* Some taggers leave zeros before the first frame. */
static bool starts_as_mp3(const Opening *opening)
{
    uint8_t head[4096];
    byte_reader_peek(opening->reader, opening->start, head, sizeof head);
    size_t zeros = 0;
    while (zeros < sizeof head - 2 && head[zeros] == 0) {
        zeros++;
    }
    return is_mpeg_frame(head + zeros);
}

const Format *format_of(const Opening *opening)
{
    uint8_t head[HEAD_SIZE];
    byte_reader_peek(opening->reader, opening->start, head, sizeof head);
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        if (matches(head, signatures[i].pattern)) {
            return &signatures[i].format;
        }
    }
    return opening->start > 0 || starts_as_mp3(opening) ? &mp3_format : NULL;
}

const Codec *format_codec(const Format *format, const Opening *opening)
{
    const WavLayout *wav = &opening->wav;
    bool is_padded = wav->encoding == WAV_INTEGER && wav->block_bytes > wav->channels * ((wav->bits + 7) / 8);
    return is_padded ? &plain_wav_codec : format->codec;
}

const char *format_names(void)
{
    return "WAV" VORBIS_NAME OPUS_NAME FLAC_NAME LGPL_NAMES;
}
