/* The main function of each benchmark, with its clocks and material. */
#include "bench.h"

#include <math.h>
#include <sndfile.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NOISE_SMOOTHING 0.9F
#define WARM_UP_ROUNDS  2000

int main(int count, char **arguments)
{
    bool quick = count == 2 && strcmp(arguments[1], "--quick") == 0;
    bench_require(count == 1 || quick, "the only option is --quick");
    bench_main(quick);
    return 0;
}

void bench_require(bool holds, const char *format, ...)
{
    if (holds) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("\nbench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    fflush(stdout);
    _Exit(1);
}

void *bench_alloc(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block) {
        abort();
    }
    return block;
}

FILE *bench_create(const char *path)
{
    FILE *file = fopen(path, "wb");
    bench_require(file != NULL, "cannot write %s", path);
    return file;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

void bench_sleep(double seconds)
{
    if (seconds > 0) {
        nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
    }
}

static int compare_doubles(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) - (*(const double *)left < *(const double *)right);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

BenchClip bench_noise(uint32_t seed, double rms, size_t frames, uint32_t channels, uint32_t rate)
{
    size_t count = frames * channels;
    BenchClip clip = {bench_alloc(count, sizeof(float)), frames, channels, rate};
    uint64_t state = seed * UINT64_C(0x9E3779B97F4A7C15);
    float smoothed[2][2] = {{0}};
    double energy = 0;
    for (size_t index = 0; index < count; index++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        float *poles = smoothed[index & (channels - 1)];
        poles[0] = poles[0] * NOISE_SMOOTHING + (float)(int32_t)(state >> 32U);
        poles[1] = poles[1] * NOISE_SMOOTHING + poles[0];
        clip.samples[index] = poles[1];
        energy += (double)poles[1] * poles[1];
    }
    double gain = 0x1p15 * rms / sqrt(energy / (double)count);
    for (size_t index = 0; index < count; index++) {
        clip.samples[index] = (float)(int16_t)(clip.samples[index] * gain) * 0x1p-15F;
    }
    return clip;
}

void bench_write_wav(const char *path, BenchClip clip, bool as_floats)
{
    SF_INFO info = {.samplerate = (int)clip.rate,
                    .channels = (int)clip.channels,
                    .format = SF_FORMAT_WAV | (as_floats ? SF_FORMAT_FLOAT : SF_FORMAT_PCM_16)};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    sf_count_t frames = (sf_count_t)clip.frames;
    bench_require(file && sf_writef_float(file, clip.samples, frames) == frames, "cannot write %s", path);
    sf_close(file);
}

/* It is written a second at a time, so that making it does not count as the peak of memory. */
void bench_write_vorbis(const char *path, int seconds)
{
    SF_INFO info = {.samplerate = VORBIS_RATE, .channels = 2, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    for (int second = 0; second < seconds; second++) {
        BenchClip clip = bench_noise((uint32_t)second, 0.03, VORBIS_RATE, 2, VORBIS_RATE);
        bench_require(file && sf_writef_float(file, clip.samples, VORBIS_RATE) == VORBIS_RATE, "cannot write %s", path);
        free(clip.samples);
    }
    sf_close(file);
}

static void print_error(void *user, const segue_diagnostic *diagnostic)
{
    (void)user;
    if (diagnostic->severity == SEGUE_SEVERITY_ERROR) {
        fprintf(stderr, "%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
    }
}

segue *bench_open(segue_desc desc)
{
    desc.on_diagnostic = print_error;
    desc.seed = 1;
    segue *engine = segue_open(&desc);
    bench_require(engine != NULL, "cannot open %s", desc.config);
    /* An engine with no output would move on by the wall clock while another is being timed. */
    segue_set_output(engine, &(segue_output){.rate = BENCH_RATE});
    return engine;
}

const float *bench_block(segue *engine)
{
    static float block[2 * BENCH_BLOCK];
    segue_update(engine);
    segue_render(engine, block, BENCH_BLOCK);
    return block;
}

segue_stats bench_stats(segue *engine)
{
    segue_stats stats = {0};
    segue_get_stats(engine, &stats);
    return stats;
}

void bench_warm_up(segue *engine, uint32_t voices, double seconds)
{
    segue_stats before = {0};
    uint64_t steady_since = 0;
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        for (int block = 0; block < 8; block++) {
            bench_block(engine);
        }
        bench_sleep(0.001);
        segue_stats now = bench_stats(engine);
        if (now.voices < voices || now.cache_bytes != before.cache_bytes || now.underruns != before.underruns) {
            steady_since = now.frame;
        } else if ((double)(now.frame - steady_since) >= seconds * BENCH_RATE) {
            return;
        }
        before = now;
    }
    bench_require(false, "the engine did not settle: %u voices of %u are heard", before.voices, voices);
}
