/* The config's names, copied once for each reload. */
#pragma once

#include "scene/scene_names.h"

/* Zeros are empty. It must stay where it is. */
typedef struct {
    Guard guard;
    Arena arena;
    segue *engine;
    SceneNames names[KIND_COUNT];
} Catalogue;

/* If memory runs out, some names are left out. */
void catalogue_read(Catalogue *catalogue, segue *engine);
void catalogue_free(Catalogue *catalogue);

uint32_t catalogue_count(const Catalogue *catalogue, KindSet kinds);

/* Kind by kind, each in the config's order. Null past the last. */
const char *catalogue_name(const Catalogue *catalogue, KindSet kinds, uint32_t index);
