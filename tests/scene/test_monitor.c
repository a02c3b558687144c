/* Clicks, gaps, levels and tones, on made-up signals and on the project's samples. */
#include "base/draw.h"
#include "base/number.h"
#include "base/path.h"
#include "scene/monitor.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#define RATE 48000U

static Monitor monitor;

static void free_monitor(void)
{
    monitor_free(&monitor);
    monitor = (Monitor){0};
}

/* The monitor stops a little short of the end, so that the end itself is no cut. */
static void listen_to(Audio audio)
{
    free_monitor();
    bool fed = monitor_init(&monitor, audio.rate, audio.rate, true);
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const float *at = audio.samples + frame * audio.channels;
        fed &= monitor_feed(&monitor, (const float[]){at[0], at[audio.channels - 1]}, 1);
    }
    ck_assert(fed);
}

static Audio tone(double hertz, float amplitude)
{
    return audio_sine(hertz, amplitude, RATE, 1, RATE);
}

static void fade_out(Audio audio, size_t first, size_t length)
{
    for (size_t i = first; i < audio.frames; i++) {
        audio.samples[i] *= i < first + length ? 1 - (float)(i - first) / (float)length : 0;
    }
}

static void assert_click_near(Audio audio, size_t frame)
{
    listen_to(audio);
    ck_assert_msg(monitor.click.size > 0, "no click was found near %u", (unsigned)frame);
    ck_assert_double_eq_tol((double)monitor.click.frame, (double)frame, 20);
}

static void assert_no_click(Audio audio, const char *name)
{
    listen_to(audio);
    ck_assert_msg(monitor.click.size == 0, "%s: a %s of %g at %.4f s", name, monitor.click.is_cut ? "cut" : "jump",
                  monitor.click.size, (double)monitor.click.frame / audio.rate);
}

static const double pitches[] = {55, 220, 440, 1000, 3000};

START_TEST(a_step_in_a_tone_is_a_click)
{
    const Audio audio = tone(pitches[_i], 0.3F);
    for (size_t i = 20011; i < audio.frames; i++) {
        audio.samples[i] += pitches[_i] > 2000 ? 0.1F : 0.02F;
    }
    assert_click_near(audio, 20011);
}
END_TEST

START_TEST(a_tone_that_is_cut_off_is_a_click)
{
    const Audio audio = tone(pitches[_i], 0.3F);
    fade_out(audio, 20011, 0);
    assert_click_near(audio, 20011);
}
END_TEST

START_TEST(a_fade_is_no_click)
{
    for (size_t length = RATE / 200; length <= RATE / 50; length *= 2) {
        for (size_t phase = 0; phase < 900; phase += 131) {
            const Audio audio = audio_part(tone(pitches[_i], 1), 0, 12000);
            fade_out(audio, 5000 + phase, length);
            assert_no_click(audio, "a faded tone");
        }
    }
}
END_TEST

START_TEST(a_note_with_no_attack_time_is_no_click)
{
    const Audio audio = audio_silence(RATE, 1, RATE);
    for (size_t i = 0; i < RATE / 2; i++) {
        audio.samples[RATE / 2 + i] =
            (float)(0.8 * exp(-8.0 * (double)i / RATE) * sin(2 * PI * pitches[_i] * (double)i / RATE));
    }
    assert_no_click(audio, "a plucked note");
}
END_TEST

START_TEST(a_drop_out_is_a_click_and_a_gap)
{
    const Audio audio = audio_constant(0.5F, RATE, 1, RATE);
    memset(audio.samples + 30000, 0, 128 * sizeof(float));
    assert_click_near(audio, 30128);
    ck_assert_uint_eq(monitor_longest_gap(&monitor, 0).start, 30000);
    ck_assert_uint_eq(monitor_longest_gap(&monitor, 0).length, 128);
    ck_assert_uint_eq(monitor_longest_gap(&monitor, 30100).length, 28);
    ck_assert_uint_eq(monitor_longest_gap(&monitor, 30128).length, 0);
}
END_TEST

