/* What the parts of a comparison share. */
#pragma once

#include "report/outline.h"
#include "report/table.h"
#include "report/take.h"

enum { OLD, NEW };

typedef struct {
    Arena arena;
    const Scene *scene;
    const RunPlan *plans;
    Take takes[2];
    const Bank *banks[2];
    TextTable findings;
} Comparison;

/* When a figure differs, and by how much. Zeros are no difference. */
typedef struct {
    uint32_t first, last, slices;
    double least, most;
} Difference;

void difference_add(Difference *difference, uint32_t slice, double amount);

/* Of `least` and `most`, the further from zero. */
double difference_largest(const Difference *difference);

/* Such as "from 2.0 to 9.5 s". */
const char *difference_time(Comparison *comparison, const Difference *difference);

/* Adds a finding about the sound, song or the like of this name. */
void find_in_playable(Comparison *comparison, const char *name, const char *finding);

/* In compare_plays.c, compare_voices.c and compare_buses.c. Each adds findings. */
void compare_plays(Comparison *comparison);
void compare_voices(Comparison *comparison);
void compare_buses(Comparison *comparison);
