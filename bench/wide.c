/* Every interface on a small project, a large one, and one ten times larger. */
#include "bench.h"
#include "wide_project.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZES = 3, RUNS = 3 };

static const char *const folders[SIZES] = {"small", "large", "huge"};
static const ProjectSize sizes[SIZES] = {{2, 50, 50, 100}, {200, 5000, 2000, 10000}, {2000, 50000, 20000, 100000}};

typedef struct {
    const char *what;
    double (*measure)(size_t size, const char *detail);
    const char *detail;
} Row;

/* Of this build's command. */
static double time_command(size_t size, const char *arguments)
{
    (void)size;
    char command[1024];
    snprintf(command, sizeof command, "exec '%s' %s", SEGUE_COMMAND, arguments);
    const double start = bench_wall_seconds();
    const pid_t child = fork();
    if (child == 0) {
        const int log = open("command.log", O_WRONLY | O_CREAT | O_TRUNC, 0666);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    bench_require(waitpid(child, &status, 0) == child && status == 0, "segue %s failed", arguments);
    return bench_wall_seconds() - start;
}

static double time_open(size_t size, const char *config)
{
    (void)size;
    const double start = bench_wall_seconds();
    segue *engine = bench_open((segue_desc){.config = config});
    const double seconds = bench_wall_seconds() - start;
    segue_close(engine);
    return seconds;
}

static void note_reload(void *user, const segue_notice *notice)
{
    *(bool *)user |= notice->kind == SEGUE_NOTICE_RELOADED;
}

/* With a detail, from the save until the game's mixer has it; without, the call alone. */
static double time_reload(size_t size, const char *watching)
{
    bool reloaded = false;
    segue *engine = bench_open(
        (segue_desc){.config = "game.segue", .watch = watching != NULL, .user = &reloaded, .on_notice = note_reload});
    segue_music(engine, "song0");
    double seconds[RUNS];
    for (unsigned run = 0; run < RUNS; run++) {
        edit_project(".", sizes[size], run + 1);
        const double start = bench_wall_seconds();
        bench_require(watching != NULL || segue_reload(engine, NULL) == SEGUE_OK, "the reload failed");
        for (reloaded = false; !reloaded; bench_sleep(watching != NULL ? 0.005 : 0)) {
            bench_block(engine);
            bench_require(bench_wall_seconds() - start < 120, "the save was never heard");
        }
        seconds[run] = bench_wall_seconds() - start;
    }
    segue_close(engine);
    edit_project(".", sizes[size], 0);
    return bench_median(seconds, RUNS);
}

static double time_save(size_t size, const char *unused)
{
    (void)unused;
    segue *engine = bench_open((segue_desc){.config = "game.segue", .offline = true});
    for (unsigned sound = 0; sound < sizes[size].sounds; sound++) {
        segue_play(engine, segue_name_at(engine, SEGUE_KIND_SOUND, sound), NULL, NULL);
        if (sound % 100 == 0) {
            bench_block(engine);
        }
    }
    void *data = NULL;
    size_t bytes = 0;
    const double start = bench_wall_seconds();
    bench_require(segue_save(engine, &data, &bytes) == SEGUE_OK && segue_restore(engine, data, bytes) == SEGUE_OK,
                  "the save failed");
    bench_block(engine);
    const double seconds = bench_wall_seconds() - start;
    segue_free(engine, data);
    segue_close(engine);
    return seconds;
}

static const Row rows[] = {
    {"segue_open, braces", time_open, "game.segue"},
    {"segue_open, libconfig", time_open, "game.cfg"},
    {"segue_reload after a one-line edit", time_reload, NULL},
    {"from saving a file until it is heard", time_reload, "watching"},
    {"segue_save and segue_restore", time_save, NULL},
    {"check --no-audio, braces", time_command, "check --no-audio game.segue"},
    {"check --no-audio, libconfig", time_command, "check --no-audio game.cfg"},
    {"check", time_command, "check game.segue"},
    {"test, a minute of 10,000 lines", time_command, "test game.segue minute.scene"},
    {"render, the same", time_command, "render game.segue minute.scene -o out.wav"},
    {"render with --trace and --report", time_command,
     "render game.segue minute.scene -o out.wav --trace out.jsonl --report out.html"},
    {"explain", time_command, "explain game.segue minute.scene --at 59"},
    {"stats, two seeds", time_command, "stats game.segue minute.scene --seeds 2"},
    {"diff", time_command, "diff game.segue game.cfg minute.scene"},
};

static void report_projects(size_t size_count)
{
    printf("%-40s %10s %10s %10s\n", "ms, by the clock; files:", "100", "10,000", "100,000");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        printf("%-40s", rows[row].what);
        for (size_t size = 0; size < size_count; size++) {
            bench_require(chdir(folders[size]) == 0, "cannot enter %s", folders[size]);
            printf(" %10.1f", rows[row].measure(size, rows[row].detail) * 1000);
            bench_require(chdir("..") == 0, "cannot leave %s", folders[size]);
        }
        printf("\n");
        fflush(stdout);
    }
}

