/* Running scenes: when lines land, what expectations see, and what is refused beforehand. */
#include "base/memory.h"
#include "playing.h"
#include "project.h"

#include <stdio.h>
#include <string.h>

static const Played *play_clean(const char *text, uint32_t block)
{
    const Played *played = play_text(text, block);
    ck_assert_msg(run_succeeded(played->outcome), "%s", played->reported);
    return played;
}

START_TEST(a_line_lands_on_the_first_step_at_or_after_its_frame)
{
    const Audio audio = play_clean("0 play flat\n9985 frames play flat\n20001 frames end", 0)->audio;
    ck_assert_uint_eq(audio.frames, 20001);
    ck_assert_float_eq(audio_at(audio, 0, 0), 0.5F);
    ck_assert_float_eq(audio_at(audio, 10111, 0), 0);
    ck_assert_float_eq(audio_at(audio, 10112, 0), 0.5F);
}
END_TEST

#define BUSY_SCENE(expectation)                                                                                        \
    "0 music forest\nplay drip on tap\nplay motor\npoint river 3 0 0, -4 0 2\n" expectation                            \
    "move tap 5 0 0 over 1\nset speed 10 over 0.7\nlistener 0 0 9 facing 1 0 0 over 1\n"                               \
    "0.3 event in combat\n" expectation "save one\n0.5 music lake\n" expectation "0.8 restore one\n1.2 end"

START_TEST(neither_the_block_size_nor_an_expectation_changes_the_samples)
{
    const uint32_t blocks[] = {1, 64, 441, 100000};
    const Audio plain = play_clean(BUSY_SCENE(""), 0)->audio;
    const Audio other = play_clean(BUSY_SCENE("expect playing drip\n"), blocks[_i])->audio;
    ck_assert_double_gt(audio_peak(plain), 0.1);
    ck_assert_uint_eq(other.frames, plain.frames);
    ck_assert_double_eq(audio_largest_difference(plain, other), 0);
}
END_TEST

/* What happens, an expectation that then holds, and one that does not. */
static const char *const judged[][3] = {
    {"music forest", "music is forest", "music is lake"},
    {"music forest\n1 music none\n3", "music is none", "music is forest"},
    {"music forest\nevent In Combat", "event is in_combat", "event is Default Volume"},
    {"music forest\n1 event In Combat\n1.5", "stem 1 is 50%", "stem 0 is 50%"},
    {"music lake", "stem pad is 100%", "stem 0 < 100%"},
    {"music forest\n2.75", "position is 2.75", "position > 3s"},
    {"music forest\n2.75", "bar is 2", "beat is 1"},
    {"play hum on bob\nmove amy 0 0 0", "playing hum on bob", "playing hum on amy"},
    {"play slide on bob\nplay hum on amy\n1", "playing slide on bob is 1", "playing slide on amy"},
    {"play slide on bob\n1 stop slide on bob\n2", "playing slide on bob is 0", "playing slide"},
    {"set biome snow\nplay slide on bob\n1", "playing hum on bob is 1", "playing slide on bob > 1"},
    {"play drip on bob\n0.06", "playing drip on bob is 1", "heard drip on bob"},
    {"play chord on bob\n1", "playing chord on bob is 1", "playing chord on bob is 2"},
    {"play ring\n1", "playing ring is 1", "playing ring is 2"},
    {"play hum\n1 stop hum", "playing hum is 0", "playing hum"},
    {"play hum on a as one\nplay hum on b as two\n1 stop one\n2", "playing two", "playing one"},
    {"play hum on a\nplay hum on b\n1 stop on a\n2", "heard hum on b", "heard hum on a"},
    {"move far 50 0 0\nplay hum on far\n1", "playing hum", "heard hum"},
    {"play hum\n1", "level sfx is -15dB", "level music > -60dB"},
    {"play high\n1", "level left > -20dB", "level right > -60dB"},
    {"play high\n1", "pan is -1", "pan of high > -0.9"},
    {"play high\n1", "tone 400Hz left > 20%", "tone 200Hz > -60dB"},
    {"play high\n1", "pitch of high is +12st", "low pass of high is 4kHz"},
    {"play motor\nset speed 10 over 2\n1", "volume of motor is 50%", "volume of hum > 0"},
    {"play hum\nplay high\n1", "voices is 2", "voices of hum is 2"},
    {"play step\n1 play step\n2 play step", "starts step is 3", "starts step since 1 is 3"},
    {"play step\n1 play step\n2 play step", "starts step file step_1.wav is 2", "starts file audio/step_2.wav is 2"},
    {"play step on a\n1 play step", "starts step on a is 1", "starts step reversed > 0"},
    {"play walk with biome=snow\n1 play walk", "starts walk is 1", "drops walk is 0"},
    {"play step\n0.01 play step\n1", "drops is 1", "drops over 0.5 is 1"},
    {"play step\n1", "caption \"Footsteps\"", "caption \"Footsteps\" since 0.5"},
    {"play calm\n1 play calm\n2", "phrases calm is 2", "starts calm is 2"},
    {"set biome snow", "parameter biome is snow", "parameter biome is marsh"},
    {"set wet yes\n1", "parameter wet is yes", "parameter speed > 0"},
    {"set wet yes\n1", "mix soaked", "mix soaked < 100%"},
    {"point river 3 0 4 as bend\n1", "parameter river.distance is 5", "parameter river.count is 0"},
    {"point river 3 0 4 as bend\n1 remove bend\n2", "parameter river.distance is infinite", "heard river"},
    {"point river 0 0 0\nlistener 0 0 -8 over 2\n1", "parameter river.distance is 4 within 0.1",
     "parameter listener.speed < 3"},
    {"set speed 10 over 2\n1 set speed 0 over 1\n1.5", "parameter speed is 2.5 within 0.1", "parameter speed > 5"},
    {"set speed 8 on a\nremove a\nplay motor on a\nset speed 4 on a over 2\n1", "volume of motor is 20%",
     "volume of motor > 50%"},
    {"set speed 10 over 2\n1 set speed 1\n2", "parameter speed is 1", "parameter speed is 10"},
    {"play hum on a\nmove a 5 0 0 over 2\n1 remove a\n1.5 play hum on a\n2", "volume of hum on a is 100%",
     "pan of hum on a > 0.1"},
    {"music forest\n1 save one\nmusic lake\n3 restore one\n3.5", "position is 1.5", "music is lake"},
    {"play hum\n1 stop all\n2", "silence since 1.1", "silence"},
    {"0.5 play hum\n1 stop all\n1.1 play hum\n2", "no gap longer than 100ms", "no gap"},
    {"0.5 play hum\n2", "no gap", "no gap since 0"},
    {"1", "silence", "no gap"},
    {"music forest\n1 music lake\n2 pause over 20ms\n2.5 resume\n3", "no click", "no gap"},
    {"play loud\n1 stop loud\n3", "no limiting since 2.9", "no limiting"},
};

