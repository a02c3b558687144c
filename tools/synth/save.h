/* Writes clips as audio files. */
#pragma once

#include "base/file.h"
#include "clip.h"

/* Of the lossy formats. Noise hides their faults; a dark, quiet loop shows even the tiny step they leave at its seam.
 */
typedef enum { FIDELITY_NOISE, FIDELITY_MUSIC, FIDELITY_EXPOSED } Fidelity;

/* Sets the clip's loudness, writes it in the format that the name's ending implies, and frees it. */
void save(const char *folder, const char *name, Clip clip, double lufs);

/* The same at the level that the clip has, for files whose levels must match. */
void save_as_is(const char *folder, const char *name, Clip clip, Fidelity fidelity);
