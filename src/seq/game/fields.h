/* Fields as they are heard: each has one play, which follows the world's readings. */
#pragma once

#include "seq/stage.h"

float field_read_out(const FieldReading *reading, InputKind kind);
void field_read(Seq *seq, uint32_t field, const FieldReading *reading);
void fields_decide(Seq *seq);

/* Just before every play is stopped. */
void fields_hush(Seq *seq);

/* After a restore: those that the game had stopped may sound again. */
void fields_forget_stops(Seq *seq);

/* Glides their levels on to the next step. */
void fields_advance(Seq *seq);
void fields_rebind(Seq *seq, const Stage *old);
