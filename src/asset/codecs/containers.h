/* What codec libraries do not say about a file: whether it is whole, and where a WAV loops. */
#pragma once

#include "asset/codecs/codec.h"

/* Also fills in the opening's WAV layout and loop. */
OpenResult inspect_wav(Opening *opening);
OpenResult inspect_aiff(Opening *opening);
OpenResult inspect_ogg(Opening *opening);

/* How many bytes the ID3 tags at the start of a file take up. */
int64_t id3_tags_size(ByteReader *reader);
