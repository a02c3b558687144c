/* Decoding each format: lengths, seeks, loop tags and threads. */
#include "decoding.h"

#include "asset/codecs/loop_tags.h"
#include "base/thread.h"

#include <math.h>
#include <ogg/ogg.h>
#include <sndfile.h>
#include <string.h>

static const struct {
    const char *path;
    int format;
    uint8_t bits;
    double tolerance;
} encodings[] = {
    {"u8.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8, 0.02},
    {"s16.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 16, 1e-4},
    {"s24.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 24, 1e-6},
    {"s32.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_32, 32, 1e-6},
    {"float.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 32, 0},
    {"double.wav", SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, 32, 0},
    {"s16.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 16, 1e-4},
    {"s24.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 24, 1e-6},
    {"vorbis.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 32, 0.05},
    {"opus.ogg", SF_FORMAT_OGG | SF_FORMAT_OPUS, 32, 0.05},
#ifdef SEGUE_WITH_LGPL
    {"ulaw.wav", SF_FORMAT_WAV | SF_FORMAT_ULAW, 16, 0.02},
    {"s16.aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 16, 1e-4},
    {"lame.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 32, 0.05},
#endif
};

/* A different sweep on each side, so that samples out of place cannot pass for the right ones. */
static Audio sweeps(size_t frames)
{
    Audio audio = audio_silence(frames, 2, 48000);
    for (size_t frame = 0; frame < frames; frame++) {
        double time = (double)frame / audio.rate;
        double fade = fmin(1, (double)(frame < frames - frame ? frame : frames - frame) / 500);
        audio.samples[2 * frame] = (float)(0.4 * fade * sin(time * (2000 + 900 * time)));
        audio.samples[2 * frame + 1] = (float)(0.3 * fade * sin(time * (5000 - 400 * time)));
    }
    return audio;
}

static void write_as(const char *path, int format, Audio audio, const char *title)
{
    SF_INFO info = {.samplerate = (int)audio.rate, .channels = (int)audio.channels, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    ck_assert_ptr_nonnull(file);
    if (title != NULL) {
        sf_set_string(file, SF_STR_TITLE, title);
        sf_set_string(file, SF_STR_ALBUM, title);
    }
    ck_assert_int_eq(sf_writef_float(file, audio.samples, (sf_count_t)audio.frames), (sf_count_t)audio.frames);
    sf_close(file);
}

START_TEST(each_encoding_gives_back_what_was_written_from_any_frame)
{
    const char *path = encodings[_i].path;
    Audio written = sweeps(140001);
    write_as(path, encodings[_i].format, written, NULL);
    ClipInfo info = info_of(path);
    ck_assert_int_eq(info.frames, 140001);
    ck_assert_uint_eq(info.rate, 48000);
    ck_assert_uint_eq(info.bits, encodings[_i].bits);
    ck_assert(!info.padded && info.loop_end == 0);
    Audio decoded = decode_whole(path);
    ck_assert_double_le(audio_largest_difference(decoded, read_audio(path)), 1e-4);
    /* libsndfile's Opus encoder spoils the last few hundred frames. */
    double error = audio_largest_difference(audio_part(decoded, 0, 139000), audio_part(written, 0, 139000));
    ck_assert_double_le(error, encodings[_i].tolerance);
    assert_seeks_are_exact(path, 40);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused)
{
    write_as("whole", encodings[_i].format, sweeps(30000), NULL);
    size_t size = 0;
    const char *bytes = read_file("whole", &size);
    for (size_t kept = 1; kept < size; kept += kept < 100 || size - kept < 4 ? 1 : (size - kept + 19) / 20) {
        write_bytes("cut", bytes, kept);
        const char *code = problem_of("cut").code;
        ck_assert_msg(kept < 100 || strcmp(code, "audio-truncated") == 0, "%zu of %zu bytes: %s", kept, size, code);
    }
}
END_TEST

typedef struct {
    Files files;
    int reads, fail_at;
} FailingFiles;

static int64_t failing_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    FailingFiles *failing = user;
    const Files *system = system_files();
    return ++failing->reads == failing->fail_at ? -1 : system->read(system->user, file, offset, buffer, size);
}

START_TEST(each_failed_read_is_reported_and_the_next_try_succeeds)
{
    write_as("file", encodings[_i].format, sweeps(30000), NULL);
    Audio whole = decode_whole("file");
    Audio decoded = audio_silence(whole.frames, 2, whole.rate);
    FailingFiles failing = {.files = *system_files()};
    failing.files.user = &failing;
    failing.files.read = failing_read;
    for (failing.fail_at = 1; failing.fail_at <= failing.reads + 1; failing.fail_at++) {
        failing.reads = 0;
        ClipProblem problem;
        Decoder *decoder = decoder_open(system_allocator(), &failing.files, "file", NULL, &problem);
        if (decoder == NULL) {
            ck_assert_str_eq(problem.code, "audio-unreadable");
            continue;
        }
        bool succeeded = decoder_read(decoder, 0, (uint32_t)whole.frames, decoded.samples);
        ck_assert(succeeded == (failing.reads < failing.fail_at));
        ck_assert(succeeded || decoder_read(decoder, 0, (uint32_t)whole.frames, decoded.samples));
        ck_assert(audio_largest_difference(decoded, whole) == 0);
        decoder_close(decoder);
    }
    ck_assert_int_gt(failing.fail_at, 2);
}
END_TEST

START_TEST(each_failed_allocation_is_reported_and_nothing_leaks)
{
    write_as("file", encodings[_i].format, sweeps(3000), NULL);
    Decoder *decoder = NULL;
    for (size_t fail_at = 1; decoder == NULL; fail_at++) {
        CountingAllocator counting;
        counting_allocator_init(&counting);
        counting.fail_at = fail_at;
        ClipProblem problem;
        decoder = decoder_open(&counting.allocator, system_files(), "file", NULL, &problem);
        ck_assert(decoder != NULL ? fail_at > 2 : strcmp(problem.code, "out-of-memory") == 0);
        decoder_close(decoder);
        ck_assert_uint_eq(counting.live_blocks, 0);
    }
}
END_TEST

static void decode_into(void *audio)
{
    ClipProblem problem;
    Decoder *decoder = decoder_open(system_allocator(), system_files(), "file", NULL, &problem);
    if (decoder != NULL) {
        decoder_read(decoder, 0, (uint32_t)((Audio *)audio)->frames, ((Audio *)audio)->samples);
    }
    decoder_close(decoder);
}

START_TEST(threads_decode_side_by_side)
{
    write_as("file", encodings[_i].format, sweeps(30000), NULL);
    Thread threads[4];
    Audio decoded[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        decoded[i] = audio_silence(30000, 2, 48000);
        ck_assert(thread_start(&threads[i], decode_into, &decoded[i]));
    }
    Audio whole = decode_whole("file");
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        thread_join(&threads[i]);
        ck_assert(audio_largest_difference(decoded[i], whole) == 0);
    }
}
END_TEST

static void mend_ogg_checksums(uint8_t *bytes, size_t size)
{
    for (uint8_t *at = bytes; at < bytes + size && memcmp(at, "OggS", 4) == 0;) {
        ogg_page page = {.header = at, .header_len = 27 + at[26], .body = at + 27 + at[26]};
        for (int segment = 0; segment < at[26]; segment++) {
            page.body_len += at[27 + segment];
        }
        ogg_page_checksum_set(&page);
        at = page.body + page.body_len;
    }
}

/* libsndfile writes only the comments that it knows, so two of those are overwritten. */
START_TEST(comments_give_the_loop)
{
    static const int formats[] = {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                                  SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    static const char comments[2][16] = {"LOOPSTART=01200", "LoopLength=3000"};
    write_as("file", formats[_i], sweeps(9000), "#########");
    size_t size = 0;
    char *bytes = read_file("file", &size);
    for (size_t at = 0, found = 0; found < 2; at++) {
        ck_assert_uint_lt(at + 10, size);
        if (memcmp(bytes + at, "=#########", 10) == 0) {
            memcpy(bytes + at - 5, comments[found++], 15);
        }
    }
    mend_ogg_checksums((uint8_t *)bytes, size);
    write_bytes("file", bytes, size);
    ck_assert_int_eq(info_of("file").loop_start, 1200);
    ck_assert_int_eq(info_of("file").loop_end, 4200);
}
END_TEST

static const struct {
    const char *comments[2];
    int64_t start, end;
} taggings[] = {
    {{"LOOPSTART=10", ""}, 10, 500000},
    {{"LOOPEND=900", "loop_start= 10 "}, 10, 900},
    {{"LOOPLENGTH=900", "TITLE=LOOPSTART=4"}, 0, 900},
    {{"LOOPSTART=2000", "LOOPLENGTH=999999"}, 2000, 1001999},
    {{"LOOPSTART=0.5", "LOOPEND=1:02.25"}, 500, 62250},
    {{"LOOPSTART=-5", "LOOPEND=99999999999999999999999"}, 0, 0},
    {{"LOOPSTART=", "LOOPEND"}, 0, 0},
};

START_TEST(loop_comments_are_read_as_people_write_them)
{
    LoopTags tags = {0};
    for (size_t i = 0; i < 2; i++) {
        loop_tags_read(&tags, taggings[_i].comments[i], strlen(taggings[_i].comments[i]), 1000);
    }
    ClipInfo info = {.frames = 500000};
    loop_tags_apply(&tags, &info);
    ck_assert_int_eq(info.loop_start, taggings[_i].start);
    ck_assert_int_eq(info.loop_end, taggings[_i].end);
}
END_TEST

START_TEST(damage_in_the_middle_is_a_fault_with_silence_after_it)
{
    const char *path = (const char *[]){"noise.ogg", "noise.opus", "noise.flac"}[_i];
    write_audio(path, audio_noise(1, 0.3F, 200000, 1, 48000));
    size_t size = 0;
    char *bytes = read_file(path, &size);
    memset(bytes + size / 2, 0x55, 200);
    write_bytes(path, bytes, size);
    Audio decoded = audio_constant(1, 200000, 1, 48000);
    Decoder *decoder = open_decoder(path);
    ck_assert(!decoder_read(decoder, 0, 200000, decoded.samples));
    ck_assert(audio_peak(audio_part(decoded, 0, 1000)) > 0 && audio_peak(audio_part(decoded, 150000, 50000)) == 0);
    ck_assert(decoder_read(decoder, 0, 1000, decoded.samples));
    decoder_close(decoder);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("decoder");
    TCase *tests = add_case(suite, "formats");
    tcase_add_loop_test(tests, each_encoding_gives_back_what_was_written_from_any_frame, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, a_file_cut_anywhere_is_refused, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, each_failed_read_is_reported_and_the_next_try_succeeds, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, each_failed_allocation_is_reported_and_nothing_leaks, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, threads_decode_side_by_side, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, comments_give_the_loop, 0, 3);
    tcase_add_loop_test(tests, loop_comments_are_read_as_people_write_them, 0, COUNT_OF(taggings));
    tcase_add_loop_test(tests, damage_in_the_middle_is_a_fault_with_silence_after_it, 0, 3);
    return suite;
}
