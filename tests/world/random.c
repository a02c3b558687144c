/* Random worlds, changed at random, against a search of every member. */
#include "observer.h"
#include "world/tally.h"

#include <stdlib.h>
#include <string.h>

#define FIELDS       3
#define EMITTERS     24
#define CHUNKS       6
#define MOST_MEMBERS 60000
#define LARGEST_CALL 700

/* A point is a segment whose ends are the same. */
typedef struct {
    NameId field, chunk;
    Vec3 from, to;
} Member;

typedef struct {
    Observer *seen;
    Draw draw;
    float centre, reach;
    int plane;
    FieldSpec specs[FIELDS];
    uint32_t field_count;
    Member members[MOST_MEMBERS];
    size_t member_count;
    EmitterSlot slots[EMITTERS];
    bool joined[EMITTERS][FIELDS + 1]; /* by the field's id */
    uint32_t failures, members_found;
} Model;

/* Half are on a lattice that every cell's border lies on, where many coincide. */
static Vec3 random_place(Model *model)
{
    const bool on_lattice = random_below(&model->draw, 2);
    float along[3];
    for (int axis = 0; axis < 3; axis++) {
        const float offset = random_between(&model->draw, -model->reach, model->reach);
        along[axis] = axis == model->plane ? 0 : model->centre + (on_lattice ? 4 * roundf(offset / 4) : offset);
    }
    return (Vec3){along[0], along[1], along[2]};
}

static void reload(Model *model)
{
    const float ranges[] = {0.5F, 8, 16, 16, 37.3F, 64, 1000, INFINITY};
    FieldSpec specs[FIELDS];
    const uint32_t count = FIELDS - random_below(&model->draw, 2);
    const uint32_t first = random_below(&model->draw, FIELDS);
    for (uint32_t field = 0; field < FIELDS; field++) {
        specs[field] = (FieldSpec){(first + field) % FIELDS + 1, (FieldMode)random_below(&model->draw, 3), 0.4F,
                                   ranges[random_below(&model->draw, COUNT_OF(ranges))], 10};
    }
    if (!world_set_fields(model->seen->world, specs, count)) {
        model->failures++;
        return;
    }
    memcpy(model->specs, specs, sizeof specs);
    model->field_count = count;
}

static void add_members(Model *model, uint32_t field, bool as_line)
{
    Vec3 points[LARGEST_CALL];
    const uint32_t count = random_below(&model->draw, !as_line && random_below(&model->draw, 3) ? LARGEST_CALL : 8);
    for (uint32_t point = 0; point < count; point++) {
        const Vec3 place = random_place(model);
        const bool is_short = as_line && point > 0 && random_below(&model->draw, 2);
        points[point] = is_short ? vec3_add(points[point - 1], (Vec3){3, 0, 0}) : place;
    }
    const NameId chunk = random_below(&model->draw, CHUNKS);
    if (!(as_line ? world_add_line : world_add_points)(model->seen->world, field, chunk, points, count)) {
        model->failures++;
        return;
    }
    const uint32_t step = as_line && count > 1;
    for (uint32_t point = 0; point + step < count; point++) {
        model->members[model->member_count++] =
            (Member){model->specs[field].id, chunk, points[point], points[point + step]};
    }
}

static void remove_chunk(Model *model)
{
    const NameId chunk = 1 + random_below(&model->draw, CHUNKS - 1);
    world_remove_chunk(model->seen->world, chunk);
    size_t kept = 0;
    for (size_t member = 0; member < model->member_count; member++) {
        model->members[kept] = model->members[member];
        kept += model->members[member].chunk != chunk;
    }
    model->member_count = kept;
}

static void change_emitter(Model *model, uint32_t field)
{
    World *world = model->seen->world;
    const uint32_t number = random_below(&model->draw, EMITTERS);
    EmitterSlot *slot = &model->slots[number];
    bool *joined = &model->joined[number][model->specs[field].id];
    const char name[] = {(char)('a' + number), 0};
    if (world_name_emitter(world, name_id(name), name, slot) != SEGUE_OK) {
        model->failures++;
        return;
    }
    const float size = powf(10, random_between(&model->draw, -1, 3));
    const uint32_t action = random_below(&model->draw, 12);
    if (action < 4) {
        *joined = world_join(world, field, *slot);
        model->failures += !*joined;
    } else if (action < 8) {
        world_move(world, *slot, random_place(model), (Vec3){size - 1, 0, 1});
    } else if (action == 8) {
        world_set_shape(world, *slot, (Shape){random_below(&model->draw, 4), {size, 2 * size, size / 2}});
    } else if (action == 9) {
        world_attach(world, *slot, model->slots[random_below(&model->draw, EMITTERS)]);
    } else if (action == 10) {
        world_leave(world, field, *slot);
        *joined = false;
    } else {
        world_remove_emitter(world, *slot);
        *slot = NO_EMITTER;
        memset(model->joined[number], 0, sizeof model->joined[number]);
    }
}

static void change_something(Model *model)
{
    const uint32_t field = random_below(&model->draw, model->field_count);
    const uint32_t action = random_below(&model->draw, 24);
    if (action < 5) {
        add_members(model, field, action < 2);
    } else if (action == 5) {
        remove_chunk(model);
    } else if (action == 6) {
        reload(model);
    } else if (action < 9) {
        world_set_listener(model->seen->world, random_place(model), (Vec3){(float)action - 7, 0, -1}, no_direction);
    } else if (action < 12) {
        observer_update(model->seen);
    } else {
        change_emitter(model, field);
    }
}

