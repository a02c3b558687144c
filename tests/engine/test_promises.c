/* What the architecture promises: one path, repeatable output, a cache that keeps its budget, and a 64-bit clock. */
#include "base/path.h"
#include "engine/engine.h"
#include "hearing.h"

#include <math.h>
#include <string.h>

/* Something of everything, with commands between steps. */
static const char busy_config[] =
    "Parameters { wind { Noise = 2Hz }; wet { Default = no } }\n"
    "Buses { hall { Effect = reverb; Decay = 0.5s }; music { Duck Under = sfx } }\n"
    "Mixes { under { When = wet; Fade Time = 0.1; sfx { Low Pass = 600Hz } } }\n"
    "BGM { Default Fade Time = 0.2; a { channel[0] = slow.wav; Overlap = 0.1s; Events { soft = 30% } }; b { channel[0] "
    "= noise.wav } }\n"
    "Sounds { tick { Files = noise.wav, slow.wav; Every = 70ms..140ms; Pitch = -5st..+5st; Send[hall] = -6dB; Reverse "
    "= 30% }\n"
    "         hum { Files = slow.wav; Loop = yes; Pitch = by wind: 0 -> -2st, 1 -> +2st; Volume = +12dB } }";

static const char busy_scene[] = "music a\n0.0131 play tick on bob\nmove bob 2 0 -1\n0.3 event soft\nplay hum\n"
                                 "0.5007 set wet yes\nmove bob -3 0 1 over 0.3\n0.7 music b\n1.1 stop tick\n1.5 end";

static void write_busy_files(void)
{
    write_audio("noise.wav", audio_noise(5, 0.3F, 9000, 1, RATE));
    write_audio("slow.wav", audio_sine(330, 0.4F, 20000, 2, 44100));
}

static bool same_bytes(Audio left, Audio right)
{
    return left.frames == right.frames && memcmp(left.samples, right.samples, left.frames * 2 * sizeof(float)) == 0;
}

START_TEST(the_block_size_changes_no_byte)
{
    static const uint32_t blocks[] = {1, 64, 441, 4096};
    write_busy_files();
    const Audio usual = hear(busy_config, busy_scene)->audio;
    ck_assert_double_gt(audio_rms(usual, 0), 0.05);
    ck_assert(same_bytes(usual, hear_with(busy_config, busy_scene, (HearOptions){.block = blocks[_i]})->audio));
}
END_TEST

START_TEST(the_seed_decides_the_output_and_expectations_do_not)
{
    write_busy_files();
    const Audio usual = hear(busy_config, busy_scene)->audio;
    ck_assert(!same_bytes(usual, hear_with(busy_config, busy_scene, (HearOptions){.seed = 2})->audio));
    const char *watched = "";
    for (const char *line = busy_scene; strchr(line, '\n') != NULL; line = strchr(line, '\n') + 1) {
        watched = format_text("%s%.*s\nexpect voices >= 0\n", watched, (int)(strchr(line, '\n') - line), line);
    }
    ck_assert(same_bytes(usual, hear(busy_config, format_text("%s1.5 end", watched))->audio));
}
END_TEST

static Audio play_as_a_game(segue_desc desc)
{
    segue *engine = open_game(busy_config, desc, NULL);
    segue_prepare(engine, "a");
    run_game(engine, 2048);
    segue_music(engine, "a");
    segue_play(engine, "tick", NULL, NULL);
    segue_play(engine, "hum", NULL, NULL);
    const Audio audio = run_game(engine, RATE);
    segue_close(engine);
    return audio;
}

START_TEST(a_game_hears_just_what_an_offline_render_does)
{
    write_busy_files();
    const Audio offline = play_as_a_game((segue_desc){.offline = true});
    ck_assert_double_gt(audio_rms(offline, 0), 0.05);
    ck_assert(same_bytes(offline, play_as_a_game((segue_desc){.no_threads = true})));
}
END_TEST

START_TEST(adding_a_sound_changes_no_other_sounds_draws)
{
    write_busy_files();
    const Audio alone = hear(busy_config, "play tick\n1 end")->audio;
    const char *more = format_text(
        "Sounds { first { Files = noise.wav; Volume = 0%%; Pitch = -1st..1st; Every = 0.1 } }\n%s", busy_config);
    ck_assert(same_bytes(alone, hear(more, "play first\nplay tick\n1 end")->audio));
}
END_TEST

START_TEST(a_new_output_rate_keeps_the_pitch_and_the_place)
{
    write_tone("a.wav", 1000, 5);
    segue *engine = open_game("BGM { a { channel[0] = a.wav } }", (segue_desc){.offline = true}, NULL);
    segue_music(engine, "a");
    run_game(engine, RATE);
    assert_ok(segue_set_output(engine, &(segue_output){.rate = 22050}));
    Audio audio = run_game(engine, 22050);
    audio.rate = 22050;
    assert_near(tone_at(audio, 1000, 0.5), 0.2, 0.002);
    segue_music_status status;
    segue_get_music(engine, &status);
    assert_near(status.seconds, 2, 0.02);
    segue_close(engine);
}
END_TEST

START_TEST(a_loop_and_a_pending_start_cross_the_ends_of_32_bit_counters)
{
    write_impulse("loop.wav", 0, 0.25F, 1000, RATE);
    write_impulse("hit.wav", 0, 0.5F, 100, RATE);
    Heard *heard = NULL;
    segue *engine =
        open_game("BGM { a { channel[0] = loop.wav } }\nSounds { hit { Files = hit.wav; Delay = 10500 frames } }",
                  (segue_desc){.offline = true, .trace = true}, &heard);
    const uint64_t first = (UINT64_C(1) << (31U + (uint32_t)_i)) - 6400;
    seq_skip(engine->renderer.seq, first / SEGUE_STEP_FRAMES);
    segue_music(engine, "a");
    segue_play(engine, "hit", NULL, NULL);
    const Audio audio = run_game(engine, 20000);
    for (size_t frame = 0; frame < audio.frames; frame += 500) {
        assert_near(audio_at(audio, frame, 0), frame == 10500 ? 0.5 : 0.25 * (frame % 1000 == 0), 1e-9);
    }
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, "hit"), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, "hit", 0)->frame, first + 10500);
    segue_close(engine);
}
END_TEST

