/* Starts voices, and mixes each into its bus and its sends. */
#include "mix/voices.h"

/* Each voice asks for its pages once in this many steps. */
#define WANTING_PERIOD 16
_Static_assert(2 * WANTING_PERIOD < WANTED_STEPS, "a page must stay safe from one asking to the next");

/* A voice's samples are sent for this many voices early, which is about as long as memory takes. */
#define WARMING_LEAD 4

bool voices_init(Voices *voices, const Allocator *allocator, MixGraph *graph, uint32_t rate)
{
    memset(&voices->batch, 0, sizeof voices->batch);
    voices->graph = graph;
    voices->rate = rate;
    voices->conversions.count = voices->group_count = voices->playing_count = voices->used_count = 0;
    return resampler_init(&voices->resampler, allocator, rate);
}

void voices_free(Voices *voices, const Allocator *allocator)
{
    while (voices->playing_count > 0) {
        voices_remove(voices, &voices->each[voices->order[0]]);
    }
    resampler_free(&voices->resampler, allocator);
}

MixVoice voices_start(Voices *voices, const VoiceStart *start)
{
    if (voices->playing_count == MIXER_VOICES) {
        return NO_MIX_VOICE;
    }
    if (voices->playing_count == voices->used_count) {
        voices->order[voices->used_count] = (MixVoice)voices->used_count;
        voices->used_count++;
    }
    MixVoice index = voices->order[voices->playing_count];
    Voice *voice = &voices->each[index];
    const VoiceControls *controls = &start->controls;
    float level = usable_gain(start->level);
    *voice = (Voice){
        .bus = start->bus < voices->graph->count ? start->bus : 0,
        .place = (uint16_t)voices->playing_count++,
        .moving = true,
        .level = {level, level},
        .next_level = level,
        .fade = start->ease_in ? (Ramp){0, 0} : (Ramp){1, 1},
        .fade_steps = start->ease_in ? SMOOTHING_STEPS : 0,
    };
    for (size_t side = 0; side < 2; side++) {
        for (size_t output = 0; output < 2; output++) {
            voice->gains[side][output].to = voice->target_gains[side][output] =
                usable_gain(controls->gains[side][output]);
        }
    }
    filters_start(&voice->filters, controls->low_pass, controls->high_pass, voices->rate);
    sends_aim(&voice->sends, controls->sends, controls->send_count, voices->graph->count, 0);
    asset_retain(start->tape.asset);
    playhead_start(&voice->playhead, &voices->resampler, &start->tape, start->position, start->speed);
    playhead_want(&voice->playhead, &voices->resampler);
    return index;
}

void voices_remove(Voices *voices, Voice *voice)
{
    MixVoice last = voices->order[--voices->playing_count];
    voices->order[voices->playing_count] = voices->order[voice->place];
    voices->order[voice->place] = last;
    voices->each[last].place = voice->place;
    asset_release(voice->playhead.reel.asset);
}

void voices_move_to(Voices *voices, MixGraph *graph)
{
    const MixGraph *old = voices->graph;
    for (uint32_t place = 0; place < voices->playing_count; place++) {
        Voice *voice = &voices->each[voices->order[place]];
        while (graph_counterpart(old, voice->bus, graph) == NO_BUS) {
            /* It glides from the level that the lost bus gave it. */
            voice->fade.to *= old->buses[voice->bus].gain.to;
            voice->fade_steps = voice->fade_steps > 0 ? voice->fade_steps : SMOOTHING_STEPS;
            voice->moving = true;
            voice->bus = old->buses[voice->bus].parent;
        }
        voice->bus = graph_counterpart(old, voice->bus, graph);
        sends_carry_over(&voice->sends, old, graph, graph->count);
    }
    voices->graph = graph;
}

static void advance_controls(Voice *voice, uint32_t rate)
{
    voice->fade = (Ramp){voice->fade.to, glide(voice->fade.to, voice->released ? 0.0F : 1.0F, voice->fade_steps)};
    for (size_t side = 0; side < 2; side++) {
        for (size_t output = 0; output < 2; output++) {
            Ramp *gain = &voice->gains[side][output];
            *gain = (Ramp){gain->to, glide(gain->to, voice->target_gains[side][output], voice->gain_steps)};
        }
    }
    if (voice->filters.moving) {
        filters_advance(&voice->filters, rate);
    }
    if (voice->sends.moving) {
        sends_advance(&voice->sends);
    }
    voice->crossed = !ramp_stays_at(voice->gains[0][1], 0) || !ramp_stays_at(voice->gains[1][0], 0);
    voice->filtered = voice->filters.engaged;
    voice->sending = voice->sends.count > 0;
    voice->moving = voice->fade_steps > 0 || voice->gain_steps > 0 || voice->filters.moving || voice->sends.moving;
    voice->fade_steps -= voice->fade_steps > 0;
    voice->gain_steps -= voice->gain_steps > 0;
}

