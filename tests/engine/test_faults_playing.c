/* The ways that audio engines commonly go wrong while playing: drift, jumps, clicks, floods and bad numbers. */
#include "base/file.h"
#include "proving.h"

#include <math.h>

/* Half a second is a whole number of steps at this rate, so a call can land exactly there. */
#define EVEN_RATE 32000

START_TEST(a_song_and_a_sound_that_loop_coincide_at_any_block_size)
{
    static const uint32_t blocks[] = {63, 441, 512};
    write_impulse("short.wav", 0, 0.25F, 1000, RATE);
    write_impulse("long.wav", 0, 0.5F, 4000, RATE);
    const Audio audio = hear_with("BGM { p { channel[0] = short.wav } }\nSounds { q { Files = long.wav; Loop = yes } }",
                                  "music p\nplay q\n4001000 frames end", (HearOptions){.block = blocks[_i]})
                            ->audio;
    ck_assert_float_eq(audio_at(audio, 4000000, 0), 0.75F);
    ck_assert(audio_peak(audio_part(audio, 3999001, 999)) == 0 && audio_peak(audio_part(audio, 4000001, 999)) == 0);
}
END_TEST

START_TEST(a_fade_turned_round_halfway_runs_straight_back_from_there)
{
    static const char *const scenes[] = {
        "music a\n1 fader music f 0% over 1s\n1.5 fader music f 100% over 1s\n3 end",
        "music a\n1 event quiet\n1.5 event loud\n3 end",
        "music a\n1 pause over 1s\n1.5 resume over 1s\n3 end",
    };
    write_audio("full.wav", audio_constant(1, EVEN_RATE, 2, EVEN_RATE));
    const Audio audio = hear_with("BGM { a { channel[0] = full.wav; Fade Time = 1; Fade In = 0\n"
                                  "Events { quiet = 0%; loud = 100% } } }",
                                  scenes[_i], (HearOptions){.rate = EVEN_RATE})
                            ->audio;
    assert_near(audio_at(audio, 3 * EVEN_RATE / 2, 0), 0.5, 1e-4);
    assert_near(audio_at(audio, 4 * EVEN_RATE / 2, 0), 0.75, 1e-4);
    assert_near(audio_at(audio, 5 * EVEN_RATE / 2, 0), 1, 1e-4);
    ck_assert_double_lt(audio_largest_step(audio), 1.1 / EVEN_RATE);
}
END_TEST

START_TEST(what_is_stopped_and_played_again_during_a_pause_starts_from_its_first_frame)
{
    static const char *const ways[][2] = {{"play s", "stop s"}, {"music a", "music none"}, {"music a", "stop all"}};
    const char *scene = format_text("%s\n0.2 pause\n0.3 %s\n0.4 %s\n0.6 expect silence over 0.3\nresume\n0.9 end",
                                    ways[_i][0], ways[_i][1], ways[_i][0]);
    const Audio audio =
        prove("Sounds { s { Files = count.wav } }\nBGM { a { channel[0] = count.wav; Fade Time = 0 } }", scene)->audio;
    ck_assert_int_eq(counter_at(audio, AT(0.8)), AT(0.2));
}
END_TEST

static size_t disk_calls;

static void *counted_open(void *user, const char *path)
{
    disk_calls++;
    return system_files()->open(user, path);
}

static int64_t counted_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    disk_calls++;
    return system_files()->read(user, file, offset, buffer, size);
}

/* Nothing renders while the calls are made, so one that waited for a fade would never return. */
START_TEST(requests_during_a_fade_wait_for_nothing_and_leave_the_last_song)
{
    write_palette();
    segue_files files = *system_files();
    files.open = counted_open;
    files.read = counted_read;
    segue *engine = open_game("BGM { Default Fade Time = 1; a { channel[0] = a.wav }; b { channel[0] = b.wav }\n"
                              "c { channel[0] = c.wav }; d { channel[0] = half.wav } }",
                              (segue_desc){.no_threads = true, .files = &files}, NULL);
    assert_ok(segue_set_output(engine, &(segue_output){.rate = RATE}));
    static const char *const songs[] = {"a", "b", "c", "d"};
    for (size_t song = 0; song < COUNT_OF(songs); song++) {
        assert_ok(segue_music(engine, songs[song]));
        run_game(engine, AT(0.2));
    }
    disk_calls = 0;
    for (size_t request = 0; request < 100; request++) {
        assert_ok(segue_music(engine, songs[request % COUNT_OF(songs)]));
    }
    ck_assert_uint_eq(disk_calls, 0);
    const Audio audio = run_game(engine, AT(3));
    ck_assert(audio_largest_difference(audio_part(audio, AT(2), AT(1)), audio_constant(0.5F, AT(1), 2, RATE)) == 0);
    segue_stats stats;
    assert_ok(segue_get_stats(engine, &stats));
    ck_assert_uint_eq(stats.voices + stats.virtual_voices, 1);
    segue_close(engine);
}
END_TEST

