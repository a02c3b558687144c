/* All of the sequencer's state, for its own files. */
#pragma once

#include "base/pool.h"
#include "seq/buses/buses.h"
#include "seq/game/emitters.h"
#include "seq/game/fields.h"
#include "seq/game/parameters.h"
#include "seq/game/rules.h"
#include "seq/inspect/label.h"
#include "seq/music/music.h"
#include "seq/notify.h"
#include "seq/saves/saves.h"

/* How long before something is due its pages are asked for. */
#define PREFETCH_AHEAD TICKS_PER_SECOND

/* Past this, about a second, it starts without its pages, so that a vanished disk is an underrun and not a hang. */
#define LONGEST_WAIT_STEPS 375

/* How long what a reload has removed takes to fade. */
#define REMOVAL_STEPS 36

#define RECENT_PLAYS 8192

/* Of each pool, what sounds may never take. A deck has one play, with a vibe and two phrases, or an intro and stems. */
#define PLAYS_FOR_MUSIC     (2 * MAX_DECKS)
#define INSTANCES_FOR_MUSIC (MAX_DECKS * (1 + 2 * (1 + MAX_PHRASE_LAYERS)))
#define VOICES_FOR_MUSIC    (MAX_DECKS * 2 * MAX_STEMS)

/* When a sound may next play on an emitter. */
typedef struct {
    Draw key;
    Ticks ready_at;  /* on its bus's clock */
    uint64_t update; /* the game's that asked for it, or 0 */
    BusIndex bus;
} RecentPlay;

typedef struct {
    Voice *voices[MAX_VOICES];
    uint32_t count, with_music;
    Voice *weakest;
    Ticks ranked_at;
} Audible;

struct Seq {
    Stage *stage;
    const Bank *bank;
    Mixer *mixer;
    Ring *messages, *reports;
    size_t report_reserve;
    bool trace;
    bool settling; /* deciding ahead of the step, so nothing may enter the mixer yet */

    uint64_t seed;
    uint64_t frame; /* these two are the start of the step being decided */
    Ticks now;
    Ticks frame_ticks, step_ticks;
    Ticks noise_origin;

    Changes changed, next_changed;
    Changes parameter_inputs, bus_inputs, rule_inputs;
    bool parameters_slewing, buses_moving, buses_frozen, fields_moving;
    Ticks rules_wake;
    Winners winners;

    Listener listener;
    EmitterSlot listener_on;
    Motion listener_motion;
    Emitter *emitters;
    uint32_t emitter_count, last_serial;

    Pool plays, instances, voices, emitter_values;
    Watch *watches;
    uint32_t watch_count;
    Play **by_handle;
    uint32_t starts;  /* in this step */
    uint64_t updates; /* that have begun to land */
    bool landing_play;
    List queue;
    List stopped; /* plays that are fading, or playing their End */

    NameId waiting[64];
    uint32_t waiting_count;
    uint64_t dropped_plays, overflows, lost_notices;

    Fader faders[MAX_FADERS];
    uint32_t fader_count;
    Music music;
    Restored restored;
    Audible audible;
    RecentPlay recent[RECENT_PLAYS];
};

/* It stands still while the bus is paused, and all that plays there keeps time by it. */
static inline Ticks bus_clock(const Seq *seq, BusIndex bus)
{
    return seq->now - seq->stage->buses[bus].memory.time_frozen;
}

static inline bool bus_is_frozen(const Seq *seq, BusIndex bus)
{
    return seq->stage->buses[bus].memory.voices_frozen;
}

/* Stands in for a bus. A route may lead to any bus, so its time stops only when all of them do. */
static inline BusIndex routes_clock(const Bank *bank)
{
    return (BusIndex)bank->bus_count;
}

/* The bus's own gain does this, unless the bus has to keep running for ui's sake. */
static inline void envelope_apply_pause(Envelope *envelope, const Seq *seq, BusIndex bus)
{
    const BusMemory *memory = &seq->stage->buses[bus].memory;
    if (fade_end(&memory->voices_pause) >= seq->now || memory->voices_frozen) {
        envelope_apply(envelope, &memory->voices_pause, seq->now, seq->step_ticks);
    }
}

static inline const Emitter *emitter_parent(const Seq *seq, const Emitter *emitter)
{
    return emitter->pose.parent == NO_EMITTER ? NULL : &seq->emitters[emitter->pose.parent];
}

static inline void *take_sparing_music(Pool *pool, uint32_t kept_for_music, bool is_music)
{
    return is_music || pool->capacity - pool->taken > kept_for_music ? pool_take(pool) : NULL;
}

static inline History *history_of(const Seq *seq, const Playable *playable)
{
    return &seq->stage->playables[playable->index].history;
}

/* Nothing has been heard yet, so a change needs no fade. */
static inline Ticks unless_first_step(const Seq *seq, Ticks fade)
{
    return seq->frame == 0 ? 0 : fade;
}

/* The length of a frame of its first file, which is what its times in frames count until a file has been chosen. */
Ticks playable_file_frame(const Playable *playable, Ticks otherwise);

/* That bank's definition of the same name and kind, or null. */
const Playable *playable_successor(const Bank *bank, const Playable *old);

/* What a reload adds to a time on the clock of the old stage's bus `from`, to put it on that of the new one's `to`. */
Ticks clock_shift(const Seq *seq, const Stage *old, BusIndex from, BusIndex to);

/* Renumbers a tone's sends after a reload. */
void tone_rebind(Tone *tone, const Stage *old);

void seq_rebind(Seq *seq, Stage *stage);
void messages_land(Seq *seq);
