/* What a timeline draws as curves: the waveform, stems, parameters and buses. Their size has a limit. */
#pragma once

#include "report/texts.h"

#include <jansson.h>

typedef struct {
    Arena *arena;
    Texts *texts;
    uint64_t period; /* frames */
    Map places;
    struct Curve *curves;
    uint32_t count;
    uint32_t bucket_frames, in_bucket;
    float peak, energy;
    unsigned char *wave; /* a peak and an RMS for each bucket, as 255 times their square roots */
    size_t wave_size;
} Curves;

void curves_init(Curves *curves, Texts *texts, uint64_t frames, uint32_t rate);
void curves_hear(Curves *curves, const float *samples, size_t frames);
void curves_step(Curves *curves, segue *engine, uint64_t frame);

/* Ends the waveform, and gives the other curves. Null if memory runs out. */
json_t *curves_finish(Curves *curves);
