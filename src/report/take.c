/* Records a take. */
#include "report/take.h"

#include "base/audio_facts.h"
#include "base/draw.h"
#include "base/geometry.h"
#include "report/voice_list.h"

#include <math.h>

/* -80 dB. Nothing below it is told apart. */
#define FLOOR      0.0001
#define LOW_HERTZ  250.0
#define HIGH_HERTZ 4000.0
#define FULL_TURN  (4 * QUARTER_TURN)

uint64_t track_key(Aspect aspect, const char *name, const char *what, const char *stage_name)
{
    return KEY_OF(name, what, stage_name) + 2 * (uint64_t)aspect;
}

static Track *track_for(Take *take, Aspect aspect, const char *name, const segue_gain *gain)
{
    const uint64_t key = track_key(aspect, name, gain ? gain->what : NULL, gain ? gain->name : NULL);
    const uint32_t index = index_for(&take->track_places, &take->arena, key, take->track_count);
    if (index == take->track_count) {
        *APPEND(&take->arena, take->tracks, take->track_count) = (Track){
            .key = key,
            .aspect = aspect,
            .name = texts_keep(&take->journal.texts, name),
            .stage = gain ? arena_format(&take->arena, "%s %s", gain->what, gain->name) : NULL,
            .stage_name = gain ? texts_keep(&take->journal.texts, gain->name) : NULL,
            .place = gain ? place_text(&take->arena, gain->config_file, gain->config_line) : NULL,
        };
    }
    return &take->tracks[index];
}

static void take_voice(void *user, const segue_voice *voice)
{
    Take *take = user;
    const double figures[] = {
        [ASPECT_VOICES] = 1,
        [ASPECT_FILES] = (double)((KEY_OF(voice->file, voice->emitter) >> 52U) + voice->reverse),
        [ASPECT_HEARD] = voice->heard && voice->volume > FLOOR,
        [ASPECT_PITCH] = 12 * log2((double)voice->pitch),
        [ASPECT_PAN] = voice->pan,
        [ASPECT_WIDTH] = voice->width,
        [ASPECT_LOW_PASS] = log2(fmin(voice->low_pass / LOW_PASS_OPEN, 1)),
        [ASPECT_HIGH_PASS] = log2(fmax(voice->high_pass / HIGH_PASS_OPEN, 1)),
    };
    for (size_t aspect = 0; aspect < COUNT_OF(figures); aspect++) {
        if (figures[aspect] != 0) {
            track_for(take, (Aspect)aspect, voice->name, NULL)->sum += figures[aspect];
        }
    }
    for (const segue_gain *gain = voice->gains; gain < voice->gains + voice->gain_count; gain++) {
        if (gain->volume != 1) {
            segue_gain stage = *gain;
            stage.what = stage_word(voice, gain);
            track_for(take, ASPECT_GAIN, voice->name, &stage)->sum += decibels_of(fmax(gain->volume, FLOOR));
        }
    }
}

static void take_step(void *user, segue *engine, uint64_t frame)
{
    Take *take = user;
    if (frame % SLICE_FRAMES != SLICE_FRAMES / 2) {
        return;
    }
    segue_each_voice(engine, take_voice, take);
    const char *bus = NULL;
    for (uint32_t i = 0; (bus = segue_name_at(engine, SEGUE_KIND_BUS, i)); i++) {
        segue_bus_status status = {0};
        segue_get_bus(engine, bus, &status);
        track_for(take, ASPECT_BUS, bus, NULL)->sum = decibels_of(fmax(status.rms / FLOOR, 1));
    }
    for (uint32_t i = 0; i < take->track_count; i++) {
        Track *track = &take->tracks[i];
        if ((float)track->sum != (track->count ? track->points[track->count - 1].value : 0)) {
            *APPEND(&take->arena, track->points, track->count) =
                (TrackPoint){(uint32_t)(frame / SLICE_FRAMES), (float)track->sum};
        }
        track->sum = 0;
    }
}

static void add_sample(Take *take, Slice *slice, unsigned side, float sample)
{
    const Draw draw = draw_with(take->frames, side);
    slice->sketch[draw % SKETCH_SIZE] += draw & SKETCH_SIZE ? sample : -sample;
    float *below = take->below[side];
    /* The offset keeps the filters clear of denormal numbers, which are slow. */
    below[0] += take->pulls[0] * (sample + 1e-15F - below[0]);
    below[1] += take->pulls[1] * (sample + 1e-15F - below[1]);
    const float bands[BAND_COUNT] = {sample, below[0], below[1] - below[0], sample - below[1]};
    for (int band = 0; band < BAND_COUNT; band++) {
        slice->energy[band] += bands[band] * bands[band];
    }
}

static bool take_samples(void *user, const float *samples, size_t frames)
{
    Take *take = user;
    for (size_t i = 0; i < frames; i++, take->frames++) {
        Slice *slice = &take->slices[take->frames / SLICE_FRAMES];
        add_sample(take, slice, 0, samples[2 * i]);
        add_sample(take, slice, 1, samples[2 * i + 1]);
    }
    return true;
}

static void take_notice(void *user, const segue_notice *notice)
{
    journal_add(&((Take *)user)->journal, notice);
}

void take_record(Take *take, const Scene *scene, RunPlan plan)
{
    *take = (Take){
        .arena = report_arena(),
        .journal.texts.arena = &take->arena,
        .slice_count = (uint32_t)((frame_at(scene->end, plan.rate) + SLICE_FRAMES - 1) / SLICE_FRAMES),
        .pulls = {(float)(1 - exp(-FULL_TURN * LOW_HERTZ / plan.rate)),
                  (float)(1 - exp(-FULL_TURN * HIGH_HERTZ / plan.rate))},
    };
    take->slices = ARENA_ARRAY(&take->arena, Slice, take->slice_count);
    plan.hooks = (RunHooks){.user = take, .notice = take_notice, .samples = take_samples, .step = take_step};
    take->outcome = scene_run(scene, &plan);
}

void take_free(Take *take)
{
    arena_free(&take->arena);
}

TrackReader track_reader(const Take *take, uint64_t key)
{
    const uint32_t index = map_get(&take->track_places, key);
    if (index == MAP_ABSENT || take->tracks[index].count == 0) {
        return (TrackReader){0};
    }
    const Track *track = &take->tracks[index];
    return (TrackReader){track->points, track->points + track->count, 0};
}

float track_value(TrackReader *reader, uint32_t slice)
{
    for (; reader->next != reader->end && reader->next->slice <= slice; reader->next++) {
        reader->value = reader->next->value;
    }
    return reader->value;
}
