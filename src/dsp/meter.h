/* The loudness of a stereo signal over its last 100 ms. */
#pragma once

#include "dsp/kernels.h"

#define METER_SLOTS 80

typedef struct {
    double energy;
    float peak;
    uint32_t slots_until_silent; /* 0 while there is nothing in the window */
    uint32_t slot_count, next_slot;
    uint32_t steps_per_slot, steps_gathered; /* at high rates several steps share a slot */
    Loudness gathered;
    Loudness slots[METER_SLOTS];
} Meter;

void meter_start(Meter *meter, uint32_t rate);
void meter_add(Meter *meter, Loudness step);
float meter_rms(const Meter *meter);

static inline bool meter_is_silent(const Meter *meter)
{
    return meter->slots_until_silent == 0;
}
