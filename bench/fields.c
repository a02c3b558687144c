/* What the world costs a game: a million points in fields, thousands of moving emitters, and a thousand tones. */
#include "base/draw.h"
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#define FIELD_COUNT   8
#define FAR           40.0F
#define POINT_SPACING 5.0F
#define EMITTER_COUNT 5000
#define STAR_COUNT    1000
#define GAME_FRAME    800 /* audio frames: a sixtieth of a second */
#define MOST_UPDATES  20000

static const char *const field_names[FIELD_COUNT] = {"field0", "field1", "field2", "field3",
                                                     "field4", "field5", "field6", "field7"};
static const segue_vec3 unchanged = {0};
static double times[MOST_UPDATES];
static long switches[MOST_UPDATES];
static float samples[2 * GAME_FRAME];
static size_t bytes_in_use;

static double microseconds(void)
{
    return bench_cpu_seconds() * 1e6;
}

static long context_switches(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nivcsw + usage.ru_nvcsw;
}

/* The 99.9th percentile of the updates that did not follow closely on another process, which empties the caches. */
static double undisturbed_tail(size_t updates)
{
    static double kept[MOST_UPDATES];
    size_t count = 0;
    for (size_t update = 3; update < updates; update++) {
        kept[count] = times[update];
        count += switches[update] == switches[update - 3];
    }
    bench_median(kept, count);
    return kept[count * 999 / 1000];
}

typedef union {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(void *user, size_t size)
{
    Header *header = bench_alloc(1, sizeof *header + size);
    header->size = size;
    *(size_t *)user += size;
    return header + 1;
}

static void release(void *user, void *block)
{
    if (block) {
        Header *header = (Header *)block - 1;
        *(size_t *)user -= header->size;
        free(header);
    }
}

static void write_material(void)
{
    const BenchClip tone = bench_noise(1, 0.1, BENCH_RATE, 1, BENCH_RATE);
    bench_write_wav("tone.wav", tone, false);
    free(tone.samples);
    const char *const modes[] = {"location", "direction", "density"};
    FILE *config = bench_create("fields.segue");
    fputs("Voices = 1100\n"
          "Sounds { bed { Files = tone.wav; Loop = yes; Volume = -20dB } }\n"
          "Sounds { star { Files = tone.wav; Loop = yes; Near = 200; Pitch = -12st..+12st per emitter\n"
          "                Volume = by facing: 0 -> 5%, 15 -> 2%, 180 -> 0.5% } }\n",
          config);
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        fprintf(config, "Fields { %s { Sound = bed; Mode = %s; Far = %g } }\n", field_names[field],
                modes[field % COUNT_OF(modes)], FAR);
    }
    fclose(config);
}

static segue *open_engine(void)
{
    const segue_allocator allocator = {&bytes_in_use, allocate, release};
    return bench_open((segue_desc){.config = "fields.segue", .offline = true, .allocator = &allocator});
}

static void render(segue *engine)
{
    bench_require(segue_render(engine, samples, GAME_FRAME) == SEGUE_OK, "cannot render");
}

static float random_share(size_t index, uint64_t salt)
{
    return draw_share(draw_with(index, salt));
}

/* Less than a field's query does: it only counts those in range. */
static size_t count_by_brute_force(const segue_vec3 *points, size_t count, segue_vec3 listener)
{
    size_t in_range = 0;
    for (const segue_vec3 *point = points; point < points + count; point++) {
        const segue_vec3 offset = {point->x - listener.x, point->y - listener.y, point->z - listener.z};
        in_range += offset.x * offset.x + offset.y * offset.y + offset.z * offset.z < FAR * FAR;
    }
    return in_range;
}

static size_t count_by_fields(segue *engine)
{
    for (int update = 0; update < 8; update++) {
        segue_update(engine);
        render(engine);
    }
    size_t in_range = 0;
    for (int field = 0; field < FIELD_COUNT; field++) {
        char name[32];
        segue_parameter_status status;
        (void)snprintf(name, sizeof name, "%s.count", field_names[field]);
        bench_require(segue_get_parameter(engine, name, &status) == SEGUE_OK, "cannot read a count");
        in_range += (size_t)status.value;
    }
    return in_range;
}

