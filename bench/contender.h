/* A mixer under test, and the work that it is given. */
#pragma once

#include "bench.h"

#define MOST_VOICES    256
#define LOW_PASS_HERTZ 4000
#define REVERB_SEND    0.5F

/* A gain that moves goes to half and back in this many seconds. */
#define SWELL_SECONDS 2.0

typedef struct {
    uint32_t clip;
    float gain, pitch, pan;
} VoicePlan;

/* Every voice loops. Stems are stereo and neither pitched nor panned, and their gains always move. */
typedef struct {
    const BenchClip *clips;
    uint32_t clip_count, voice_count;
    VoicePlan voices[MOST_VOICES];
    bool stems, low_pass, reverb;
} Workload;

typedef struct {
    const char *name;
    bool is_basic; /* has no pitch, filter or reverb, and only one form of source */
    void *(*open)(const Workload *workload, bool as_floats);
    /* Writes interleaved stereo, and returns the CPU seconds that it took. */
    double (*render)(void *state, float *out, size_t frames);
    void (*close)(void *state);
} Contender;

/* Lengths of render are multiples of this, which suits blocks of 480 as well as of 512. */
#define RENDER_UNIT 7680

extern const Contender segue_contender, openal_contender, faudio_contender, sdl_mixer_contender;

float stem_gain(const VoicePlan *voice, uint64_t frame);

/* At constant power. */
void pan_gains(float pan, float gains[2]);

/* A copy of the samples, as floats or as 16 bits. */
void *clip_copy(BenchClip clip, bool as_floats, size_t *bytes);
