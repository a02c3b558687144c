/* What the engine costs apart from steady mixing: its worst block, unheard voices, idling, and routes. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define SOUNDS         256
#define CLIPS          32
#define STEMS          4
#define VIRTUAL_VOICES 10000
#define ROUTE_ROWS     100
#define ROUTE_BATCH    100
#define MOST_SAMPLES   4096
#define BLOCK_SECONDS  ((double)BENCH_BLOCK / BENCH_RATE)
#define MEBIBYTE       1048576.0

static void write_clips(void)
{
    for (uint32_t index = 0; index < CLIPS + 2 * STEMS + 1; index++) {
        bool stem = index >= CLIPS && index < CLIPS + 2 * STEMS;
        size_t frames = index < CLIPS ? 2 * 44100 : 100;
        BenchClip clip = bench_noise(index, 0.01, stem ? 10 * 44100 : frames, stem ? 2 : 1,
                                     stem || index < CLIPS ? 44100 : BENCH_RATE);
        char path[32];
        snprintf(path, sizeof path, "clip%u.wav", index);
        bench_write_wav(path, clip, false);
        free(clip.samples);
    }
}

/* Each edition has other volumes, so that a reload changes every voice. */
static void write_config(int edition)
{
    FILE *config = bench_create("game.segue");
    fprintf(config, "Voices = %d\nBuses { hall { Effect = reverb; Decay = %ds } }\nBGM {\n", 2 * SOUNDS,
            1 + edition % 2);
    for (int stem = 0; stem < 2 * STEMS; stem++) {
        fprintf(config, stem % STEMS ? "" : "song%d {\n", stem / STEMS);
        fprintf(config, "channel[%d] = clip%d.wav\n%s", stem % STEMS, CLIPS + stem, (stem + 1) % STEMS ? "" : "}\n");
    }
    fputs("}\nSounds {\n", config);
    for (int sound = 0; sound < SOUNDS; sound++) {
        fprintf(config, "sound%d { Files = clip%d.wav; Loop = yes; Pitch = %fx; Volume = %d%%; Send[hall] = 20%% }\n",
                sound, sound % CLIPS, exp2(2.0 * sound / (SOUNDS - 1) - 1), 50 + edition % 2);
    }
    fprintf(config, "far { Files = clip0.wav; Loop = yes; Far = 40 }\ntick { Files = clip%d.wav }\n}\n",
            CLIPS + 2 * STEMS);
    fputs("Parameters { force { Range = 0, 100 }; surface { Choices = rock, metal } }\n"
          "Routes { impact {\n| surface | force | Sound |\n",
          config);
    for (int row = ROUTE_ROWS; row-- > 1;) {
        fprintf(config, "| %s | > %d | tick |\n", row % 2 ? "rock" : "metal", row);
    }
    fputs("| | | tick |\n} }\n", config);
    fclose(config);
}

static double time_render(segue *engine)
{
    static float block[2 * BENCH_BLOCK];
    segue_update(engine);
    double began = bench_cpu_seconds();
    segue_render(engine, block, BENCH_BLOCK);
    return bench_cpu_seconds() - began;
}

/* Updating included. */
static double median_block(segue *engine, size_t rounds)
{
    const int blocks = 20;
    double seconds[MOST_SAMPLES];
    for (size_t round = 0; round < rounds; round++) {
        double began = bench_cpu_seconds();
        for (int block = 0; block < blocks; block++) {
            bench_block(engine);
        }
        seconds[round] = (bench_cpu_seconds() - began) / blocks;
    }
    return bench_median(seconds, rounds);
}

static void play_all_sounds(segue *engine)
{
    for (int sound = 0; sound < SOUNDS; sound++) {
        char name[32];
        snprintf(name, sizeof name, "sound%d", sound);
        segue_play(engine, name, NULL, NULL);
    }
}

/* The cache is at its default and starts cold, and blocks come at the pace of a device. */
static void report_worst_block(bool quick)
{
    const size_t blocks_per_round = 30;
    size_t count = blocks_per_round * (quick ? 2 : 12);
    double seconds[MOST_SAMPLES];
    segue *engine = bench_open((segue_desc){.config = "game.segue"});
    for (size_t block = 0; block < count; block++) {
        int round = (int)(block / blocks_per_round);
        if (block % blocks_per_round == 0) {
            write_config(round + 1);
            segue_stop(engine, NULL, NULL, SEGUE_DEFAULT_FADE);
            bench_require(segue_reload(engine, NULL) == SEGUE_OK, "the reload failed");
            segue_music(engine, round % 2 ? "song1" : "song0");
            play_all_sounds(engine);
        }
        seconds[block] = time_render(engine);
        bench_sleep(BLOCK_SECONDS - seconds[block]);
    }
    bench_require(bench_stats(engine).voices >= SOUNDS, "only %u voices were heard", bench_stats(engine).voices);
    double median = bench_median(seconds, count);
    printf("256 starts, a reload and a new song at once: slowest block %.0f us (%.1f%% of its length; target 25%%), "
           "median %.0f us\n",
           seconds[count - 1] * 1e6, 100 * seconds[count - 1] / BLOCK_SECONDS, median * 1e6);
    segue_close(engine);
}

