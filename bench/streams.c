/* A long song of compressed stems: how soon it is heard, and the memory and time that it takes to play. */
#include "bench.h"

#include <sys/resource.h>
#include <unistd.h>

#define STEMS       4
#define STREAMS     180
#define TRIES       9
#define SMALL_BLOCK 128

static void write_song(int seconds)
{
    bench_write_vorbis("stem0.ogg", seconds);
    FILE *config = bench_create("game.segue");
    for (int index = 0; index < STREAMS; index++) {
        char path[32];
        snprintf(path, sizeof path, "stem%d.ogg", index);
        bench_require(index == 0 || link("stem0.ogg", path) == 0, "cannot write %s", path);
        if (index < STEMS) {
            fprintf(config, "%schannel[%d] = %s\n%s", index ? "" : "BGM { song {\n", index, path,
                    index + 1 < STEMS ? "" : "} }\n");
        }
    }
    fclose(config);
    config = bench_create("crowd.segue");
    for (int index = 0; index < STREAMS; index++) {
        fprintf(config, "Sounds { stream%d { Files = stem%d.ogg; Loop = yes; Volume = 10%% } }\n", index, index);
    }
    fclose(config);
}

/* From the call to the first block with sound in it, rendering at the pace of a device. */
static double time_cold_start(void)
{
    segue *engine = bench_open((segue_desc){.config = "game.segue"});
    double began = bench_wall_seconds();
    segue_music(engine, "song");
    segue_update(engine);
    float block[2 * SMALL_BLOCK] = {0};
    for (int count = 0; block[COUNT_OF(block) - 1] == 0; count++) {
        bench_require(count < 10 * BENCH_RATE / SMALL_BLOCK, "the song was never heard");
        bench_sleep(began + (double)count * SMALL_BLOCK / BENCH_RATE - bench_wall_seconds());
        segue_render(engine, block, SMALL_BLOCK);
    }
    double seconds = bench_wall_seconds() - began;
    segue_close(engine);
    return seconds;
}

/* With no worker, updates decode, so this can run faster than real time and still be fetched ahead. */
static void play_through(segue *engine, uint32_t voices, int seconds)
{
    double began = bench_cpu_seconds();
    for (int block = 0; block < seconds * BENCH_RATE / BENCH_BLOCK; block++) {
        bench_block(engine);
    }
    double share = (bench_cpu_seconds() - began) / seconds;
    segue_stats stats = bench_stats(engine);
    bench_require(stats.voices == voices && stats.underruns == 0, "%u of %u streams are heard, with %llu underruns",
                  stats.voices, voices, (unsigned long long)stats.underruns);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%u stereo Vorbis streams at 44.1 kHz, for %d s: the process peaks at %.0f MB (target 64); "
           "%.2f%% of a core, decoding included\n",
           voices, seconds, (double)usage.ru_maxrss * 1024 / 1e6, 100 * share);
    segue_close(engine);
}

static void play_crowd(int seconds)
{
    segue *engine = bench_open((segue_desc){.config = "crowd.segue", .no_threads = true});
    for (int index = 0; index < STREAMS; index++) {
        char name[32];
        snprintf(name, sizeof name, "stream%d", index);
        segue_play(engine, name, NULL, NULL);
        bench_block(engine);
    }
    play_through(engine, STREAMS, seconds);
}

void bench_main(bool quick)
{
    int seconds = quick ? 12 : 300;
    write_song(seconds);
    segue *engine = bench_open((segue_desc){.config = "game.segue", .no_threads = true});
    segue_music(engine, "song");
    play_through(engine, STEMS, seconds);
    play_crowd(quick ? 1 : 5);
    double waits[TRIES];
    size_t tries = quick ? 1 : TRIES;
    for (size_t index = 0; index < tries; index++) {
        waits[index] = time_cold_start();
    }
    double median = bench_median(waits, tries);
    printf("The song from cold: heard after %.1f ms, and %.1f ms at worst (target 50)\n", median * 1e3,
           waits[tries - 1] * 1e3);
}
