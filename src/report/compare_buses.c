/* Finds the buses whose levels differ in two takes, and which of their own keys changed. */
#include "report/differences.h"

#include <math.h>
#include <string.h>

#define LEAST_DECIBELS 0.1
/* A level is compared only where either take's is this far above the floor, since tails differ wildly in decibels. */
#define ABOVE_FLOOR 20

static bool same_value(const Value *one, const Value *other)
{
    for (; one && other; one = one->next, other = other->next) {
        const Place left = one->place;
        const Place right = other->place;
        const bool written = left.source && right.source && left.source->text && right.source->text;
        if (written && (left.length != right.length ||
                        memcmp(left.source->text + left.offset, right.source->text + right.offset, left.length) != 0)) {
            return false;
        }
    }
    return one == other;
}

static bool same_sends(const Treatment *one, const Treatment *other)
{
    bool same = one->send_count == other->send_count;
    for (uint32_t i = 0; same && i < one->send_count; i++) {
        same = same_value(one->sends[i].volume, other->sends[i].volume);
    }
    return same;
}

static bool same_effect(const EffectSpec *one, const EffectSpec *other)
{
    return one->kind == other->kind && one->decay == other->decay && one->damping == other->damping &&
           one->size == other->size && one->pre_delay == other->pre_delay && one->time == other->time &&
           one->dry == other->dry;
}

/* Volumes are left out, since they are found among the gains. */
static const char *changed_keys(Arena *arena, const Bus *old, const Bus *new)
{
    const struct {
        const char *name;
        bool same;
    } keys[] = {
        {"Low Pass", same_value(old->treatment.low_pass, new->treatment.low_pass)},
        {"High Pass", same_value(old->treatment.high_pass, new->treatment.high_pass)},
        {"Pitch", same_value(old->treatment.pitch, new->treatment.pitch)},
        {"Pan", same_value(old->treatment.pan, new->treatment.pan)},
        {"Send", same_sends(&old->treatment, &new->treatment)},
        {"Effect", same_effect(&old->effect, &new->effect)},
    };
    const char *names = NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!keys[i].same) {
            names = names ? arena_format(arena, "%s and %s", names, keys[i].name) : keys[i].name;
        }
    }
    return names;
}

/* Also gives the change in the mean level over the slices that differ. */
static Difference compare_level(const Comparison *comparison, const char *name, double *mean)
{
    const uint64_t key = track_key(ASPECT_BUS, name, NULL, NULL);
    TrackReader readers[] = {track_reader(&comparison->takes[OLD], key), track_reader(&comparison->takes[NEW], key)};
    Difference difference = {0};
    double energy[2] = {0};
    for (uint32_t slice = 0; slice < comparison->takes[NEW].slice_count; slice++) {
        const double old = track_value(&readers[OLD], slice);
        const double new = track_value(&readers[NEW], slice);
        if (fmax(old, new) > ABOVE_FLOOR && fabs(new - old) >= LEAST_DECIBELS) {
            difference_add(&difference, slice, new - old);
            energy[OLD] += pow(10, old / 10);
            energy[NEW] += pow(10, new / 10);
        }
    }
    *mean = difference.slices ? sqrt(energy[NEW] / energy[OLD]) : 1;
    return difference;
}

void compare_buses(Comparison *comparison)
{
    Arena *arena = &comparison->arena;
    const Bank *bank = comparison->banks[NEW];
    for (uint32_t i = 0; i < bank->bus_count; i++) {
        const Bus *bus = &bank->buses[i];
        const uint32_t old = map_get(&comparison->banks[OLD]->bus_names, bus->named.id);
        const char *keys = old == MAP_ABSENT ? NULL : changed_keys(arena, &comparison->banks[OLD]->buses[old], bus);
        double mean = 1;
        const Difference difference = compare_level(comparison, bus->named.name, &mean);
        if (!keys && (difference.slices == 0 || i == MASTER_BUS)) {
            continue;
        }
        const char *level = "its level is the same";
        if (difference.slices > 0) {
            level = arena_format(arena, "level %s overall and %+.1f dB at most, %s", decibel_text(arena, mean),
                                 difference_largest(&difference), difference_time(comparison, &difference));
        }
        ADD_ROW(&comparison->findings, arena_format(arena, "bus %s", bus->named.name),
                where_is(arena, bus->named.place),
                keys ? arena_format(arena, "its %s changed: %s", keys, level) : level);
    }
}