static void report_memory(size_t budget, bool quick)
{
    segue *engine = bench_open((segue_desc){.config = "game.segue", .cache_bytes = budget});
    size_t before = bench_stats(engine).cache_bytes;
    play_all_sounds(engine);
    bench_warm_up(engine, SOUNDS, 1);
    double seconds = median_block(engine, quick ? 1 : 21);
    size_t after = bench_stats(engine).cache_bytes;
    bench_require(after <= budget, "the cache is over its budget");
    printf("256 pitched voices with reverb, %3.0f MiB budget: %.1f MiB of sources, %4.1f MiB of oversampled copies, "
           "%.2f ns per voice per frame\n",
           (double)budget / MEBIBYTE, (double)before / MEBIBYTE, (double)(after - before) / MEBIBYTE,
           seconds * 1e9 / (SOUNDS * BENCH_BLOCK));
    segue_close(engine);
}

static void report_idle_and_virtual(bool quick)
{
    size_t rounds = quick ? 1 : 51;
    segue *engine = bench_open((segue_desc){.config = "game.segue", .max_emitters = 2 * VIRTUAL_VOICES});
    printf("An idle engine: %.4f%% of a core\n", 100 * median_block(engine, rounds) / BLOCK_SECONDS);
    for (int index = 0; index < VIRTUAL_VOICES; index++) {
        char emitter[32];
        snprintf(emitter, sizeof emitter, "thing%d", index);
        segue_move(engine, emitter, (segue_vec3){100 + (float)index, 0, 0}, (segue_vec3){0});
        segue_play(engine, "far", emitter, NULL);
        if (index % 100 == 99) {
            bench_block(engine);
        }
    }
    median_block(engine, 2);
    segue_stats stats = bench_stats(engine);
    bench_require(stats.virtual_voices == VIRTUAL_VOICES, "there are %u virtual voices", stats.virtual_voices);
    double seconds[MOST_SAMPLES];
    for (size_t round = 0; round < rounds; round++) {
        double began = bench_cpu_seconds();
        for (int block = 0; block < 20; block++) {
            segue_vec3 place = {0, 0, (float)block / 10};
            segue_listener(engine, place, (segue_vec3){0}, (segue_vec3){0});
            bench_block(engine);
        }
        seconds[round] = (bench_cpu_seconds() - began) / 20;
    }
    printf("10,000 virtual voices and a moving listener: %.2f%% of a core (target 2%%)\n",
           100 * bench_median(seconds, rounds) / BLOCK_SECONDS);
    segue_close(engine);
}

/* From the call to the end of a sound two milliseconds long, on both threads. Only the last row matches. */
static void report_route(bool quick)
{
    size_t rounds = quick ? 2 : 201;
    double seconds[MOST_SAMPLES];
    char emitters[ROUTE_BATCH][32];
    segue *engine = bench_open((segue_desc){.config = "game.segue"});
    for (int index = 0; index < ROUTE_BATCH; index++) {
        snprintf(emitters[index], sizeof emitters[index], "thing%d", index);
    }
    for (size_t round = 0; round < rounds; round++) {
        double began = bench_cpu_seconds();
        for (int index = 0; index < ROUTE_BATCH; index++) {
            segue_play(engine, "impact", emitters[index], NULL);
        }
        const float *block = bench_block(engine);
        seconds[round] = (bench_cpu_seconds() - began) / ROUTE_BATCH;
        float peak = 0;
        for (size_t index = 0; index < (size_t)2 * BENCH_BLOCK; index++) {
            peak = fmaxf(peak, fabsf(block[index]));
        }
        bench_require(peak > 0.1F, "the route was not heard");
        median_block(engine, 1);
    }
    bench_require(bench_stats(engine).dropped_plays == 0, "plays were dropped");
    printf("A play through a 100-row route: %.2f us (target 2)\n", bench_median(seconds, rounds) * 1e6);
    segue_close(engine);
}

void bench_main(bool quick)
{
    write_clips();
    write_config(0);
    report_worst_block(quick);
    report_idle_and_virtual(quick);
    report_route(quick);
    report_memory((size_t)8 << 20U, quick);
    report_memory((size_t)32 << 20U, quick);
    report_memory((size_t)128 << 20U, quick);
}
