/* Links among a catalogue's definitions: their order, and their cycles. */
#pragma once

#include "compile/compiler.h"

typedef struct {
    uint32_t from, to;
    const char *verb; /* as in "a sends to b" */
    Place place;
    void *origin; /* the caller's */
    bool closes_cycle;
} Link;

typedef struct {
    Link *links;
    uint32_t count;
} Graph;

void graph_link(Compiler *compiler, Graph *graph, Link link);

/* Every definition's index, each after all that it links to. Cycles are reported, and their last links marked. */
const uint32_t *graph_order(Compiler *compiler, Graph *graph, const Catalogue *catalogue);
