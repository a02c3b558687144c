/* The ways that audio engines commonly go wrong with files: their loop tags, their lengths, and their being replaced.
 */
#include "base/file.h"
#include "base/path.h"
#include "hearing.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

#define TAGGED_FRAMES 10000

/* A counter, as write_counter makes, with a loop in its `smpl` chunk. */
static void write_tagged_counter(uint32_t start, uint32_t length)
{
    write_counter("tagged.wav", TAGGED_FRAMES);
    const Audio counter = read_audio("tagged.wav");
    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
    SF_INSTRUMENT tags = {.loop_count = 1, .loops = {{SF_LOOP_FORWARD, start, start + length, 0}}};
    SNDFILE *file = sf_open("tagged.wav", SFM_WRITE, &info);
    ck_assert(sf_command(file, SFC_SET_INSTRUMENT, &tags, sizeof tags));
    ck_assert_int_eq(sf_writef_float(file, counter.samples, TAGGED_FRAMES), TAGGED_FRAMES);
    sf_close(file);
}

static const Heard *hear_file(bool as_sound, const char *path, const char *loop, HearOptions options)
{
    const char *config = as_sound ? format_text("Sounds { a { Files = %s; Loop = %s } }", path, loop)
                                  : format_text("BGM { a { channel[0] = %s; Loop = %s } }", path, loop);
    return hear_with(config, as_sound ? "play a\n1 end" : "music a\n1 end", options);
}

START_TEST(a_tagged_loop_ends_on_its_last_frame_or_with_a_warning_at_the_files_end)
{
    static const struct {
        uint32_t length, period;
    } loops[] = {{7999, 7999}, {8000, 8000}, {8001, 8000}};
    const uint32_t period = loops[_i / 2].period;
    write_tagged_counter(2000, loops[_i / 2].length);
    const Heard *heard = hear_file(_i % 2, "tagged.wav", "yes", (HearOptions){0});
    size_t misplaced = 0;
    for (size_t frame = 0; frame < RATE; frame++) {
        misplaced +=
            counter_at(heard->audio, frame) != (int64_t)(frame < 2000 ? frame : 2000 + (frame - 2000) % period);
    }
    ck_assert_uint_eq(misplaced, 0);
    ck_assert_int_eq(strstr(heard->reported, "[loop-tag]") != NULL, loops[_i / 2].length > period);
}
END_TEST

START_TEST(a_real_loop_tag_past_the_end_is_warned_of)
{
    const HearOptions options = {.audio_folder = real_path("formats/wav_smpl_edge")};
    const Heard *heard = hear_file(_i, "wavetable_with_loop_at_endings.wav", "yes", options);
    ck_assert_ptr_nonnull(strstr(heard->reported, "past its end, so it loops at 4096"));
}
END_TEST

START_TEST(loop_tags_do_not_make_a_file_loop)
{
    write_tagged_counter(2000, 3000);
    const Heard *heard = hear_file(_i, "tagged.wav", "no", (HearOptions){0});
    ck_assert(audio_largest_difference(audio_part(heard->audio, 0, TAGGED_FRAMES), read_audio("tagged.wav")) == 0);
    ck_assert(audio_peak(audio_part(heard->audio, TAGGED_FRAMES, RATE - TAGGED_FRAMES)) == 0);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "a"), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "a", 0)->frame, TAGGED_FRAMES);
}
END_TEST

/* Windows does not let an open file be written over. */
#ifndef _WIN32
/* With so small a cache that the rest must still be read. */
static segue *play_five_seconds_of_ten(bool offline, Heard **heard)
{
    write_counter("long.wav", AT(10));
    const segue_desc desc = {.offline = offline, .no_threads = !offline, .cache_bytes = 100000};
    segue *engine = open_game("Sounds { s { Files = long.wav } }", desc, heard);
    assert_ok(segue_set_output(engine, &(segue_output){.rate = RATE}));
    assert_ok(segue_play(engine, "s", NULL, NULL));
    run_game(engine, AT(5));
    return engine;
}

