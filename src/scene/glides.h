/* Moves emitters, the listener and parameters smoothly, as a game would from frame to frame. */
#pragma once

#include "scene/scene.h"

/* Ready to use once `engine` and `rate` are set. */
typedef struct {
    segue *engine;
    uint32_t rate;
    Map targets;  /* to an index of `tracks` */
    Map removals; /* by emitter: how many tracks there were when it was last removed */
    struct Track *tracks;
    uint32_t *moving; /* indices of `tracks` */
    size_t track_count, track_capacity, moving_count, moving_capacity;
    uint64_t restores;
} Glides;

/* Sends the line's command, or starts its glide. Glides start from where earlier lines left things, so every command
 * goes through here. The line must outlive its glide. */
segue_result glides_send(Glides *glides, const SceneLine *line, const segue_command *command, uint64_t frame,
                         segue_handle *handle);

/* Call for each step. Returns whether it sent anything. */
bool glides_advance(Glides *glides, uint64_t frame);

void glides_free(Glides *glides);

/* The number that a `set` line gives, or NaN if its value is a word. */
float setting_number(const segue_value *value);
