/* A game's calls, recorded live, replay offline to the same samples. */
#include "base/draw.h"
#include "base/thread.h"
#include "playing.h"
#include "project.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK  441U
#define BLOCKS 200U

typedef struct {
    segue *engine;
    segue_recorder *recorder;
    Audio heard;
    atomic_uint blocks_done;
    segue_handle handle;
    void *save;
    size_t save_size;
} Game;

static void open_game(Game *game, uint32_t rate)
{
    game->recorder = segue_recorder_open("bug.scene", NULL);
    game->engine = segue_open(&(segue_desc){.config = "game.segue", .tap = segue_recorder_tap(game->recorder)});
    ck_assert_ptr_nonnull(game->engine);
    ck_assert_int_eq(segue_set_output(game->engine, &(segue_output){.rate = rate, .user = game}), SEGUE_OK);
    game->heard = audio_silence((size_t)BLOCK * BLOCKS, 2, rate);
}

static void close_game(Game *game)
{
    segue_free(game->engine, game->save);
    segue_close(game->engine);
    ck_assert_int_eq(segue_recorder_close(game->recorder), SEGUE_OK);
}

static void render_blocks(void *context)
{
    Game *game = context;
    for (unsigned block = 0; block < BLOCKS; block++) {
        segue_render(game->engine, game->heard.samples + (size_t)2 * BLOCK * block, BLOCK);
        game->blocks_done++;
        thread_sleep(2000);
    }
}

static void save_or_restore(Game *game)
{
    if (game->save) {
        segue_restore(game->engine, game->save, game->save_size);
    } else {
        segue_save(game->engine, &game->save, &game->save_size);
    }
}

static void do_something(Game *game, Draw draw)
{
    static const char *const emitters[] = {"bob", "on", "the \"big\" one # 2", "none"};
    segue *engine = game->engine;
    const char *emitter = emitters[draw_below(draw_with(draw, 1), COUNT_OF(emitters))];
    const float share = draw_share(draw_with(draw, 2));
    const segue_vec3 place = {share * 9 - 4, 0.1F, 1 / (share + 0.3F)};
    /* clang-format off */
    switch (draw_below(draw, 16)) {
    case 0:  segue_music(engine, share < 0.5F ? "forest" : "lake"); break;
    case 1:  segue_event(engine, share < 0.5F ? "In Combat" : "Default"); break;
    case 2:  segue_play(engine, share < 0.5F ? "drip" : "motor", emitter, &game->handle); break;
    case 3:  segue_stop_handle(engine, game->handle, share / 3.0); break;
    case 4:  segue_set(engine, "speed", share < 0.5F ? emitter : NULL, share * 10); break;
    case 5:  segue_set_choice(engine, "biome", NULL, "snow"); break;
    case 6:  segue_fader(engine, "sfx", "cut scene", share * 1.5F, SEGUE_DEFAULT_FADE); break;
    case 7:  segue_add_points(engine, "river", &place, 1, "bend"); break;
    case 8:  segue_remove(engine, share < 0.5F ? emitter : "bend"); break;
    case 9:  segue_say(engine, "step", emitter, "Hi,\n\"you\"\n0 end"); break;
    case 10: segue_listener(engine, place, (segue_vec3){share, 0, -1}, (segue_vec3){0}); break;
    case 11: save_or_restore(game); break;
    case 12: segue_play(engine, "no such sound", NULL, NULL); break;
    case 13: segue_user_volume(engine, "music", share); break;
    default: segue_move(engine, emitter, place, (segue_vec3){0}); break;
    }
    /* clang-format on */
}

static void assert_replays(Audio heard)
{
    const Played *played = play_file("bug.scene", 0);
    ck_assert_msg(run_succeeded(played->outcome) && !played->reported[0], "%s", played->reported);
    ck_assert_uint_eq(played->audio.rate, heard.rate);
    ck_assert_uint_ge(played->audio.frames, heard.frames);
    ck_assert_double_gt(audio_peak(heard), 0.01);
    ck_assert_double_eq(audio_largest_difference(heard, audio_part(played->audio, 0, heard.frames)), 0);
}

START_TEST(a_live_threaded_run_replays_to_the_same_samples)
{
    Game game = {0};
    open_game(&game, _i ? 44100 : 48000);
    segue_music(game.engine, "forest");
    Thread audio_thread = {0};
    ck_assert(thread_start(&audio_thread, render_blocks, &game));
    /* A save made before the first block is written on this thread, and a block that began meanwhile would be lost. */
    while (game.blocks_done == 0) {
        thread_sleep(100);
    }
    for (Draw frame = 0; game.blocks_done < BLOCKS - 10; frame++) {
        do_something(&game, draw_with((Draw)_i, frame));
        segue_update(game.engine);
        thread_sleep(1500);
    }
    thread_join(&audio_thread);
    segue_stats stats = {0};
    segue_get_stats(game.engine, &stats);
    close_game(&game);
    ck_assert_uint_eq(stats.underruns, 0);
    assert_replays(game.heard);
}
END_TEST