START_TEST(an_expectation_holds_only_when_it_is_true)
{
    char text[512];
    snprintf(text, sizeof text, "%s\nexpect %s\nexpect not %s\nend", judged[_i][0], judged[_i][1], judged[_i][2]);
    ck_assert_uint_eq(play_clean(text, 0)->outcome.passed, 2);
    snprintf(text, sizeof text, "%s\nexpect not %s\nexpect %s\nend", judged[_i][0], judged[_i][1], judged[_i][2]);
    ck_assert_uint_eq(play_text(text, 333)->outcome.failed, 2);
}
END_TEST

START_TEST(a_count_sees_the_play_above_it_and_not_the_one_below)
{
    ck_assert_uint_eq(
        play_clean("1 expect starts step is 0\nplay step\nexpect starts step is 1\nend", 0)->outcome.passed, 2);
}
END_TEST

START_TEST(a_failure_shows_the_line_the_value_and_the_seed)
{
    const Played *played = play_text("seed 7\nplay hum\n1 expect level sfx < -60dB # quiet?\n2 end", 0);
    ck_assert_str_eq(played->reported, "3:3: at 1 s, expected level sfx < -60dB, but found -15.05dB (seed 7)\n");
    ck_assert_uint_eq(played->audio.frames, 96000);
}
END_TEST

START_TEST(what_cannot_be_measured_fails_either_way)
{
    const Played *played = play_text("expect not position > 1\nexpect not pitch of hum is 2x\nmusic lake\n"
                                     "expect not stem 1 is 1\nend",
                                     0);
    ck_assert_uint_eq(played->outcome.failed, 3);
    ck_assert_ptr_nonnull(strstr(played->reported, "lake has no stem '1'"));
}
END_TEST

/* A line, its column, and what the message must hold. */
static const char *const unknown[][3] = {
    {"music forrest", "1:7:", "forest"},
    {"event InCombt", "1:7:", "In Combat"},
    {"play hum with speed=1, biom=snow", "1:24:", "biome"},
    {"set biome snwo", "1:5:", "snow"},
    {"set biome snow over 2", "1:5:", "only a number can glide"},
    {"stop hmu", "1:6:", "hum"},
    {"play forest", "1:6:", "write `music forest`"},
    {"music hum", "1:7:", "write `play hum`"},
    {"play \"In Combat\"", "1:6:", "write `event In Combat`"},
    {"stop music", "1:6:", "write `music none`"},
    {"wait 2", "1:6:", "start the next line with a time"},
    {"expect parameter speed < 30%", "1:8:", "speed runs from 0 to 10"},
    {"join rivr bob", "1:6:", "river"},
    {"expect not music is forrest", "1:21:", "did you mean 'forest'"},
    {"expect not playing hmu", "1:20:", "did you mean 'hum'"},
    {"expect not playing hum on bbo\nmove bob 0 0 0", "1:27:", "did you mean 'bob'"},
    {"expect starts file stpe_1.wav is 0", "1:20:", "did you mean 'step_1.wav'"},
    {"expect level sxf < 0.5", "1:14:", "did you mean 'sfx'"},
    {"expect not parameter biome is snwo", "1:31:", "did you mean 'snow'"},
    {"expect not parameter lake.distance > 0", "1:22:", "no parameter or read-out"},
    {"expect not stem pda is 1", "1:17:", "did you mean 'pad'"},
    {"expect stem 2 is 1", "1:13:", "stems count from 0, and no song has a stem '2'"},
    {"expect not mix soked", "1:16:", "did you mean 'soaked'"},
};

