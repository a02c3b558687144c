/* One step of each bus: its effect, filters, balance, gains and sends. */
#include "base/number.h"
#include "mix/graph.h"

/* A pause reaches zero gain a moment before it freezes, and must keep its tail. */
#define MUTED_STEPS_BEFORE_FORGETTING 4

/* Louder than this is a fault, whose square would soon overflow. */
#define BROKEN_PEAK 1e12F

void bus_set_controls(MixGraph *graph, BusIndex index, const BusControls *controls)
{
    Bus *bus = &graph->buses[index];
    float pan = held_within(usable_gain(controls->pan), -1, 1);
    const float balance[2] = {pan > 0 ? 1 - pan : 1, pan < 0 ? 1 + pan : 1};
    if (balance[0] != bus->target_balance[0] || balance[1] != bus->target_balance[1]) {
        memcpy(bus->target_balance, balance, sizeof balance);
        bus->balance_steps = SMOOTHING_STEPS;
    }
    bus->next_gain = usable_gain(controls->gain * controls->user_gain);
    bus->frozen = controls->frozen;
    bus->voices_frozen = controls->frozen || controls->voices_frozen;
    sends_aim(&bus->sends, controls->sends, controls->send_count, index, bus->controlled ? SMOOTHING_STEPS : 0);
    if (bus->controlled) {
        filters_aim(&bus->filters, controls->low_pass, controls->high_pass, SMOOTHING_STEPS);
        return;
    }
    filters_start(&bus->filters, controls->low_pass, controls->high_pass, graph->rate);
    bus->gain.to = bus->next_gain;
    bus->balance[0].to = balance[0];
    bus->balance[1].to = balance[1];
    bus->controlled = true;
}

static void advance_controls(Bus *bus, uint32_t rate)
{
    for (size_t side = 0; side < 2; side++) {
        Ramp *balance = &bus->balance[side];
        *balance = (Ramp){balance->to, glide(balance->to, bus->target_balance[side], bus->balance_steps)};
    }
    bus->balance_steps -= bus->balance_steps > 0;
    if (bus->filters.moving) {
        filters_advance(&bus->filters, rate);
    }
    if (bus->sends.moving) {
        sends_advance(&bus->sends);
    }
}

static void forget(Bus *bus)
{
    if (bus->effect) {
        effect_silence(bus->effect);
    }
    if (bus->old_effect) {
        effect_silence(bus->old_effect);
    }
    for (uint32_t index = 0; index < bus->strip_count; index++) {
        memset(bus->strips[index].memories, 0, sizeof bus->strips[index].memories);
    }
}

static void drop_input(Bus *bus)
{
    for (uint32_t index = 0; index < bus->strip_count; index++) {
        bus->strips[index].fed = false;
    }
}

/* The master's effect hears all of its outputs, and answers on the first. */
static void run_effects(Bus *bus, const Kernels *kernels)
{
    Strip input;
    input.fed = false;
    for (uint32_t index = 0; index < bus->strip_count; index++) {
        Strip *strip = &bus->strips[index];
        if (strip->fed) {
            add_scaled(kernels, strip->rows, strip_input(&input), (Ramp){1, 1});
            kernels->scale(&strip->rows[0], bus->dry, 0);
            kernels->scale(&strip->rows[1], bus->dry, 0);
        }
    }
    bus->dry.from = bus->dry.to;
    Row wet[2];
    if (bus->effect && effect_run(bus->effect, kernels, input.fed ? input.rows : NULL, wet)) {
        add_scaled(kernels, wet, strip_input(bus->strips), (Ramp){1, 1});
    }
    if (bus->old_effect && effect_run(bus->old_effect, kernels, NULL, wet)) {
        add_scaled(kernels, wet, strip_input(bus->strips), (Ramp){1, 1});
    }
}

static void run_strip(const Bus *bus, Strip *strip, const Kernels *kernels, FilterBatch *batch)
{
    if (bus->filters.engaged &&
        (strip->fed || filter_memory_rings(&strip->memories[0]) || filter_memory_rings(&strip->memories[1]))) {
        memcpy(batch->rows, strip_input(strip), sizeof strip->rows);
        filter_batch_add(batch, &bus->filters, &strip->memories[0]);
        filter_batch_add(batch, &bus->filters, &strip->memories[1]);
        filter_batch_run(batch, kernels);
        memcpy(strip->rows, batch->rows, sizeof strip->rows);
    }
    for (size_t side = 0; strip->fed && side < 2; side++) {
        Ramp gain = ramp_times(bus->balance[side], bus->gain);
        if (!ramp_stays_at(gain, 1)) {
            kernels->scale(&strip->rows[side], gain, 0);
        }
    }
}

/* Returns the loudness of its loudest strip. */
static Loudness run_bus(Bus *bus, const Kernels *kernels, FilterBatch *batch)
{
    Loudness loudest = {0};
    bool muted = ramp_stays_at(bus->gain, 0);
    bus->muted_steps = muted ? bus->muted_steps + !bus->frozen : 0;
    if (bus->muted_steps == MUTED_STEPS_BEFORE_FORGETTING) {
        forget(bus);
    }
    if (muted || bus->frozen) {
        drop_input(bus);
        return loudest;
    }
    if (bus->effect || (bus->old_effect && bus->old_effect->awake) || !ramp_stays_at(bus->dry, 1)) {
        run_effects(bus, kernels);
    }
    for (uint32_t index = 0; index < bus->strip_count; index++) {
        Strip *strip = &bus->strips[index];
        run_strip(bus, strip, kernels, batch);
        Loudness loudness = strip->fed ? kernels->measure(strip->rows, 2) : (Loudness){0};
        if (!(loudness.peak < BROKEN_PEAK)) {
            forget(bus);
            drop_input(bus);
            return (Loudness){0};
        }
        loudest = loudness.peak > loudest.peak ? loudness : loudest;
    }
    return loudest;
}

static void pass_on(MixGraph *graph, BusIndex index, const Kernels *kernels)
{
    Bus *bus = &graph->buses[index];
    const Row *rows = bus->strips->rows;
    add_scaled(kernels, rows, graph_input(graph, bus->parent, index), (Ramp){1, 1});
    for (uint32_t each = 0; each < bus->sends.count; each++) {
        const SendGlide *send = &bus->sends.each[each];
        Ramp gain = ramp_times(send->gain, graph_gain_towards(graph, bus->parent, send->bus));
        add_scaled(kernels, rows, graph_input(graph, send->bus, index), gain);
    }
    bus->strips->fed = false;
}

void buses_run(MixGraph *graph, const Kernels *kernels, FilterBatch *batch)
{
    for (uint32_t index = graph->count; index-- > 0;) {
        Bus *bus = &graph->buses[index];
        advance_controls(bus, graph->rate);
        Loudness loudness = run_bus(bus, kernels, batch);
        if (index == 0) {
            return;
        }
        meter_add(&bus->meter, loudness);
        if (bus->strips->fed) {
            pass_on(graph, (BusIndex)index, kernels);
        }
    }
}
