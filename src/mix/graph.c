/* Makes a graph of buses, finds ways through it, and carries its state over to the next. */
#include "mix/graph.h"

static bool init_bus(MixGraph *graph, BusIndex index, const BusSpec *spec, uint32_t output_count)
{
    Bus *bus = &graph->buses[index];
    float dry = spec->effect.kind == EFFECT_NONE ? 1 : usable_gain(spec->effect.dry);
    *bus = (Bus){
        .id = spec->id,
        .parent = spec->parent < index ? spec->parent : 0,
        .strips = index == 0 ? graph->strips : &graph->strips[output_count + index - 1],
        .strip_count = index == 0 ? output_count : 1,
        .gain = {1, 1},
        .next_gain = 1,
        .balance = {{1, 1}, {1, 1}},
        .target_balance = {1, 1},
        .dry = {dry, dry},
    };
    if (index > 0) {
        bus->output = bus->parent > 0 ? graph->buses[bus->parent].output : spec->output;
        bus->output = bus->output < output_count ? bus->output : 0;
    }
    filters_start(&bus->filters, LOW_PASS_OPEN, HIGH_PASS_OPEN, graph->rate);
    meter_start(&bus->meter, graph->rate);
    if (spec->effect.kind != EFFECT_NONE) {
        bus->effect = effect_create(graph->allocator, &spec->effect, graph->rate);
    }
    return (bus->effect || spec->effect.kind == EFFECT_NONE) &&
           (spec->id == 0 || map_put(&graph->by_id, graph->allocator, spec->id, index));
}

MixGraph *mix_graph_create(const Allocator *allocator, const BusSpec *buses, uint32_t count, uint32_t output_count,
                           uint32_t rate)
{
    output_count = output_count > 0 ? output_count : 1;
    bool possible = count > 0 && count <= NO_BUS && output_count <= SEGUE_MAX_OUTPUTS;
    MixGraph *graph = possible ? memory_zeroed(allocator, 1, sizeof *graph) : NULL;
    if (!graph) {
        return NULL;
    }
    graph->allocator = allocator;
    graph->rate = rate;
    graph->buses = memory_zeroed(allocator, count, sizeof *graph->buses);
    graph->strips = memory_zeroed(allocator, count + output_count - 1, sizeof *graph->strips);
    bool made = graph->buses && graph->strips;
    for (; made && graph->count < count; graph->count++) {
        made = init_bus(graph, (BusIndex)graph->count, &buses[graph->count], output_count);
    }
    if (!made) {
        mix_graph_destroy(graph);
        return NULL;
    }
    return graph;
}

void mix_graph_destroy(MixGraph *graph)
{
    if (!graph) {
        return;
    }
    for (uint32_t index = 0; graph->buses && index < graph->count; index++) {
        memory_free(graph->allocator, graph->buses[index].effect);
        memory_free(graph->allocator, graph->buses[index].old_effect);
    }
    map_free(&graph->by_id, graph->allocator);
    memory_free(graph->allocator, graph->strips);
    memory_free(graph->allocator, graph->buses);
    memory_free(graph->allocator, graph);
}

BusIndex graph_counterpart(const MixGraph *old, BusIndex bus, const MixGraph *graph)
{
    if (bus == 0) {
        return 0;
    }
    NameId id = old->buses[bus].id;
    uint32_t index = id == 0 ? MAP_ABSENT : map_get(&graph->by_id, id);
    return index == MAP_ABSENT ? NO_BUS : (BusIndex)index;
}

static void swap_effects(Effect **left, Effect **right)
{
    Effect *effect = *left;
    *left = *right;
    *right = effect;
}

/* An effect that was edited or removed rings out beside what replaces it. The old graph is left what is not wanted. */
static void carry_effects(Bus *bus, Bus *old)
{
    if (bus->effect && old->effect && effect_matches(bus->effect, old->effect)) {
        swap_effects(&bus->effect, &old->effect);
    }
    bool ringing = old->effect && old->effect->awake;
    swap_effects(&bus->old_effect, ringing ? &old->effect : &old->old_effect);
    bus->dry.from = old->dry.from;
    bus->muted_steps = old->muted_steps;
}

static void carry_bus(Bus *bus, Bus *old, bool same_rate)
{
    bus->gain = old->gain;
    bus->next_gain = old->next_gain;
    bus->frozen = old->frozen;
    bus->voices_frozen = old->voices_frozen;
    bus->controlled = old->controlled;
    memcpy(bus->balance, old->balance, sizeof bus->balance);
    memcpy(bus->target_balance, old->target_balance, sizeof bus->target_balance);
    bus->balance_steps = old->balance_steps;
    bus->sends = old->sends;
    if (!same_rate) {
        return;
    }
    bus->filters = old->filters;
    bus->meter = old->meter;
    for (uint32_t strip = 0; strip < bus->strip_count && strip < old->strip_count; strip++) {
        memcpy(bus->strips[strip].memories, old->strips[strip].memories, sizeof bus->strips[strip].memories);
    }
    carry_effects(bus, old);
}

/* A bus with new buses above it starts from the level at which it was last heard, and they start from unity. */
static void keep_level(MixGraph *graph, BusIndex index, const MixGraph *old, BusIndex old_index)
{
    Bus *bus = &graph->buses[index];
    for (BusIndex above = bus->parent; above != 0; above = graph->buses[above].parent) {
        graph->buses[above].controlled |= bus->controlled;
    }
    const float was = graph_gain_towards(old, old->buses[old_index].parent, 0).to;
    const float now = graph_gain_towards(graph, bus->parent, 0).to;
    bus->gain.to *= now > 0 ? was / now : 1;
}

void graph_carry_over(MixGraph *graph, MixGraph *old)
{
    for (uint32_t old_index = 0; old_index < old->count; old_index++) {
        BusIndex index = graph_counterpart(old, (BusIndex)old_index, graph);
        if (index != NO_BUS) {
            carry_bus(&graph->buses[index], &old->buses[old_index], graph->rate == old->rate);
            sends_carry_over(&graph->buses[index].sends, old, graph, index);
        }
    }
    for (uint32_t index = 1; index < graph->count; index++) {
        BusIndex old_index = graph_counterpart(graph, (BusIndex)index, old);
        if (old_index != NO_BUS) {
            keep_level(graph, (BusIndex)index, old, old_index);
        }
    }
}
