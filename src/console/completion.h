/* What could come next in a half-typed scene line. */
#pragma once

#include "console/catalogue.h"
#include "console/editor.h"
#include "scene/scene.h"

/* Zeros are none. */
typedef struct {
    Arena arena;
    const char **offers; /* as they should be typed */
    uint32_t count;
    uint32_t chosen;
    char ending;  /* what follows an offer that is the only one */
    size_t start; /* of what an offer replaces, up to the cursor */
} Completion;

/* Finds the verbs, keywords and names that fit at the cursor. `scene` knows the emitters, labels and saves. */
void completion_find(Completion *completion, const Editor *editor, const Catalogue *catalogue, const Scene *scene);
void completion_clear(Completion *completion);

/* The verb that the words before the cursor start with, or null. */
const Verb *verb_being_typed(const Editor *editor);
