/* Plays a config as a scene or as a game would, and keeps the samples and notices. */
#pragma once

#include "base/memory.h"
#include "support/support.h"

#define RATE 48000

/* Whether this build reads MP3, libconfig and CSV. Tests that need them are otherwise counted as skipped. */
#ifdef SEGUE_WITH_LGPL
#define HAS_LGPL true
#else
#define HAS_LGPL false
#endif

/* Seconds to frames at that rate. */
#define AT(seconds) ((size_t)((seconds)*RATE + 0.5))

/* All of it is valid until the test ends. */
typedef struct {
    Audio audio;
    segue_notice *notices;
    size_t notice_count, notice_capacity;
    char reported[8192]; /* each diagnostic as "file:line: message [code]" */
} Heard;

typedef struct {
    uint32_t rate, block;
    uint64_t seed;
    const char *config_path, *audio_folder, *settings;
    bool drop_audio; /* for long scenes that are judged by their notices and expectations */
} HearOptions;

/* Writes game.segue, unless `config` is null, and plays the scene. The test fails if an expectation does. */
const Heard *hear(const char *config, const char *scene);
const Heard *hear_with(const char *config, const char *scene, HearOptions options);

/* Opens game.segue with `desc`, and with callbacks that fill in `*heard`. The test fails if it will not open. */
segue *open_game(const char *config, segue_desc desc, Heard **heard);

/* Updates and renders in blocks of 512. */
Audio run_game(segue *engine, size_t frames);

/* The scene line that restores a save in fixtures/. */
const char *restore_line(const char *fixture);

segue_stats stats_of(segue *engine);

/* A null name is any. `nth` counts from 0, and the test fails if there are not that many. */
size_t count_notices(const Heard *heard, segue_notice_kind kind, const char *name);
const segue_notice *nth_notice(const Heard *heard, segue_notice_kind kind, const char *name, size_t nth);

/* Stereo files at RATE. The last counts: frame n holds (n + 1) / COUNTER_SCALE, so a sample says where it came from. */
void write_constant(const char *path, float level, double seconds);
void write_tone(const char *path, double hertz, double seconds);
void write_counter(const char *path, size_t frames);
#define COUNTER_SCALE 4194304.0F
int64_t counter_at(Audio audio, size_t frame);

/* Stereo, and silent but for one frame. */
void write_impulse(const char *path, size_t at, float height, size_t frames, uint32_t rate);

/* The frame of the highest sample on the left within `reach` of `near`. */
size_t peak_near(Audio audio, size_t near, size_t reach);

/* The amplitude of a frequency on the left, in the 50 ms around a time. */
double tone_at(Audio audio, double hertz, double seconds);

#define assert_near(found, wanted, tolerance) ck_assert_double_eq_tol((double)(found), (double)(wanted), (tolerance))
#define assert_ok(call)                       ck_assert_int_eq((call), SEGUE_OK)
