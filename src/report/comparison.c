/* Plays a scene under two configs, and says how the outputs differ. */
#include "report/comparison.h"

#include "analysis/parallel.h"
#include "report/differences.h"

#include <math.h>
#include <string.h>

/* -90 dB: well above what adding the same voices in another order does. */
#define LEAST_DISTANCE 0.00003
/* -70 dB: a band's level is not compared in slices quieter than this. */
#define QUIETEST_ENERGY (1e-7 * 2 * SLICE_FRAMES)

void difference_add(Difference *difference, uint32_t slice, double amount)
{
    if (difference->slices++ == 0) {
        *difference = (Difference){slice, slice, 1, amount, amount};
    }
    difference->first = slice < difference->first ? slice : difference->first;
    difference->last = slice > difference->last ? slice : difference->last;
    difference->least = fmin(difference->least, amount);
    difference->most = fmax(difference->most, amount);
}

double difference_largest(const Difference *difference)
{
    return fabs(difference->least) > fabs(difference->most) ? difference->least : difference->most;
}

static double seconds_at(const Comparison *comparison, uint32_t slice)
{
    return fmin((double)slice * SLICE_FRAMES / comparison->plans->rate, ticks_to_seconds(comparison->scene->end));
}

const char *difference_time(Comparison *comparison, const Difference *difference)
{
    const bool throughout = difference->slices >= (difference->last - difference->first) * 9 / 10;
    return arena_format(&comparison->arena, throughout ? "from %.1f to %.1f s" : "at times between %.1f and %.1f s",
                        seconds_at(comparison, difference->first), seconds_at(comparison, difference->last + 1));
}

void find_in_playable(Comparison *comparison, const char *name, const char *finding)
{
    Arena *arena = &comparison->arena;
    const Playable *playable = bank_playable(comparison->banks[NEW], name_id(name));
    playable = playable ? playable : bank_playable(comparison->banks[OLD], name_id(name));
    ADD_ROW(&comparison->findings, playable ? arena_format(arena, "%s %s", playable_word(playable), name) : name,
            playable ? where_is(arena, playable->named.place) : "", finding);
}

static double distance_between(const Slice *one, const Slice *other)
{
    double sum = 0;
    for (size_t i = 0; i < SKETCH_SIZE; i++) {
        sum += pow((double)one->sketch[i] - other->sketch[i], 2);
    }
    return sqrt(sum / (2 * SLICE_FRAMES));
}

typedef struct {
    Difference samples;
    double distance_energy, energy[2][BAND_COUNT];
} OutputDifference;

static OutputDifference compare_output(const Comparison *comparison)
{
    OutputDifference output = {0};
    for (uint32_t i = 0; i < comparison->takes[NEW].slice_count; i++) {
        const Slice *slices[] = {&comparison->takes[OLD].slices[i], &comparison->takes[NEW].slices[i]};
        const double distance = distance_between(slices[OLD], slices[NEW]);
        if (distance < LEAST_DISTANCE) {
            continue;
        }
        difference_add(&output.samples, i, distance);
        output.distance_energy += distance * distance * 2 * SLICE_FRAMES;
        for (int band = 0; band < BAND_COUNT; band++) {
            output.energy[OLD][band] += slices[OLD]->energy[band];
            output.energy[NEW][band] += slices[NEW]->energy[band];
        }
    }
    return output;
}

static const char *band_change(Arena *arena, const OutputDifference *output, Band band)
{
    const double floor = QUIETEST_ENERGY * output->samples.slices;
    return decibel_text(arena, sqrt(fmax(output->energy[NEW][band], floor) / fmax(output->energy[OLD][band], floor)));
}

static void add_output(Comparison *comparison, const OutputDifference *output)
{
    Arena *arena = &comparison->arena;
    const double whole = fmax(output->energy[OLD][BAND_ALL], output->energy[NEW][BAND_ALL]);
    ADD_ROW(&comparison->findings,
            arena_format(arena,
                         "Output: level %s, lows %s, middle %s, highs %s; the difference is %s against the signal",
                         band_change(arena, output, BAND_ALL), band_change(arena, output, BAND_LOW),
                         band_change(arena, output, BAND_MIDDLE), band_change(arena, output, BAND_HIGH),
                         arena_format(arena, "about %+.0f dB", 10 * log10(output->distance_energy / whole))));
}

static void print_comparison(Comparison *comparison, FILE *stream)
{
    const OutputDifference output = compare_output(comparison);
    if (output.samples.slices == 0) {
        fprintf(stream, "%s: nothing sounds different\n", comparison->scene->path);
        return;
    }
    compare_plays(comparison);
    compare_voices(comparison);
    compare_buses(comparison);
    add_output(comparison, &output);
    fprintf(stream, "%s: sounds different %s", comparison->scene->path, difference_time(comparison, &output.samples));
    text_table_print(&comparison->findings, NULL, stream);
}

static void record_side(void *context, uint32_t side)
{
    Comparison *comparison = context;
    take_record(&comparison->takes[side], comparison->scene, comparison->plans[side]);
}

bool comparison_print(const Scene *scene, const RunPlan plans[2], FILE *stream)
{
    Comparison comparison = {.arena = report_arena(), .scene = scene, .plans = plans};
    comparison.findings = (TextTable){.arena = &comparison.arena, .layout = "lll"};
    run_in_parallel(2, record_side, &comparison);
    Compiled compiled[2];
    bool played = true;
    for (int side = OLD; side <= NEW; side++) {
        const RunOutcome outcome = comparison.takes[side].outcome;
        comparison.banks[side] = outline_read(&compiled[side], &plans[side].desc);
        played &= comparison.banks[side] && outcome.finished && outcome.refused == 0;
    }
    if (played) {
        print_comparison(&comparison, stream);
    }
    for (int side = OLD; side <= NEW; side++) {
        compiled_free(&compiled[side]);
        take_free(&comparison.takes[side]);
    }
    arena_free(&comparison.arena);
    return played;
}
