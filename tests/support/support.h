/* What tests share: the runner, scratch files, test signals, and measurements on samples. */
#pragma once

#include <segue.h>

#include <check.h>

/* Each test program defines this, and the runner has the main function. Each test runs in its own empty folder, which
 * is the working directory, and is removed afterwards. */
Suite *test_suite(void);

/* A case with that folder and a generous time limit, already added to the suite. */
TCase *add_case(Suite *suite, const char *name);

/* The same, but unless they can run, its tests are counted as skipped. */
TCase *add_case_if(bool can_run, Suite *suite, const char *name);

/* The same for tests of real material. Without SEGUE_REAL_DATA, its tests are not run, and are counted as skipped. */
TCase *add_real_data_case(Suite *suite, const char *name);

/* Absolute paths, valid until the test ends: under SEGUE_REAL_DATA, and under the project's root. */
const char *real_path(const char *relative);
const char *project_path(const char *relative);

/* The `segue` command of this build. */
const char *command_path(void);

/* What it printed is valid until the test ends, with '\n' alone ending each line. */
typedef struct {
    int status;
    const char *output, *errors;
} CommandResult;

/* Runs it through the system's shell. Only double quotes and '<' mean the same to every shell. */
CommandResult run_segue(const char *arguments);

/* Zeroed, and valid until the test ends. Only the test's own thread may ask for it. */
void *scratch_alloc(size_t count, size_t size);
const char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These make folders as needed, and fail the test if they cannot write. */
void write_text(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);

/* Terminated, and valid until the test ends. `size` may be null. */
char *read_file(const char *path, size_t *size);

/* Every file in a folder and those within it. The list ends with null, and is valid until the test ends. */
const char **files_under(const char *folder);

/* Interleaved floats, valid until the test ends. */
typedef struct {
    float *samples;
    size_t frames;
    uint32_t channels, rate;
} Audio;

Audio audio_silence(size_t frames, uint32_t channels, uint32_t rate);
Audio audio_constant(float level, size_t frames, uint32_t channels, uint32_t rate);
Audio audio_sine(double hertz, float amplitude, size_t frames, uint32_t channels, uint32_t rate);
Audio audio_noise(uint64_t seed, float amplitude, size_t frames, uint32_t channels, uint32_t rate);

/* The format comes from the name: .wav is 32-bit float; also .flac, .ogg, .opus and .mp3. */
void write_audio(const char *path, Audio audio);
Audio read_audio(const char *path);

/* A view of part of it. */
Audio audio_part(Audio audio, size_t first, size_t frames);

float audio_at(Audio audio, size_t frame, uint32_t channel);
double audio_rms(Audio audio, uint32_t channel);
double audio_peak(Audio audio);

/* The largest difference between neighbouring samples of a channel, and between the same samples of two signals. */
double audio_largest_step(Audio audio);
double audio_largest_difference(Audio left, Audio right);

/* The amplitude of one frequency, through a window. */
double audio_tone_level(Audio audio, uint32_t channel, double hertz);

/* A fitted sine of this frequency against everything else, in decibels. */
double audio_sinad(Audio audio, uint32_t channel, double hertz);

/* The strongest frequency between two, to well within a cent. */
double audio_frequency(Audio audio, uint32_t channel, double lowest, double highest);

double decibels(double gain);

/* Counts blocks, and fails the allocation numbered `fail_at`, from 1. Any thread may use it. */
typedef struct {
    segue_allocator allocator;
    _Atomic size_t calls, live_blocks, live_bytes, peak_bytes, fail_at;
} CountingAllocator;

void counting_allocator_init(CountingAllocator *counting);
