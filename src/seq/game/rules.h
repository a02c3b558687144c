/* Rules: what plays because of the game's state. */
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
