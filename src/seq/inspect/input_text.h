/* The values that conditions read, in words, for the trace. Writing them changes nothing. */
#pragma once

#include "seq/game/inputs.h"

#define MOST_INPUTS_TOLD 16

typedef struct {
    char text[400];
    size_t length;
    Input told[MOST_INPUTS_TOLD];
    uint32_t count;
} InputText;

/* Such as "biome = snow, speed = 2.5", held in `inputs`; or null if nothing is read. */
const char *inputs_of_condition(InputText *inputs, Reader reader, const Condition *condition);

/* Of the rows down to `last`, or with null of them all. */
const char *inputs_of_route(InputText *inputs, Reader reader, const Route *route, const RouteRow *last);
