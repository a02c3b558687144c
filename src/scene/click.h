/* Tells a click from an attack, a drum or noise. */
#pragma once

#include "scene/history.h"

#include <stdbool.h>

typedef struct {
    uint64_t frame;
    float size; /* 0 if there is no click */
    bool is_cut;
} Click;

/* How many frames of history click_at reads on each side of its frame. */
uint32_t click_reach(uint32_t rate);

Click click_at(const History *history, unsigned side, uint64_t frame);