START_TEST(a_recording_can_be_played_before_it_is_closed)
{
    Game game = {0};
    open_game(&game, 48000);
    segue_play(game.engine, "drip", NULL, NULL);
    segue_update(game.engine);
    segue_render(game.engine, game.heard.samples, 48000);
    segue_update(game.engine);
    assert_replays(audio_part(game.heard, 0, 48000));
    close_game(&game);
}
END_TEST

START_TEST(running_out_of_memory_leaves_whole_lines_and_says_so)
{
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counting;
        counting_allocator_init(&counting);
        counting.fail_at = fail_at;
        segue_recorder *recorder = segue_recorder_open("bug.scene", &counting.allocator);
        segue *engine =
            segue_open(&(segue_desc){.config = "game.segue", .offline = true, .tap = segue_recorder_tap(recorder)});
        segue_play(engine, "hum", "bob", NULL);
        segue_update(engine);
        segue_settle(engine);
        segue_close(engine);
        const segue_result result = recorder ? segue_recorder_close(recorder) : SEGUE_ERROR_MEMORY;
        ck_assert_uint_eq(counting.live_blocks, 0);
        if (counting.calls < fail_at) {
            ck_assert_int_eq(result, SEGUE_OK);
            ck_assert_ptr_nonnull(strstr(read_file("bug.scene", NULL), "play hum on bob"));
            break;
        }
        ck_assert_int_eq(result, SEGUE_ERROR_MEMORY);
        size_t size = 0;
        const char *text = recorder ? read_file("bug.scene", &size) : "";
        ck_assert(size == 0 || text[size - 1] == '\n');
    }
}
END_TEST

START_TEST(a_recorder_that_cannot_open_is_harmless)
{
    ck_assert_ptr_null(segue_recorder_open("no/such/folder/bug.scene", NULL));
    ck_assert_ptr_null(segue_recorder_open(NULL, NULL));
    ck_assert(!segue_recorder_tap(NULL).observe);
    ck_assert_int_eq(segue_recorder_close(NULL), SEGUE_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_replay_warns_that_it_does_not_repeat_a_reload)
{
    Game game = {0};
    open_game(&game, 48000);
    segue_render(game.engine, game.heard.samples, 1280);
    ck_assert_int_eq(segue_reload(game.engine, NULL), SEGUE_OK);
    segue_update(game.engine);
    segue_render(game.engine, game.heard.samples, 1280);
    segue_update(game.engine);
    close_game(&game);
    const Played *played = play_file("bug.scene", 0);
    ck_assert(run_succeeded(played->outcome));
    static const char lead[] = "will not sound exactly as it did when it was recorded: at ";
    const char *warning = strstr(played->reported, lead);
    ck_assert_msg(warning && strstr(warning, " s the config was reloaded"), "%s", played->reported);
    ck_assert_double_eq_tol(strtod(warning + strlen(lead), NULL), (1280.0 + SEGUE_STEP_FRAMES) / 48000, 0.004);
}
END_TEST

START_TEST(a_replay_warns_that_it_does_not_repeat_a_change_of_rate)
{
    Game game = {0};
    open_game(&game, 48000);
    segue_music(game.engine, "forest");
    segue_update(game.engine);
    segue_render(game.engine, game.heard.samples, 1280);
    segue_update(game.engine);
    ck_assert_int_eq(segue_set_output(game.engine, &(segue_output){.rate = 44100, .user = &game}), SEGUE_OK);
    close_game(&game);
    ck_assert_ptr_nonnull(strstr(play_file("bug.scene", 0)->reported, "the output's rate changed"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scene recording");
    TCase *games = add_case(suite, "games");
    tcase_add_checked_fixture(games, write_project, NULL);
    tcase_add_loop_test(games, a_live_threaded_run_replays_to_the_same_samples, 0, 3);
    tcase_add_test(games, a_recording_can_be_played_before_it_is_closed);
    tcase_add_test(games, a_replay_warns_that_it_does_not_repeat_a_reload);
    tcase_add_test(games, a_replay_warns_that_it_does_not_repeat_a_change_of_rate);
    tcase_add_test(games, running_out_of_memory_leaves_whole_lines_and_says_so);
    tcase_add_test(games, a_recorder_that_cannot_open_is_harmless);
    return suite;
}
