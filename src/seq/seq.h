/* The sequencer: what plays, when and where. Only creating and destroying allocate. */
#pragma once

#include "base/ring.h"
#include "seq/report.h"

typedef struct Seq Seq;

/* A bank, with room for the state of each of its definitions. It is made on the game's side, and sent in a message. */
typedef struct Stage Stage;

Stage *stage_create(const Allocator *allocator, const Bank *bank);
void stage_destroy(Stage *stage, const Allocator *allocator);
const Bank *stage_bank(const Stage *stage);

/* The graph is the caller's, and has the bank's buses in order. It may be changed only while nothing renders. */
void stage_set_graph(Stage *stage, MixGraph *graph);

/* These may be read from any thread. */
uint32_t stage_playing(const Stage *stage, uint32_t playable);
float stage_input(const Stage *stage, Input input);
float stage_mix_amount(const Stage *stage, uint32_t mix);
segue_bus_status stage_bus(const Stage *stage, BusIndex bus);

/* How many records a save of this bank can need. */
uint32_t seq_save_capacity(const Bank *bank);

typedef struct {
    const Allocator *allocator;
    Stage *stage;
    Mixer *mixer;
    uint32_t rate;
    uint64_t seed;
    uint32_t max_plays, max_emitters;
    bool trace;
    Ring *messages, *reports;
    size_t report_reserve; /* bytes of `reports` that notices may not use */
} SeqSetup;

Seq *seq_create(const SeqSetup *setup);
void seq_destroy(Seq *seq, const Allocator *allocator);

/* Moves what is playing to another mixer, which holds the current stage's graph. The old one is still alive. */
void seq_move_to(Seq *seq, Mixer *mixer, uint32_t rate);

/* Lands the messages that are due, decides the next step, and has it mixed. See mixer_step for what is written. */
void seq_step(Seq *seq, float *const *outputs);

/* Lands messages and makes the next step's decisions, without mixing. Calling it does not change what is heard. */
void seq_settle(Seq *seq);

/* The first frame of the next step. */
uint64_t seq_frame(const Seq *seq);

/* Moves the clock on with nothing mixed, to test what happens after many hours. Nothing may be playing. */
void seq_skip(Seq *seq, uint64_t steps);

/* Makes something's audio count as unready through the next step. */
void seq_make_wait(Seq *seq, NameId id);

void seq_snapshot(const Seq *seq, Snapshot *snapshot);

/* Brings the levels in stage_bus up to date. */
void seq_read_meters(Seq *seq);

/* The plays of a definition, or of a rule or field, on an emitter; or everywhere, if that is null. */
uint32_t seq_count_plays(const Seq *seq, NameId name, const char *emitter);

void seq_each_voice(Seq *seq, void (*visit)(void *user, const segue_voice *voice), void *user);
void seq_each_hold(Seq *seq, void (*visit)(void *user, const segue_hold *hold), void *user);
