/* Several of the game's threads use one engine at once, while a device renders it. */
#include "base/thread.h"
#include "everything.h"

#include <math.h>

#define CALLERS 3U
#define TURNS   1500U

typedef struct {
    segue *engine;
    _Atomic bool stopping, out_of_scale, heard;
    _Atomic uint32_t next_caller, plays, ends, failed_reloads;
} Session;

static void run_device(void *context)
{
    Session *session = context;
    float block[2 * 200];
    while (!session->stopping) {
        segue_render(session->engine, block, COUNT_OF(block) / 2);
        for (size_t index = 0; index < COUNT_OF(block); index++) {
            if (!(fabsf(block[index]) <= 1)) {
                session->out_of_scale = true;
            }
        }
        session->heard |= block[0] != 0;
        thread_sleep(200);
    }
}

/* The texts are left unread, since another thread's update may free them. */
static void ask_everything(segue *engine)
{
    char error[64];
    segue_get_music(engine, &(segue_music_status){0});
    segue_get_stem(engine, 0, NULL, &(float){0});
    segue_get_bus(engine, "sfx", &(segue_bus_status){0});
    segue_get_parameter(engine, "wind", &(segue_parameter_status){0});
    segue_get_parameter(engine, "herd.distance", &(segue_parameter_status){0});
    segue_get_mix(engine, "under", &(float){0});
    segue_count_playing(engine, "hit", &(uint32_t){0});
    segue_get_stats(engine, &(segue_stats){0});
    segue_name_at(engine, SEGUE_KIND_SOUND, 1);
    segue_last_error(engine, error, sizeof error);
}

static void run_caller(void *context)
{
    static const char *const editions[] = {"one.segue", "two.segue", "one.segue"};
    Session *session = context;
    segue *engine = session->engine;
    const uint32_t caller = session->next_caller++;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        const Draw draw = draw_with(caller, turn);
        call_at_random(engine, draw);
        const segue_placing move = {segue_lookup(engine, "sue"), {(float)(turn % 9), 0, 0}, {0, 0, 0}};
        segue_move_many(engine, &move, 1);
        if (draw_below(draw_with(draw, 200), 100) == 0) {
            session->failed_reloads += segue_reload(engine, editions[caller]) != SEGUE_OK;
        }
        if (turn % 4 == 0) {
            ask_everything(engine);
            segue_update(engine);
            thread_sleep(100);
        }
    }
}

static void count_play(void *user, const segue_tap_event *event)
{
    ((Session *)user)->plays += event->kind == SEGUE_TAP_CALL && event->handle != 0;
}

/* A callback may call the engine too. */
static void count_end(void *user, const segue_notice *notice)
{
    Session *session = user;
    session->ends += notice->kind == SEGUE_NOTICE_ENDED && notice->handle != 0;
    if (notice->kind == SEGUE_NOTICE_BEAT) {
        segue_set(session->engine, "level", NULL, 1);
    }
}

START_TEST(calls_updates_reloads_and_saves_from_many_threads_end_each_play_once)
{
    write_everything_files();
    write_text("game.segue", everything_config(0));
    write_text("one.segue", everything_config(1));
    write_text("two.segue", everything_config(2));
    Session session = {0};
    session.engine = segue_open(&(segue_desc){.config = "game.segue",
                                              .watch = true,
                                              .trace = true,
                                              .seed = 1,
                                              .tap = {&session, count_play},
                                              .user = &session,
                                              .on_notice = count_end});
    ck_assert_ptr_nonnull(session.engine);
    Thread device = {0};
    Thread callers[CALLERS] = {0};
    ck_assert(thread_start(&device, run_device, &session));
    for (size_t index = 0; index < CALLERS; index++) {
        ck_assert(thread_start(&callers[index], run_caller, &session));
    }
    write_text("game.segue", everything_config(3));
    for (size_t index = 0; index < CALLERS; index++) {
        thread_join(&callers[index]);
    }
    session.stopping = true;
    thread_join(&device);
    stop_everything(session.engine);
    segue_update(session.engine);
    ck_assert(session.heard && !session.out_of_scale);
    ck_assert_uint_gt(session.plays, 100);
    ck_assert_uint_eq(session.ends, session.plays);
    ck_assert_uint_eq(session.failed_reloads, 0);
    segue_close(session.engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads");
    tcase_add_test(add_case(suite, "threads"), calls_updates_reloads_and_saves_from_many_threads_end_each_play_once);
    return suite;
}
