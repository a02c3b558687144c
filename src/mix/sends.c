/* The gliding sends of a voice or a bus. */
#include "mix/graph.h"

/* With no room left, the quietest of those that are fading out gives way. */
static SendGlide *send_to(Sends *sends, BusIndex bus)
{
    SendGlide *spare = NULL;
    for (uint32_t index = 0; index < sends->count; index++) {
        SendGlide *send = &sends->each[index];
        if (send->bus == bus) {
            return send;
        }
        if (!spare || (send->target == 0 && (spare->target != 0 || send->gain.to < spare->gain.to))) {
            spare = send;
        }
    }
    if (!spare || sends->count < COUNT_OF(sends->each)) {
        spare = &sends->each[sends->count++];
    }
    *spare = (SendGlide){.bus = bus};
    return spare;
}

void sends_aim(Sends *sends, const Send *targets, uint32_t count, uint32_t bus_limit, uint32_t steps)
{
    float old_targets[COUNT_OF(sends->each)] = {0};
    for (uint32_t index = 0; index < sends->count; index++) {
        old_targets[index] = sends->each[index].target;
        sends->each[index].target = 0;
    }
    for (uint32_t index = 0; index < count && index < MAX_SENDS; index++) {
        float gain = usable_gain(targets[index].gain);
        if (targets[index].bus < bus_limit && gain != 0) {
            send_to(sends, targets[index].bus)->target += gain;
        }
    }
    for (uint32_t index = 0; index < sends->count; index++) {
        SendGlide *send = &sends->each[index];
        if (steps == 0) {
            send->gain = (Ramp){send->target, send->target};
        } else if (send->target != old_targets[index] || (send->target != send->gain.to && !sends->moving)) {
            sends->steps_left = steps;
            sends->moving = true;
        }
    }
}

void sends_advance(Sends *sends)
{
    for (uint32_t index = sends->count; index-- > 0;) {
        SendGlide *send = &sends->each[index];
        send->gain = (Ramp){send->gain.to, glide(send->gain.to, send->target, sends->steps_left)};
        if (ramp_stays_at(send->gain, 0)) {
            *send = sends->each[--sends->count];
        }
    }
    sends->moving = sends->steps_left > 0;
    sends->steps_left -= sends->moving;
}

void sends_carry_over(Sends *sends, const MixGraph *old, const MixGraph *graph, uint32_t bus_limit)
{
    for (uint32_t index = sends->count; index-- > 0;) {
        SendGlide *send = &sends->each[index];
        send->bus = graph_counterpart(old, send->bus, graph);
        if (send->bus >= bus_limit) {
            *send = sends->each[--sends->count];
        }
    }
}
