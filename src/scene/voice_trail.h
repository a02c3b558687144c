/* Which files were sounding around a moment that has gone by. Asking the engine at every step would slow each scene
 * with many voices, so a second engine plays the same scene, and only as far as it is asked about. */
#pragma once

#include "base/name.h"
#include "scene/file_log.h"
#include "scene/playback.h"

/* A voice as it stood at the start of a step. */
typedef struct {
    uint64_t frame;
    NameId file;            /* its name, which is the end of a path in the log */
    double seconds, period; /* as in segue_voice */
    float volume, pitch;
    bool reverse;
} Sighting;

/* It must stay where it is. */
typedef struct {
    FileLog log;
    Arena arena;
    Diagnostics unreported; /* the first engine has said it all */
    Playback playback;
    uint64_t first;      /* the earliest step that is of interest */
    Sighting *sightings; /* in the order of their frames */
    size_t count, capacity;
    bool out_of_memory;
} VoiceTrail;

/* `desc` is the first engine's. Close it even on false. */
bool voice_trail_open(VoiceTrail *trail, const Scene *scene, const segue_desc *desc);
void voice_trail_close(VoiceTrail *trail);

/* Plays on to just past a frame, and keeps the voices that were heard since `look_back` frames before it. Each call
 * must be for a frame no earlier than the last. False if memory runs out. */
bool voice_trail_reach(VoiceTrail *trail, uint64_t frame, uint64_t look_back);

typedef struct {
    const Sighting *first, *end;
} Sightings;

/* Those in the steps on either side of a frame. */
Sightings voice_trail_around(const VoiceTrail *trail, uint64_t frame);
