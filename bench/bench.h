/* What benchmark programs share. Each runs in an empty folder of its own, where it writes its material. */
#pragma once

#include "base/memory.h"

#include <stdio.h>

#define BENCH_RATE  48000
#define BENCH_BLOCK 512

/* Each program defines this. With `quick` it runs briefly, to show that it works. It never judges a timing. */
void bench_main(bool quick);

/* Ends the program with the message unless `holds`. */
void bench_require(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Zeroed. */
void *bench_alloc(size_t count, size_t size);
FILE *bench_create(const char *path);

double bench_cpu_seconds(void); /* of this thread */
double bench_wall_seconds(void);
void bench_sleep(double seconds);

/* Sorts the values. */
double bench_median(double *values, size_t count);

typedef struct {
    float *samples; /* interleaved */
    size_t frames;
    uint32_t channels, rate;
} BenchClip;

/* Low, seeded noise of this RMS, which 16 bits hold exactly. Free its samples. */
BenchClip bench_noise(uint32_t seed, double rms, size_t frames, uint32_t channels, uint32_t rate);
void bench_write_wav(const char *path, BenchClip clip, bool as_floats);

#define VORBIS_RATE 44100

/* Of stereo noise. */
void bench_write_vorbis(const char *path, int seconds);

/* Prints any errors, and ends the program if there are some. */
segue *bench_open(segue_desc desc);

/* Updates, and renders a block, which it returns. */
const float *bench_block(segue *engine);

/* Renders until this many voices are heard and the cache has stopped growing, for at least `seconds` of audio. */
void bench_warm_up(segue *engine, uint32_t voices, double seconds);
segue_stats bench_stats(segue *engine);
