/* Listens to the output, in memory that does not grow with the scene. */
#pragma once

#include "scene/click.h"

#include <stddef.h>

typedef struct {
    uint64_t start, length;
} Gap;

/* It runs `lag` frames behind what it is fed, because a click is known by what follows it. */
typedef struct {
    History history;
    uint64_t fed, lag;
    uint64_t first_sound, sound_until; /* the second is 0 until there has been any */
    Click click;                       /* the latest */
    bool finds_clicks;
    bool (*passes_click)(void *user, Click click); /* optional: true for one that is no fault */
    void *user;
    Gap *gaps; /* those that no later one is as long as */
    size_t gap_count, gap_capacity;
} Monitor;

/* `window` is how far back from monitor_now the history will be read. False if memory runs out. */
bool monitor_init(Monitor *monitor, uint32_t rate, uint64_t window, bool finds_clicks);
bool monitor_feed(Monitor *monitor, const float *samples, size_t frames);
void monitor_free(Monitor *monitor);

/* All that follows is measured from `first` up to this frame. */
uint64_t monitor_now(const Monitor *monitor);

double monitor_rms(const Monitor *monitor, unsigned side, uint64_t first);
double monitor_tone(const Monitor *monitor, unsigned side, uint64_t first, double hertz);
Gap monitor_longest_gap(const Monitor *monitor, uint64_t first);
