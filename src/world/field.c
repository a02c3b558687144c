/* One field: its members, and the query of them that may be spread over several updates. */
#include "world/field.h"

#define BATCH 64
/* Beyond any distance between usable vectors, however they are attached. */
#define LARGEST_RANGE  1e11F
#define SMALLEST_RANGE 1e-6F
/* Covers rounding, where a sphere stands in for something. */
#define RADIUS_MARGIN 1.0001F
#define WORK_TO_BEGIN 32

typedef struct {
    SizedNode sized;
    Vec3 from, to;
} Segment;

static const size_t strides[MEMBER_KINDS] = {sizeof(GridNode), sizeof(Segment), sizeof(Membership)};
/* What tallying one costs, beyond finding it. */
static const uint32_t extra_work[MEMBER_KINDS] = {0, 5, 4};
#define EXTRA_WORK_FOR_SHAPE 12

Field *field_create(const Allocator *allocator, const FieldSpec *spec)
{
    Field *field = memory_zeroed(allocator, 1, sizeof *field);
    if (!field) {
        return NULL;
    }
    for (MemberKind kind = 0; kind < MEMBER_KINDS; kind++) {
        field->grids[kind].stride = strides[kind];
    }
    field_set_spec(field, spec);
    return field;
}

void field_destroy(Field *field, const Allocator *allocator)
{
    for (MemberKind kind = 0; kind < MEMBER_KINDS; kind++) {
        grid_free(&field->grids[kind], allocator);
    }
    memory_free(allocator, field);
}

static void abandon_query(Field *field)
{
    field->stale |= field->querying;
    field->querying = false;
}

void field_set_spec(Field *field, const FieldSpec *spec)
{
    field->spec = *spec;
    field->spec.far = fminf(fmaxf(spec->far, SMALLEST_RANGE), LARGEST_RANGE);
    field->spec.near = fminf(fmaxf(spec->near, SMALLEST_RANGE), field->spec.far);
    for (MemberKind kind = 0; kind < MEMBER_KINDS; kind++) {
        grid_set_range(&field->grids[kind], field->spec.far);
    }
    field->querying = field->answered = field->has_news = false;
    field->stale = true;
}

/* Judged from where the last query began: if the listener has moved since, the field is stale already. */
static void note_change(Field *field, Vec3 centre, float radius)
{
    if (!field->stale) {
        const Vec3 offset = vec3_subtract(centre, field->tally.listener.position);
        const float reach = (field->spec.far + radius) * RADIUS_MARGIN;
        field->stale = vec3_dot(offset, offset) <= reach * reach;
    }
}

static bool reserve(Field *field, const Allocator *allocator, MemberKind kind, size_t count)
{
    Grid *grid = &field->grids[kind];
    const uint32_t bucket_count = grid->bucket_count;
    const bool reserved = grid_reserve(grid, allocator, count);
    if (grid->bucket_count != bucket_count) {
        abandon_query(field);
    }
    return reserved;
}

static NodeIndex add_node(Field *field, MemberKind kind, Vec3 centre, float radius)
{
    note_change(field, centre, radius);
    return grid_add(&field->grids[kind], centre, radius);
}

static NodeIndex add_segment(Field *field, Vec3 from, Vec3 to)
{
    const Vec3 centre = vec3_scale(vec3_add(from, to), 0.5F);
    const float radius = fmaxf(vec3_length(vec3_subtract(from, centre)), vec3_length(vec3_subtract(to, centre)));
    const NodeIndex index = add_node(field, MEMBER_SEGMENT, centre, radius);
    Segment *segment = (Segment *)grid_node(&field->grids[MEMBER_SEGMENT], index);
    segment->from = from;
    segment->to = to;
    return index;
}

bool field_add(Field *field, const Allocator *allocator, MemberKind kind, const Vec3 *points, size_t count,
               NodeIndex *first)
{
    /* A line through one point is a segment of no length. */
    const size_t reach = kind == MEMBER_SEGMENT && count > 1;
    if (!reserve(field, allocator, kind, count - reach)) {
        return false;
    }
    for (size_t at = 0; at < count - reach; at++) {
        const NodeIndex index = kind == MEMBER_POINT ? add_node(field, kind, points[at], 0)
                                                     : add_segment(field, points[at], points[at + reach]);
        grid_node(&field->grids[kind], index)->sibling = *first;
        *first = index;
    }
    return true;
}

void field_remove_list(Field *field, MemberKind kind, NodeIndex first)
{
    Grid *grid = &field->grids[kind];
    for (NodeIndex index = first; index != NO_NODE;) {
        const GridNode *node = grid_node(grid, index);
        const NodeIndex sibling = node->sibling;
        note_change(field, node->centre, kind == MEMBER_POINT ? 0 : ((const SizedNode *)node)->radius);
        grid_remove(grid, index);
        index = sibling;
    }
}