static void report_long_scenes(size_t size, unsigned most_lines)
{
    bench_require(chdir(folders[size]) == 0, "cannot enter %s", folders[size]);
    for (unsigned lines = most_lines / 10; lines <= most_lines; lines *= 10) {
        const double seconds = lines * 3600.0 / 1000000;
        write_project_scene("long.scene", sizes[size], lines, seconds);
        printf("%7u lines over %4.0f s: test %5.2f s,", lines, seconds,
               time_command(size, "test game.segue long.scene"));
        printf(" render to FLAC %5.2f s\n", time_command(size, "render game.segue long.scene -o out.flac"));
    }
    bench_require(chdir("..") == 0, "cannot leave %s", folders[size]);
}

static double time_moving_voices(segue *engine, size_t block, size_t frames)
{
    enum { VOICES = 256, FRAMES_PER_UPDATE = BENCH_RATE / 60 };
    static float samples[2 * 4096];
    const double start = bench_cpu_seconds();
    for (size_t done = 0, next_update = 0; done < frames; done += block) {
        for (; next_update <= done; next_update += FRAMES_PER_UPDATE) {
            for (unsigned voice = 0; voice < VOICES; voice++) {
                const float along = (float)((next_update / FRAMES_PER_UPDATE + voice) % 200) / 10 - 10;
                segue_send(engine,
                           &(segue_command){.verb = SEGUE_MOVE, .emitter.id = voice + 1, .position = {along, 0, -3}},
                           NULL);
            }
            segue_update(engine);
        }
        segue_render(engine, samples, block);
    }
    return (bench_cpu_seconds() - start) * 1e9 / (double)frames / VOICES;
}

static void report_block_sizes(bool quick)
{
    FILE *file = bench_create("moving.segue");
    fputs("Sounds { engine { Files = engine.wav; Loop = yes; Pitch = -6st..6st; Far = 50; Volume = 20% } }\n", file);
    fclose(file);
    const BenchClip clip = bench_noise(3, 0.05, 88200, 1, 44100);
    bench_write_wav("engine.wav", clip, false);
    free(clip.samples);
    segue *engine = bench_open((segue_desc){.config = "moving.segue"});
    for (unsigned voice = 0; voice < 256; voice++) {
        char name[16];
        snprintf(name, sizeof name, "car%u", voice);
        bench_require(segue_lookup(engine, name) == voice + 1 && segue_play(engine, "engine", name, NULL) == SEGUE_OK,
                      "cannot play on %s", name);
    }
    bench_warm_up(engine, 256, 2);
    printf("256 moving 3D voices, ns per voice per frame, by block size:");
    for (size_t block = 64; block <= 4096; block *= 4) {
        printf("  %zu: %.2f", block, time_moving_voices(engine, block, quick ? 8192 : 4 * BENCH_RATE));
    }
    printf("\n");
    bench_require(bench_stats(engine).voices == 256, "some of the moving voices are not heard");
    segue_close(engine);
}

void bench_main(bool quick)
{
    const size_t size_count = quick ? 1 : SIZES;
    for (size_t size = 0; size < size_count; size++) {
        char scene[64];
        write_project(folders[size], sizes[size]);
        snprintf(scene, sizeof scene, "%s/minute.scene", folders[size]);
        write_project_scene(scene, sizes[size], 10000, 60);
    }
    report_projects(size_count);
    report_long_scenes(quick ? 0 : 1, quick ? 1000 : 1000000);
    report_block_sizes(quick);
}
