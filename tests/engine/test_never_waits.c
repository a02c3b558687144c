/* Rendering never locks, allocates or touches a file. The linker sends those calls here first. */
#include "base/file.h"
#include "base/thread.h"
#include "hearing.h"

static _Thread_local bool rendering;
static _Atomic uint32_t forbidden_calls;

static void note_call(void)
{
    forbidden_calls += rendering;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming): the linker's
 * names */
#define WRAP(Result, name, parameters, arguments)                                                                      \
    Result __real_##name parameters;                                                                                   \
    Result __wrap_##name parameters;                                                                                   \
    Result __wrap_##name parameters                                                                                    \
    {                                                                                                                  \
        note_call();                                                                                                   \
        return __real_##name arguments;                                                                                \
    }

WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *block, size_t size), (block, size))
WRAP(int, pthread_mutex_lock, (pthread_mutex_t * mutex), (mutex))
WRAP(int, pthread_mutex_trylock, (pthread_mutex_t * mutex), (mutex))
WRAP(int, nanosleep, (const struct timespec *length, struct timespec *left), (length, left))

void __real_free(void *block);
void __wrap_free(void *block);
void __wrap_free(void *block)
{
    note_call();
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

static bool noted_stat(void *user, const char *path, segue_file_info *info)
{
    note_call();
    return system_files()->stat(user, path, info);
}

static void *noted_open(void *user, const char *path)
{
    note_call();
    return system_files()->open(user, path);
}

static int64_t noted_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    note_call();
    return system_files()->read(user, file, offset, buffer, size);
}

/* Starts the next of every kind of thing, so that a few rounds reach them all. */
static void do_everything(segue *engine, uint32_t round)
{
    static const segue_kind music[] = {SEGUE_KIND_SONG, SEGUE_KIND_VIBE, SEGUE_KIND_PLAYLIST};
    static const segue_kind played[] = {SEGUE_KIND_SOUND, SEGUE_KIND_ROUTE, SEGUE_KIND_RULE};
    const segue_vec3 place = {(float)(round % 7), 0, -2};
    segue_music(engine, segue_name_at(engine, music[round % 3], round / 3 % 4));
    segue_event(engine, segue_name_at(engine, SEGUE_KIND_EVENT, round % 4));
    segue_play(engine, segue_name_at(engine, played[round % 3], round / 3), "bob", NULL);
    segue_set(engine, segue_name_at(engine, SEGUE_KIND_PARAMETER, round % 16), NULL, 1);
    segue_add_points(engine, segue_name_at(engine, SEGUE_KIND_FIELD, round % 8), &place, 1, NULL);
    segue_move(engine, "bob", place, (segue_vec3){0});
    void *save = NULL;
    size_t size = 0;
    if (round % 20 == 9) {
        assert_ok(segue_reload(engine, NULL));
    } else if (round % 20 == 19) {
        assert_ok(segue_save(engine, &save, &size));
        assert_ok(segue_restore(engine, save, size));
        segue_free(engine, save);
        segue_remove(engine, "bob");
    }
}

START_TEST(rendering_makes_no_call_that_could_wait)
{
    static const char *const games[] = {"stems", "two_worlds", "boss", "marsh", "wilds", "space"};
    segue_files files = *system_files();
    files.stat = noted_stat;
    files.open = noted_open;
    files.read = noted_read;
    const char *config = project_path(format_text("configs/%s/game.segue", games[_i]));
    segue *engine =
        open_game(NULL, (segue_desc){.config = config, .files = &files, .trace = true, .no_threads = true}, NULL);
    const Audio audio = audio_silence(AT(0.02), 2, RATE);
    double loudest = 0;
    for (uint32_t block = 0; block < 300; block++) {
        if (block % 5 == 0) {
            do_everything(engine, block / 5);
        }
        segue_update(engine);
        rendering = true;
        segue_render(engine, audio.samples, audio.frames);
        rendering = false;
        loudest = audio_peak(audio) > loudest ? audio_peak(audio) : loudest;
    }
    ck_assert_uint_eq(forbidden_calls, 0);
    ck_assert_double_gt(loudest, 0.01);

    /* The trap itself works. */
    rendering = true;
    segue_update(engine);
    rendering = false;
    ck_assert_uint_gt(forbidden_calls, 0);
    forbidden_calls = 0;
    segue_close(engine);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("never waits");
    tcase_add_loop_test(add_case(suite, "never waits"), rendering_makes_no_call_that_could_wait, 0, 5);
    tcase_add_loop_test(add_case_if(HAS_LGPL, suite, "with tables"), rendering_makes_no_call_that_could_wait, 5, 6);
    return suite;
}