START_TEST(a_file_replaced_with_no_reload_gives_no_stray_sample_and_plays_anew_after_one)
{
    Heard *heard = NULL;
    segue *engine = play_five_seconds_of_ten(_i % 2, &heard);
    write_constant(_i / 2 ? "new.wav" : "long.wav", -0.5F, 1);
    ck_assert(_i / 2 == 0 || rename("new.wav", "long.wav") == 0);
    const Audio rest = run_game(engine, AT(6));
    const int64_t position = counter_at(rest, 0);
    size_t stray = 0;
    for (size_t frame = 0; frame < rest.frames; frame++) {
        stray += audio_at(rest, frame, 0) != 0 && counter_at(rest, frame) != position + (int64_t)frame;
    }
    ck_assert_uint_eq(stray, 0);
    const char *warning = strstr(heard->reported, "long.wav:0: this file has changed");
    ck_assert(warning != NULL && strstr(warning + 1, "long.wav") == NULL);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "s"), 1);

    assert_ok(segue_reload(engine, NULL));
    assert_ok(segue_play(engine, "s", NULL, NULL));
    const Audio next = run_game(engine, AT(2));
    size_t sounding = 0;
    for (size_t frame = 0; frame < next.frames; frame++) {
        sounding += audio_at(next, frame, 0) == -0.5F;
    }
    ck_assert_uint_eq(sounding, AT(1));
    segue_close(engine);
}
END_TEST

/* As an installer, a backup or version control does. The added byte tells it apart on a disk with a coarse clock. */
START_TEST(a_file_written_again_with_the_same_audio_plays_on)
{
    Heard *heard = NULL;
    segue *engine = play_five_seconds_of_ten(_i % 2, &heard);
    size_t size = 0;
    const char *bytes = read_file("long.wav", &size);
    write_bytes(_i / 2 ? "new.wav" : "long.wav", bytes, size + 1);
    ck_assert(_i / 2 == 0 || rename("new.wav", "long.wav") == 0);
    const Audio rest = run_game(engine, AT(4));
    const Audio wanted = audio_part(read_audio("long.wav"), (size_t)counter_at(rest, 0), rest.frames);
    ck_assert(audio_largest_difference(rest, wanted) == 0);
    ck_assert_str_eq(heard->reported, "");
    segue_close(engine);
}
END_TEST
#endif

static void assert_plays_whole(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    const bool is_plain = (info.format & SF_FORMAT_SUBMASK) <= SF_FORMAT_DOUBLE;
    sf_close(file);
    /* libsndfile is no reference for samples that are padded to four bytes, which the decoder's own tests cover. */
    if (file == NULL || strstr(path, "4byte") != NULL || (!HAS_LGPL && !is_plain)) {
        return;
    }
    const Audio wanted = read_audio(path);
    const char *config = format_text("Sounds { a { Files = \"%s\"; Volume = 25%% } }", path);
    const char *scene = format_text("play a\n%u frames end", (unsigned)wanted.frames + 4 * SEGUE_STEP_FRAMES);
    const Heard *heard = hear_with(config, scene, (HearOptions){.rate = wanted.rate});
    ck_assert_msg(nth_notice(heard, SEGUE_NOTICE_ENDED, "a", 0)->frame == wanted.frames, "%s", path);
    const double pan_gain = wanted.channels == 1 ? 0.70710678 : 1;
    const double level = audio_rms(audio_part(heard->audio, 0, wanted.frames), 0);
    const bool is_limited = audio_peak(wanted) > 4; /* a float file may be far over full scale */
    ck_assert_msg(is_limited ? level > 0.1 : fabs(level - 0.25 * pan_gain * audio_rms(wanted, 0)) < 1e-5, "%s is at %g",
                  path, level);
}

START_TEST(every_real_wav_is_heard_for_its_whole_length)
{
    size_t count = 0;
    for (const char **path = files_under(real_path(_i ? "sfx" : "formats")); *path != NULL; path++) {
        if (path_ends_with(*path, ".wav")) {
            assert_plays_whole(*path);
            count++;
        }
    }
    ck_assert_uint_gt(count, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("faults with files");
    TCase *made = add_case(suite, "made");
    tcase_add_loop_test(made, a_tagged_loop_ends_on_its_last_frame_or_with_a_warning_at_the_files_end, 0, 6);
    tcase_add_loop_test(made, loop_tags_do_not_make_a_file_loop, 0, 2);
#ifndef _WIN32
    tcase_add_loop_test(made, a_file_replaced_with_no_reload_gives_no_stray_sample_and_plays_anew_after_one, 0, 4);
    tcase_add_loop_test(made, a_file_written_again_with_the_same_audio_plays_on, 0, 4);
#endif
    TCase *real = add_real_data_case(suite, "real");
    tcase_add_loop_test(real, a_real_loop_tag_past_the_end_is_warned_of, 0, 2);
    tcase_add_loop_test(real, every_real_wav_is_heard_for_its_whole_length, 0, 2);
    return suite;
}
