/* What one run's samples and engine come to: loudness, silence, voices and memory. */
#pragma once

#include "base/memory.h"

#include <ebur128.h>

typedef struct {
    uint64_t start, length;
} FrameSpan;

/* It must stay where it is. */
typedef struct {
    Allocator allocator; /* for the engine */
    _Atomic size_t bytes, peak_bytes;
    ebur128_state *meter;
    uint32_t rate;
    uint64_t frames, quiet_since, next_reading;
    FrameSpan silence;                     /* the longest */
    double loudness, range, loudest, peak; /* LUFS, LU, LUFS over 3 s, and a sample */
    uint32_t voices, unheard_voices;
    uint64_t voices_frame, limited_steps;
    size_t cache_bytes;
} OutputFigures;

/* False if memory runs out. */
bool output_figures_begin(OutputFigures *figures, uint32_t rate);
bool output_figures_hear(OutputFigures *figures, const float *samples, size_t frames);
void output_figures_step(OutputFigures *figures, segue *engine, uint64_t frame);
void output_figures_end(OutputFigures *figures);

/* Keeps the longer of `longest` and the span between two frames. */
void keep_longer(FrameSpan *longest, uint64_t start, uint64_t end);
