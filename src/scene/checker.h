/* Judges the names in scenes against a config, before anything plays. */
#pragma once

#include "scene/file_log.h"
#include "scene/scene.h"

/* It has an engine of its own, so that it can follow a scene's reloads. It must stay where it is. */
typedef struct {
    FileLog log; /* every file that the config has read; scenes may be read through it too */
    segue *engine;
    void *user;
    void (*on_diagnostic)(void *user, const segue_diagnostic *diagnostic);
    bool quiet;
} Checker;

/* Takes the config, audio folder, settings and diagnostics from `desc`. On false the config's errors have been
 * reported; close it either way. */
bool checker_open(Checker *checker, const segue_desc *desc);
void checker_close(Checker *checker);

/* Frees the engine once every scene has been loaded, and keeps the log. */
void checker_finish(Checker *checker);

/* Reads a scene into an empty one, checks it unless the config failed to open, and reports what is wrong. Returns
 * whether it can be played. */
bool checker_load(Checker *checker, Scene *scene, const char *path);
