/* Commands to scene lines that read back as the same commands. */
#pragma once

#include "base/memory.h"

/* Growing text, not terminated. Ready to use once `allocator` is set. Once memory has run out, it takes no more. */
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

/* Adds the verb and its parts, with no time and no line ending. Names must be given as text. A `label` that is not
 * zero names a play, or the play that is stopped. */
void line_write(SceneText *text, const segue_command *command, uint32_t label);

/* Adds a name, in quotes if it needs them. */
void line_write_name(SceneText *text, const char *name);
