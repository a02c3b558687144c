/* The pool of audible voices. */
#pragma once

#include "mix/conversions.h"

/* What each step reads comes first, to touch few cache lines. */
typedef struct {
    _Alignas(64) BusIndex bus;
    bool released;
    bool moving;  /* the fade or some control is not flat, or has steps to go */
    bool crossed; /* a side of the tape reaches the other side of the output */
    bool filtered, sending;
    uint8_t hold;
    float next_level;
    uint32_t fade_steps;
    Ramp level, fade; /* the fade is an ease in, or a release */
    Ramp gains[2][2];
    Playhead playhead;
    Sends sends;
    FilterMemory memories[2];
    Filters filters;
    float target_gains[2][2];
    uint32_t gain_steps;
    uint16_t place; /* in the list of those playing */
} Voice;

#define SEND_GROUPS 8

/* Voices on one bus that have the same single send are added up first, and sent as one. */
typedef struct {
    BusIndex bus;
    Send send;
    Strip sum;
} SendGroup;

typedef struct {
    Resampler resampler;
    FilterBatch batch;
    Voice *batched[MOST_LANES]; /* at their first rows, with null at a second */
    Row rows[2];
    Conversions conversions;
    SendGroup groups[SEND_GROUPS];
    uint32_t group_count;
    MixGraph *graph;
    uint32_t rate;
    uint32_t playing_count, used_count;
    MixVoice order[MIXER_VOICES]; /* those playing, and then those free that have been used before */
    Voice each[MIXER_VOICES];
} Voices;

/* Leaves the voices' memory untouched until they are needed. */
bool voices_init(Voices *voices, const Allocator *allocator, MixGraph *graph, uint32_t rate);
void voices_free(Voices *voices, const Allocator *allocator);

MixVoice voices_start(Voices *voices, const VoiceStart *start);
void voices_remove(Voices *voices, Voice *voice);
void voices_move_to(Voices *voices, MixGraph *graph);

/* Adds one step of every voice to the buses. */
void voices_run(Voices *voices);
