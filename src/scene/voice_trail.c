/* Plays a scene a second time, and notes its voices in the steps that are asked about. */
#include "scene/voice_trail.h"

#include <string.h>

/* A file that begins or ends at a frame is seen from only one side of it. */
#define FRAMES_AROUND (UINT64_C(2) * SEGUE_STEP_FRAMES)

static void note_voice(void *user, const segue_voice *voice)
{
    VoiceTrail *trail = user;
    if (!voice->heard || !voice->file) {
        return;
    }
    Sighting *sightings =
        memory_reserve(system_allocator(), trail->sightings, &trail->capacity, trail->count + 1, sizeof *sightings);
    if (!sightings) {
        trail->out_of_memory = true;
        return;
    }
    trail->sightings = sightings;
    sightings[trail->count++] = (Sighting){trail->playback.step, name_id(voice->file), voice->seconds, voice->period,
                                           voice->volume,        voice->pitch,         voice->reverse};
}

static void before_step(void *user, uint64_t frame)
{
    VoiceTrail *trail = user;
    playback_begin_step(&trail->playback, frame);
    while (playback_continue(&trail->playback)) {
    }
    if (frame >= trail->first) {
        segue_settle(trail->playback.engine);
        segue_each_voice(trail->playback.engine, note_voice, trail);
    }
}

bool voice_trail_open(VoiceTrail *trail, const Scene *scene, const segue_desc *desc)
{
    *trail = (VoiceTrail){.arena.allocator = system_allocator(), .unreported.arena = &trail->arena};
    const segue_desc again = {
        .config = desc->config,
        .audio_folder = desc->audio_folder,
        .settings = desc->settings,
        .offline = true,
        .seed = desc->seed,
        .rate = desc->rate,
        .files = &trail->log.files,
        .user = trail,
        .before_step = before_step,
    };
    return file_log_init(&trail->log) && playback_open(&trail->playback, scene, &again, &trail->unreported);
}

void voice_trail_close(VoiceTrail *trail)
{
    playback_close(&trail->playback);
    file_log_free(&trail->log);
    arena_free(&trail->arena);
    memory_free(system_allocator(), trail->sightings);
}

static uint64_t frame_before(uint64_t frame, uint64_t distance)
{
    return frame > distance ? frame - distance : 0;
}

static size_t count_before(const VoiceTrail *trail, uint64_t frame)
{
    size_t count = 0;
    while (count < trail->count && trail->sightings[count].frame < frame) {
        count++;
    }
    return count;
}

bool voice_trail_reach(VoiceTrail *trail, uint64_t frame, uint64_t look_back)
{
    trail->first = frame_before(frame, look_back + FRAMES_AROUND);
    const size_t stale = count_before(trail, trail->first);
    if (stale > 0) {
        trail->count -= stale;
        memmove(trail->sightings, trail->sightings + stale, trail->count * sizeof *trail->sightings);
    }
    float unheard[2 * SEGUE_STEP_FRAMES];
    while (trail->playback.step < frame + FRAMES_AROUND) {
        if (segue_render(trail->playback.engine, unheard, SEGUE_STEP_FRAMES) != SEGUE_OK) {
            return false;
        }
    }
    return !trail->out_of_memory;
}

Sightings voice_trail_around(const VoiceTrail *trail, uint64_t frame)
{
    if (trail->count == 0) {
        return (Sightings){0};
    }
    return (Sightings){trail->sightings + count_before(trail, frame_before(frame, FRAMES_AROUND)),
                       trail->sightings + count_before(trail, frame + FRAMES_AROUND)};
}
