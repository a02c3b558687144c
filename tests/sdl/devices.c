/* The bridge on every kind of device, and through a device's closing and opening. */
#include "listening.h"

#include <SDL.h>

static const SDL_AudioFormat formats[] = {AUDIO_U8,     AUDIO_S8,     AUDIO_U16LSB, AUDIO_U16MSB, AUDIO_S16LSB,
                                          AUDIO_S16MSB, AUDIO_S32LSB, AUDIO_S32MSB, AUDIO_F32LSB, AUDIO_F32MSB};
static const int rates[] = {8000, 22050, 44100, 96000};

static segue *play_on(DeviceSpec spec, const char *sound)
{
    open_device("disk", spec);
    segue *engine = open_engine();
    ck_assert_int_eq(segue_sdl_attach(engine), SEGUE_OK);
    ck_assert_int_eq(segue_play(engine, sound, NULL, NULL), SEGUE_OK);
    return engine;
}

static void finish(segue *engine)
{
    segue_close(engine);
    close_device();
}

/* SDL fills a buffer with one byte, so its silence in unsigned 16 bits is a little above zero. */
START_TEST(every_format_carries_the_mix)
{
    segue *engine = play_on((DeviceSpec){48000, formats[_i], 2, 512}, "steady");
    const Audio heard = listen_for(engine, 1000);
    segue_sdl_detach(engine);
    const float silence = audio_at(listen_for(engine, 1), 0, 0);
    assert_level(heard, 0, silence + STEADY_LEVEL, 1e-4F);
    assert_level(heard, 1, silence - STEADY_LEVEL / 2, 1e-4F);
    finish(engine);
}

START_TEST(a_tone_keeps_its_pitch_at_every_rate)
{
    segue *engine = play_on((DeviceSpec){rates[_i], AUDIO_F32SYS, 2, 1000}, "tone");
    const Audio heard = listen_for(engine, 40000);
    ck_assert_double_eq_tol(audio_tone_level(heard, 0, 1000), 0.25, 0.005);
    ck_assert_double_gt(audio_sinad(heard, 0, 1000), 60);
    finish(engine);
}

START_TEST(hard_left_is_only_in_the_front_left_speaker)
{
    segue *engine = play_on((DeviceSpec){48000, AUDIO_S16SYS, _i, 512}, "hard_left");
    const Audio heard = listen_for(engine, 1000);
    assert_level(heard, 0, _i == 1 ? STEADY_LEVEL / 2 : STEADY_LEVEL, 1e-4F);
    for (uint32_t channel = 1; channel < heard.channels; channel++) {
        assert_level(heard, channel, 0, 0);
    }
    finish(engine);
}

START_TEST(the_device_is_given_the_file_sample_for_sample)
{
    segue *engine = play_on(usual_device, "hiss");
    listen_for(engine, 80000);
    finish(engine);
    size_t size = 0;
    const char *bytes = read_file("sdlaudio.raw", &size);
    const Audio heard = decode_samples(bytes, size);
    const Audio hiss = read_audio("hiss.wav");
    size_t first = 0;
    while (first < heard.frames && heard.samples[2 * first] == 0) {
        first++;
    }
    for (size_t pass = 0; pass < 7; pass++) {
        ck_assert_double_eq(audio_largest_difference(audio_part(heard, first + pass * hiss.frames, hiss.frames), hiss),
                            0);
    }
}

START_TEST(the_engine_knows_how_far_behind_the_ear_is)
{
    segue *engine = play_on((DeviceSpec){48000, AUDIO_F32SYS, 2, 4096}, "tone");
    settle(engine);
    segue_stats stats;
    ck_assert_int_eq(segue_get_stats(engine, &stats), SEGUE_OK);
    ck_assert_uint_ge(stats.frame - stats.heard_frame, 2048);
    finish(engine);
}

