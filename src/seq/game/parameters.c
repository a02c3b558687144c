/* Sets parameters, and moves those that move by themselves. */
#include "seq/state.h"

#include <math.h>

static float within_range(const Parameter *parameter, float value)
{
    return fminf(fmaxf(value, parameter->least), parameter->most);
}

float slew_value(const Slew *slew, const Parameter *parameter, Ticks now)
{
    const Ticks crossing = slew->to > slew->from ? parameter->rise : parameter->fall;
    if (crossing <= 0) {
        return slew->to;
    }
    const double range = (double)parameter->most - parameter->least;
    const double travelled = (isfinite(range) ? range : 1) * (double)(now - slew->since) / (double)crossing;
    const double distance = (double)slew->to - slew->from;
    return travelled >= fabs(distance) ? slew->to : (float)(slew->from + copysign(travelled, distance));
}

static void slew_to(Slew *slew, const Parameter *parameter, Ticks now, float to)
{
    if (to != slew->to) {
        *slew = (Slew){slew_value(slew, parameter, now), to, now};
    }
}

static void refresh(Seq *seq, uint32_t index)
{
    ParameterState *state = &seq->stage->parameters[index];
    const float value = slew_value(&state->slew, &seq->bank->parameters[index], seq->now);
    seq->parameters_slewing |= value != state->slew.to;
    if (value != state->value) {
        state->value = value;
        show(&state->shown, value);
        seq->changed |= changed_parameter(index);
    }
}

static void set_on_emitter(Seq *seq, uint32_t index, Emitter *emitter, float value)
{
    EmitterValue *own = emitter_value(emitter, index);
    if (own == NULL) {
        own = pool_take(&seq->emitter_values);
        if (own == NULL) {
            notify_overflow(seq, &seq->bank->parameters[index].named,
                            "the emitters hold too many parameters: raise max_emitters");
            return;
        }
        const float global = seq->stage->parameters[index].value;
        *own = (EmitterValue){emitter->values, index, {global, global, seq->now}};
        emitter->values = own;
    }
    slew_to(&own->slew, &seq->bank->parameters[index], seq->now, value);
    seq->changed |= changed_parameter(index);
}

void parameter_set(Seq *seq, uint32_t index, EmitterSlot emitter, float value)
{
    if (emitter != NO_EMITTER) {
        set_on_emitter(seq, index, &seq->emitters[emitter], value);
        return;
    }
    ParameterState *state = &seq->stage->parameters[index];
    state->set_by_game = true;
    slew_to(&state->slew, &seq->bank->parameters[index], seq->now, value);
    refresh(seq, index);
}

void parameter_jump(Seq *seq, uint32_t index, float value)
{
    seq->stage->parameters[index].slew = (Slew){value, value, seq->now};
    refresh(seq, index);
}

/* Eases from one random height to the next, `hertz` times a second. */
static float noise_at(Draw draw, double hertz, Ticks time)
{
    const double phase = ticks_to_seconds(time) * hertz + draw_share(draw);
    const double knot = floor(phase);
    const float share = (float)(phase - knot);
    const float from = draw_share(draw_with(draw, (uint64_t)(int64_t)knot));
    const float to = draw_share(draw_with(draw, (uint64_t)(int64_t)knot + 1));
    return from + (to - from) * share * share * (3 - 2 * share);
}

static void compute(Seq *seq, uint32_t index)
{
    const Parameter *parameter = &seq->bank->parameters[index];
    Reader reader = reader_for(seq, draw_for(seq, parameter->named.id));
    float value = parameter->initial;
    if (parameter->noise > 0) {
        const float share = noise_at(reader.scope.draw, parameter->noise, seq->now - seq->noise_origin);
        value = parameter->least + (parameter->most - parameter->least) * share;
    }
    value = value_number(parameter->value, &reader.scope, value) * value_number(parameter->scale, &reader.scope, 1);
    value = within_range(parameter, value);
    if (seq->frame == 0) {
        parameter_jump(seq, index, value);
    }
    slew_to(&seq->stage->parameters[index].slew, parameter, seq->now, value);
    /* One that is written after this one is read a little late, so these keep coming round. */
    seq->parameter_inputs |= reader.inputs | CHANGED_TIME;
}

void parameters_decide(Seq *seq)
{
    const bool recompute = (seq->changed & (seq->parameter_inputs | CHANGED_BUSES)) != 0;
    if (!recompute && !seq->parameters_slewing) {
        return;
    }
    seq->parameters_slewing = false;
    for (uint32_t index = 0; index < seq->bank->parameter_count; index++) {
        if (recompute && parameter_is_computed(&seq->bank->parameters[index])) {
            compute(seq, index);
        }
        refresh(seq, index);
    }
}

bool parameter_adopt(const Seq *seq, NameId name, NameId choice, Override *value)
{
    value->parameter = map_get(&seq->bank->parameter_names, name);
    if (value->parameter == MAP_ABSENT) {
        return false;
    }
    const Parameter *parameter = &seq->bank->parameters[value->parameter];
    if (parameter->kind != PARAMETER_CHOICE) {
        value->value = within_range(parameter, value->value);
        return choice == 0 && isfinite(value->value);
    }
    const uint32_t index = parameter_choice(parameter, choice);
    value->value = (float)index;
    return index != MAP_ABSENT;
}

bool parameter_carry(const Seq *seq, const Bank *old, Override *value)
{
    const Parameter *was = &old->parameters[value->parameter];
    return parameter_adopt(seq, was->named.id, parameter_choice_id(was, value->value), value);
}

static bool carry_slew(const Seq *seq, const Bank *old, uint32_t *parameter, Slew *slew)
{
    Override from = {*parameter, slew_value(slew, &old->parameters[*parameter], seq->now)};
    Override to = {*parameter, slew->to};
    if (!parameter_carry(seq, old, &to) || !parameter_carry(seq, old, &from)) {
        return false;
    }
    *parameter = to.parameter;
    *slew = (Slew){from.value, to.value, seq->now};
    return true;
}

static void rebind_emitter(Seq *seq, const Bank *old, Emitter *emitter)
{
    EmitterValue **link = &emitter->values;
    while (*link != NULL) {
        EmitterValue *value = *link;
        if (carry_slew(seq, old, &value->parameter, &value->slew)) {
            link = &value->next;
        } else {
            *link = value->next;
            pool_give(&seq->emitter_values, value);
        }
    }
}

void parameters_rebind(Seq *seq, const Stage *old)
{
    for (uint32_t was = 0; was < old->bank->parameter_count; was++) {
        uint32_t index = was;
        Slew slew = old->parameters[was].slew;
        const bool set_by_game = old->parameters[was].set_by_game;
        if (carry_slew(seq, old->bank, &index, &slew) &&
            (set_by_game || parameter_is_computed(&seq->bank->parameters[index]))) {
            seq->stage->parameters[index].slew = slew;
            seq->stage->parameters[index].set_by_game = set_by_game;
            refresh(seq, index);
        }
    }
    for (uint32_t slot = 0; slot < seq->emitter_count; slot++) {
        rebind_emitter(seq, old->bank, &seq->emitters[slot]);
    }
    seq->parameter_inputs = 0;
}
