/* Measures one run's output, and what its engine takes. */
#include "report/output_figures.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* -80 dB, as for `expect silence`. */
#define SILENCE 0.0001F

typedef union {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(void *user, size_t size)
{
    OutputFigures *figures = user;
    Header *header = size < SIZE_MAX - sizeof *header ? malloc(sizeof *header + size) : NULL;
    if (!header) {
        return NULL;
    }
    header->size = size;
    const size_t bytes = atomic_fetch_add(&figures->bytes, size) + size;
    size_t peak = figures->peak_bytes;
    while (bytes > peak && !atomic_compare_exchange_weak(&figures->peak_bytes, &peak, bytes)) {
    }
    return header + 1;
}

static void release(void *user, void *block)
{
    if (block) {
        Header *header = (Header *)block - 1;
        atomic_fetch_sub(&((OutputFigures *)user)->bytes, header->size);
        free(header);
    }
}

void keep_longer(FrameSpan *longest, uint64_t start, uint64_t end)
{
    if (end > start + longest->length) {
        *longest = (FrameSpan){start, end - start};
    }
}

bool output_figures_begin(OutputFigures *figures, uint32_t rate)
{
    figures->allocator = (Allocator){figures, allocate, release};
    figures->rate = rate;
    figures->next_reading = rate;
    figures->loudest = -INFINITY;
    figures->meter = ebur128_init(2, rate, EBUR128_MODE_I | EBUR128_MODE_LRA);
    return figures->meter != NULL;
}

static void read_short_term(OutputFigures *figures)
{
    double loudness = -INFINITY;
    ebur128_loudness_shortterm(figures->meter, &loudness);
    figures->loudest = fmax(figures->loudest, loudness);
    figures->next_reading = figures->frames + figures->rate;
}

bool output_figures_hear(OutputFigures *figures, const float *samples, size_t frames)
{
    float peak = (float)figures->peak;
    for (size_t i = 0; i < 2 * frames; i++) {
        const float size = fabsf(samples[i]);
        peak = size > peak ? size : peak;
        if (size > SILENCE) {
            keep_longer(&figures->silence, figures->quiet_since, figures->frames + i / 2);
            figures->quiet_since = figures->frames + i / 2 + 1;
        }
    }
    figures->peak = peak;
    figures->frames += frames;
    const bool added = ebur128_add_frames_float(figures->meter, samples, frames) == EBUR128_SUCCESS;
    if (figures->frames >= figures->next_reading) {
        read_short_term(figures);
    }
    return added;
}

void output_figures_step(OutputFigures *figures, segue *engine, uint64_t frame)
{
    segue_stats stats = {0};
    segue_get_stats(engine, &stats);
    if (stats.voices > figures->voices) {
        figures->voices = stats.voices;
        figures->voices_frame = frame;
    }
    figures->unheard_voices =
        stats.virtual_voices > figures->unheard_voices ? stats.virtual_voices : figures->unheard_voices;
    figures->cache_bytes = stats.cache_bytes > figures->cache_bytes ? stats.cache_bytes : figures->cache_bytes;
    figures->limited_steps = stats.limited_steps;
}

void output_figures_end(OutputFigures *figures)
{
    keep_longer(&figures->silence, figures->quiet_since, figures->frames);
    read_short_term(figures);
    ebur128_loudness_global(figures->meter, &figures->loudness);
    ebur128_loudness_range(figures->meter, &figures->range);
    ebur128_destroy(&figures->meter);
}
