/* Sums up the members of a field around a listener, one at a time and in any order, as a reading.
 *
 * Everything is worked out from each member's own pan, and never from an angle on the ground, so it holds whichever
 * plane a game lies in. A member's say falls to nothing at Far, so that none arrives with a jump. */
#include "world/tally.h"

#include <string.h>

/* How much pan a member gives up for being near Far, and for being many times Near away. */
#define REMOTENESS_NEAR_FAR  0.35F
#define REMOTENESS_PAST_NEAR 0.3F
/* Members all round have pans whose variance is a half, which is full width. */
#define WIDTH_SQUARED_PER_VARIANCE 2.0
#define DENSITY_LEAN               0.3
/* Keeps a lone member at the edge of range from pulling a density field over. */
#define DENSITY_INERTIA 0.25
#define POINT_BATCH     64U

/* One member as the listener meets it: its pan, and the pans of its two sides. */
typedef struct {
    float distance, pan, left, right;
} Glimpse;

static float lesser(float left, float right)
{
    return left < right ? left : right;
}

static float greater(float left, float right)
{
    return left > right ? left : right;
}

static float remoteness(const Tally *tally, float distance)
{
    const float near = tally->spec.near;
    return REMOTENESS_NEAR_FAR * distance / (tally->spec.far - distance) -
           REMOTENESS_PAST_NEAR * near / greater(distance, near);
}

/* Within Near a member spreads out, until it surrounds a listener who stands on it. */
static Glimpse glimpse_at(const Tally *tally, Vec3 offset, float distance)
{
    const float per_reach = 1 / greater(distance, tally->spec.near);
    const float pan = vec3_dot(offset, tally->listener.right) * per_reach;
    const float spread = 1 - distance * per_reach;
    return (Glimpse){distance, pan, pan - spread, pan + spread};
}

/* Takes in a further part of the same member. */
static void glimpse_widen(Glimpse *glimpse, const Tally *tally, Vec3 offset)
{
    const float distance = greater(vec3_length(offset), glimpse->distance);
    if (distance >= tally->spec.far) {
        return;
    }
    const Glimpse part = glimpse_at(tally, offset, distance);
    const float held_back = remoteness(tally, distance) - remoteness(tally, glimpse->distance);
    glimpse->left = lesser(glimpse->left, part.left + held_back);
    glimpse->right = greater(glimpse->right, part.right - held_back);
}

static inline void weigh(Tally *tally, Glimpse glimpse)
{
    if (tally->spec.mode == FIELD_DIRECTION) {
        const float held_back = remoteness(tally, glimpse.distance);
        tally->leftmost = lesser(tally->leftmost, glimpse.left + held_back);
        tally->rightmost = greater(tally->rightmost, glimpse.right - held_back);
        return;
    }
    const float presence = (tally->spec.far - glimpse.distance) / tally->spec.far;
    float weight = presence * presence;
    if (tally->spec.mode == FIELD_LOCATION) {
        weight /= greater(glimpse.distance, tally->spec.near);
    }
    const double half_width = (glimpse.right - glimpse.left) * 0.5F;
    const double pan = glimpse.pan;
    tally->weight += weight;
    tally->weighted_pan += weight * pan;
    tally->weighted_square += weight * (pan * pan + half_width * half_width / WIDTH_SQUARED_PER_VARIANCE);
}

/* Reservoir sampling, among those that are not nearest. A linear congruential step is random enough to choose by. */
static inline void sample(Tally *tally, FieldMember member)
{
    uint32_t place = tally->count;
    if (place >= FIELD_MEMBERS) {
        tally->draw = tally->draw * 6364136223846793005U + 1442695040888963407U;
        place = NEAREST_MEMBERS + draw_below(tally->draw, tally->count - NEAREST_MEMBERS + 1);
    }
    if (place < FIELD_MEMBERS) {
        tally->members[place] = member;
    }
}

