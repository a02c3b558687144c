/* A scene: the game, written down as calls with times. */
#pragma once

#include "base/diagnostics.h"
#include "base/file.h"
#include "base/ticks.h"
#include "scene/scene_names.h"

#define DEFAULT_SEED 1U
#define DEFAULT_RATE 48000U
#define LOWEST_RATE  8000U
#define HIGHEST_RATE 384000U
/* In place of a file's name, for a line that was typed. */
#define TYPED_PATH "<input>"

typedef struct SceneLine {
    struct SceneLine *next;
    const Verb *verb;
    Ticks time;
    Place place;               /* from the verb on */
    Place name_place;          /* of the command's name, or of the file that is reloaded */
    const Place *value_places; /* one for each of the command's values */
    segue_command command;
    Ticks glide;
    uint32_t label; /* from 1: the play that it names or stops */
    uint32_t slot;  /* from 1: the save that it makes or restores */
    union {
        const char *config;                    /* LINE_RELOAD */
        const struct Expectation *expectation; /* LINE_EXPECT */
    };
} SceneLine;

/* It owns its lines and diagnostics, and must stay where it is. Once checked, any number of threads may run it. */
typedef struct {
    Guard guard;
    Arena arena;
    Diagnostics diagnostics;
    const Files *files;
    const char *path;
    SceneLine *first, *last; /* without seed, rate, inexact and end */
    Ticks now;               /* the time of the latest line */
    Ticks end;
    Place end_place; /* nowhere if the scene has no `end` */
    uint64_t seed;
    uint32_t rate; /* that frames are counted at */
    uint32_t typed_count;
    SceneNames labels, slots, emitters;
    bool has_seed, has_rate, has_updates, is_inexact;
    bool out_of_memory;
} Scene;

/* An empty scene. `rate` is what frames are counted at unless the scene says, or 0 for the default. */
void scene_init(Scene *scene, const Files *files, uint32_t rate);
void scene_free(Scene *scene);

/* Reads a file into an empty scene. Lines with errors are left out, so that the rest can still be checked. */
void scene_read(Scene *scene, const char *path);

/* Reads one line that someone typed `now`; a time that has passed means at once. It is not added to the scene's lines,
 * but may use their labels and saves. Returns null if it is blank or wrong. */
const SceneLine *scene_read_typed(Scene *scene, const char *text, Ticks now);

/* Hands over the diagnostics so far, and forgets them. Returns false if any was an error. */
bool scene_report(Scene *scene, void (*receive)(void *user, const segue_diagnostic *diagnostic), void *user);

static inline uint64_t frame_at(Ticks time, uint32_t rate)
{
    return (uint64_t)ticks_nearest(time, ticks_per_frame(rate));
}

/* The first frame of the step in which something at this time lands. */
static inline uint64_t step_at(Ticks time, uint32_t rate)
{
    return (frame_at(time, rate) + SEGUE_STEP_FRAMES - 1) / SEGUE_STEP_FRAMES * SEGUE_STEP_FRAMES;
}
