/* A bus's reverb or echo, which sleeps once its tail has died. */
#pragma once

#include "base/audio_facts.h"
#include "base/memory.h"
#include "dsp/kernels.h"

typedef struct Effect Effect;

/* Each kind's state begins with this, and is one block of memory. */
struct Effect {
    void (*process)(Effect *effect, const Kernels *kernels, const Row in[2], Row wet[2]);
    void (*forget)(Effect *effect);
    uint32_t longest_gap; /* frames for which it may be silent and still have something to say */
    uint32_t quiet_frames;
    bool awake;
    EffectSpec spec;
    uint32_t rate;
};

/* The kind is not EFFECT_NONE. Free it with memory_free. */
Effect *effect_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate);

/* Whether the two would make the same wet signal. */
bool effect_matches(const Effect *left, const Effect *right);

/* `in` is null for silence. Returns false, and writes nothing, while it sleeps. */
bool effect_run(Effect *effect, const Kernels *kernels, const Row *in, Row wet[2]);

/* Drops the tail. */
void effect_silence(Effect *effect);

/* For effect_create, which holds the spec within its ranges. */
Effect *reverb_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate);
Effect *echo_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate);

/* What is left after `seconds` of something that falls by 60 dB in `decay`. */
float decayed(float seconds, float decay);
