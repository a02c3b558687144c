/* Sets of names: those that a scene gives, and those that a config defines. */
#pragma once

#include "base/map.h"
#include "scene/verbs.h"

/* In the order that they were first added. Zeros are empty. */
typedef struct {
    Map numbers;
    const char **names;
    uint32_t count;
} SceneNames;

/* The number of a name, from 1; or 0 if it is not there. */
uint32_t scene_names_find(const SceneNames *names, const char *name);

/* Copies the name if it is new, and returns its number. It runs inside the arena's guard. */
uint32_t scene_names_add(SceneNames *names, Arena *arena, const char *name);

/* Adds all that the engine's config defines, kind by kind. */
void scene_names_add_config(SceneNames names[KIND_COUNT], Arena *arena, segue *engine);

/* What a misspelling meant, or null. */
const char *scene_names_nearest(const SceneNames *names, const char *name);

/* The first may be null. */
bool names_match(const char *name, const char *other);

bool is_default_event(const char *name);
