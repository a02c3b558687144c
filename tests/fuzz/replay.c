/* Runs every seed through its reader, whole and cut short. An input that once broke a reader is kept as a seed. */
#include "base/file.h"
#include "game.h"
#include "support/support.h"
#include "targets.h"

#include <stdio.h>
#include <string.h>

#define CUTS 16

typedef struct {
    const FuzzTarget *target;
    char folder[1024];
    int count;
} Replay;

static void replay_seed(void *context, const char *name)
{
    Replay *replay = context;
    char path[2048];
    size_t size = 0;
    (void)snprintf(path, sizeof path, "%s/%s", replay->folder, name);
    const uint8_t *data = (const uint8_t *)read_file(path, &size);
    for (size_t cut = 0; cut <= CUTS; cut++) {
        replay->target->run(data, size * cut / CUTS);
    }
    replay->count++;
}

START_TEST(a_reader_survives_its_seeds)
{
    Replay replay = {.target = &fuzz_targets[_i]};
    (void)snprintf(replay.folder, sizeof replay.folder, "%s/%s", project_path("tests/fuzz/seeds"), replay.target->name);
    ck_assert(system_files()->list(NULL, replay.folder, replay_seed, &replay));
    ck_assert_int_gt(replay.count, 0);
}
END_TEST

/* If it stopped compiling, the fuzzer would never reach the engine. */
START_TEST(both_halves_of_the_seed_that_is_played_are_good_configs)
{
    const char *seed = read_file(project_path("tests/fuzz/seeds/playing/edited"), NULL);
    const char *edit = strchr(seed, '\f') + 1;
    Game game;
    ck_assert(game_open(&game, (MemoryFile){.bytes = seed, .size = (size_t)(edit - 1 - seed)},
                        (MemoryFile){.bytes = edit, .size = strlen(edit)}));
    ck_assert_int_eq(segue_reload(game.engine, "edited.segue"), SEGUE_OK);
    segue_close(game.engine);
}
END_TEST

Suite *test_suite(void)
{
    int count = 0;
    while (fuzz_targets[count].name) {
        count++;
    }
    Suite *suite = suite_create("fuzz");
    TCase *seeds = add_case(suite, "seeds");
    tcase_add_loop_test(seeds, a_reader_survives_its_seeds, 0, count);
    tcase_add_test(seeds, both_halves_of_the_seed_that_is_played_are_good_configs);
    return suite;
}