/* The points come one call at a time and in no order, which is the worst case for memory and for the cache. */
static void measure_points(size_t count, size_t updates)
{
    segue *engine = open_engine();
    segue_vec3 *points = bench_alloc(count, sizeof *points);
    const float side = POINT_SPACING * sqrtf((float)count / FIELD_COUNT);
    const size_t bytes_before = bytes_in_use;
    for (size_t index = 0; index < count; index++) {
        points[index] = (segue_vec3){side * random_share(index, 0), 0, side * random_share(index, 1)};
        bench_require(segue_add_points(engine, field_names[index % FIELD_COUNT], &points[index], 1, "world") ==
                          SEGUE_OK,
                      "cannot add a point");
    }
    const double bytes_a_point = (double)(bytes_in_use - bytes_before) / (double)count;
    segue_vec3 listener = {0};
    for (size_t update = 0; update < updates; update++) {
        const float angle = (float)update * 0.2F / (0.3F * side);
        listener = (segue_vec3){side * (0.5F + 0.3F * cosf(angle)), 1.7F, side * (0.5F + 0.3F * sinf(angle))};
        segue_listener(engine, listener, (segue_vec3){-sinf(angle), 0, cosf(angle)}, unchanged);
        const double start = microseconds();
        segue_update(engine);
        times[update] = microseconds() - start;
        switches[update] = context_switches();
        render(engine);
    }
    const size_t found = count_by_fields(engine);
    const double start = microseconds();
    const size_t expected = count_by_brute_force(points, count, listener);
    const double brute_force = microseconds() - start;
    bench_require(found == expected, "the fields and the brute-force search disagree");
    const double undisturbed = undisturbed_tail(updates);
    const double median = bench_median(times, updates);
    printf("%9zu %9zu %9.1f %9.1f %12.1f %12.0f %14.1f\n", count, found, median, times[updates * 999 / 1000],
           undisturbed, brute_force, bytes_a_point);
    free(points);
    segue_close(engine);
}

typedef enum { ALL_AT_ONCE, ALL_AT_ONCE_IN_A_FIELD, EACH_BY_NAME } Moving;

static void measure_emitters(const char *label, Moving how, size_t frames)
{
    static char names[EMITTER_COUNT][16];
    static segue_placing moves[EMITTER_COUNT];
    segue *engine = open_engine();
    for (size_t index = 0; index < EMITTER_COUNT; index++) {
        (void)snprintf(names[index], sizeof names[index], "unit%zu", index);
        moves[index].emitter = segue_lookup(engine, names[index]);
        moves[index].position = (segue_vec3){700 * random_share(index, 0) - 350, 0, 700 * random_share(index, 1) - 350};
        bench_require(how != ALL_AT_ONCE_IN_A_FIELD || segue_join(engine, field_names[0], names[index]) == SEGUE_OK,
                      "cannot join a field");
    }
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t index = 0; index < EMITTER_COUNT; index++) {
            moves[index].position.x += 0.05F;
        }
        const double start = microseconds();
        bool accepted = how == EACH_BY_NAME || segue_move_many(engine, moves, EMITTER_COUNT) == SEGUE_OK;
        for (size_t index = 0; how == EACH_BY_NAME && index < EMITTER_COUNT; index++) {
            accepted &= segue_move(engine, names[index], moves[index].position, unchanged) == SEGUE_OK;
        }
        segue_update(engine);
        times[frame] = microseconds() - start;
        bench_require(accepted, "a move was refused");
        render(engine);
    }
    printf("  %-36s %7.1f\n", label, bench_median(times, frames));
    segue_close(engine);
}

static void measure_stars(size_t frames)
{
    segue *engine = open_engine();
    for (size_t star = 0; star < STAR_COUNT; star++) {
        char name[16];
        (void)snprintf(name, sizeof name, "star%zu", star);
        const segue_vec3 place = {200 * random_share(star, 0) - 100, 100 * random_share(star, 1),
                                  200 * random_share(star, 2) - 100};
        segue_move(engine, name, place, unchanged);
        bench_require(segue_play(engine, "star", name, NULL) == SEGUE_OK, "cannot play a star");
        segue_update(engine);
    }
    for (size_t frame = 0; frame < frames; frame++) {
        const float angle = (float)frame * 0.05F;
        const double start = microseconds();
        segue_listener(engine, unchanged, (segue_vec3){sinf(angle), 0.5F, cosf(angle)}, unchanged);
        segue_update(engine);
        render(engine);
        times[frame] = microseconds() - start;
    }
    segue_stats stats;
    bench_require(segue_get_stats(engine, &stats) == SEGUE_OK && stats.voices == STAR_COUNT, "not every star is heard");
    bench_require(fabsf(samples[0]) + fabsf(samples[GAME_FRAME]) > 1e-3F, "the stars are silent");
    printf("%d pitched tones that follow a turning listener's gaze: %.1f%% of a core (%s)\n", STAR_COUNT,
           100 * bench_median(times, frames) / (1e6 * GAME_FRAME / BENCH_RATE), stats.kernels);
    segue_close(engine);
}

void bench_main(bool quick)
{
    write_material();
    const size_t updates = quick ? MOST_UPDATES / 10 : MOST_UPDATES;
    printf("segue_update with %d fields and a moving listener, in microseconds\n", FIELD_COUNT);
    printf("%9s %9s %9s %9s %12s %12s %14s\n", "points", "in range", "median", "99.9%", "undisturbed", "brute force",
           "bytes a point");
    measure_points(100000, updates);
    measure_points(1000000, updates);
    printf("Moving %d emitters and updating, in microseconds\n", EMITTER_COUNT);
    measure_emitters("segue_move_many", ALL_AT_ONCE, updates / 20);
    measure_emitters("segue_move for each, by name", EACH_BY_NAME, updates / 20);
    measure_emitters("segue_move_many, all in a field", ALL_AT_ONCE_IN_A_FIELD, updates / 20);
    measure_stars(updates / 20);
}
