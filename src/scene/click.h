/* Tells a click from an attack, a drum or noise. */
#pragma once

#include "scene/history.h"

#include <stdbool.h>

/* How far resampling smears an edge, in frames. */
#define CLICK_SMEAR 16U

typedef struct {
    uint64_t frame;
    float size;      /* 0 if there is no click */
    float sharpness; /* of a jump: the third difference there */
    bool is_cut;
} Click;

/* How many frames of history click_at reads on each side of its frame. */
uint32_t click_reach(uint32_t rate);

Click click_at(const History *history, unsigned side, uint64_t frame);
