/* One run of a scene, boiled down to what another run can be compared with. */
#pragma once

#include "report/journal.h"
#include "scene/runner.h"

/* Voices and buses are read, and samples summed up, once in each slice of this many frames. */
#define SLICE_FRAMES 2048U
#define SKETCH_SIZE  16U

typedef enum {
    ASPECT_VOICES, /* how many */
    ASPECT_FILES,  /* a number that tells one set of files, emitters and directions from another */
    ASPECT_HEARD,  /* how many are audible */
    /* These are summed over the voices of a name. */
    ASPECT_GAIN,  /* of one stage, in decibels */
    ASPECT_PITCH, /* semitones */
    ASPECT_PAN,
    ASPECT_WIDTH,
    ASPECT_LOW_PASS, /* octaves from open */
    ASPECT_HIGH_PASS,
    ASPECT_BUS, /* a bus's level, in decibels above the floor */
    ASPECT_COUNT,
} Aspect;

typedef struct {
    uint32_t slice;
    float value;
} TrackPoint;

/* A figure over time, as its changes. It starts at zero. */
typedef struct {
    uint64_t key;
    Aspect aspect;
    const char *name;
    const char *stage, *stage_name, *place; /* for a gain: such as "bus sfx", "sfx", and its "file:line" */
    TrackPoint *points;
    uint32_t count;
    double sum; /* in the slice being read */
} Track;

typedef enum { BAND_ALL, BAND_LOW, BAND_MIDDLE, BAND_HIGH, BAND_COUNT } Band;

typedef struct {
    /* Each sample goes to one of these, with a sign, by its place alone. So the distance between two sketches is close
     * to that between their samples, and an hour need not be kept. */
    float sketch[SKETCH_SIZE];
    float energy[BAND_COUNT];
} Slice;

/* It must stay where it is. */
typedef struct {
    Arena arena;
    Journal journal;
    Map track_places;
    Track *tracks;
    Slice *slices;
    uint32_t track_count, slice_count;
    uint64_t frames;
    float below[2][2], pulls[2]; /* the filters that split the bands */
    RunOutcome outcome;
} Take;

void take_record(Take *take, const Scene *scene, RunPlan plan);
void take_free(Take *take);

uint64_t track_key(Aspect aspect, const char *name, const char *what, const char *stage_name);

/* Reads a track, which may be absent, slice by slice. */
typedef struct {
    const TrackPoint *next, *end;
    float value;
} TrackReader;

TrackReader track_reader(const Take *take, uint64_t key);

/* `slice` never goes back. */
float track_value(TrackReader *reader, uint32_t slice);
