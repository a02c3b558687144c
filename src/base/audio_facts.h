/* Plain data that the folders which handle samples share with those which never see any. */
#pragma once

#include "base/ticks.h"

#include <stdbool.h>

#define CLIP_PROBLEM_SIZE 200

typedef struct {
    int64_t frames;
    int64_t loop_start, loop_end; /* from its tags, not clamped; the end is exclusive, and 0 if there is no loop */
    uint32_t rate;
    uint8_t channels; /* 1 or 2 */
    uint8_t bits;     /* integers of this many bits hold its samples exactly; 32 if they need floats */
    bool lossy;
    bool padded; /* an MP3 with no header to say how much silence its encoder added */
} ClipInfo;

/* Why a file cannot be played: a diagnostic's code, and words that follow the file's name ("is empty"). */
typedef struct {
    const char *code;
    char text[CLIP_PROBLEM_SIZE];
} ClipProblem;

typedef enum { SIDE_BOTH, SIDE_LEFT, SIDE_RIGHT } FileSide;

typedef enum { EFFECT_NONE, EFFECT_REVERB, EFFECT_ECHO } EffectKind;

typedef struct {
    EffectKind kind;
    float decay;     /* seconds to fall by 60 dB */
    float damping;   /* 0 to 1: how much sooner the highs die */
    float size;      /* reverb: 0 to 1 */
    float pre_delay; /* reverb: seconds, at most 0.25 */
    float time;      /* echo: seconds between repeats, at most 4 */
    float dry;       /* how much of the bus's input passes untouched */
} EffectSpec;

/* Cut-offs at which a filter is bypassed. */
#define LOW_PASS_OPEN  20000.0F
#define HIGH_PASS_OPEN 10.0F

/* How many buses one voice, or one bus, can send to. */
#define MAX_SENDS 4

typedef uint16_t BusIndex;

typedef struct {
    BusIndex bus;
    float gain;
} Send;

static inline Ticks clip_length(const ClipInfo *info)
{
    return info->frames * ticks_per_frame(info->rate);
}
