/* What the subcommands that play scenes share. */
#pragma once

#include "cli/options.h"
#include "scene/checker.h"
#include "scene/runner.h"

/* The config, which is the first operand, with --audio and --settings. Diagnostics go to standard error. */
segue_desc desc_from_options(const Options *options);

/* The seed and the rate are the command line's, or else the scene's. */
RunPlan plan_from_options(const Options *options, const Scene *scene);

/* The same for a command that studies what a scene does, and so says nothing of its expectations. */
RunPlan plan_for_study(const Options *options, const Scene *scene);

/* Checks the config and the scene, which are the first two operands, and that the outputs would harm nothing. If all is
 * well, it gives the exit code of `use`. */
int run_on_scene(const Options *options, int (*use)(const Options *options, Scene *scene));

void warn_of_missing_settings(const Options *options);
