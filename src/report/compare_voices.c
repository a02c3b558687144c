/* Finds how the same voices are treated differently in two takes. */
#include "report/differences.h"

#include <math.h>
#include <string.h>

#define MOST_NAMES_LISTED 4

static const struct {
    double least; /* that counts */
    const char *unit, *down, *up;
} aspects[ASPECT_COUNT] = {
    [ASPECT_GAIN] = {0.05, " dB", "quieter", "louder"},
    [ASPECT_PITCH] = {0.01, " st", "lower", "higher"},
    [ASPECT_PAN] = {0.01, "", "further left", "further right"},
    [ASPECT_WIDTH] = {0.01, "", "narrower", "wider"},
    [ASPECT_LOW_PASS] = {0.02, " octaves", "lower in its low pass", "higher in its low pass"},
    [ASPECT_HIGH_PASS] = {0.02, " octaves", "lower in its high pass", "higher in its high pass"},
};

/* One stage of gain, with the names that pass through it. */
typedef struct {
    const Track *track;
    Difference difference;
    bool *differs; /* for each slice */
    const char *names;
    uint32_t name_count;
} Stage;

/* The mean over the voices, wherever both takes play the same files and either can be heard. `counted`, which may
 * be null, keeps a slice from counting twice when several tracks add to one difference. */
static bool compare_track(const Comparison *comparison, const Track *track, Difference *difference, bool *counted)
{
    bool differs = false;
    enum { VALUE = ASPECT_HEARD + 1 };
    TrackReader readers[2][VALUE + 1];
    for (int side = OLD; side <= NEW; side++) {
        for (int aspect = 0; aspect <= VALUE; aspect++) {
            const uint64_t key = aspect == VALUE ? track->key : track_key((Aspect)aspect, track->name, NULL, NULL);
            readers[side][aspect] = track_reader(&comparison->takes[side], key);
        }
    }
    for (uint32_t slice = 0; slice < comparison->takes[NEW].slice_count; slice++) {
        float old[VALUE + 1];
        float new[VALUE + 1];
        for (int aspect = 0; aspect <= VALUE; aspect++) {
            old[aspect] = track_value(&readers[OLD][aspect], slice);
            new[aspect] = track_value(&readers[NEW][aspect], slice);
        }
        if (old[ASPECT_VOICES] == new[ASPECT_VOICES] && old[ASPECT_FILES] == new[ASPECT_FILES] &&
            old[ASPECT_HEARD] + new[ASPECT_HEARD] > 0) {
            const double amount = ((double)new[VALUE] - old[VALUE]) / new[ASPECT_VOICES];
            if (fabs(amount) >= aspects[track->aspect].least) {
                difference_add(difference, slice, amount);
                differs = true;
                if (counted) {
                    difference->slices -= counted[slice];
                    counted[slice] = true;
                }
            }
        }
    }
    return differs;
}

static const char *finding_for(Comparison *comparison, Aspect aspect, const Difference *difference)
{
    const double largest = difference_largest(difference);
    const bool steady = difference->most - difference->least < aspects[aspect].least;
    return arena_format(&comparison->arena, "%s%.*f%s %s, %s", steady ? "" : "up to ", aspect == ASPECT_GAIN ? 1 : 2,
                        fabs(largest), aspects[aspect].unit, largest < 0 ? aspects[aspect].down : aspects[aspect].up,
                        difference_time(comparison, difference));
}

typedef struct {
    Map places;
    Stage *items;
    uint32_t count;
} Stages;

static void compare_gain(Comparison *comparison, Stages *stages, const Track *track)
{
    Arena *arena = &comparison->arena;
    const uint32_t index = index_for(&stages->places, arena, KEY_OF(track->stage), stages->count);
    if (index == stages->count) {
        *APPEND(arena, stages->items, stages->count) = (Stage){
            .track = track, .names = "", .differs = ARENA_ARRAY(arena, bool, comparison->takes[NEW].slice_count)};
    }
    Stage *stage = &stages->items[index];
    if (compare_track(comparison, track, &stage->difference, stage->differs) &&
        ++stage->name_count <= MOST_NAMES_LISTED) {
        stage->names = arena_format(arena, "%s%s%s", stage->names, stage->name_count > 1 ? ", " : "", track->name);
    }
}

static void find_in_stage(Comparison *comparison, const Stage *stage)
{
    Arena *arena = &comparison->arena;
    const uint32_t unlisted = stage->name_count > MOST_NAMES_LISTED ? stage->name_count - MOST_NAMES_LISTED : 0;
    const bool is_own = stage->name_count == 1 && strcmp(stage->track->stage_name, stage->names) == 0;
    ADD_ROW(&comparison->findings, stage->track->stage, stage->track->place,
            arena_format(arena, "%s%s%s%s", finding_for(comparison, ASPECT_GAIN, &stage->difference),
                         is_own ? "" : ", in ", is_own ? "" : stage->names,
                         unlisted ? arena_format(arena, " and %u more", (unsigned)unlisted) : ""));
}

void compare_voices(Comparison *comparison)
{
    Stages stages = {0};
    for (int side = NEW; side >= OLD; side--) {
        const Take *take = &comparison->takes[side];
        for (uint32_t i = 0; i < take->track_count; i++) {
            const Track *track = &take->tracks[i];
            Difference difference = {0};
            if (!aspects[track->aspect].unit ||
                (side == OLD && map_get(&comparison->takes[NEW].track_places, track->key) != MAP_ABSENT)) {
                continue;
            }
            if (track->aspect == ASPECT_GAIN) {
                compare_gain(comparison, &stages, track);
            } else {
                compare_track(comparison, track, &difference, NULL);
            }
            if (difference.slices > 0) {
                find_in_playable(comparison, track->name, finding_for(comparison, track->aspect, &difference));
            }
        }
    }
    for (uint32_t i = 0; i < stages.count; i++) {
        if (stages.items[i].name_count > 0) {
            find_in_stage(comparison, &stages.items[i]);
        }
    }
}
