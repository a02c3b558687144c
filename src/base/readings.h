/* What the world tells the sequencer: a pose for each emitter, and a few numbers for each field. */
#pragma once

#include "base/geometry.h"

typedef uint32_t EmitterSlot;
#define NO_EMITTER UINT32_MAX

/* In world space, with attachment worked out. */
typedef struct {
    Vec3 position, facing;
    Shape shape;
    EmitterSlot parent; /* chains are at most MAX_ATTACHMENT_DEPTH long, and never circular */
} Pose;

#define MAX_ATTACHMENT_DEPTH 8

#define NEAREST_MEMBERS 8
#define FIELD_MEMBERS   16

typedef struct {
    EmitterSlot emitter; /* NO_EMITTER for a point or a line */
    Vec3 position;
} FieldMember;

/* Of the members within the field's Far. With none, the distance is infinite and the rest are zero. */
typedef struct {
    float distance;        /* to the nearest */
    float bearing, facing; /* of the nearest */
    uint32_t count;        /* a line counts as one for each of its segments in range */
    float density;         /* 0 to 1: the count over Full At */
    float pan, width;      /* -1 to 1 and 0 to 1, by the field's mode; continuous as members come into range */
    uint32_t member_count;
    FieldMember members[FIELD_MEMBERS]; /* up to NEAREST_MEMBERS in order, and then a fair sample of the rest */
} FieldReading;

typedef enum { FIELD_LOCATION, FIELD_DIRECTION, FIELD_DENSITY } FieldMode;