static void rank(Tally *tally, FieldMember member, float distance, Vec3 position, Vec3 facing)
{
    uint32_t place = tally->count;
    if (place >= NEAREST_MEMBERS) {
        place = NEAREST_MEMBERS - 1;
        sample(tally, tally->members[place]);
    }
    for (; place > 0 && tally->distances[place - 1] > distance; place--) {
        tally->distances[place] = tally->distances[place - 1];
        tally->members[place] = tally->members[place - 1];
    }
    tally->distances[place] = distance;
    tally->members[place] = member;
    if (place == 0) {
        tally->nearest_position = position;
        tally->nearest_facing = facing;
    }
}

/* `pose` is null for what has no facing of its own. */
static inline void admit(Tally *tally, Glimpse glimpse, FieldMember member, const Pose *pose)
{
    weigh(tally, glimpse);
    if (glimpse.distance >= tally->distances[NEAREST_MEMBERS - 1]) {
        sample(tally, member);
    } else if (pose) {
        rank(tally, member, glimpse.distance, pose->position, pose->facing);
    } else {
        rank(tally, member, glimpse.distance, member.position, (Vec3){0, 0, -1});
    }
    tally->count++;
}

void tally_begin(Tally *tally, const FieldSpec *spec, const Listener *listener, Draw draw)
{
    *tally = (Tally){.listener = *listener, .spec = *spec, .leftmost = INFINITY, .rightmost = -INFINITY, .draw = draw};
    for (uint32_t place = 0; place < NEAREST_MEMBERS; place++) {
        tally->distances[place] = INFINITY;
    }
}

/* Sifts first, with no branch, because whether a point is in range cannot be predicted. */
static void tally_batch(Tally *tally, void *const *points, uint32_t count)
{
    const Vec3 origin = tally->listener.position;
    Vec3 kept[POINT_BATCH];
    float distances[POINT_BATCH] = {0};
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        const Vec3 point = *(const Vec3 *)points[index];
        const float distance = vec3_length(vec3_subtract(point, origin));
        kept[kept_count] = point;
        distances[kept_count] = distance;
        kept_count += distance < tally->spec.far;
    }
    for (uint32_t index = 0; index < kept_count; index++) {
        const Glimpse glimpse = glimpse_at(tally, vec3_subtract(kept[index], origin), distances[index]);
        admit(tally, glimpse, (FieldMember){NO_EMITTER, kept[index]}, NULL);
    }
}

void tally_points(Tally *tally, void *const *points, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += POINT_BATCH) {
        tally_batch(tally, points + first, count - first < POINT_BATCH ? count - first : POINT_BATCH);
    }
}

/* A segment as the listener sees it: from `start` to `end`, along `direction`, measured from the nearest `foot`. */
typedef struct {
    Vec3 foot, direction;
    float start, end;
} Stretch;

