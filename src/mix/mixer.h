/* Audible voices and buses to samples, one step at a time. Only creating and destroying allocate. */
#pragma once

#include "asset/store.h"
#include "base/name.h"
#include "mix/tape.h"

#define STEP_FRAMES SEGUE_STEP_FRAMES

/* A change to a voice's controls, or to a bus's filters, pan or sends, is spread over this many steps. */
#define SMOOTHING_STEPS 8

#define MIXER_VOICES 4096

typedef struct Mixer Mixer;

/* ---- Buses ---- */

typedef struct {
    NameId id;
    BusIndex parent; /* bus 0 is the master; every other comes before its children and before all that send to it */
    uint8_t output;  /* read on the master's children */
    EffectSpec effect;
} BusSpec;

/* The buses' memory, made off the audio thread. */
typedef struct MixGraph MixGraph;

MixGraph *mix_graph_create(const Allocator *allocator, const BusSpec *buses, uint32_t count, uint32_t output_count,
                           uint32_t rate);
void mix_graph_destroy(MixGraph *graph);

/* A bus runs its effect, its filters, its pan and then its gains. Its sends are taken after those. Any send is also
 * scaled by both gains of each bus above its source, up to but not including the first that the return is under. */
typedef struct {
    float gain, user_gain; /* reached, in a straight line, at the end of the next step */
    float pan;
    float low_pass, high_pass;
    Send sends[MAX_SENDS];
    uint8_t send_count;
    bool frozen;        /* it is silent, and its effect stands still; set on each bus of a paused subtree */
    bool voices_frozen; /* its own voices stand still and are silent, even if the bus is not frozen */
} BusControls;

typedef struct {
    float rms, peak; /* over the last 100 ms, of both sides, after both gains; the master's is after the limiter */
} BusLevel;

/* ---- Voices ---- */

typedef uint16_t MixVoice;
#define NO_MIX_VOICE UINT16_MAX

typedef struct {
    float gains[2][2]; /* [side of the tape][side of the output]; a mono tape uses the first row */
    float low_pass, high_pass;
    Send sends[MAX_SENDS]; /* taken after the gains, the level and the filters */
    uint8_t send_count;
} VoiceControls;

typedef struct {
    Tape tape;
    Ticks position; /* at the first frame of the next step; below zero it has yet to begin */
    Ticks speed;    /* per output frame, at most 8 times real time; each step adds exactly STEP_FRAMES of these */
    BusIndex bus;
    float level;
    VoiceControls controls;
    bool ease_in; /* rises from silence over SMOOTHING_STEPS, in a straight line; otherwise there is no ramp */
} VoiceStart;

/* The mixer does not own the graph. */
Mixer *mixer_create(const Allocator *allocator, AssetStore *store, MixGraph *graph, uint32_t rate);
void mixer_destroy(Mixer *mixer);

/* Carries the controls, filters, meters and effect tails over by id, and returns the old graph. Voices move to the bus
 * of the same id, or else to its nearest surviving ancestor. The first controls set on a new bus take hold with no
 * ramp. */
MixGraph *mixer_swap_graph(Mixer *mixer, MixGraph *graph);

/* Controls hold until they are set again. */
void mixer_set_bus(Mixer *mixer, BusIndex bus, const BusControls *controls);
BusLevel mixer_bus_level(const Mixer *mixer, BusIndex bus);

/* Returns NO_MIX_VOICE if all are in use. The voice holds a reference to the asset, and is the caller's until released,
 * even past the tape's end. A tape at the output's rate, on a whole frame, with unit gains, comes out sample for
 * sample. */
MixVoice mixer_start(Mixer *mixer, const VoiceStart *start);

void mixer_set_controls(Mixer *mixer, MixVoice voice, const VoiceControls *controls);

/* The exact envelope, on top of the controls: the old level holds for `hold_frames` of the next step, and then runs in
 * a straight line to reach `level` at its end. */
void mixer_set_level(Mixer *mixer, MixVoice voice, float level, uint32_t hold_frames);

void mixer_set_speed(Mixer *mixer, MixVoice voice, Ticks speed);

/* Changes the tape's `passes` and `until`. */
void mixer_set_ending(Mixer *mixer, MixVoice voice, int64_t passes, Ticks until);

/* Gives the voice back. It plays on while it falls to silence in a straight line over `steps`; with 0, or if it is
 * frozen, it is gone at once. Released at the same time as another eases in, the two add up to a constant. */
void mixer_release(Mixer *mixer, MixVoice voice, uint32_t steps);

/* Asks for the pages that a voice starting here would need first, and says whether they are ready. Offline they always
 * are. A voice that is playing fetches ahead by itself, across its seams. */
bool mixer_prefetch(Mixer *mixer, const Tape *tape, Ticks position, Ticks speed);

/* Mixes a step, and writes the one before it, limited, to each output: STEP_FRAMES of interleaved stereo. The first
 * call writes silence. It expects denormals to be flushed. */
void mixer_step(Mixer *mixer, float *const *outputs);

/* Flushes denormals to zero on this thread, and returns what mixer_leave needs to put things back. */
uint64_t mixer_enter(void);
void mixer_leave(uint64_t saved);

typedef struct {
    uint32_t voices; /* with those that were released and still sound */
    uint64_t underruns, limited_steps;
    const char *kernels;
} MixerStats;

MixerStats mixer_stats(const Mixer *mixer);
