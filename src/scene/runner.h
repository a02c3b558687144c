/* Plays a scene offline, and judges its expectations. */
#pragma once

#include "scene/scene.h"

typedef struct {
    const SceneLine *line;
    bool passed;
    const char *found;
} Verdict;

/* Each may be null. What they are given is valid during the call. */
typedef struct {
    void *user;
    /* In the order of delivery, which is frame order to within a step or so. None is at or after the end. */
    void (*notice)(void *user, const segue_notice *notice);
    /* Interleaved stereo, up to the end. Returning false stops the run. */
    bool (*samples)(void *user, const float *samples, size_t frames);
    /* Before each step up to the end, once its lines have been sent. It may settle and query the engine. */
    void (*step)(void *user, segue *engine, uint64_t frame);
    /* Once for each expectation. Those on samples and notices come a little late, so not always in the order of their
     * lines. */
    void (*verdict)(void *user, const Verdict *verdict);
} RunHooks;

typedef struct {
    /* The config, audio folder, settings, tap and diagnostics are taken from this. Failed expectations and
     * refused lines are diagnostics too. Warnings about the config as it opens are left to the Checker. */
    segue_desc desc;
    uint64_t seed;
    uint32_t rate;  /* 0 for the scene's */
    uint32_t block; /* frames rendered at a time; 0 for the usual */
    RunHooks hooks;
} RunPlan;

typedef struct {
    bool finished; /* false if the config failed to open, memory ran out, or a hook stopped it */
    uint32_t passed, failed, refused;
} RunOutcome;

/* The scene must have been checked. It is not changed, so several threads may run one at once. */
RunOutcome scene_run(const Scene *scene, const RunPlan *plan);

static inline bool run_succeeded(RunOutcome outcome)
{
    return outcome.finished && outcome.failed == 0 && outcome.refused == 0;
}

/* The library takes a seed of 0 to mean any, and here it is a seed like the rest. */
static inline uint64_t engine_seed(uint64_t seed)
{
    return seed ? seed : UINT64_MAX;
}
