/* The mixer's interface, and its last stage: the limiter and the outputs. */
#include "dsp/limiter.h"
#include "mix/voices.h"

/* Voices whose speed rises by more than this part ask for their pages at once. */
#define SPEED_LEAP_DIVISOR 4

struct Mixer {
    Strip waiting[SEGUE_MAX_OUTPUTS]; /* the step that the limiter has seen, and the outputs have not */
    Loudness waiting_loudness;
    const Allocator *allocator;
    AssetStore *store;
    Limiter limiter;
    uint64_t limited_steps;
    Voices voices;
};

Mixer *mixer_create(const Allocator *allocator, AssetStore *store, MixGraph *graph, uint32_t rate)
{
    Mixer *mixer = memory_alloc(allocator, 1, sizeof *mixer);
    if (!mixer) {
        return NULL;
    }
    memset(mixer, 0, offsetof(Mixer, voices));
    mixer->allocator = allocator;
    mixer->store = store;
    mixer->limiter = limiter_at_rest(rate);
    if (!voices_init(&mixer->voices, allocator, graph, rate)) {
        mixer_destroy(mixer);
        return NULL;
    }
    return mixer;
}

void mixer_destroy(Mixer *mixer)
{
    if (mixer) {
        voices_free(&mixer->voices, mixer->allocator);
        memory_free(mixer->allocator, mixer);
    }
}

static void add_strip(const Kernels *kernels, const Strip *strip, Strip *sum)
{
    if (strip->fed) {
        add_scaled(kernels, strip->rows, strip_input(sum), (Ramp){1, 1});
    }
}

MixGraph *mixer_swap_graph(Mixer *mixer, MixGraph *graph)
{
    MixGraph *old = mixer->voices.graph;
    graph_carry_over(graph, old);
    voices_move_to(&mixer->voices, graph);
    for (uint32_t output = graph->buses[0].strip_count; output < SEGUE_MAX_OUTPUTS; output++) {
        add_strip(mixer->voices.resampler.kernels, &mixer->waiting[output], &mixer->waiting[0]);
        mixer->waiting[output].fed = false;
    }
    return old;
}

void mixer_set_bus(Mixer *mixer, BusIndex bus, const BusControls *controls)
{
    bus_set_controls(mixer->voices.graph, bus, controls);
}

BusLevel mixer_bus_level(const Mixer *mixer, BusIndex bus)
{
    const Meter *meter = &mixer->voices.graph->buses[bus].meter;
    return meter_is_silent(meter) ? (BusLevel){0} : (BusLevel){meter_rms(meter), meter->peak};
}

MixVoice mixer_start(Mixer *mixer, const VoiceStart *start)
{
    return voices_start(&mixer->voices, start);
}

void mixer_set_controls(Mixer *mixer, MixVoice voice, const VoiceControls *controls)
{
    Voice *state = &mixer->voices.each[voice];
    for (size_t side = 0; side < state->playhead.reel.sides; side++) {
        for (size_t output = 0; output < 2; output++) {
            float gain = usable_gain(controls->gains[side][output]);
            if (gain != state->target_gains[side][output]) {
                state->target_gains[side][output] = gain;
                state->gain_steps = SMOOTHING_STEPS;
            }
        }
    }
    filters_aim(&state->filters, controls->low_pass, controls->high_pass, SMOOTHING_STEPS);
    if (controls->send_count > 0 || state->sends.count > 0) {
        sends_aim(&state->sends, controls->sends, controls->send_count, mixer->voices.graph->count, SMOOTHING_STEPS);
    }
    state->moving = true;
}

void mixer_set_level(Mixer *mixer, MixVoice voice, float level, uint32_t hold_frames)
{
    Voice *state = &mixer->voices.each[voice];
    state->next_level = usable_gain(level);
    state->hold = (uint8_t)(hold_frames < STEP_FRAMES ? hold_frames : STEP_FRAMES - 1);
}

void mixer_set_speed(Mixer *mixer, MixVoice voice, Ticks speed)
{
    Playhead *playhead = &mixer->voices.each[voice].playhead;
    Ticks old_speed = playhead->speed;
    if (speed != old_speed) {
        playhead_set_speed(playhead, &mixer->voices.resampler, speed);
    }
    if (speed - old_speed > old_speed / SPEED_LEAP_DIVISOR) {
        playhead_want(playhead, &mixer->voices.resampler);
    }
}

