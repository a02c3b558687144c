/* Saving and restoring the sequencer's state. */
#pragma once

#include "seq/seq.h"

void seq_save(Seq *seq, SaveBuffer *buffer);
void seq_restore(Seq *seq, const SaveBuffer *buffer);

/* Starts the restored music, once its audio is ready. */
void restore_decide(Seq *seq);