static double distance_to_member(const Member *member, Vec3 origin)
{
    const double from[] = {(double)member->from.x - origin.x, (double)member->from.y - origin.y,
                           (double)member->from.z - origin.z};
    const double span[] = {(double)member->to.x - member->from.x, (double)member->to.y - member->from.y,
                           (double)member->to.z - member->from.z};
    const double squared = span[0] * span[0] + span[1] * span[1] + span[2] * span[2];
    const double toward = -(from[0] * span[0] + from[1] * span[1] + from[2] * span[2]);
    const double share = squared > 0 ? fmin(fmax(toward / squared, 0), 1) : 0;
    return hypot(hypot(from[0] + share * span[0], from[1] + share * span[1]), from[2] + share * span[2]);
}

/* The distances are worked out here. The tally, whose sums the tests of each mode judge, is shown every member. */
typedef struct {
    Tally tally;
    double nearest;
    uint32_t surely_in, perhaps_in;
} Search;

static void note_distance(Search *search, double distance)
{
    search->surely_in += distance < search->tally.spec.far * (1 - 1e-5);
    search->perhaps_in += distance < search->tally.spec.far * (1 + 1e-5);
    search->nearest = fmin(search->nearest, distance);
}

static Search search_everything(Model *model, FieldSpec spec)
{
    const Listener *listener = &model->seen->listener;
    Search search = {.nearest = INFINITY};
    spec.far = fminf(spec.far, 1e11F);
    tally_begin(&search.tally, &spec, listener, 0);
    for (Member *member = model->members; member < model->members + model->member_count; member++) {
        if (member->field != spec.id) {
            continue;
        }
        note_distance(&search, distance_to_member(member, listener->position));
        tally_segment(&search.tally, member->from, member->to);
    }
    for (uint32_t number = 0; number < EMITTERS; number++) {
        if (model->joined[number][spec.id]) {
            const Pose *pose = &model->seen->poses[model->slots[number]];
            note_distance(&search, shape_sighting(&pose->shape, pose->position, listener->position).distance);
            tally_emitter(&search.tally, model->slots[number], pose);
        }
    }
    return search;
}

static void compare(Model *model)
{
    observer_settle(model->seen);
    for (uint32_t field = 0; field < model->field_count; field++) {
        const Search search = search_everything(model, model->specs[field]);
        const FieldReading wanted = tally_reading(&search.tally);
        const FieldReading *got = &model->seen->readings[field];
        bool agrees = got->count == wanted.count && got->count >= search.surely_in && got->count <= search.perhaps_in &&
                      fabsf(got->pan - wanted.pan) < 1e-3F && fabsf(got->width - wanted.width) < 2e-3F;
        agrees &= got->count == 0 || fabs(got->distance - search.nearest) < 1e-4 * (1 + search.nearest);
        for (uint32_t place = 0; place < got->member_count && place < NEAREST_MEMBERS; place++) {
            const Vec3 offset = vec3_subtract(got->members[place].position, model->seen->listener.position);
            const float distance = search.tally.distances[place];
            agrees &= distance == 0 || fabsf(vec3_length(offset) - distance) < 1e-3F + fabsf(model->centre) * 1e-6F;
        }
        if (!agrees) {
            ck_abort_msg("found %u at %g, pan %g, width %g; wanted %u at %g, pan %g, width %g", got->count,
                         got->distance, got->pan, got->width, wanted.count, search.nearest, wanted.pan, wanted.width);
        }
        model->members_found += got->count;
    }
}

/* Returns how many calls failed. */
static uint32_t run_world(int seed, int changes, size_t fail_at)
{
    const float centres[] = {0, -300, 1e6F, -999983};
    const float reaches[] = {12, 60, 250};
    Model *model = calloc(1, sizeof *model);
    ck_assert_ptr_nonnull(model);
    model->specs[0] = (FieldSpec){1, FIELD_LOCATION, 1, 16, 10};
    model->field_count = 1;
    model->seen = observer_open(model->specs, 1);
    model->seen->counting.fail_at = fail_at ? model->seen->counting.calls + fail_at : 0;
    model->draw = (Draw)seed;
    model->centre = centres[seed % 4];
    model->reach = reaches[seed / 4 % 3];
    model->plane = 1 + seed / 12 % 3;
    memset(model->slots, 0xFF, sizeof model->slots);
    for (int change = 1; change <= changes; change++) {
        change_something(model);
        if (random_below(&model->draw, 5) == 0) {
            compare(model);
        }
    }
    ck_assert_uint_gt(model->members_found, 0);
    const uint32_t failures = model->failures;
    observer_close(model->seen);
    free(model);
    return failures;
}

START_TEST(readings_agree_with_a_search_of_every_member)
{
    ck_assert_uint_eq(run_world(_i, 350, 0), 0);
}

START_TEST(a_call_that_runs_out_of_memory_changes_nothing)
{
    size_t fail_at = 1;
    while (run_world(0, 150, fail_at) > 0) {
        fail_at++;
    }
    ck_assert_uint_gt(fail_at, 30);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("random worlds");
    TCase *tests = add_case(suite, "random");
    tcase_add_loop_test(tests, readings_agree_with_a_search_of_every_member, 0, 72);
    tcase_add_test(tests, a_call_that_runs_out_of_memory_changes_nothing);
    return suite;
}
