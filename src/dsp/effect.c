/* What reverb and echo share: their ranges, and sleeping. */
#include "dsp/effect.h"

#include "base/number.h"

#include <math.h>

#define QUIET 1e-6F

float decayed(float seconds, float decay)
{
    return powf(10, -3 * seconds / decay);
}

Effect *effect_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate)
{
    EffectSpec held = {
        .kind = spec->kind,
        .decay = held_within(spec->decay, 0.001F, 1000),
        .damping = held_within(spec->damping, 0, 1),
        .size = held_within(spec->size, 0, 1),
        .pre_delay = held_within(spec->pre_delay, 0, 0.25F),
        .time = held_within(spec->time, 0.001F, 4),
    };
    Effect *effect = (spec->kind == EFFECT_REVERB ? reverb_create : echo_create)(allocator, &held, rate);
    if (effect) {
        effect->spec = held;
        effect->rate = rate;
    }
    return effect;
}

bool effect_matches(const Effect *left, const Effect *right)
{
    const EffectSpec *one = &left->spec;
    const EffectSpec *other = &right->spec;
    return left->rate == right->rate && one->kind == other->kind && one->decay == other->decay &&
           one->damping == other->damping && one->size == other->size && one->pre_delay == other->pre_delay &&
           one->time == other->time;
}

void effect_silence(Effect *effect)
{
    if (effect->awake) {
        effect->forget(effect);
        effect->awake = false;
    }
}

bool effect_run(Effect *effect, const Kernels *kernels, const Row *in, Row wet[2])
{
    static const Row silence[2];
    bool fed = in && kernels->measure(in, 2).peak > 0;
    if (!fed && !effect->awake) {
        return false;
    }
    effect->awake = true;
    effect->process(effect, kernels, fed ? in : silence, wet);
    if (fed || kernels->measure(wet, 2).peak > QUIET) {
        effect->quiet_frames = 0;
        return true;
    }
    effect->quiet_frames += ROW_FRAMES;
    if (effect->quiet_frames > effect->longest_gap) {
        effect_silence(effect);
    }
    return true;
}
