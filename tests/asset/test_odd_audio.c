/* Files that are not what they should be, and files as other programs really write them. */
#include "base/path.h"
#include "decoding.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void put(uint8_t *at, uint32_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(number >> (8 * i));
    }
}

enum { CHANNELS_AT = 22, RATE_AT = 24, DATA_SIZE_AT = 40, SMPL_AT = 244, WAV_SIZE = 312 };

/* A hundred frames of 16-bit mono that loop from 10 to 89, with one field changed. */
static const char *wav_with(size_t offset, uint32_t number, size_t size)
{
    uint8_t bytes[WAV_SIZE] = "RIFF\x30\x01\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xBB\0\0\0\x77\1\0\2\0\x10\0data\xC8";
    static const uint8_t smpl[] = {'s', 'm', 'p', 'l', 60};
    memcpy(bytes + SMPL_AT, smpl, sizeof smpl);
    put(bytes + SMPL_AT + 36, 1, 4);
    put(bytes + SMPL_AT + 52, 10, 4);
    put(bytes + SMPL_AT + 56, 89, 4);
    put(bytes + offset, number, size);
    write_bytes("made.wav", bytes, sizeof bytes);
    return "made.wav";
}

START_TEST(a_wav_loop_includes_its_last_frame)
{
    ClipInfo info = info_of(wav_with(0, 0, 0));
    ck_assert(info.frames == 100 && info.loop_start == 10 && info.loop_end == 90);
    ck_assert_int_eq(info_of(wav_with(SMPL_AT + 36, 0, 4)).loop_end, 0);
}
END_TEST

START_TEST(a_wav_written_to_a_pipe_runs_to_the_end_of_the_file)
{
    ck_assert_int_eq(info_of(wav_with(DATA_SIZE_AT, UINT32_MAX, 4)).frames, (WAV_SIZE - 44) / 2);
    ck_assert_int_eq(info_of(wav_with(DATA_SIZE_AT, 0x7FFFF000, 4)).frames, (WAV_SIZE - 44) / 2);
}
END_TEST

START_TEST(absurd_headers_are_refused_by_their_cause)
{
    ck_assert_str_eq(problem_of(wav_with(RATE_AT, 7, 4)).code, "audio-rate");
    ck_assert_str_eq(problem_of(wav_with(RATE_AT, 0, 4)).code, "audio-damaged");
    ck_assert_str_eq(problem_of(wav_with(RATE_AT, 2000000, 4)).code, "audio-rate");
    ck_assert_str_eq(problem_of(wav_with(CHANNELS_AT, 0, 2)).code, "audio-damaged");
    ck_assert_str_eq(problem_of(wav_with(DATA_SIZE_AT, 0, 4)).code, "audio-empty");
    ck_assert_str_eq(problem_of(wav_with(DATA_SIZE_AT, 100000, 4)).code, "audio-truncated");
    ck_assert_str_eq(problem_of(wav_with(20, 0x55, 2)).code, "audio-format");
    write_audio("surround.flac", audio_silence(100, 6, 48000));
    ck_assert_str_eq(problem_of("surround.flac").text, "has 6 channels; export it as mono or stereo");
}
END_TEST

