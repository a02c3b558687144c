/* Audio files to samples: what is the same for every codec. */
#include "asset/decoder.h"

#include "asset/codecs/containers.h"
#include "asset/codecs/formats.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LOWEST_RATE  1000
#define HIGHEST_RATE 384000
#define MOST_HOURS   24
/* 48 dB over full scale: far above any real file, and too low to overflow when voices are summed. */
#define LARGEST_SAMPLE 256.0F
/* The most that a codec is asked for at once. */
#define MOST_FRAMES_A_READ 65536
#define NOWHERE            (-1)

struct Decoder {
    const Allocator *allocator;
    const Codec *codec;
    void *state;
    ClipInfo info;
    int64_t position;    /* of the frame that the codec would give next */
    int64_t stretch_end; /* where the codec must start afresh */
    ByteReader reader;
};

const ClipProblem no_memory_problem = {"out-of-memory", "could not be opened, because memory ran out"};

static bool refuse(ClipProblem *problem, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

static bool refuse(ClipProblem *problem, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem->code = code;
    (void)vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_as_unreadable(ClipProblem *problem)
{
    return refuse(problem, "audio-unreadable", "%s", read_result_text(READ_FAILED));
}

static bool open_file(ByteReader *reader, const Files *files, const char *path, ClipProblem *problem)
{
    segue_file_info file = {0};
    if (!files->stat(files->user, path, &file)) {
        return refuse(problem, "audio-missing", "%s", read_result_text(READ_MISSING));
    }
    if (file.is_folder) {
        return refuse(problem, "audio-unreadable", "%s", read_result_text(READ_IS_FOLDER));
    }
    if (file.size == 0) {
        return refuse(problem, "audio-empty", "is empty; export it again");
    }
    reader->files = files;
    reader->size = (int64_t)(file.size & INT64_MAX);
    reader->file = files->open(files->user, path);
    return reader->file != NULL || refuse_as_unreadable(problem);
}

static bool accept_result(OpenResult result, const Format *format, ClipProblem *problem)
{
    switch (result) {
    case OPEN_CUT_SHORT:
        return refuse(problem, "audio-truncated", "is %s file that is cut short; copy or export it again",
                      format->name);
    case OPEN_DAMAGED:
        return refuse(problem, "audio-damaged", "is %s file with a damaged header; export it again", format->name);
    case OPEN_UNSUPPORTED:
        return refuse(problem, "audio-format",
                      "is %s file in an encoding that this build of Segue does not play; export it as 16-bit PCM WAV",
                      format->name);
    case OPEN_NO_MEMORY:
        *problem = no_memory_problem;
        return false;
    case OPEN_OK:
        break;
    }
    return true;
}

static bool start_codec(Decoder *decoder, Opening *opening, ClipProblem *problem)
{
    const Format *format = format_of(opening);
    if (format == NULL) {
        return refuse(problem, "not-audio", "is not audio in a format that Segue plays (%s)", format_names());
    }
    OpenResult result = opening->start >= decoder->reader.size ? OPEN_CUT_SHORT : OPEN_OK;
    if (result == OPEN_OK && format->inspect != NULL) {
        result = format->inspect(opening);
    }
    if (!accept_result(result, format, problem)) {
        return false;
    }
    if (format->refusal != NULL) {
        return refuse(problem, "audio-format", "%s", format->refusal);
    }
    decoder->codec = format_codec(format, opening);
    if (decoder->codec == NULL) {
        return refuse(problem, "audio-format", "is %s file, which this build of Segue leaves out; it plays %s",
                      format->name, format_names());
    }
    decoder->state = memory_zeroed(decoder->allocator, 1, decoder->codec->state_size);
    result = decoder->state == NULL ? OPEN_NO_MEMORY : decoder->codec->open(decoder->state, opening);
    return accept_result(result, format, problem);
}

static bool accept_shape(Opening *opening, ClipProblem *problem)
{
    ClipInfo *info = &opening->info;
    if (opening->channels < 1 || opening->channels > 2) {
        return refuse(problem, "audio-channels", "has %d channels; export it as mono or stereo",
                      (int)opening->channels);
    }
    if (opening->rate < LOWEST_RATE || opening->rate > HIGHEST_RATE) {
        return refuse(problem, "audio-rate", "has a rate of %.0f Hz; export it at one from %d to %d Hz",
                      (double)opening->rate, LOWEST_RATE, HIGHEST_RATE);
    }
    if (info->frames <= 0) {
        return refuse(problem, "audio-empty", "has a header but no samples; export it again");
    }
    if (info->frames > opening->rate * 3600 * MOST_HOURS) {
        return refuse(problem, "audio-length", "says that it lasts over %d hours; export it again, or in parts",
                      MOST_HOURS);
    }
    info->rate = (uint32_t)opening->rate;
    info->channels = (uint8_t)opening->channels;
    const ClipInfo *known = opening->known;
    if (known != NULL && (known->rate != info->rate || known->channels != info->channels)) {
        return refuse(problem, "audio-changed", "has changed since it was loaded");
    }
    return true;
}

Decoder *decoder_open(const Allocator *allocator, const Files *files, const char *path, const ClipInfo *known,
                      ClipProblem *problem)
{
    Decoder *decoder = memory_zeroed(allocator, 1, sizeof *decoder);
    if (decoder == NULL) {
        *problem = no_memory_problem;
        return NULL;
    }
    decoder->allocator = allocator;
    decoder->position = NOWHERE;
    Opening opening = {.allocator = allocator, .reader = &decoder->reader, .known = known};
    bool opened = open_file(&decoder->reader, files, path, problem);
    if (opened) {
        opening.start = id3_tags_size(&decoder->reader);
        opened = start_codec(decoder, &opening, problem) && accept_shape(&opening, problem);
    }
    /* Whatever else a failed read was taken for, it was the cause. */
    if (decoder->reader.failed) {
        opened = refuse_as_unreadable(problem);
    }
    if (!opened) {
        decoder_close(decoder);
        return NULL;
    }
    decoder->info = opening.info;
    return decoder;
}

void decoder_close(Decoder *decoder)
{
    if (decoder == NULL) {
        return;
    }
    if (decoder->state != NULL && decoder->codec->close != NULL) {
        decoder->codec->close(decoder->state);
    }
    if (decoder->reader.file != NULL) {
        decoder->reader.files->close(decoder->reader.files->user, decoder->reader.file);
    }
    memory_free(decoder->allocator, decoder->state);
    memory_free(decoder->allocator, decoder);
}

const ClipInfo *decoder_info(const Decoder *decoder)
{
    return &decoder->info;
}

static uint32_t decode(Decoder *decoder, float *out, int64_t count)
{
    uint32_t frames = decoder->codec->read(decoder->state, out, (uint32_t)ticks_min(count, MOST_FRAMES_A_READ));
    decoder->position += frames;
    return decoder->reader.failed ? 0 : frames;
}

static bool move_to(Decoder *decoder, int64_t frame)
{
    const Codec *codec = decoder->codec;
    int64_t entry = frame;
    int64_t stretch_end = INT64_MAX;
    if (codec->stretch > 0) {
        int64_t stretch_start = frame - frame % codec->stretch;
        entry = stretch_start - ticks_min(codec->run_up, stretch_start);
        stretch_end = stretch_start + codec->stretch;
    }
    if (decoder->position < entry || decoder->position > frame || decoder->stretch_end != stretch_end) {
        decoder->position = codec->seek(decoder->state, entry);
        decoder->stretch_end = stretch_end;
        if (decoder->position < 0 || decoder->position > entry) {
            return false;
        }
    }
    float discarded[2048];
    while (decoder->position < frame) {
        if (decode(decoder, discarded, ticks_min(frame - decoder->position, COUNT_OF(discarded) / 2)) == 0) {
            return false;
        }
    }
    return true;
}

static void make_finite(float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(samples[i]) <= LARGEST_SAMPLE)) {
            samples[i] = isfinite(samples[i]) ? copysignf(LARGEST_SAMPLE, samples[i]) : 0;
        }
    }
}

bool decoder_read(Decoder *decoder, int64_t first, uint32_t count, float *out)
{
    size_t channels = decoder->info.channels;
    int64_t wanted = first < 0 || first >= decoder->info.frames ? 0 : ticks_min(count, decoder->info.frames - first);
    int64_t done = 0;
    decoder->reader.failed = false;
    while (done < wanted && move_to(decoder, first + done)) {
        int64_t stretch_left = decoder->stretch_end - decoder->position;
        uint32_t frames = decode(decoder, out + (size_t)done * channels, ticks_min(wanted - done, stretch_left));
        if (frames == 0) {
            break;
        }
        done += frames;
    }
    if (decoder->info.bits == 32) {
        make_finite(out, (size_t)done * channels);
    }
    memset(out + (size_t)done * channels, 0, (size_t)(count - done) * channels * sizeof(float));
    if (done < wanted) {
        decoder->position = NOWHERE;
    }
    return done == wanted;
}
