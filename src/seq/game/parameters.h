/* Parameters' values: set by the game, slewed, or worked out by Segue. */
#pragma once

#include "seq/stage.h"

float slew_value(const Slew *slew, const Parameter *parameter, Ticks now);

void parameter_set(Seq *seq, uint32_t index, EmitterSlot emitter, float value);

/* With no Rise or Fall. */
void parameter_jump(Seq *seq, uint32_t index, float value);

void parameters_decide(Seq *seq);

/* The same value, or the choice of the same name, for the parameter of the same name in the current bank.
 * Returns false if there is none. */
bool parameter_carry(const Seq *seq, const Bank *old, Override *value);

/* The same, from what a save holds. `choice` is 0 for a number. */
bool parameter_adopt(const Seq *seq, NameId name, NameId choice, Override *value);

void parameters_rebind(Seq *seq, const Stage *old);
