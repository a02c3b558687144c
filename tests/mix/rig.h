/* A mixer with its store and buses, driven as the sequencer would drive it. */
#pragma once

#include "mix/mixer.h"
#include "support/support.h"

#define RATE             48000
#define SMOOTHING_FRAMES ((size_t)SMOOTHING_STEPS * STEP_FRAMES)
#define DEFAULT_BUDGET   ((size_t)32 << 20U)

/* The buses of a rig that names none: two under the master, and a third under the second. */
enum { MASTER, RETURN, MUSIC, STEMS, BUS_COUNT };

/* Zeros are the defaults. */
typedef struct {
    uint32_t rate, outputs;
    size_t budget;
    bool live, threaded; /* live is pumped before each step unless it is threaded */
    EffectSpec effect;   /* on RETURN */
    const Allocator *allocator;
    const Files *files;
} RigSpec;

typedef struct {
    RigSpec spec;
    AssetStore *store;
    MixGraph *graph;
    Mixer *mixer;
    bool stalled; /* stops the pumping */
} Rig;

Rig rig_open(RigSpec spec);
void rig_close(Rig *rig);
void rig_swap(Rig *rig, const BusSpec *buses, uint32_t count);
void standard_buses(BusSpec buses[BUS_COUNT], EffectSpec effect);

Asset *rig_asset(Rig *rig, const char *path);

/* Writes a float WAV, and opens it. */
Asset *rig_audio(Rig *rig, Audio audio);

Tape tape_once(Asset *asset);
Tape tape_looping(Asset *asset);
Ticks frames_of(const Asset *asset, int64_t frames);

/* At the file's own speed on STEMS, with each side to its own output, or a mono tape to both. */
VoiceStart plain_voice(const Rig *rig, Tape tape);
BusControls open_bus(void);

/* What the next steps write, which is a step behind what they mix. `out` has an entry for each output. */
void rig_run_outputs(Rig *rig, size_t steps, Audio *out);
Audio rig_run(Rig *rig, size_t steps);

/* What the next steps mix. It runs one more, to bring the last out. */
Audio rig_hear(Rig *rig, size_t steps);

/* Starts a voice, hears it, and removes it. */
Audio rig_play(Rig *rig, VoiceStart start, size_t steps);

Audio joined(Audio first, Audio second);

/* Mono loops with an amplitude of a half. */
VoiceStart steady_voice(Rig *rig);
VoiceStart tone_voice(Rig *rig, double hertz);

/* What the left side should be: `from` until frame `first`, and then a straight line to `to` at frame `end`. */
void assert_line(Audio heard, double from, double to, size_t first, size_t end);
