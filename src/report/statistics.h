/* What a scene is like over many seeds. */
#pragma once

#include "scene/runner.h"

/* Seeds count up from the plan's, whose rate must be set. False if a run failed. */
bool statistics_print(const Scene *scene, RunPlan plan, uint32_t seeds, FILE *stream);