static bool same_stat(void *user, const char *path, segue_file_info *info)
{
    return system_files()->stat(user, path_ends_with(path, ".wav") ? "one.wav" : path, info);
}

static void *same_open(void *user, const char *path)
{
    return system_files()->open(user, path_ends_with(path, ".wav") ? "one.wav" : path);
}

static bool four_names(void *user, const char *folder, void (*found)(void *context, const char *name), void *context)
{
    for (int stem = 0; stem < 4; stem++) {
        found(context, (const char[]){(char)('0' + stem), '.', 'w', 'a', 'v', '\0'});
    }
    return system_files()->list(user, folder, found, context);
}

/* Four names for one file, which spares the disk; as floats the stems would come to 92 MB a minute. */
START_TEST(four_long_stems_play_within_the_budget)
{
    write_audio("one.wav", audio_noise(1, 0.1F, AT(60), 2, RATE));
    segue_files files = *system_files();
    files.stat = same_stat;
    files.open = same_open;
    files.list = four_names;
    CountingAllocator counting;
    counting_allocator_init(&counting);
    segue *engine =
        open_game("BGM { a { channel = 0.wav, 1.wav, 2.wav, 3.wav } }",
                  (segue_desc){.no_threads = true, .files = &files, .allocator = &counting.allocator}, NULL);
    const size_t at_open = counting.live_bytes;
    segue_music(engine, "a");
    ck_assert_double_gt(audio_rms(audio_part(run_game(engine, AT(60)), AT(59), AT(0.5)), 0), 0.2);
    ck_assert_uint_lt(counting.peak_bytes - at_open, (size_t)33 << 20U);
    segue_stats stats;
    segue_get_stats(engine, &stats);
    ck_assert_uint_eq(stats.underruns, 0);
    segue_close(engine);
    ck_assert_uint_eq(counting.live_blocks, 0);
}
END_TEST

START_TEST(a_bad_call_gives_an_error_and_changes_nothing)
{
    write_busy_files();
    Audio heard[2];
    for (int with_mistakes = 0; with_mistakes < 2; with_mistakes++) {
        segue *engine = open_game(busy_config, (segue_desc){.offline = true}, NULL);
        segue_music(engine, "a");
        segue_play(engine, "hum", "bob", NULL);
        if (with_mistakes) {
            char why[200];
            ck_assert_int_eq(segue_event(engine, "sofft"), SEGUE_ERROR_UNKNOWN_NAME);
            ck_assert_str_eq(segue_last_error(engine, why, sizeof(why)),
                             "there is no event named sofft; did you mean soft?");
            ck_assert_int_eq(segue_music(engine, "hum"), SEGUE_ERROR_UNKNOWN_NAME);
            ck_assert_int_eq(segue_music(engine, NULL), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_music(NULL, "a"), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_set(engine, "wet", NULL, NAN), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_stop(engine, NULL, NULL, NAN), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_user_volume(engine, "music", NAN), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_fader(engine, "music", "f", INFINITY, 0), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_move(engine, "bob", (segue_vec3){NAN, 0, 0}, (segue_vec3){0}), SEGUE_ERROR_ARGUMENT);
            ck_assert_int_eq(segue_render(engine, NULL, 10), SEGUE_ERROR_ARGUMENT);
            assert_ok(segue_stop_handle(engine, 0, 0));
        }
        heard[with_mistakes] = run_game(engine, AT(0.3));
        segue_close(engine);
    }
    ck_assert(same_bytes(heard[0], heard[1]));
    ck_assert_int_eq(segue_update(NULL), SEGUE_ERROR_ARGUMENT);
    ck_assert_ptr_null(segue_open(NULL));
    segue_close(NULL);
}
END_TEST

START_TEST(with_no_device_sounds_still_end)
{
    write_tone("a.wav", 500, 0.05);
    segue *engine = open_game("Sounds { a { Files = a.wav } }", (segue_desc){0}, NULL);
    segue_handle handle = 0;
    assert_ok(segue_play(engine, "a", NULL, &handle));
    ck_assert(segue_is_playing(engine, handle));
    while (segue_is_playing(engine, handle)) {
        segue_update(engine);
        thread_sleep(10000);
    }
    segue_stats stats;
    segue_get_stats(engine, &stats);
    ck_assert_uint_ge(stats.frame, AT(0.05));
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("promises");
    TCase *promises = add_case(suite, "promises");
    tcase_add_loop_test(promises, the_block_size_changes_no_byte, 0, 4);
    tcase_add_test(promises, the_seed_decides_the_output_and_expectations_do_not);
    tcase_add_test(promises, a_game_hears_just_what_an_offline_render_does);
    tcase_add_test(promises, adding_a_sound_changes_no_other_sounds_draws);
    tcase_add_test(promises, a_new_output_rate_keeps_the_pitch_and_the_place);
    tcase_add_loop_test(promises, a_loop_and_a_pending_start_cross_the_ends_of_32_bit_counters, 0, 2);
    tcase_add_test(promises, four_long_stems_play_within_the_budget);
    tcase_add_test(promises, a_bad_call_gives_an_error_and_changes_nothing);
    tcase_add_test(promises, with_no_device_sounds_still_end);
    return suite;
}
