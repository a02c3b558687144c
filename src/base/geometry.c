/* Vectors, shapes, and where things stand for the listener. */
#include "base/geometry.h"

#define DEGREES_PER_RADIAN ((float)(180 / PI))
/* The sine of the angle below which two directions count as parallel. */
#define PARALLEL_SINE 1e-4F
/* The share of a shape's depth over which its sound glides from the edge to the centre. */
#define GLIDE_DEPTH 0.25F

/* In doubles, so that the squares of a very short vector do not vanish. */
static Vec3 unit_or(Vec3 vector, Vec3 fallback)
{
    const double length = sqrt((double)vector.x * vector.x + (double)vector.y * vector.y + (double)vector.z * vector.z);
    if (length == 0) {
        return fallback;
    }
    return (Vec3){(float)(vector.x / length), (float)(vector.y / length), (float)(vector.z / length)};
}

static Vec3 square_to(Vec3 vector, Vec3 unit)
{
    return vec3_subtract(vector, vec3_scale(unit, vec3_dot(vector, unit)));
}

Listener listener_at_rest(void)
{
    return (Listener){.forward = {0, 0, -1}, .right = {1, 0, 0}, .up = {0, 1, 0}};
}

void listener_turn(Listener *listener, Vec3 facing, Vec3 up)
{
    const Vec3 forward = unit_or(facing, listener->forward);
    Vec3 right = vec3_cross(forward, unit_or(up, listener->up));
    if (vec3_length(right) < PARALLEL_SINE) {
        right = square_to(listener->right, forward);
    }
    if (vec3_length(right) < PARALLEL_SINE) {
        right = vec3_cross(forward, listener->up);
    }
    listener->forward = forward;
    listener->right = unit_or(square_to(right, forward), listener->right);
    listener->up = vec3_cross(listener->right, forward);
}

/* A sphere or capsule is everything within its radius of a core, which is a point or an upright line. */
static Vec3 nearest_on_core(const Shape *shape, Vec3 offset)
{
    return (Vec3){0, shape->kind == SEGUE_SHAPE_CAPSULE ? held_within(offset.y, 0, shape->size.y) : 0, 0};
}

Vec3 shape_nearest(const Shape *shape, Vec3 offset)
{
    if (shape->kind == SEGUE_SHAPE_POINT) {
        return (Vec3){0};
    }
    if (shape->kind == SEGUE_SHAPE_BOX) {
        const Vec3 half = vec3_scale(shape->size, 0.5F);
        return (Vec3){held_within(offset.x, -half.x, half.x), held_within(offset.y, -half.y, half.y),
                      held_within(offset.z, -half.z, half.z)};
    }
    const Vec3 core = nearest_on_core(shape, offset);
    const Vec3 outward = vec3_subtract(offset, core);
    const float length = vec3_length(outward);
    return length <= shape->size.x ? offset : vec3_add(core, vec3_scale(outward, shape->size.x / length));
}

/* A side of no length, as a 2D game's boxes have, has no edge to be near. */
static float share_of_side(float offset, float side)
{
    return side > 0 ? 2 * fabsf(offset) / side : 0;
}

/* For a place inside: 0 at the centre, and 1 at the edge. */
static float share_to_edge(const Shape *shape, Vec3 offset)
{
    if (shape->kind == SEGUE_SHAPE_BOX) {
        return fmaxf(share_of_side(offset.x, shape->size.x),
                     fmaxf(share_of_side(offset.y, shape->size.y), share_of_side(offset.z, shape->size.z)));
    }
    return share_of_side(vec3_length(vec3_subtract(offset, nearest_on_core(shape, offset))), 2 * shape->size.x);
}

ShapeSighting shape_sighting(const Shape *shape, Vec3 position, Vec3 listener)
{
    const Vec3 offset = vec3_subtract(listener, position);
    if (shape->kind == SEGUE_SHAPE_POINT) {
        return (ShapeSighting){vec3_length(offset), position};
    }
    const Vec3 edge = shape_nearest(shape, offset);
    const float distance = vec3_length(vec3_subtract(offset, edge));
    if (distance > 0) {
        return (ShapeSighting){distance, vec3_add(position, edge)};
    }
    const Vec3 centre = nearest_on_core(shape, offset);
    const float glide = held_within((1 - share_to_edge(shape, offset)) / GLIDE_DEPTH, 0, 1);
    return (ShapeSighting){0, vec3_add(position, vec3_add(vec3_scale(offset, 1 - glide), vec3_scale(centre, glide)))};
}

static bool is_flat_world(const Listener *listener, Vec3 position)
{
    return !listener->has_depth && position.z == 0 && listener->position.z == 0 &&
           (fabsf(listener->forward.z) == 1 || fabsf(listener->up.z) > 1 - PARALLEL_SINE * 0.01F);
}

/* As on a map: x is east and y is north. */
static Vec3 seen_from_above(Vec3 vector, bool flat)
{
    return (Vec3){vector.x, flat ? vector.y - vector.z : -vector.z, 0};
}

float bearing_degrees(const Listener *listener, Vec3 position, Vec3 facing)
{
    const bool flat = is_flat_world(listener, position);
    const Vec3 ahead = unit_or(seen_from_above(facing, flat), (Vec3){0, 1, 0});
    const Vec3 towards = unit_or(seen_from_above(vec3_subtract(listener->position, position), flat), ahead);
    const float signed_degrees = atan2f(vec3_cross(towards, ahead).z, vec3_dot(towards, ahead)) * DEGREES_PER_RADIAN;
    const float degrees = signed_degrees < 0 ? signed_degrees + 360 : fabsf(signed_degrees);
    return degrees < 360 ? degrees : 0;
}

float facing_degrees(const Listener *listener, Vec3 position)
{
    const Vec3 towards = unit_or(vec3_subtract(position, listener->position), listener->forward);
    const float radians =
        atan2f(vec3_length(vec3_cross(towards, listener->forward)), vec3_dot(towards, listener->forward));
    return held_within(radians * DEGREES_PER_RADIAN, 0, 180);
}

float pan_towards(const Listener *listener, Vec3 position, float near)
{
    const Vec3 offset = vec3_subtract(position, listener->position);
    const float distance = vec3_length(offset);
    const float reach = distance > near ? distance : near;
    return reach > 0 ? held_within(vec3_dot(offset, listener->right) / reach, -1, 1) : 0;
}
