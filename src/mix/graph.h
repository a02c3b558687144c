/* The buses, and the sends that lead to them. */
#pragma once

#include "base/map.h"
#include "dsp/effect.h"
#include "dsp/filter.h"
#include "dsp/meter.h"
#include "mix/mixer.h"

#include <math.h>
#include <string.h>

#define NO_BUS UINT16_MAX

/* A gain that is not a number is silence. */
static inline float usable_gain(float gain)
{
    return isfinite(gain) ? gain : 0;
}

typedef struct {
    BusIndex bus;
    float target;
    Ramp gain;
} SendGlide;

/* Zeros are none. There is room for a whole set to fade out while another fades in. */
typedef struct {
    uint32_t count, steps_left;
    bool moving;
    SendGlide each[2 * MAX_SENDS];
} Sends;

/* A stereo signal on its way through a bus. */
typedef struct {
    Row rows[2];
    FilterMemory memories[2];
    bool fed; /* otherwise it is silent, whatever the rows hold */
} Strip;

typedef struct {
    Ramp gain;
    float next_gain;
    BusIndex parent;
    bool frozen, voices_frozen;
    bool controlled; /* has had controls set */
    Strip *strips;   /* the master has one for each output, and the others one */
    uint32_t strip_count, output;
    NameId id;

    Ramp balance[2];
    float target_balance[2];
    uint32_t balance_steps;
    Filters filters;
    Sends sends;

    Effect *effect;
    Effect *old_effect; /* from before a reload, ringing out */
    Ramp dry;
    uint32_t muted_steps;
    Meter meter;
} Bus;

struct MixGraph {
    const Allocator *allocator;
    Bus *buses;
    Strip *strips;
    uint32_t count, rate;
    Map by_id;
};

/* The rows to add to. */
static inline Row *strip_input(Strip *strip)
{
    if (!strip->fed) {
        memset(strip->rows, 0, sizeof strip->rows);
        strip->fed = true;
    }
    return strip->rows;
}

/* Where something from `source` joins a bus: at the master, that is the output which carries `source`. */
static inline Row *graph_input(MixGraph *graph, BusIndex bus, BusIndex source)
{
    return strip_input(&graph->buses[bus].strips[bus == 0 ? graph->buses[source].output : 0]);
}

/* The gains of `source` and the buses above it, short of the first that `target` is under. */
static inline Ramp graph_gain_towards(const MixGraph *graph, BusIndex source, BusIndex target)
{
    Ramp gain = {1, 1};
    while (source != target) {
        if (source > target) {
            gain = ramp_times(gain, graph->buses[source].gain);
            source = graph->buses[source].parent;
        } else {
            target = graph->buses[target].parent;
        }
    }
    return gain;
}

/* The bus of the same id in another graph, or NO_BUS. */
BusIndex graph_counterpart(const MixGraph *old, BusIndex bus, const MixGraph *graph);

void graph_carry_over(MixGraph *graph, MixGraph *old);

/* Sends to a bus from `bus_limit` up are left out. With no steps they take hold at once. */
void sends_aim(Sends *sends, const Send *targets, uint32_t count, uint32_t bus_limit, uint32_t steps);

/* Moves on by a step. There is no need while they are not `moving`. */
void sends_advance(Sends *sends);
void sends_carry_over(Sends *sends, const MixGraph *old, const MixGraph *graph, uint32_t bus_limit);

void bus_set_controls(MixGraph *graph, BusIndex index, const BusControls *controls);

/* Runs every bus, children first, and leaves the result in the master's strips. */
void buses_run(MixGraph *graph, const Kernels *kernels, FilterBatch *batch);
