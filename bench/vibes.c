/* Generative music: the memory that three large vibes take, and how fast an hour in the marsh example renders. */
#include "bench.h"

#include "scene/checker.h"
#include "scene/runner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define VIBES          3
#define PHRASES        20
#define LAYERS         3
#define PHRASE_SECONDS 12
#define WALKING_SPEED  1.5
#define BIOME_SECONDS  150
#define LOOP_LENGTH    900 /* the walk turns back after this far */

static const char *const vibe_names[VIBES] = {"lydian", "mixolydian", "minor"};

/* The hardest case: every layer, no gap, an octave up half the time, and backwards half the time. */
static void write_large_vibes(void)
{
    bench_write_vorbis("phrase.ogg", PHRASE_SECONDS);
    FILE *config = bench_create("game.segue");
    for (int vibe = 0; vibe < VIBES; vibe++) {
        fprintf(config,
                "Vibes { %s { Phrases = %s_<phrase>_<layer>.ogg\n"
                "Each Phrase { Pitch = 0st or +12st }; Each Layer { Reverse = 50%% } } }\n",
                vibe_names[vibe], vibe_names[vibe]);
        for (int file = 0; file < PHRASES * LAYERS; file++) {
            char path[64];
            snprintf(path, sizeof path, "%s_%d_%d.ogg", vibe_names[vibe], file / LAYERS, file % LAYERS);
            bench_require(link("phrase.ogg", path) == 0, "cannot write %s", path);
        }
    }
    fclose(config);
}

/* Live, it keeps a device's pace and a worker decodes. Otherwise updates decode, so that it can hurry. */
static void play_large_vibes(int seconds, bool live)
{
    segue *engine = bench_open((segue_desc){.config = "game.segue", .no_threads = !live, .seed = 1});
    const int blocks = seconds * BENCH_RATE / BENCH_BLOCK;
    const double began = bench_wall_seconds();
    for (int block = 0; block < blocks; block++) {
        segue_music(engine, vibe_names[block * VIBES / blocks]);
        bench_block(engine);
        if (live) {
            bench_sleep(began + (double)block * BENCH_BLOCK / BENCH_RATE - bench_wall_seconds());
        }
    }
    const segue_stats stats = bench_stats(engine);
    bench_require(stats.decoded_frames > (uint64_t)seconds * VORBIS_RATE, "the vibes did not play");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("Three vibes of 60 stereo %d-second Vorbis files, %d s %s: the process peaks at %.0f MB (target 64); "
           "%u underruns\n",
           PHRASE_SECONDS, seconds, live ? "live" : "hurried", (double)usage.ru_maxrss * 1024 / 1e6,
           (unsigned)stats.underruns);
    segue_close(engine);
}

/* In a process of its own, whose peak owes nothing to what ran before. */
static void play_large_vibes_apart(int seconds, bool live)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        play_large_vibes(seconds, live);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    bench_require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "the large vibes failed");
}

static void write_marsh(FILE *scene, bool with_world)
{
    for (int creature = 0; creature <= LOOP_LENGTH / 15; creature++) {
        fprintf(scene, "move c%d %d 1 %d\njoin creatures c%d\n", creature, creature % 2 ? 6 : -6, -15 * creature,
                creature);
    }
    if (with_world) {
        fprintf(scene, "line land -4 0 10, -4 0 %d\nline water 8 0 10, 8 0 %d\n", -LOOP_LENGTH, -LOOP_LENGTH);
    }
}