START_TEST(sound_carries_on_when_the_device_is_opened_again)
{
    const DeviceSpec others[] = {usual_device, {22050, AUDIO_S16SYS, 6, 256}, {96000, AUDIO_S32SYS, 2, 2048}};
    segue *engine = play_on(usual_device, "tone");
    ck_assert_int_eq(_i % 2 ? segue_sdl_attach_buses(engine) : SEGUE_OK, SEGUE_OK);
    settle(engine);
    Mix_CloseAudio();
    if (_i >= 3) {
        ck_assert_int_eq(segue_update(engine), SEGUE_OK);
    }
    open_device("disk", others[_i % 3]);
    ck_assert_double_eq_tol(audio_tone_level(listen_for(engine, 20000), 0, 1000), 0.25, 0.005);
    finish(engine);
}

START_TEST(sounds_still_end_while_the_device_is_closed)
{
    segue *engine = play_on(usual_device, "tone");
    settle(engine);
    Mix_CloseAudio();
    segue_handle blip = 0;
    ck_assert_int_eq(segue_play(engine, "blip", NULL, &blip), SEGUE_OK);
    for (int update = 0; update < 1000 && segue_is_playing(engine, blip); update++) {
        segue_update(engine);
        SDL_Delay(5);
    }
    ck_assert(!segue_is_playing(engine, blip));
    finish(engine);
}

START_TEST(attaching_needs_an_engine_and_a_device)
{
    segue *engine = open_engine();
    ck_assert_int_eq(segue_sdl_attach(NULL), SEGUE_ERROR_ARGUMENT);
    ck_assert_int_eq(segue_sdl_attach(engine), SEGUE_ERROR_DEVICE);
    ck_assert_ptr_nonnull(strstr(SDL_GetError(), "Mix_OpenAudio"));
    ck_assert_int_eq(segue_sdl_channel(engine, NULL), -1);
    ck_assert_int_eq(segue_sdl_channel(NULL, NULL), -1);
    segue_sdl_detach(engine);
    segue_sdl_detach(NULL);
    finish(engine);
}

/* The song is read by the decoding thread, and the watcher has one too. Any of them, or the device's, that ran after
 * the close would use freed memory, which the sanitizers report. */
START_TEST(closing_before_or_after_the_device_leaves_nothing_running)
{
    for (int round = 0; round < 100; round++) {
        open_device("dummy", (DeviceSpec){48000, AUDIO_S16SYS, 2, 64});
        CountingAllocator counting;
        counting_allocator_init(&counting);
        segue *engine =
            segue_open(&(segue_desc){.config = "game.segue", .watch = true, .allocator = &counting.allocator});
        ck_assert_int_eq(round % 4 < 2 ? segue_sdl_attach(engine) : segue_sdl_attach_buses(engine), SEGUE_OK);
        ck_assert_int_eq(segue_play(engine, "steady", NULL, NULL), SEGUE_OK);
        ck_assert_int_eq(segue_music(engine, "song"), SEGUE_OK);
        for (int wait = 0; audio_peak(next_frames(engine, 64)) == 0; wait++) {
            ck_assert_int_lt(wait, 1000);
        }
        if (round % 2) {
            Mix_CloseAudio();
        }
        segue_close(engine);
        const size_t allocations = counting.calls;
        if (round % 2 == 0) {
            ck_assert_int_eq(Mix_Playing(-1), 0);
            ck_assert_double_eq(audio_peak(next_frames(NULL, 256)), 0);
        }
        close_device();
        ck_assert(counting.calls == allocations && counting.live_blocks == 0);
    }
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("SDL devices");
    TCase *tests = add_case(suite, "devices");
    tcase_add_checked_fixture(tests, write_config, NULL);
    tcase_add_loop_test(tests, every_format_carries_the_mix, 0, SDL_arraysize(formats));
    tcase_add_loop_test(tests, a_tone_keeps_its_pitch_at_every_rate, 0, SDL_arraysize(rates));
    tcase_add_loop_test(tests, hard_left_is_only_in_the_front_left_speaker, 1, 9);
    tcase_add_test(tests, the_device_is_given_the_file_sample_for_sample);
    tcase_add_test(tests, the_engine_knows_how_far_behind_the_ear_is);
    tcase_add_loop_test(tests, sound_carries_on_when_the_device_is_opened_again, 0, 6);
    tcase_add_test(tests, sounds_still_end_while_the_device_is_closed);
    tcase_add_test(tests, attaching_needs_an_engine_and_a_device);
    tcase_add_test(tests, closing_before_or_after_the_device_leaves_nothing_running);
    return suite;
}
