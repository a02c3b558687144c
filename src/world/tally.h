/* Sums up the members of a field around a listener, one at a time and in any order, as a reading. */
#pragma once

#include "base/draw.h"
#include "world/world.h"

typedef struct {
    Listener listener;
    FieldSpec spec;
    uint32_t count;
    double weight, weighted_pan, weighted_square; /* location and density */
    float leftmost, rightmost;                    /* direction: each held back by its member's remoteness */
    float distances[NEAREST_MEMBERS];
    FieldMember members[FIELD_MEMBERS];
    Vec3 nearest_position, nearest_facing;
    Draw draw;
} Tally;

/* Near and Far are above zero, and finite. `draw` picks the sample of the further members. */
void tally_begin(Tally *tally, const FieldSpec *spec, const Listener *listener, Draw draw);

/* These leave out what is not nearer than Far. Each of `points` is a record that starts with a Vec3. */
void tally_points(Tally *tally, void *const *points, uint32_t count);
void tally_segment(Tally *tally, Vec3 from, Vec3 to);
void tally_emitter(Tally *tally, EmitterSlot emitter, const Pose *pose);

FieldReading tally_reading(const Tally *tally);