/* Up and down a row of creatures, through each biome in turn, from noon to noon. */
static void write_walk(int seconds, bool with_world, const char *ending)
{
    static const char *const biomes[] = {"meadow", "forest", "landfill", "meadow", "forest", "snow"};
    static const char *const calls[] = {"frog_call", "bird_call", "beetle_call"};
    const int leg_seconds = (int)(LOOP_LENGTH / WALKING_SPEED);
    FILE *scene = bench_create("walk.scene");
    write_marsh(scene, with_world);
    for (int time = 0; time < seconds; time += 10) {
        const bool outward = time / leg_seconds % 2 == 0;
        const int along = (int)(time % leg_seconds * WALKING_SPEED);
        fprintf(scene, "%d set hour %g\n", time, fmod(12 + 24.0 * time / seconds, 24));
        fprintf(scene, "set biome %s\n", biomes[(size_t)(time / BIOME_SECONDS) % COUNT_OF(biomes)]);
        if (time % leg_seconds == 0) {
            fprintf(scene, "listener 0 0 %d over %ds\n", outward ? -LOOP_LENGTH : 0, leg_seconds);
        }
        if (with_world) {
            fprintf(scene, "play %s on c%d\n", calls[time / 10 % 3], (outward ? along : LOOP_LENGTH - along) / 15);
        }
    }
    fprintf(scene, "%d %s\n", seconds, ending);
    fclose(scene);
}

typedef struct {
    uint32_t heard[VIBES]; /* a bit for each phrase */
    long last[VIBES];
    int phrases, twice_running;
} Tally;

static void count_phrase(void *user, const segue_notice *notice)
{
    Tally *tally = user;
    for (int vibe = 0; vibe < VIBES && notice->kind == SEGUE_NOTICE_PHRASE; vibe++) {
        const long phrase = strtol(notice->phrase, NULL, 10);
        if (strcmp(notice->name, vibe_names[vibe]) == 0 && phrase > 0) {
            tally->phrases++;
            tally->twice_running += phrase == tally->last[vibe];
            tally->heard[vibe] |= UINT32_C(1) << phrase;
            tally->last[vibe] = phrase;
        }
    }
}

static void print_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    (void)user;
    fprintf(stderr, "%s\n", diagnostic->message);
}

/* Returns the time taken. */
static double play_walk(Tally *tally)
{
    const segue_desc desc = {.config = MARSH_CONFIG, .on_diagnostic = print_diagnostic};
    Checker checker;
    Scene scene;
    scene_init(&scene, system_files(), BENCH_RATE);
    bench_require(checker_open(&checker, &desc) && checker_load(&checker, &scene, "walk.scene"),
                  "cannot load the walk");
    checker_close(&checker);

    const double began = bench_cpu_seconds();
    const RunOutcome outcome =
        scene_run(&scene, &(RunPlan){.desc = desc, .seed = 1, .hooks = {.user = tally, .notice = count_phrase}});
    const double taken = bench_cpu_seconds() - began;
    scene_free(&scene);
    bench_require(run_succeeded(outcome), "the walk clicked, was limited, or did not finish");
    return taken;
}

/* Listening for clicks takes time of its own, so the walk is judged once and timed once. */
static void walk_the_marsh(int seconds, bool with_world)
{
    Tally tally = {0};
    write_walk(seconds, with_world, "expect no click\nexpect no limiting\nend");
    play_walk(&tally);
    write_walk(seconds, with_world, "end");
    const double taken = play_walk(&(Tally){0});
    int different = 0;
    for (int vibe = 0; vibe < VIBES; vibe++) {
        different += __builtin_popcount(tally.heard[vibe]);
    }
    printf("%d s in the marsh, %s: %.0f times real time (target 500), with no click or limiting; "
           "%d phrases, %d of the %d heard, %d twice running\n",
           seconds, with_world ? "with ground and calls" : "music alone", seconds / taken, tally.phrases, different,
           VIBES * PHRASES, tally.twice_running);
}

void bench_main(bool quick)
{
    write_large_vibes();
    play_large_vibes_apart(quick ? 1 : 30, true);
    play_large_vibes_apart(quick ? 10 : 600, false);
    walk_the_marsh(quick ? 30 : 3600, false);
    walk_the_marsh(quick ? 30 : 3600, true);
}