static inline __attribute__((always_inline)) void add_voice(const Kernels *kernels, const Voice *voice, const Row *rows,
                                                            Row out[2], Ramp gain)
{
    const Ramp(*gains)[2] = voice->gains;
    if (voice->playhead.reel.sides == 1) {
        kernels->pan(rows, out, &gains[0][0], &gains[0][1], gain);
    } else if (!voice->crossed) {
        kernels->add_stereo(rows, out, &gains[0][0], &gains[1][1], gain);
    } else {
        kernels->pan(&rows[0], out, &gains[0][0], &gains[0][1], gain);
        kernels->pan(&rows[1], out, &gains[1][0], &gains[1][1], gain);
    }
}

/* Two ramps multiply to a curve, so only one can ride on the gains. */
static inline bool envelope_is_straight(const Voice *voice)
{
    return voice->hold == 0 && voice->fade.from == voice->fade.to;
}

/* Returns the ramp that is left for the gains, having applied any others. */
static inline Ramp apply_envelope(const Kernels *kernels, const Voice *voice, Row *rows)
{
    if (envelope_is_straight(voice)) {
        return ramp_times(voice->level, voice->fade);
    }
    for (size_t side = 0; side < voice->playhead.reel.sides; side++) {
        kernels->scale(&rows[side], voice->level, voice->hold);
    }
    return voice->fade;
}

/* Null if the voice cannot join one. */
static inline SendGroup *group_for(Voices *voices, const Voice *voice)
{
    const SendGlide *send = voice->sends.each;
    if (voice->sends.count != 1 || voice->sends.moving) {
        return NULL;
    }
    SendGroup *group = voices->groups;
    for (; group < voices->groups + voices->group_count; group++) {
        if (group->send.gain == send->target && group->send.bus == send->bus && group->bus == voice->bus) {
            return group;
        }
    }
    if (voices->group_count == SEND_GROUPS) {
        return NULL;
    }
    voices->group_count++;
    group->bus = voice->bus;
    group->send = (Send){send->bus, send->target};
    memset(group->sum.rows, 0, sizeof group->sum.rows);
    group->sum.fed = true;
    return group;
}

static inline Strip *strip_for(const Voices *voices, const Voice *voice, SendGroup *group)
{
    return group ? &group->sum : voices->graph->buses[voice->bus].strips;
}

static void mix_groups(Voices *voices)
{
    const Kernels *kernels = voices->resampler.kernels;
    MixGraph *graph = voices->graph;
    for (const SendGroup *group = voices->groups; group < voices->groups + voices->group_count; group++) {
        Ramp gain = {group->send.gain, group->send.gain};
        add_scaled(kernels, group->sum.rows, strip_input(graph->buses[group->bus].strips), (Ramp){1, 1});
        add_scaled(kernels, group->sum.rows, graph_input(graph, group->send.bus, group->bus),
                   ramp_times(gain, graph_gain_towards(graph, group->bus, group->send.bus)));
    }
    voices->group_count = 0;
}

static void mix_sends(Voices *voices, const Voice *voice, const Row *rows, Ramp envelope)
{
    MixGraph *graph = voices->graph;
    for (uint32_t index = 0; index < voice->sends.count; index++) {
        const SendGlide *send = &voice->sends.each[index];
        Ramp gain = ramp_times(ramp_times(send->gain, envelope), graph_gain_towards(graph, voice->bus, send->bus));
        if (!ramp_stays_at(gain, 0)) {
            add_voice(voices->resampler.kernels, voice, rows, graph_input(graph, send->bus, voice->bus), gain);
        }
    }
}

static inline __attribute__((always_inline)) void mix_voice(Voices *voices, const Voice *voice, Row *rows)
{
    const Kernels *kernels = voices->resampler.kernels;
    Ramp envelope = apply_envelope(kernels, voice, rows);
    SendGroup *group = voice->sending ? group_for(voices, voice) : NULL;
    add_voice(kernels, voice, rows, strip_input(strip_for(voices, voice, group)), envelope);
    if (voice->sending && !group) {
        mix_sends(voices, voice, rows, envelope);
    }
}

