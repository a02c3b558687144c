/* `expect no click` fails for what playing did to the files, and not for what was recorded in them. */
#include "base/memory.h"
#include "playing.h"

#include <string.h>

#define RATE 48000U

/* A low hum that loops cleanly, with a few pops in it. */
static Audio crackle(uint32_t rate)
{
    const Audio audio = audio_sine(100, 0.1F, rate, 1, rate);
    static const unsigned hundredths[] = {11, 37, 68, 83};
    for (size_t i = 0; i < COUNT_OF(hundredths); i++) {
        audio.samples[rate / 100 * hundredths[i]] += 0.4F;
    }
    return audio;
}

static void write_files(void)
{
    write_audio("audio/fire.wav", crackle(RATE));
    write_audio("audio/fire_44.wav", crackle(44100));
    write_audio("audio/ragged.wav", audio_part(crackle(RATE), 0, RATE - 120));
    write_audio("audio/high.wav", audio_constant(0.3F, 4800, 1, RATE));
    write_audio("audio/low.wav", audio_constant(0.1F, 4800, 1, RATE));
    const Audio gated = audio_noise(1, 0.3F, RATE / 2, 1, RATE);
    memset(gated.samples + RATE / 4, 0, RATE / 4 * sizeof(float));
    write_audio("audio/gated.wav", gated);
}

static const Played *play_with(const char *config, const char *lines, uint32_t block)
{
    write_text("game.segue", format_text("Audio Folder = audio\n%s", config));
    const Played *played = play_text(format_text("%s\nexpect no click\nend", lines), block);
    ck_assert_msg(played->outcome.finished, "%s", played->reported);
    return played;
}

#define SOUND(keys) "Sounds { s { " keys " } }\n"
#define FIRE(keys)  SOUND("Files = fire.wav; Loop = yes; " keys)

static const char *const recorded[][2] = {
    {FIRE(""), "play s\n2.5"},
    {FIRE("Pitch = +7st"), "play s\n2.5"},
    {FIRE("Pitch = -5st; Pan = 1"), "play s\n2.5"},
    {FIRE("Reverse = yes"), "play s\n2.5"},
    {FIRE("Overlap = 0.4s"), "play s\n2.5"},
    {FIRE("Bus = cave") "Buses { cave { Effect = echo; Time = 0.13s } }", "play s\n2.5"},
    {FIRE("Bus = cave") "Buses { cave { Effect = echo; Time = 0.13s; Dry = 0% } }", "play s\n2.5"},
    {FIRE("") "Fields { f { Sound = s; Mode = density; Full At = 1; Far = 10 } }", "point f 1 0 0, -1 0 0\n2.5"},
    {FIRE("Pitch = by p: 0 -> -3st, 1 -> +3st") "Parameters { p { Range = 0, 1 } }", "play s\nset p 1 over 2\n2.5"},
    {SOUND("Files = fire_44.wav; Every = 0.3s..0.7s; Pitch = -2st..+2st"), "play s\n2.5"},
    {"BGM { b { channel[0] = fire_44.wav } }", "music b\n2.5"},
    {SOUND("Files = gated.wav"), "0.1 play s\n1"},
    {SOUND("Files = high.wav"), "0.1 play s\n1"},
};

START_TEST(a_click_that_is_in_a_file_is_no_fault)
{
    const Played *played = play_with(recorded[_i][0], recorded[_i][1], _i % 2 ? 100000 : 77);
    ck_assert_msg(run_succeeded(played->outcome), "%s", played->reported);
    ck_assert_double_gt(audio_largest_step(played->audio), 0.1);
}
END_TEST

/* A config, a scene, and when the click comes. */
static const char *const made[][3] = {
    {SOUND("Files = ragged.wav; Loop = yes"), "play s\n1.9", "at 0.9975 s"},
    {SOUND("Files = ragged.wav; Loop = yes; Bus = cave") "Buses { cave { Effect = echo; Time = 0.13s; Dry = 0% } }",
     "play s\n1.9", "at 1.1275 s"},
    {FIRE("Loop End = 0.5025s"), "play s\n0.9", "at 0.5025 s"},
    {FIRE("Loop Start = 0.5025s"), "play s\n1.4", "at 1.0000 s"},
    {"BGM { b { channel[0] = ragged.wav } }", "music b\n1.9", "at 0.9975 s"},
    {"Vibes { v { Phrases = high.wav, low.wav; Order = sequence; Gap = 0s } }", "music v\n0.15", "at 0.1000 s"},
};

START_TEST(a_seam_or_a_join_that_jumps_is_a_click_even_among_crackles)
{
    const Played *played = play_with(made[_i][0], made[_i][1], 0);
    ck_assert_uint_eq(played->outcome.failed, 1);
    ck_assert_msg(strstr(played->reported, made[_i][2]), "%s", played->reported);
}
END_TEST

START_TEST(only_the_span_is_judged)
{
    const Played *played = play_with(made[0][0], "play s\n0.9 expect no click\n1.9 expect no click since 1.1", 0);
    ck_assert_uint_eq(played->outcome.passed, 2);
    ck_assert_uint_eq(played->outcome.failed, 1);
}
END_TEST

static const char *const recordings[] = {"blanket/fireplace.ogg", "blanket/storm.ogg",
                                         "minetest/env_sounds_water.1.ogg", "minetest/default_dig_choppy.2.ogg",
                                         "minetest/default_snow_footstep.4.ogg"};

START_TEST(real_fire_rain_and_footsteps_have_no_clicks)
{
    const char *path = real_path(format_text("sfx/%s", recordings[_i]));
    const Played *played = play_with(format_text(SOUND("Files = \"%s\"; Pitch = -3st..+3st"), path), "play s\n8", 0);
    ck_assert_msg(run_succeeded(played->outcome), "%s", played->reported);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scene clicks");
    TCase *made_up = add_case(suite, "made up");
    tcase_add_checked_fixture(made_up, write_files, NULL);
    tcase_add_loop_test(made_up, a_click_that_is_in_a_file_is_no_fault, 0, COUNT_OF(recorded));
    tcase_add_loop_test(made_up, a_seam_or_a_join_that_jumps_is_a_click_even_among_crackles, 0, COUNT_OF(made));
    tcase_add_test(made_up, only_the_span_is_judged);
    TCase *real = add_real_data_case(suite, "real");
    tcase_add_checked_fixture(real, write_files, NULL);
    tcase_add_loop_test(real, real_fire_rain_and_footsteps_have_no_clicks, 0, COUNT_OF(recordings));
    return suite;
}
