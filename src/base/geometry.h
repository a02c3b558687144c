/* Vectors, shapes, and where things stand for the listener. */
#pragma once

#include "base/number.h"

#include <segue.h>

#include <math.h>

/* In radians. */
#define QUARTER_TURN (PI / 2)

typedef segue_vec3 Vec3;
typedef segue_shape Shape;

/* The three directions are of unit length, and square to each other. */
typedef struct {
    Vec3 position, forward, right, up;
    bool has_depth; /* it or an emitter has been off z = 0 at some time, so this is no 2D game on x and y */
} Listener;

static inline bool vec3_equal(Vec3 left, Vec3 right)
{
    return left.x == right.x && left.y == right.y && left.z == right.z;
}

static inline Vec3 vec3_add(Vec3 left, Vec3 right)
{
    return (Vec3){left.x + right.x, left.y + right.y, left.z + right.z};
}

static inline Vec3 vec3_subtract(Vec3 left, Vec3 right)
{
    return (Vec3){left.x - right.x, left.y - right.y, left.z - right.z};
}

static inline Vec3 vec3_scale(Vec3 vector, float factor)
{
    return (Vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline float vec3_dot(Vec3 left, Vec3 right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static inline Vec3 vec3_cross(Vec3 left, Vec3 right)
{
    return (Vec3){left.y * right.z - left.z * right.y, left.z * right.x - left.x * right.z,
                  left.x * right.y - left.y * right.x};
}

static inline float vec3_length(Vec3 vector)
{
    return sqrtf(vec3_dot(vector, vector));
}

#define FARTHEST_COORDINATE 1e9F

/* Finite, and near enough to the origin that distances cannot overflow. */
static inline bool vec3_is_usable(Vec3 vector)
{
    return fabsf(vector.x) <= FARTHEST_COORDINATE && fabsf(vector.y) <= FARTHEST_COORDINATE &&
           fabsf(vector.z) <= FARTHEST_COORDINATE;
}

/* At the origin, looking along -z. */
Listener listener_at_rest(void);

/* A zero `facing` or `up` keeps the old one. Directions that are parallel still give a sound frame. */
void listener_turn(Listener *listener, Vec3 facing, Vec3 up);

typedef struct {
    float distance; /* to its nearest edge; 0 inside */
    Vec3 point;     /* where it sounds from: that edge, gliding to the centre or axis over the outer quarter inside */
} ShapeSighting;

/* The point of a shape that is nearest to `offset`, both measured from its emitter. */
Vec3 shape_nearest(const Shape *shape, Vec3 offset);

ShapeSighting shape_sighting(const Shape *shape, Vec3 position, Vec3 listener);

/* Where the listener stands around something: 0 up to 360 degrees, clockwise from the way it faces, seen from above.
 * In a 2D game, where everything is at z = 0 and the listener is square to that plane, above is +z and -z counts as +y.
 */
float bearing_degrees(const Listener *listener, Vec3 position, Vec3 facing);

/* Between the listener's gaze and a position: 0 to 180 degrees. */
float facing_degrees(const Listener *listener, Vec3 position);

/* -1 to 1. Within `near` it eases to the centre. */
float pan_towards(const Listener *listener, Vec3 position, float near);
