/* Everything that a run does, gathered for one HTML page. */
#pragma once

#include "scene/runner.h"

typedef struct Timeline Timeline;

/* The plan's rate must be set. The scene must outlive it. Null if memory runs out. */
Timeline *timeline_create(const Scene *scene, const RunPlan *plan);
void timeline_free(Timeline *timeline);

/* These follow RunHooks. Once memory has run out they do nothing, and timeline_samples returns false. */
void timeline_notice(Timeline *timeline, const segue_notice *notice);
bool timeline_samples(Timeline *timeline, const float *samples, size_t frames);
void timeline_step(Timeline *timeline, segue *engine, uint64_t frame);
void timeline_verdict(Timeline *timeline, const Verdict *verdict);

/* False if memory ran out. Errors in writing are left in the stream. */
bool timeline_write(Timeline *timeline, FILE *stream);
