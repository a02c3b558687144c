/* Fades mixes in and out, and lays them over their buses. */
#include "seq/state.h"

#include <math.h>

float scaled_gain(float gain, float amount)
{
    if (amount <= 0 || amount >= 1) {
        return amount <= 0 ? 1 : gain;
    }
    return gain > 0 ? powf(gain, amount) : 1 - amount;
}

float mix_amount(const MixState *mix, Ticks time)
{
    return fade_level(&mix->presence, time) * fade_level(&mix->amount, time);
}

Tone mix_part_tone(const MixPart *part, Scope *scope, float amount)
{
    const Tone full = tone_of(&part->treatment, scope);
    const Tone neutral = TONE_NEUTRAL;
    Tone tone = tone_between(&neutral, &full, amount);
    tone.gain = scaled_gain(full.gain, amount);
    return tone;
}

/* A mix's send stacks on the bus's own if it has one, so there it must start from unity and not from silence. */
static void lay_over(BusState *bus, const MixPart *part, Scope *scope, float amount)
{
    Tone tone = mix_part_tone(part, scope, amount);
    for (uint8_t index = 0; index < tone.send_count; index++) {
        for (uint8_t own = 0; own < bus->tone.send_count; own++) {
            if (bus->tone.sends[own].bus == tone.sends[index].bus) {
                tone.sends[index].gain = scaled_gain(tone.sends[index].gain / amount, amount);
            }
        }
    }
    tone_stack(&bus->tone, &tone);
}

static bool apply(Seq *seq, const Mix *mix, MixState *state, Reader *reader)
{
    const bool holds = condition_holds(mix->when, &reader->scope);
    const Ticks fade = value_time(mix->fade_time, &reader->scope, 0);
    const float wanted = fminf(fmaxf(value_number(mix->amount, &reader->scope, 1), 0), 1);
    const bool is_out = fade_level(&state->presence, seq->now) == 0;
    fade_towards(&state->amount, seq->now, wanted, is_out ? 0 : unless_first_step(seq, QUICK_FADE));
    fade_towards(&state->presence, seq->now, holds ? 1.0F : 0.0F, unless_first_step(seq, ticks_max(fade, QUICK_FADE)));

    const float amount = mix_amount(state, seq->now + seq->step_ticks);
    show(&state->shown, amount);
    for (uint32_t index = 0; index < mix->part_count; index++) {
        const MixPart *part = &mix->parts[index];
        BusState *bus = &seq->stage->buses[part->bus];
        if (amount > 0) {
            lay_over(bus, part, &reader->scope, amount);
        }
        if (part->pause && holds && wanted > 0) {
            bus->mix_pause = fade;
        }
    }
    return fade_end(&state->presence) > seq->now || fade_end(&state->amount) > seq->now;
}

bool mixes_apply(Seq *seq, Changes *inputs)
{
    bool moving = false;
    for (uint32_t index = 0; index < seq->bank->mix_count; index++) {
        const Mix *mix = &seq->bank->mixes[index];
        Reader reader = reader_for(seq, draw_for(seq, mix->named.id));
        moving |= apply(seq, mix, &seq->stage->mixes[index], &reader);
        *inputs |= reader.inputs;
    }
    return moving;
}
