/* How a scene differs under two configs. */
#pragma once

#include "scene/runner.h"

/* The plans are the old and then the new, with their rate set. False if either run failed. */
bool comparison_print(const Scene *scene, const RunPlan plans[2], FILE *stream);
