/* Reads curves from the engine and its samples, and keeps only their changes. */
#include "report/curves.h"

#include <math.h>

#define MOST_READINGS     36000U
#define MOST_BUCKETS      400000U
#define LEAST_BUCKET      32U
#define READINGS_A_SECOND 50U
#define FLOOR_DECIBELS    (-72.0)

typedef struct {
    uint32_t reading;
    float value;
} CurveReading;

typedef struct Curve {
    const char *group, *name;
    const char **choices;
    uint32_t choice_count;
    float least, most;
    CurveReading *readings;
    uint32_t count, last_read;
} Curve;

void curves_init(Curves *curves, Texts *texts, uint64_t frames, uint32_t rate)
{
    const uint64_t period =
        frames / MOST_READINGS > rate / READINGS_A_SECOND ? frames / MOST_READINGS : rate / READINGS_A_SECOND;
    *curves = (Curves){
        .arena = texts->arena,
        .texts = texts,
        .period = (period + SEGUE_STEP_FRAMES - 1) / SEGUE_STEP_FRAMES * SEGUE_STEP_FRAMES,
        .bucket_frames = LEAST_BUCKET + (uint32_t)(frames / MOST_BUCKETS),
    };
    curves->wave = arena_alloc(curves->arena, (size_t)(frames / curves->bucket_frames) + 1, 2);
}

static void end_bucket(Curves *curves)
{
    const float rms = sqrtf(curves->energy / (float)(2 * curves->in_bucket));
    curves->wave[curves->wave_size++] = (unsigned char)lroundf(255 * sqrtf(fminf(curves->peak, 1)));
    curves->wave[curves->wave_size++] = (unsigned char)lroundf(255 * sqrtf(fminf(rms, 1)));
    curves->peak = curves->energy = 0;
    curves->in_bucket = 0;
}

void curves_hear(Curves *curves, const float *samples, size_t frames)
{
    for (size_t i = 0; i < 2 * frames; i++) {
        const float size = fabsf(samples[i]);
        curves->peak = size > curves->peak ? size : curves->peak;
        curves->energy += size * size;
        if (i % 2 == 1 && ++curves->in_bucket == curves->bucket_frames) {
            end_bucket(curves);
        }
    }
}

static Curve *curve_for(Curves *curves, const char *group, const char *song, const char *name)
{
    const uint32_t index = index_for(&curves->places, curves->arena, KEY_OF(group, song, name), curves->count);
    if (index == curves->count) {
        const char *title = song ? arena_format(curves->arena, "%s.%s", song, name) : name;
        *APPEND(curves->arena, curves->curves, curves->count) =
            (Curve){.group = group, .name = texts_keep(curves->texts, title)};
    }
    return &curves->curves[index];
}

/* NaN is no value. */
static void note(Curves *curves, Curve *curve, uint32_t reading, float value)
{
    const float last = curve->count ? curve->readings[curve->count - 1].value : NAN;
    if (value != last && !(isnan(value) && isnan(last))) {
        *APPEND(curves->arena, curve->readings, curve->count) = (CurveReading){reading, value};
    }
    curve->last_read = reading;
}

static void read_stems(Curves *curves, segue *engine, uint32_t reading)
{
    segue_music_status music = {0};
    segue_get_music(engine, &music);
    for (uint32_t i = 0; i < music.stem_count; i++) {
        const char *name = NULL;
        float volume = 0;
        if (segue_get_stem(engine, i, &name, &volume) == SEGUE_OK) {
            note(curves, curve_for(curves, "stem", music.name, name), reading, roundf(volume * 100));
        }
    }
}

static void read_parameter(Curves *curves, segue *engine, const char *name, uint32_t reading)
{
    static const char *flag_words[] = {"no", "yes"};
    segue_parameter_status status = {0};
    segue_get_parameter(engine, name, &status);
    Curve *curve = curve_for(curves, "parameter", NULL, name);
    if (curve->count == 0) {
        curve->least = status.least;
        curve->most = status.most;
        curve->choice_count = status.is_flag ? 2 : status.choice_count;
        curve->choices = status.is_flag ? flag_words : ARENA_ARRAY(curves->arena, const char *, status.choice_count);
        for (uint32_t i = 0; !status.is_flag && i < status.choice_count; i++) {
            curve->choices[i] = texts_keep(curves->texts, status.choices[i]);
        }
    }
    note(curves, curve, reading, status.value);
}

void curves_step(Curves *curves, segue *engine, uint64_t frame)
{
    /* Queries show a step's lines only after it, so each reading is taken one step late. */
    if (frame == 0 || (frame - SEGUE_STEP_FRAMES) % curves->period != 0) {
        return;
    }
    const uint32_t reading = (uint32_t)(frame / curves->period);
    read_stems(curves, engine, reading);
    const char *name = NULL;
    for (uint32_t i = 0; (name = segue_name_at(engine, SEGUE_KIND_PARAMETER, i)); i++) {
        read_parameter(curves, engine, name, reading);
    }
    for (uint32_t i = 0; (name = segue_name_at(engine, SEGUE_KIND_BUS, i)); i++) {
        segue_bus_status status = {0};
        segue_get_bus(engine, name, &status);
        note(curves, curve_for(curves, "bus", NULL, name), reading,
             (float)round(fmax(decibels_of(status.rms), FLOOR_DECIBELS)));
    }
    for (uint32_t i = 0; i < curves->count; i++) {
        if (curves->curves[i].last_read != reading) {
            note(curves, &curves->curves[i], reading, NAN);
        }
    }
}

static json_t *number_or_null(float number)
{
    if (number == roundf(number) && fabsf(number) < 1e9F) {
        return json_integer((json_int_t)number);
    }
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *describe(const Curve *curve)
{
    json_t *choices = json_array();
    json_t *points = json_array();
    int failures = 0;
    for (uint32_t i = 0; i < curve->choice_count; i++) {
        failures |= json_array_append_new(choices, json_string(curve->choices[i]));
    }
    for (uint32_t i = 0; i < curve->count; i++) {
        const uint32_t before = i > 0 ? curve->readings[i - 1].reading : 0;
        failures |= json_array_append_new(points, json_integer(curve->readings[i].reading - before));
        failures |= json_array_append_new(points, number_or_null(curve->readings[i].value));
    }
    return json_pack("{ss ss so so so so}", "group", failures ? NULL : curve->group, "name", curve->name, "least",
                     number_or_null(curve->least), "most", number_or_null(curve->most), "choices", choices, "points",
                     points);
}

json_t *curves_finish(Curves *curves)
{
    if (curves->in_bucket > 0) {
        end_bucket(curves);
    }
    json_t *all = json_array();
    for (uint32_t i = 0; i < curves->count; i++) {
        if (json_array_append_new(all, describe(&curves->curves[i])) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}
