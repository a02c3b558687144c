/* Text that grows as a scene is written. */
#pragma once

#include "base/memory.h"

/* Not terminated. Ready to use once `allocator` is set. Once memory has run out, it takes no more. */
typedef struct {
    const Allocator *allocator;
    char *bytes;
    size_t size, capacity;
    bool failed;
} SceneText;

void scene_text_add(SceneText *text, const char *bytes, size_t size);
void scene_text_add_string(SceneText *text, const char *string);
void scene_text_add_whole(SceneText *text, uint64_t number);
void scene_text_free(SceneText *text);

/* The lines that open a scene which must replay as it was heard. */
void scene_text_add_heading(SceneText *text, const char *comment, uint64_t seed, uint32_t rate);
