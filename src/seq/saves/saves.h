/* Saving and restoring the sequencer's state. */
#pragma once

#include "seq/music/music.h"

/* A save's music, which waits here until its audio is ready. A record that the save lacked is zeros. */
typedef struct {
    bool waiting;
    bool harmony_overruled;
    uint32_t steps_waited;
    SaveRecord music, delay, vibe, phrase, phrase_name, layers[MAX_PHRASE_LAYERS], request, manner;
    NameId loadouts[MAX_LOADOUTS];
    uint32_t loadout_count;
} Restored;

void seq_save(Seq *seq, SaveBuffer *buffer);
void seq_restore(Seq *seq, const SaveBuffer *buffer);

/* ---- restore_music.c ---- */

/* As much of it as the config still has. */
Selection saved_selection(const Seq *seq, NameId piece, int64_t playlist);

/* Starts the restored music, once its audio is ready. */
void restore_decide(Seq *seq);

/* Starts it now, ready or not, so that a call which follows a restore acts on the music that was saved. */
void restore_finish(Seq *seq);