START_TEST(noise_clicks_only_when_it_is_cut)
{
    const Audio audio = audio_noise((uint64_t)_i, 0.5F, RATE, 1, RATE);
    assert_no_click(audio, "noise");
    fade_out(audio, 40000, RATE / 200);
    assert_no_click(audio, "faded noise");
    fade_out(audio, 20000, 0);
    assert_click_near(audio, 20000);
}
END_TEST

START_TEST(drums_and_square_waves_are_no_clicks)
{
    const Audio drums = audio_noise(7, 0.8F, RATE, 1, RATE);
    const Audio square = tone(110, 1);
    for (size_t i = 0; i < RATE; i++) {
        drums.samples[i] *= expf(-(float)(i % 12000) / (i < 24000 ? 100.0F : 1500.0F));
        square.samples[i] = copysignf(0.4F, square.samples[i]);
    }
    assert_no_click(drums, "drums");
    assert_no_click(square, "a square wave");
}
END_TEST

START_TEST(the_samples_of_the_project_have_no_clicks)
{
    size_t count = 0;
    for (const char **path = files_under(project_path("samples")); *path; path++) {
        if (!path_ends_with(*path, ".md")) {
            const Audio audio = read_audio(*path);
            assert_no_click(audio_part(audio, 0, audio.frames < 5 * RATE ? audio.frames : 5 * RATE), *path);
            count++;
        }
    }
    ck_assert_uint_gt(count, 0);
}
END_TEST

START_TEST(levels_and_tones_are_measured_over_their_window)
{
    const Audio audio = tone(440, 0.5F);
    const Audio other = tone(660, 0.01F);
    for (size_t i = 0; i < RATE; i++) {
        audio.samples[i] = i < RATE / 2 ? 1 : audio.samples[i] + other.samples[i];
    }
    listen_to(audio);
    const uint64_t first = monitor_now(&monitor) - RATE / 10;
    ck_assert_double_eq_tol(monitor_rms(&monitor, 0, first), 0.5 / sqrt(2), 1e-3);
    ck_assert_double_eq_tol(monitor_tone(&monitor, 1, first, 440), 0.5, 1e-4);
    ck_assert_double_eq_tol(monitor_tone(&monitor, 1, first, 660), 0.01, 1e-4);
    ck_assert_double_lt(monitor_tone(&monitor, 1, first, 550), 1e-4);
}
END_TEST

static uint64_t longest_gap_by_search(Audio audio, uint64_t first, uint64_t end)
{
    uint64_t longest = 0;
    for (uint64_t frame = first, run = 0; frame < end; frame++) {
        run = audio.samples[frame] == 0 ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

START_TEST(the_longest_gap_agrees_with_a_search)
{
    const Audio audio = audio_silence(RATE, 1, RATE);
    for (size_t frame = 0; frame < RATE; frame += 1 + draw_below(draw_with((Draw)_i, frame), 400)) {
        audio.samples[frame] = 0.005F;
    }
    listen_to(audio);
    for (uint64_t first = 0; first < monitor_now(&monitor); first += 997) {
        ck_assert_uint_eq(monitor_longest_gap(&monitor, first).length,
                          longest_gap_by_search(audio, first, monitor_now(&monitor)));
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scene monitor");
    TCase *signals = add_case(suite, "signals");
    tcase_add_checked_fixture(signals, NULL, free_monitor);
    tcase_add_loop_test(signals, a_step_in_a_tone_is_a_click, 0, COUNT_OF(pitches));
    tcase_add_loop_test(signals, a_tone_that_is_cut_off_is_a_click, 0, COUNT_OF(pitches));
    tcase_add_loop_test(signals, a_fade_is_no_click, 0, COUNT_OF(pitches));
    tcase_add_loop_test(signals, a_note_with_no_attack_time_is_no_click, 0, COUNT_OF(pitches));
    tcase_add_test(signals, a_drop_out_is_a_click_and_a_gap);
    tcase_add_loop_test(signals, noise_clicks_only_when_it_is_cut, 0, 5);
    tcase_add_test(signals, drums_and_square_waves_are_no_clicks);
    tcase_add_test(signals, the_samples_of_the_project_have_no_clicks);
    tcase_add_test(signals, levels_and_tones_are_measured_over_their_window);
    tcase_add_loop_test(signals, the_longest_gap_agrees_with_a_search, 0, 3);
    return suite;
}
