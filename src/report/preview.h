/* A run's sound as Ogg Opus in memory, small enough to put into a page. The same samples give the same bytes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct OggOpusEnc *encoder;
    unsigned char *bytes;
    size_t size, capacity;
} Preview;

/* These return false if memory runs out. The preview must stay where it is, and be freed either way. */
bool preview_begin(Preview *preview, uint64_t frames, uint32_t rate);
bool preview_hear(Preview *preview, const float *samples, size_t frames);
bool preview_end(Preview *preview);

void preview_free(Preview *preview);
