/* Audio files to samples, whatever their format. */
#pragma once

#include "base/audio_facts.h"
#include "base/file.h"

typedef struct Decoder Decoder;

extern const ClipProblem no_memory_problem;

/* Reads no more than it must for an exact length, the loop tags, and to know that the file is whole. The format comes
 * from the contents. Returns null, with the problem, for a file that is missing, empty, cut short, not audio, or has
 * over two channels. `known` is optional: what an earlier open of the same file found, which spares the scan. */
Decoder *decoder_open(const Allocator *allocator, const Files *files, const char *path, const ClipInfo *known,
                      ClipProblem *problem);
void decoder_close(Decoder *decoder);

const ClipInfo *decoder_info(const Decoder *decoder);

/* Interleaved, finite floats, from any frame. They are bit for bit those of a straight decode, or for a codec that
 * cannot give that after a seek, at least a function of `first` and `count` alone. Reading on from the last read is
 * fastest. Frames past the end are silent. On a fault it fills the rest with silence and returns false. */
bool decoder_read(Decoder *decoder, int64_t first, uint32_t count, float *out);
