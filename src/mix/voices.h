/* The pool of audible voices. */
#pragma once

#include "mix/graph.h"
#include "mix/playhead.h"

typedef struct {
    BusIndex bus;
    uint16_t place; /* in the list of those playing */
    bool released;
    bool moving; /* some ramp below is not flat, or has steps to go */
    uint8_t hold, gain_steps;
    uint32_t fade_steps;
    Ramp level, fade; /* the fade is an ease in, or a release */
    float next_level;
    Ramp gains[2][2];
    Playhead playhead;
    Sends sends;
    float target_gains[2][2];
    Filters filters;
    FilterMemory memories[2];
} Voice;

typedef struct {
    Resampler resampler;
    FilterBatch batch;
    Voice *batched[MOST_LANES]; /* by their first rows */
    Row rows[2];
    MixGraph *graph;
    uint32_t rate, step;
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