START_TEST(every_other_call_that_takes_a_number_refuses_a_bad_one)
{
    const float bad = (const float[]){NAN, INFINITY, -INFINITY}[_i];
    write_palette();
    segue *engine = open_game("Parameters { x { } }\nSounds { s { Files = half.wav; Loop = yes; Space = 2D } }\n"
                              "Fields { f { Sound = s; Far = 10 } }",
                              (segue_desc){.offline = true}, NULL);
    segue_handle handle = 0;
    assert_ok(segue_play(engine, "s", "e", &handle));
    const segue_vec3 points[] = {{1, 0, 0}, {0, 0, bad}};
    const segue_placing move = {segue_lookup(engine, "e"), points[1], points[0]};
    const segue_value value = {.parameter.text = "x", .number = bad};
    const segue_command play = {.verb = SEGUE_PLAY, .name.text = "s", .values = &value, .value_count = 1};
    const segue_result results[] = {
        segue_move_many(engine, &move, 1),
        segue_set_shape(engine, "e", (segue_shape){SEGUE_SHAPE_BOX, {1, 1, bad}}),
        segue_add_points(engine, "f", points, 2, NULL),
        segue_add_line(engine, "f", points, 2, NULL),
        segue_send(engine, &play, NULL),
        segue_stop_handle(engine, handle, bad),
        segue_resume(engine, NULL, bad),
    };
    for (size_t index = 0; index < COUNT_OF(results); index++) {
        ck_assert_msg(results[index] == SEGUE_ERROR_ARGUMENT, "call %u took %g", (unsigned)index, (double)bad);
    }
    ck_assert(audio_largest_difference(run_game(engine, AT(0.5)), audio_constant(0.5F, AT(0.5), 2, RATE)) == 0);
    segue_close(engine);
}
END_TEST

#if defined(__SSE2__) || defined(__aarch64__)
START_TEST(rendering_flushes_denormals_and_leaves_the_games_arithmetic_alone)
{
    write_constant("faint.wav", 1e-37F, 1);
    segue *engine = open_game("Sounds { s { Files = faint.wav; Volume = 1% } }", (segue_desc){.offline = true}, NULL);
    assert_ok(segue_play(engine, "s", NULL, NULL));
    const Audio audio = run_game(engine, AT(0.1));
    segue_close(engine);
    volatile float faint = 1e-37F;
    ck_assert_int_eq(fpclassify(faint * 0.01F), FP_SUBNORMAL);
    ck_assert(audio_peak(audio) == 0);
}
END_TEST
#endif

/* Left alone, either tail would still be ringing after the ten seconds. */
START_TEST(a_long_tail_is_gone_after_ten_seconds_of_mute)
{
    write_palette();
    const char *config = format_text("Buses { hall { Effect = %s; Decay = 30s } }\n"
                                     "Sounds { s { Files = tick.wav; Send[hall] = 100%% } }",
                                     _i ? "echo" : "reverb");
    ck_assert_double_gt(audio_peak(audio_part(hear(config, "play s\n12 end")->audio, AT(11), AT(1))), 1e-5);
    const Audio audio = hear(config, "play s\n1 mute hall\n11 unmute hall\n12 end")->audio;
    ck_assert(audio_peak(audio_part(audio, AT(1.1), AT(10.9))) == 0);
}
END_TEST

static const char *const music_changes[] = {
    "music none",
    "stop all",
    "pause\n0.6 resume",
    "pause music\n0.6 resume music",
    "interrupt hush\n0.6 return",
    "save here\n0.5 music none\n0.7 restore here",
    "music hush\n0.6 music a",
};

START_TEST(music_keeps_its_attack_and_then_leaves_and_comes_back_with_no_click)
{
    write_constant("steady.wav", 0.5F, 4);
    write_constant("hush.wav", 0, 4);
    const Audio audio = hear("BGM { Default Fade Time = 0\n"
                             "a { channel[0] = steady.wav; Resume = yes }; hush { channel[0] = hush.wav } }",
                             format_text("music a\n0.3 %s\n1 end", music_changes[_i]))
                            ->audio;
    ck_assert_float_eq(audio_at(audio, 0, 0), 0.5F);
    ck_assert_float_eq(audio_at(audio, AT(0.58), 0), 0);
    ck_assert_float_eq(audio_at(audio, AT(0.9), 0), _i < 2 ? 0 : 0.5F);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("faults while playing");
    TCase *tests = add_case(suite, "playing");
    tcase_add_loop_test(tests, a_song_and_a_sound_that_loop_coincide_at_any_block_size, 0, 3);
    tcase_add_loop_test(tests, a_fade_turned_round_halfway_runs_straight_back_from_there, 0, 3);
    tcase_add_loop_test(tests, what_is_stopped_and_played_again_during_a_pause_starts_from_its_first_frame, 0, 3);
    tcase_add_test(tests, requests_during_a_fade_wait_for_nothing_and_leave_the_last_song);
    tcase_add_loop_test(tests, every_other_call_that_takes_a_number_refuses_a_bad_one, 0, 3);
#if defined(__SSE2__) || defined(__aarch64__)
    tcase_add_test(tests, rendering_flushes_denormals_and_leaves_the_games_arithmetic_alone);
#endif
    tcase_add_loop_test(tests, a_long_tail_is_gone_after_ten_seconds_of_mute, 0, 2);
    tcase_add_loop_test(tests, music_keeps_its_attack_and_then_leaves_and_comes_back_with_no_click, 0,
                        COUNT_OF(music_changes));
    return suite;
}
