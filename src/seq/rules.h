/* Rules, and fields' voices: what plays because of the game's state. */
#pragma once

#include "seq/stage.h"

/* Each is a draw of the rule's name and what it asks for, so that an edit to either makes it act again. 0 is none. */
typedef struct {
    Draw music, event, harmony;
} Winners;

void rules_decide(Seq *seq);

/* For a rule that the game plays. */
void rule_run(Seq *seq, const Rule *rule, EmitterSlot emitter);

/* Null unless it is a rule with a When. */
RuleState *rule_state(const Seq *seq, NameId id);

void rule_stop_sounds(Seq *seq, const Rule *rule, Ticks fade);

/* After a restore: takes the rules that hold as having acted already, and sees to their loops. */
void rules_accept(Seq *seq);

void rules_rebind(Seq *seq, const Stage *old);

/* ---- fields.c ---- */

float field_read_out(const FieldReading *reading, InputKind kind);
void field_read(Seq *seq, uint32_t field, const FieldReading *reading);
void fields_decide(Seq *seq);

/* After a restore: those that the game had stopped may sound again. */
void fields_forget_stops(Seq *seq);

/* Glides their levels on to the next step. */
void fields_advance(Seq *seq);
void fields_rebind(Seq *seq, const Stage *old);

/* ---- save.c, restore.c ---- */

void seq_save(Seq *seq, SaveBuffer *buffer);
void seq_restore(Seq *seq, const SaveBuffer *buffer);

/* Starts the restored music, once its audio is ready. */
void restore_decide(Seq *seq);
