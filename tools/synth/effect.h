/* Turns a recipe for a sound effect into its files. */
#pragma once

#include "gesture.h"
#include "room.h"

typedef enum {
    MONO,
    STEREO,
    BOTH /* name_2d in stereo, and name_3d in mono */
} Layout;

typedef enum {
    ONCE,
    LOOP,
    MACHINE /* name_start, name_loop and name_end: the loop winds up and runs down */
} Form;

typedef struct {
    const char *name;
    const char *ending; /* ".ogg" if absent */
    Layout layout;
    Form form;
    double seconds, lufs;
    int takes; /* name_1, name_2 and so on, each tuned a little differently */
    Room room; /* not for loops */
    Gesture gestures[MAX_GESTURES];
} Effect;

void effects_save(const char *folder, const Effect *effects, size_t count);