/* Most stems need only a gain for each side, and so need not be read into rows. Returns false if this one needs more.
 */
static inline bool mix_as_stem(Voices *voices, Voice *voice)
{
    Playhead *playhead = &voice->playhead;
    if (playhead->reel.sides != 2 || voice->crossed || !envelope_is_straight(voice)) {
        return false;
    }
    bool direct = playhead->method.kind == METHOD_DIRECT && playhead_has_shortcut(playhead, &voices->resampler);
    if (!direct && !playhead_converts_steadily(playhead)) {
        return false;
    }
    SendGroup *group = voice->sending ? group_for(voices, voice) : NULL;
    if (voice->sending && !group) {
        return false;
    }
    Strip *strip = strip_for(voices, voice, group);
    Ramp envelope = ramp_times(voice->level, voice->fade);
    const Ramp gains[2] = {ramp_times(voice->gains[0][0], envelope), ramp_times(voice->gains[1][1], envelope)};
    if (direct) {
        StoredSides stored = playhead_stored(playhead, 0);
        voices->resampler.kernels->add_stored(&stored, strip_input(strip), gains);
    } else {
        conversions_add(&voices->conversions, &voices->resampler, playhead, gains, strip);
    }
    return true;
}

static void mix_batch(Voices *voices)
{
    uint32_t count = voices->batch.count;
    filter_batch_run(&voices->batch, voices->resampler.kernels);
    for (uint32_t row = 0; row < count; row++) {
        if (voices->batched[row]) {
            mix_voice(voices, voices->batched[row], &voices->batch.rows[row]);
        }
    }
}

static void add_to_batch(Voices *voices, Voice *voice)
{
    FilterBatch *batch = &voices->batch;
    uint32_t sides = voice->playhead.reel.sides;
    if (batch->count + sides > MOST_LANES) {
        mix_batch(voices);
    }
    Row *rows = &batch->rows[batch->count];
    if (!playhead_read(&voice->playhead, &voices->resampler, rows)) {
        if (!filter_memory_rings(&voice->memories[0]) && !filter_memory_rings(&voice->memories[1])) {
            return;
        }
        memset(rows, 0, sides * sizeof *rows);
    }
    for (uint32_t side = 0; side < sides; side++) {
        voices->batched[batch->count] = side == 0 ? voice : NULL;
        filter_batch_add(batch, &voice->filters, &voice->memories[side]);
    }
}

static void run_voice(Voices *voices, Voice *voice)
{
    voice->level = (Ramp){voice->level.to, voice->next_level};
    voice->hold = voice->level.from == voice->level.to ? 0 : voice->hold;
    if (voice->moving) {
        advance_controls(voice, voices->rate);
    }
    if (ramp_stays_at(voice->level, 0)) {
        memset(voice->memories, 0, sizeof voice->memories);
    } else if (voice->filtered) {
        add_to_batch(voices, voice);
    } else if (!mix_as_stem(voices, voice) && playhead_read(&voice->playhead, &voices->resampler, voices->rows)) {
        mix_voice(voices, voice, voices->rows);
    }
    playhead_advance(&voice->playhead);
}

void voices_run(Voices *voices)
{
    bool some_are_over = false;
    for (uint32_t place = 0; place < voices->playing_count; place++) {
        MixVoice index = voices->order[place];
        Voice *voice = &voices->each[index];
        if (place + WARMING_LEAD < voices->playing_count) {
            playhead_warm(&voices->each[voices->order[place + WARMING_LEAD]].playhead);
        }
        if ((voices->resampler.step + index) % WANTING_PERIOD == 0) {
            playhead_want(&voice->playhead, &voices->resampler);
        }
        if (!voices->graph->buses[voice->bus].voices_frozen) {
            run_voice(voices, voice);
        } else if (voice->released) {
            voice->fade_steps = 0;
        }
        some_are_over |= voice->released && voice->fade_steps == 0;
    }
    mix_batch(voices);
    conversions_finish(&voices->conversions, &voices->resampler);
    mix_groups(voices);
    for (uint32_t place = voices->playing_count; some_are_over && place-- > 0;) {
        Voice *voice = &voices->each[voices->order[place]];
        if (voice->released && voice->fade_steps == 0) {
            voices_remove(voices, voice);
        }
    }
}
