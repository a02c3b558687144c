/* A sliding window of each step's energy and peak. */
#include "dsp/meter.h"

#include <math.h>

#define WINDOWS_PER_SECOND 10

void meter_start(Meter *meter, uint32_t rate)
{
    uint32_t steps = (rate / WINDOWS_PER_SECOND + ROW_FRAMES / 2) / ROW_FRAMES;
    steps = steps > 0 ? steps : 1;
    uint32_t steps_per_slot = (steps + METER_SLOTS - 1) / METER_SLOTS;
    *meter = (Meter){.slot_count = steps / steps_per_slot, .steps_per_slot = steps_per_slot};
}

static float larger(float left, float right)
{
    return left > right ? left : right;
}

static void recount(Meter *meter)
{
    double energy = 0;
    float peak = 0;
    for (uint32_t slot = 0; slot < meter->slot_count; slot++) {
        energy += meter->slots[slot].energy;
        peak = larger(peak, meter->slots[slot].peak);
    }
    meter->energy = energy;
    meter->peak = peak;
}

void meter_add(Meter *meter, Loudness step)
{
    if (step.peak > 0) {
        meter->slots_until_silent = meter->slot_count + 1;
    } else if (meter_is_silent(meter)) {
        return;
    }
    Loudness newest = {meter->gathered.energy + step.energy, larger(meter->gathered.peak, step.peak)};
    if (++meter->steps_gathered < meter->steps_per_slot) {
        meter->gathered = newest;
        return;
    }
    meter->gathered = (Loudness){0};
    meter->steps_gathered = 0;
    meter->slots_until_silent--;

    Loudness oldest = meter->slots[meter->next_slot];
    meter->slots[meter->next_slot] = newest;
    meter->next_slot = meter->next_slot + 1 < meter->slot_count ? meter->next_slot + 1 : 0;
    /* Counting afresh as the peak leaves also clears the rounding that the running sum has gathered. */
    if (oldest.peak == meter->peak && newest.peak < meter->peak) {
        recount(meter);
    } else {
        meter->energy += (double)newest.energy - oldest.energy;
        meter->peak = larger(meter->peak, newest.peak);
    }
}

float meter_rms(const Meter *meter)
{
    double samples = 2.0 * ROW_FRAMES * meter->slot_count * meter->steps_per_slot;
    return meter->energy > 0 ? (float)sqrt(meter->energy / samples) : 0;
}
