/* What is heard at one moment of a scene, what is not, and the lines that decided each. */
#pragma once

#include "scene/runner.h"

/* The plan's rate must be set, and its hooks are replaced. False if the scene could not be played that far. */
bool explanation_print(const Scene *scene, RunPlan plan, Ticks time, FILE *stream);
