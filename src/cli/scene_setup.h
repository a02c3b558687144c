/* What the subcommands that play scenes share. */
#pragma once

#include "cli/options.h"
#include "scene/checker.h"
#include "scene/runner.h"

/* The config, which is the first operand, with --audio and --settings. Diagnostics go to standard error. */
segue_desc desc_from_options(const Options *options);

/* --seed, or else the scene's own, or else 1. */
uint64_t seed_for(const Options *options, const Scene *scene);

/* For a command that studies what a scene does, and so says nothing of its expectations. */
RunPlan plan_for_study(const Options *options, const Scene *scene);

/* A config and a scene, which are the first two operands. It must stay where it is. */
typedef struct {
    Checker checker;
    Scene scene;
} CheckedScene;

/* On false it has reported what is wrong with both. Free it either way. */
bool checked_scene_load(CheckedScene *checked, const Options *options);
void checked_scene_free(CheckedScene *checked);

void warn_of_missing_settings(const Options *options);

/* Returns false, and says why, if writing this path would destroy something that was read. Null is safe. */
bool output_is_safe(const Checker *checker, const char *path);

/* Says why a file could not be written, from errno, and returns EXIT_FAULT. */
int cannot_write(const char *path);