/* In doubles, because a segment may be a million times longer than its distance. */
static Stretch stretch_between(Vec3 from, Vec3 to, Vec3 origin)
{
    const double offset[3] = {(double)from.x - origin.x, (double)from.y - origin.y, (double)from.z - origin.z};
    const double span[3] = {(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    const double length = sqrt(span[0] * span[0] + span[1] * span[1] + span[2] * span[2]);
    const double scale = length > 0 ? 1 / length : 0;
    const double start = (offset[0] * span[0] + offset[1] * span[1] + offset[2] * span[2]) * scale;
    const double back = start * scale;
    return (Stretch){
        {(float)(offset[0] - span[0] * back), (float)(offset[1] - span[1] * back), (float)(offset[2] - span[2] * back)},
        {(float)(span[0] * scale), (float)(span[1] * scale), (float)(span[2] * scale)},
        (float)start,
        (float)(start + length),
    };
}

static Vec3 stretch_at(const Stretch *stretch, float along)
{
    return vec3_add(stretch->foot,
                    vec3_scale(stretch->direction, lesser(greater(along, stretch->start), stretch->end)));
}

/* Where the sides of something long or wide are looked for, in multiples of its distance. */
static const float probes[] = {-3, -1.25F, -0.5F, 0.5F, 1.25F, 3};

void tally_segment(Tally *tally, Vec3 from, Vec3 to)
{
    const Stretch stretch = stretch_between(from, to, tally->listener.position);
    const Vec3 nearest = stretch_at(&stretch, 0);
    const float distance = vec3_length(nearest);
    if (distance >= tally->spec.far) {
        return;
    }
    Glimpse glimpse = glimpse_at(tally, nearest, distance);
    glimpse_widen(&glimpse, tally, stretch_at(&stretch, stretch.start));
    glimpse_widen(&glimpse, tally, stretch_at(&stretch, stretch.end));
    for (size_t probe = 0; probe < COUNT_OF(probes); probe++) {
        const float along = probes[probe] * greater(distance, tally->spec.near);
        if (along > stretch.start && along < stretch.end) {
            glimpse_widen(&glimpse, tally, stretch_at(&stretch, along));
        }
    }
    admit(tally, glimpse, (FieldMember){NO_EMITTER, vec3_add(tally->listener.position, nearest)}, NULL);
}

void tally_emitter(Tally *tally, EmitterSlot emitter, const Pose *pose)
{
    const ShapeSighting sighting = shape_sighting(&pose->shape, pose->position, tally->listener.position);
    if (sighting.distance >= tally->spec.far) {
        return;
    }
    const Vec3 origin = vec3_subtract(tally->listener.position, pose->position);
    Glimpse glimpse = glimpse_at(tally, vec3_subtract(shape_nearest(&pose->shape, origin), origin), sighting.distance);
    for (size_t probe = 0; pose->shape.kind != SEGUE_SHAPE_POINT && probe < COUNT_OF(probes); probe++) {
        const Vec3 aside =
            vec3_scale(tally->listener.right, probes[probe] * greater(sighting.distance, tally->spec.near));
        glimpse_widen(&glimpse, tally, vec3_subtract(shape_nearest(&pose->shape, vec3_add(origin, aside)), origin));
    }
    if (sighting.distance == 0) {
        glimpse.pan = pan_towards(&tally->listener, sighting.point, tally->spec.near);
    }
    admit(tally, glimpse, (FieldMember){emitter, sighting.point}, pose);
}

static void read_pan_and_width(const Tally *tally, FieldReading *reading)
{
    if (tally->spec.mode == FIELD_DIRECTION) {
        const float nearest = remoteness(tally, tally->distances[0]);
        const float left = greater(tally->leftmost - nearest, -1);
        const float right = lesser(tally->rightmost + nearest, 1);
        reading->pan = (left + right) / 2;
        reading->width = greater(right - left, 0) / 2;
    } else if (tally->spec.mode == FIELD_DENSITY) {
        reading->pan = (float)(DENSITY_LEAN * tally->weighted_pan / (tally->weight + DENSITY_INERTIA));
        reading->width = 1;
    } else {
        const double pan = tally->weighted_pan / tally->weight;
        const double variance = fmax(tally->weighted_square / tally->weight - pan * pan, 0);
        reading->pan = (float)pan;
        reading->width = (float)fmin(sqrt(WIDTH_SQUARED_PER_VARIANCE * variance), 1);
    }
    reading->pan = greater(lesser(reading->pan, 1), -1);
}

FieldReading tally_reading(const Tally *tally)
{
    FieldReading reading = {.distance = tally->distances[0], .count = tally->count};
    if (tally->count == 0) {
        return reading;
    }
    reading.bearing = bearing_degrees(&tally->listener, tally->nearest_position, tally->nearest_facing);
    reading.facing = facing_degrees(&tally->listener, tally->members[0].position);
    reading.density = (float)tally->count < tally->spec.full_at ? (float)tally->count / tally->spec.full_at : 1;
    reading.member_count = tally->count < FIELD_MEMBERS ? tally->count : FIELD_MEMBERS;
    memcpy(reading.members, tally->members, sizeof reading.members);
    read_pan_and_width(tally, &reading);
    return reading;
}