START_TEST(what_is_not_audio_is_named_for_what_it_is)
{
    ck_assert_str_eq(problem_of("absent.wav").code, "audio-missing");
    write_text("folder.wav/empty.wav", "");
    ck_assert_str_eq(problem_of("folder.wav").code, "audio-unreadable");
    ck_assert_str_eq(problem_of("folder.wav/empty.wav").code, "audio-empty");
    write_text("text.mp3", "\xFF\xFEThis is a text file, and long enough to be taken for something else.");
    ck_assert_str_eq(problem_of("text.mp3").code, "not-audio");
    write_text("pointer.ogg", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n");
    ClipProblem problem = problem_of("pointer.ogg");
    ck_assert_ptr_nonnull(strstr(problem.text, "git lfs pull"));
}
END_TEST

START_TEST(samples_are_finite_whatever_the_file_holds)
{
    Audio audio = audio_constant(0.5F, 4, 1, 48000);
    audio.samples[1] = NAN;
    audio.samples[2] = -INFINITY;
    audio.samples[3] = 1e38F;
    write_audio("wild.wav", audio);
    const float *samples = decode_whole("wild.wav").samples;
    ck_assert(samples[0] == 0.5F && samples[1] == 0 && samples[2] == 0 && samples[3] == 256);
}
END_TEST

#ifdef SEGUE_WITH_LGPL
START_TEST(id3_tags_change_nothing)
{
    enum { TAG = 10 + 20 * 128, TRAILER = 128 };
    write_audio("bare.mp3", audio_noise(3, 0.3F, 20000, 2, 44100));
    size_t size = 0;
    const char *bare = read_file("bare.mp3", &size);
    static char tagged[100000] = "ID3\3\0\0\0\0\x14\0APIC\0\0\0\x10\0\0\xFF\xFB\x90\x64";
    memcpy(tagged + TAG, bare, size);
    memcpy(tagged + TAG + size, "TAGtitle", sizeof "TAGtitle");
    write_bytes("tagged.mp3", tagged, TAG + size + TRAILER);
    ck_assert_int_eq(info_of("tagged.mp3").frames, 20000);
    ck_assert(audio_largest_difference(decode_whole("tagged.mp3"), decode_whole("bare.mp3")) == 0);
}
END_TEST

START_TEST(a_variable_rate_mp3_with_no_header_plays_to_its_end)
{
    Audio audio = audio_noise(3, 0.3F, 100000, 1, 44100);
    memset(audio.samples + 10000, 0, 85000 * sizeof(float));
    write_audio("vbr.mp3", audio);
    size_t size = 0;
    const char *bytes = read_file("vbr.mp3", &size);
    size_t second_frame = 200;
    while (memcmp(bytes + second_frame, bytes, 2) != 0) {
        second_frame++;
    }
    write_bytes("vbr.mp3", bytes + second_frame, size - second_frame);
    ck_assert(info_of("vbr.mp3").padded);
    ck_assert_double_gt(audio_rms(audio_part(decode_whole("vbr.mp3"), 100000, 1105), 0), 0.1);
    assert_seeks_are_exact("vbr.mp3", 40);
}
END_TEST
#else
START_TEST(a_format_that_is_left_out_is_named)
{
    write_audio("tone.mp3", audio_sine(440, 0.3F, 5000, 1, 44100));
    ClipProblem problem = problem_of("tone.mp3");
    ck_assert_ptr_nonnull(strstr(problem.text, "is an MP3 file, which this build of Segue leaves out"));
}
END_TEST
#endif

static bool is_left_out(const char *path)
{
#ifdef SEGUE_WITH_LGPL
    (void)path;
    return false;
#else
    return path_ends_with(path, ".mp3") || path_ends_with(path, "adpcm.wav");
#endif
}

/* The folder's own list gives each file's rate, channels and frames, under a heading for each subfolder. */
static void assert_as_listed(const char *list, const char *path)
{
    char heading[200];
    char row[200];
    const char *relative = path + strlen(real_path("."));
    const char *section = NULL;
    for (int length = (int)(path_name(relative) - relative); section == NULL && length > 0; length--) {
        (void)snprintf(heading, sizeof heading, "\n## %.*s", length - 1, relative + 1);
        section = strstr(list, heading);
    }
    ClipInfo info = info_of(path);
    (void)snprintf(row, sizeof row, "%s | %u | %u | %lld |", strstr(path, "derived") != NULL ? "-" : path_name(path),
                   info.rate, info.channels, (long long)info.frames);
    ck_assert_msg(section != NULL && strstr(section, row) != NULL, "%s is not listed as %s", path, row);
}

START_TEST(real_files_have_their_listed_lengths_and_seek_exactly)
{
    const char *list = read_file(real_path("SOURCES.md"), NULL);
    size_t count = 0;
    for (const char **each = files_under(real_path(".")); *each != NULL; each++) {
        const char *path = *each;
        if (!path_ends_with(path, ".wav") && !path_ends_with(path, ".ogg") && !path_ends_with(path, ".mp3")) {
            continue;
        }
        count++;
        if (is_left_out(path)) {
            ck_assert_str_eq(problem_of(path).code, "audio-format");
            continue;
        }
        bool has_no_length = strstr(path, "nonstandard-02") != NULL || strstr(path, "extensible-24bit-4byte") != NULL;
        if (has_no_length) {
            ck_assert_int_eq(info_of(path).frames, 2);
        } else {
            assert_as_listed(list, path);
        }
        assert_seeks_are_exact(path, 10);
    }
    ck_assert_uint_gt(count, 100);
}
END_TEST

static const struct {
    const char *path;
    int64_t start, end;
} real_loops[] = {
    {"formats/ogg_loop_tags/boss.ogg", 346557, 2614478},
    {"formats/ogg_loop_tags/carrousel.ogg", 14227, 2233451},
    {"formats/derived/drums_loopend.ogg", 158760, 264600},
    {"formats/wav_smpl/f5_long_clean.wav", 16174, 16174 + 99358},
    {"formats/wav_smpl_edge/wavetable_with_loop_at_endings.wav", 0, 4097},
    {"kira/drums.ogg", 0, 0},
};

START_TEST(real_loop_tags_are_read)
{
    ClipInfo info = info_of(real_path(real_loops[_i].path));
    ck_assert_int_eq(info.loop_start, real_loops[_i].start);
    ck_assert_int_eq(info.loop_end, real_loops[_i].end);
}
END_TEST

START_TEST(samples_padded_to_four_bytes_keep_their_values)
{
    const float *samples = decode_whole(real_path("formats/hound/pcmwaveformat-24bit-4byte-48kHz-stereo.wav")).samples;
    ck_assert(samples[0] == -96 * 0x1p-23F && samples[1] == 23052 * 0x1p-23F && samples[2] == 1 - 0x1p-23F);
}
END_TEST

#ifdef SEGUE_WITH_LGPL
START_TEST(a_real_mp3_is_in_step_with_its_wav)
{
    Audio wav = decode_whole(real_path("formats/same_sound/item_spawn.wav"));
    Audio mp3 = decode_whole(real_path("formats/same_sound/item_spawn.mp3"));
    double in_step = audio_largest_difference(wav, mp3);
    size_t frames = wav.frames - 1;
    ck_assert_double_lt(in_step, audio_largest_difference(audio_part(wav, 1, frames), audio_part(mp3, 0, frames)));
    ck_assert_double_lt(in_step, audio_largest_difference(audio_part(wav, 0, frames), audio_part(mp3, 1, frames)));
    ck_assert(info_of(real_path("formats/derived/impact_big_noheader.mp3")).padded);
    ck_assert(!info_of(real_path("formats/sdl_mixer/music.mp3")).padded);
}
END_TEST
#endif

Suite *test_suite(void)
{
    Suite *suite = suite_create("odd audio");
    TCase *made = add_case(suite, "made");
    tcase_add_test(made, a_wav_loop_includes_its_last_frame);
    tcase_add_test(made, a_wav_written_to_a_pipe_runs_to_the_end_of_the_file);
    tcase_add_test(made, absurd_headers_are_refused_by_their_cause);
    tcase_add_test(made, what_is_not_audio_is_named_for_what_it_is);
    tcase_add_test(made, samples_are_finite_whatever_the_file_holds);
    TCase *real = add_real_data_case(suite, "real");
    tcase_add_test(real, real_files_have_their_listed_lengths_and_seek_exactly);
    tcase_add_loop_test(real, real_loop_tags_are_read, 0, COUNT_OF(real_loops));
    tcase_add_test(real, samples_padded_to_four_bytes_keep_their_values);
#ifdef SEGUE_WITH_LGPL
    tcase_add_test(made, id3_tags_change_nothing);
    tcase_add_test(made, a_variable_rate_mp3_with_no_header_plays_to_its_end);
    tcase_add_test(real, a_real_mp3_is_in_step_with_its_wav);
#else
    tcase_add_test(made, a_format_that_is_left_out_is_named);
#endif
    return suite;
}