/* From its emitter to its furthest part. */
static float shape_radius(const Shape *shape)
{
    switch (shape->kind) {
    case SEGUE_SHAPE_SPHERE:
        return shape->size.x;
    case SEGUE_SHAPE_BOX:
        return vec3_length(shape->size) / 2;
    case SEGUE_SHAPE_CAPSULE:
        return shape->size.x + shape->size.y;
    default:
        return 0;
    }
}

/* Returns the work beyond that of a plain emitter. */
static uint32_t count_once(Membership *membership)
{
    Field *field = membership->field;
    if (membership->counted_in == field->serial) {
        return 0;
    }
    membership->counted_in = field->serial;
    tally_emitter(&field->tally, membership->emitter, membership->pose);
    return membership->pose->shape.kind == SEGUE_SHAPE_POINT ? 0 : EXTRA_WORK_FOR_SHAPE;
}

Membership *field_join(Field *field, const Allocator *allocator, EmitterSlot emitter, const Pose *pose)
{
    if (!reserve(field, allocator, MEMBER_EMITTER, 1)) {
        return NULL;
    }
    const NodeIndex index = add_node(field, MEMBER_EMITTER, pose->position, shape_radius(&pose->shape));
    Membership *membership = (Membership *)grid_node(&field->grids[MEMBER_EMITTER], index);
    *membership = (Membership){membership->sized, index, emitter, field->serial, pose, field, NULL};
    return membership;
}

void membership_follow(Membership *membership)
{
    Field *field = membership->field;
    const Pose *pose = membership->pose;
    const float radius = shape_radius(&pose->shape);
    note_change(field, membership->sized.node.centre, membership->sized.radius);
    note_change(field, pose->position, radius);
    /* One that slips into a cell which the query has passed would otherwise be missing from a reading. */
    if (grid_move(&field->grids[MEMBER_EMITTER], membership->index, pose->position, radius) && field->querying) {
        count_once(membership);
    }
}

static bool forget_emitter(FieldMember members[FIELD_MEMBERS], uint32_t count, EmitterSlot emitter)
{
    for (uint32_t place = 0; place < count && place < FIELD_MEMBERS; place++) {
        if (members[place].emitter == emitter) {
            members[place].emitter = NO_EMITTER;
            return true;
        }
    }
    return false;
}

/* Its slot may go to another emitter before the next query ends, so until then it stands in readings as a point. */
void membership_end(Membership *membership)
{
    Field *field = membership->field;
    forget_emitter(field->tally.members, field->tally.count, membership->emitter);
    if (forget_emitter(field->reading.members, field->reading.member_count, membership->emitter)) {
        field->has_news = field->answered;
    }
    note_change(field, membership->sized.node.centre, membership->sized.radius);
    grid_remove(&field->grids[MEMBER_EMITTER], membership->index);
}

static void begin_query(Field *field, const Listener *listener)
{
    field->stale = false;
    field->querying = true;
    field->serial++;
    tally_begin(&field->tally, &field->spec, listener, draw_with(field->spec.id, field->serial));
    for (MemberKind kind = 0; kind < MEMBER_KINDS; kind++) {
        grid_walk_begin(&field->grids[kind], listener->position);
    }
}

static uint32_t query_batch(Field *field, MemberKind kind)
{
    void *found[BATCH];
    uint32_t work = 0;
    const uint32_t count = grid_walk_step(&field->grids[kind], found, BATCH, &work);
    if (kind == MEMBER_POINT) {
        tally_points(&field->tally, found, count);
        return work;
    }
    for (uint32_t index = 0; index < count; index++) {
        if (kind == MEMBER_SEGMENT) {
            const Segment *segment = found[index];
            tally_segment(&field->tally, segment->from, segment->to);
        } else {
            work += count_once(found[index]);
        }
    }
    return work + count * extra_work[kind];
}

static bool same_reading(const FieldReading *left, const FieldReading *right)
{
    bool same = left->distance == right->distance && left->bearing == right->bearing && left->facing == right->facing &&
                left->count == right->count && left->pan == right->pan && left->width == right->width;
    for (uint32_t place = 0; same && place < left->member_count; place++) {
        same = left->members[place].emitter == right->members[place].emitter &&
               vec3_equal(left->members[place].position, right->members[place].position);
    }
    return same;
}

static void end_query(Field *field)
{
    const FieldReading reading = tally_reading(&field->tally);
    field->has_news |= !field->answered || !same_reading(&reading, &field->reading);
    field->reading = reading;
    field->answered = true;
    field->querying = false;
}

uint32_t field_work(Field *field, const Listener *listener, uint32_t allowance)
{
    uint32_t work = 1;
    if (!field->querying) {
        begin_query(field, listener);
        work = WORK_TO_BEGIN;
    }
    for (MemberKind kind = 0; kind < MEMBER_KINDS; kind++) {
        while (field->grids[kind].walk.under_way) {
            if (work >= allowance) {
                return work;
            }
            work += query_batch(field, kind);
        }
    }
    end_query(field);
    return work;
}
