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

/* When a sound may next play on an emitter. */
typedef struct {
    Draw key;
    Ticks ready_at;  /* on its bus's clock */
    uint64_t update; /* the game's that asked for it, or 0 */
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
    uint64_t dropped_plays, lost_notices;

    Fader faders[MAX_FADERS];
    uint32_t fader_count;
    Music music;
    Audible audible;
    RecentPlay recent[RECENT_PLAYS];
};

/* It stands still while the bus is paused, and all that plays there keeps time by it. */
static inline Ticks bus_clock(const Seq *seq, BusIndex bus)
{
    return seq->now - seq->stage->buses[bus].memory.time_frozen;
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

/* That bank's definition of the same name and kind, or null. */
const Playable *playable_successor(const Bank *bank, const Playable *old);

/* Renumbers a tone's sends after a reload. */
void tone_rebind(Tone *tone, const Stage *old);

void seq_rebind(Seq *seq, Stage *stage);
void messages_land(Seq *seq);