START_TEST(an_unknown_name_fails_before_anything_plays)
{
    const Played *played = play_text(unknown[_i][0], 0);
    ck_assert(!played->loaded);
    ck_assert_msg(strstr(played->reported, unknown[_i][1]) == played->reported &&
                      strstr(played->reported, unknown[_i][2]),
                  "%s", played->reported);
}
END_TEST

START_TEST(wrong_spelling_and_wrong_names_are_reported_in_one_run)
{
    const Played *played = play_text("music nowhere\npaly hum\nplay nothing with nobody=1", 0);
    const char *const places[] = {"1:7:", "\n2:1:", "\n3:6:", "\n3:19:"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        ck_assert_msg(strstr(played->reported, places[i]), "%s", played->reported);
    }
}
END_TEST

START_TEST(names_after_a_reload_are_judged_against_that_config)
{
    write_text("more.segue", PROJECT_CONFIG "Sounds { bell { Files = audio/3000.wav } }\n");
    play_clean("1 reload more.segue\nplay bell\nexpect playing bell\n1.5 expect tone 3kHz is 25%\nend", 0);
    ck_assert(!play_text("play bell\n1 reload more.segue", 0)->loaded);
}
END_TEST

START_TEST(a_broken_reload_is_reported_once_and_the_scene_plays_on)
{
    write_text("broken.segue", "Sounds { hum { Fiels = audio/1000.wav; Files = audio/1000.wav } }");
    const Played *played = play_clean("play hum\n1 reload broken.segue\nplay high\n2 expect no gap\nend", 0);
    const char *mention = strstr(played->reported, "Fiels");
    ck_assert_ptr_nonnull(mention);
    ck_assert_ptr_null(strstr(mention + 1, "Fiels"));
}
END_TEST

START_TEST(with_update_lines_calls_wait_for_the_next_one)
{
    const Audio audio = play_clean("0 play flat\n1280 frames update\n0.1 end", 0)->audio;
    ck_assert_float_eq(audio_at(audio, 1279, 0), 0);
    ck_assert_float_eq(audio_at(audio, 1280, 0), 0.5F);
}
END_TEST

START_TEST(the_seed_decides_the_random_choices)
{
    const Audio first = play_clean("seed 0\nplay drip\n1 end", 0)->audio;
    ck_assert_double_eq(audio_largest_difference(first, play_clean("seed 0\nplay drip\n1 end", 0)->audio), 0);
    ck_assert_double_gt(audio_largest_difference(first, play_clean("seed 2\nplay drip\n1 end", 0)->audio), 0.01);
}
END_TEST

START_TEST(a_flood_of_plays_is_counted_and_reported_once)
{
    static const char line[] = "play flat\n";
    static char text[3000 * (sizeof line - 1) + 1];
    for (size_t at = 0; at + 1 < sizeof text; at += sizeof line - 1) {
        memcpy(text + at, line, sizeof line);
    }
    const Played *played =
        play_text(format_text("%s0.1 expect drops flat is 2999\nexpect starts flat is 1\nend", text), 0);
    ck_assert_msg(run_succeeded(played->outcome), "%s", played->reported);
    const char *first = strstr(played->reported, "too many plays");
    ck_assert_ptr_nonnull(first);
    ck_assert_ptr_null(strstr(first + 1, "too many plays"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scene running");
    TCase *scenes = add_case(suite, "scenes");
    tcase_add_checked_fixture(scenes, write_project, NULL);
    tcase_add_test(scenes, a_line_lands_on_the_first_step_at_or_after_its_frame);
    tcase_add_loop_test(scenes, neither_the_block_size_nor_an_expectation_changes_the_samples, 0, 4);
    tcase_add_loop_test(scenes, an_expectation_holds_only_when_it_is_true, 0, COUNT_OF(judged));
    tcase_add_test(scenes, a_count_sees_the_play_above_it_and_not_the_one_below);
    tcase_add_test(scenes, a_failure_shows_the_line_the_value_and_the_seed);
    tcase_add_test(scenes, what_cannot_be_measured_fails_either_way);
    tcase_add_loop_test(scenes, an_unknown_name_fails_before_anything_plays, 0, COUNT_OF(unknown));
    tcase_add_test(scenes, wrong_spelling_and_wrong_names_are_reported_in_one_run);
    tcase_add_test(scenes, names_after_a_reload_are_judged_against_that_config);
    tcase_add_test(scenes, a_broken_reload_is_reported_once_and_the_scene_plays_on);
    tcase_add_test(scenes, with_update_lines_calls_wait_for_the_next_one);
    tcase_add_test(scenes, a_flood_of_plays_is_counted_and_reported_once);
    tcase_add_test(scenes, the_seed_decides_the_random_choices);
    return suite;
}