void mixer_set_ending(Mixer *mixer, MixVoice voice, int64_t passes, Ticks until)
{
    Playhead *playhead = &mixer->voices.each[voice].playhead;
    playhead_set_ending(playhead, passes, until);
    playhead_want(playhead, &mixer->voices.resampler);
}

void mixer_release(Mixer *mixer, MixVoice voice, uint32_t steps)
{
    Voice *state = &mixer->voices.each[voice];
    if (steps == 0 || mixer->voices.graph->buses[state->bus].voices_frozen) {
        voices_remove(&mixer->voices, state);
        return;
    }
    state->released = state->moving = true;
    state->fade_steps = steps;
}

bool mixer_prefetch(Mixer *mixer, const Tape *tape, Ticks position, Ticks speed)
{
    if (!pages_need_wanting(tape->asset)) {
        return true;
    }
    Playhead playhead;
    playhead_start(&playhead, &mixer->voices.resampler, tape, position, speed);
    return playhead_want(&playhead, &mixer->voices.resampler);
}

/* Of the outputs together. The peak is also at least that of each alone. */
static Loudness measure_outputs(const Kernels *kernels, const Strip *strips, uint32_t count)
{
    if (count == 1) {
        return strips->fed ? kernels->measure(strips->rows, 2) : (Loudness){0};
    }
    Strip sum;
    sum.fed = false;
    float peak = 0;
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        add_strip(kernels, strip, &sum);
        peak = strip->fed ? fmaxf(peak, kernels->measure(strip->rows, 2).peak) : peak;
    }
    Loudness loudness = sum.fed ? kernels->measure(sum.rows, 2) : (Loudness){0};
    return (Loudness){loudness.energy, fmaxf(loudness.peak, peak)};
}

static void write_output(const Kernels *kernels, Strip *strip, Ramp gain, float *out)
{
    if (!strip->fed) {
        memset(out, 0, sizeof strip->rows);
        return;
    }
    if (!ramp_stays_at(gain, 1)) {
        kernels->scale(&strip->rows[0], gain, 0);
        kernels->scale(&strip->rows[1], gain, 0);
    }
    kernels->interleave(strip->rows[0].at, strip->rows[1].at, out, STEP_FRAMES);
}

static void limit_and_write(Mixer *mixer, float *const *outputs)
{
    const Kernels *kernels = mixer->voices.resampler.kernels;
    Bus *master = mixer->voices.graph->buses;
    Loudness newest = measure_outputs(kernels, master->strips, master->strip_count);
    Ramp gain = limiter_step(&mixer->limiter, newest.peak);
    for (uint32_t output = 0; output < master->strip_count; output++) {
        write_output(kernels, &mixer->waiting[output], gain, outputs[output]);
    }
    if (!ramp_stays_at(gain, 1)) {
        mixer->limited_steps++;
        mixer->waiting_loudness = measure_outputs(kernels, mixer->waiting, master->strip_count);
    }
    meter_add(&master->meter, mixer->waiting_loudness);
    mixer->waiting_loudness = newest;
    for (uint32_t output = 0; output < master->strip_count; output++) {
        Strip *strip = &master->strips[output];
        if (strip->fed) {
            memcpy(mixer->waiting[output].rows, strip->rows, sizeof strip->rows);
        }
        mixer->waiting[output].fed = strip->fed;
        strip->fed = false;
    }
}

void mixer_step(Mixer *mixer, float *const *outputs)
{
    Voices *voices = &mixer->voices;
    MixGraph *graph = voices->graph;
    for (Bus *bus = graph->buses; bus < graph->buses + graph->count; bus++) {
        bus->gain = (Ramp){bus->gain.to, bus->next_gain};
    }
    voices->resampler.step = pages_begin_step(mixer->store);
    voices_run(voices);
    pages_end_step(mixer->store);
    buses_run(graph, voices->resampler.kernels, &voices->batch);
    limit_and_write(mixer, outputs);
}

uint64_t mixer_enter(void)
{
    return denormals_flush();
}

void mixer_leave(uint64_t saved)
{
    denormals_restore(saved);
}

MixerStats mixer_stats(const Mixer *mixer)
{
    const Voices *voices = &mixer->voices;
    return (MixerStats){voices->playing_count, voices->resampler.underruns, mixer->limited_steps,
                        voices->resampler.kernels->name};
}
