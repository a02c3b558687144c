/* The measurements that other tests rest on, against signals whose answers are known. */
#include "support/support.h"

#include <math.h>

static Audio added(Audio audio, Audio other)
{
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        audio.samples[i] += other.samples[i];
    }
    return audio;
}

START_TEST(tones_are_measured_apart)
{
    const Audio audio = added(audio_sine(441.3, 0.5F, 12000, 2, 48000), audio_sine(3000.7, 0.0005F, 12000, 2, 48000));
    ck_assert_double_eq_tol(audio_tone_level(audio, 1, 441.3), 0.5, 1e-5);
    ck_assert_double_eq_tol(audio_tone_level(audio, 1, 3000.7), 0.0005, 1e-7);
    ck_assert_double_lt(audio_tone_level(audio, 1, 1000), 1e-6);
    ck_assert_double_eq_tol(audio_frequency(audio, 0, 20, 20000), 441.3, 0.001);
    ck_assert_double_eq_tol(audio_frequency(audio, 0, 1000, 20000), 3000.7, 0.001);
    ck_assert_double_eq_tol(audio_sinad(audio, 0, 441.3), 60, 0.02);
}
END_TEST

START_TEST(levels_and_steps_are_measured)
{
    ck_assert_double_eq_tol(audio_rms(audio_noise(1, 0.3F, 48000, 1, 48000), 0), 0.3 / sqrt(3), 0.002);
    const Audio audio = audio_constant(0.25F, 10, 2, 48000);
    audio.samples[19] = -0.5F;
    ck_assert_double_eq(audio_peak(audio), 0.5);
    ck_assert_double_eq(audio_largest_step(audio), 0.75);
}
END_TEST

START_TEST(a_sample_that_is_not_a_number_meets_no_bound)
{
    const Audio audio = audio_constant(0.25F, 10, 1, 48000);
    audio.samples[3] = NAN;
    ck_assert(isnan(audio_peak(audio)) && isnan(audio_largest_step(audio)) && isnan(audio_rms(audio, 0)));
}
END_TEST

START_TEST(a_float_file_comes_back_exactly)
{
    const Audio audio = audio_noise(2, 1, 5000, 2, 44100);
    write_audio("deep/folder/noise.wav", audio);
    ck_assert_double_eq(audio_largest_difference(read_audio("deep/folder/noise.wav"), audio), 0);
}
END_TEST

START_TEST(the_command_gives_its_status_and_what_it_printed)
{
    const CommandResult result = run_segue("\"d\xC3\xA9j\xC3\xA0 \xE6\xA3\xAE\"");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.output, "");
    ck_assert_ptr_nonnull(strstr(result.errors, "d\xC3\xA9j\xC3\xA0 \xE6\xA3\xAE"));
}
END_TEST

START_TEST(files_are_found_at_any_depth)
{
    write_text("a/b/c", "");
    const char **paths = files_under(".");
    ck_assert_str_eq(paths[0], "a/b/c");
    ck_assert_ptr_null(paths[1]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("support");
    TCase *tests = add_case(suite, "support");
    tcase_add_test(tests, tones_are_measured_apart);
    tcase_add_test(tests, levels_and_steps_are_measured);
    tcase_add_test(tests, a_sample_that_is_not_a_number_meets_no_bound);
    tcase_add_test(tests, a_float_file_comes_back_exactly);
    tcase_add_test(tests, the_command_gives_its_status_and_what_it_printed);
    tcase_add_test(tests, files_are_found_at_any_depth);
    return suite;
}
