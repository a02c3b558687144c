/* Everything that a run does, gathered for one HTML page. */
#pragma once

#include "scene/runner.h"

typedef struct Timeline Timeline;

/* The plan's rate must be set. The scene must outlive it. */
Timeline *timeline_create(const Scene *scene, const RunPlan *plan);
void timeline_free(Timeline *timeline);

/* These follow RunHooks. */
void timeline_notice(Timeline *timeline, const segue_notice *notice);
void timeline_samples(Timeline *timeline, const float *samples, size_t frames);
void timeline_step(Timeline *timeline, segue *engine, uint64_t frame);
void timeline_verdict(Timeline *timeline, const Verdict *verdict);

/* Gives the timeline at `user` the next bytes of its audio, as Ogg Vorbis. */
void timeline_audio(void *user, const void *bytes, size_t size);

/* False if memory ran out. Errors in writing are left in the stream. */
bool timeline_write(Timeline *timeline, FILE *stream);
