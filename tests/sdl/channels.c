/* The bridge beside the game's own use of SDL_mixer's channels. */
#include "listening.h"

#include <SDL.h>

#define GAME_LEVEL 0.0625F

static segue *engine;
static Mix_Chunk *game_sound;

static void set_up(void)
{
    write_config();
    open_device("disk", usual_device);
    engine = open_engine();
    const Audio sound = audio_constant(GAME_LEVEL, 1000, 2, 48000);
    game_sound = Mix_QuickLoad_RAW((Uint8 *)sound.samples, (Uint32)(sound.frames * 2 * sizeof(float)));
}

static void tear_down(void)
{
    segue_close(engine);
    Mix_FreeChunk(game_sound);
    Mix_ReserveChannels(0);
    close_device();
}

static void play(segue *on, const char *name)
{
    ck_assert_int_eq(segue_play(on, name, NULL, NULL), SEGUE_OK);
}

static void assert_left_is(float level)
{
    assert_level(listen_for(engine, 2000), 0, level, 1e-6F);
}

START_TEST(the_game_keeps_its_channels_and_its_reservation)
{
    Mix_ReserveChannels(3);
    Mix_PlayChannel(0, game_sound, -1);
    ck_assert_int_eq(segue_sdl_attach_buses(engine), SEGUE_OK);
    play(engine, "steady");
    for (int channel = 3; channel < MIX_CHANNELS; channel++) {
        ck_assert_int_eq(Mix_PlayChannel(-1, game_sound, -1), channel);
    }
    ck_assert_int_eq(Mix_PlayChannel(-1, game_sound, -1), -1);
    ck_assert(!Mix_Playing(1) && !Mix_Playing(2));
    assert_left_is(STEADY_LEVEL + 6 * GAME_LEVEL);
    segue_sdl_detach(engine);
    assert_left_is(6 * GAME_LEVEL);
}

static void disturb(int how)
{
    const int channel =
        segue_sdl_channel(engine, "music") >= 0 ? segue_sdl_channel(engine, "music") : segue_sdl_channel(engine, NULL);
    if (how == 0) {
        Mix_HaltChannel(-1);
    } else if (how == 1) {
        Mix_FadeOutChannel(-1, 20);
        while (Mix_Playing(channel)) {
            SDL_Delay(1);
        }
    } else if (how == 2) {
        Mix_AllocateChannels(2);
    } else if (how == 3) {
        Mix_AllocateChannels(channel);
    } else if (how == 4) {
        Mix_UnregisterAllEffects(channel);
    } else if (how == 5) {
        Mix_PlayChannel(channel, game_sound, 1);
    } else {
        Mix_Pause(channel);
        settle(engine);
        Mix_Resume(channel);
    }
}
#define DISTURBANCES 7

START_TEST(sound_comes_back_whatever_the_game_does_to_the_channel)
{
    ck_assert_int_eq(segue_sdl_attach(engine), SEGUE_OK);
    play(engine, "steady");
    settle(engine);
    disturb(_i);
    assert_left_is(STEADY_LEVEL);
    ck_assert_int_eq(Mix_Playing(-1), 1);
}

START_TEST(buses_stay_on_the_same_frame_whatever_the_game_does_to_their_channels)
{
    ck_assert_int_eq(segue_sdl_attach_buses(engine), SEGUE_OK);
    play(engine, "hiss");
    play(engine, "anti_hiss");
    play(engine, "steady");
    assert_left_is(STEADY_LEVEL);
    disturb(_i);
    assert_level(listen_for(engine, 40000), 0, STEADY_LEVEL, 1e-6F);
}

START_TEST(a_channels_volume_and_effects_act_on_its_bus_alone)
{
    ck_assert_int_eq(segue_sdl_attach_buses(engine), SEGUE_OK);
    play(engine, "hiss");
    play(engine, "steady");
    Mix_Volume(segue_sdl_channel(engine, "Music"), 0);
    assert_left_is(STEADY_LEVEL);
    Mix_Volume(segue_sdl_channel(engine, "sfx"), MIX_MAX_VOLUME / 2);
    assert_left_is(STEADY_LEVEL / 2);
    Mix_HaltChannel(-1);
    assert_left_is(STEADY_LEVEL / 2);
    Mix_SetReverseStereo(segue_sdl_channel(engine, "sfx"), 1);
    assert_left_is(-STEADY_LEVEL / 4);
    ck_assert_int_eq(segue_sdl_channel(engine, "no such bus"), -1);
}

START_TEST(engines_come_and_go_without_disturbing_each_other_or_piling_up_channels)
{
    ck_assert_int_eq(segue_sdl_attach_buses(engine), SEGUE_OK);
    play(engine, "steady");
    const int channel_count = Mix_AllocateChannels(-1);
    for (int round = 0; round < 4; round++) {
        segue *next = open_engine();
        ck_assert_int_eq(segue_sdl_attach_buses(next), SEGUE_OK);
        play(next, "steady");
        segue_update(next);
        assert_left_is(2 * STEADY_LEVEL);
        segue_close(engine);
        engine = next;
        assert_left_is(STEADY_LEVEL);
    }
    ck_assert_int_eq(Mix_AllocateChannels(-1) - channel_count, channel_count - MIX_CHANNELS);
}

START_TEST(attaching_again_replaces_the_attachment)
{
    ck_assert_int_eq(segue_sdl_attach_buses(engine), SEGUE_OK);
    play(engine, "steady");
    settle(engine);
    ck_assert_int_eq(segue_sdl_attach(engine), SEGUE_OK);
    assert_left_is(STEADY_LEVEL);
    ck_assert_int_eq(Mix_Playing(-1), 1);
    ck_assert_int_eq(segue_sdl_channel(engine, "sfx"), -1);
    ck_assert_int_eq(segue_sdl_channel(engine, "master"), segue_sdl_channel(engine, NULL));
}

START_TEST(an_output_of_the_games_own_is_left_alone)
{
    static char mine[1];
    ck_assert_int_eq(segue_set_output(engine, &(segue_output){.rate = 48000, .user = mine}), SEGUE_OK);
    ck_assert_int_eq(segue_sdl_channel(engine, NULL), -1);
    segue_sdl_detach(engine);
    ck_assert_ptr_eq(segue_get_output(engine).user, mine);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("SDL channels");
    TCase *tests = add_case(suite, "channels");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_game_keeps_its_channels_and_its_reservation);
    tcase_add_loop_test(tests, sound_comes_back_whatever_the_game_does_to_the_channel, 0, DISTURBANCES);
    tcase_add_loop_test(tests, buses_stay_on_the_same_frame_whatever_the_game_does_to_their_channels, 0, DISTURBANCES);
    tcase_add_test(tests, a_channels_volume_and_effects_act_on_its_bus_alone);
    tcase_add_test(tests, engines_come_and_go_without_disturbing_each_other_or_piling_up_channels);
    tcase_add_test(tests, attaching_again_replaces_the_attachment);
    tcase_add_test(tests, an_output_of_the_games_own_is_left_alone);
    return suite;
}
