/* Carries out a scene's lines on an engine, offline or live. When to, and when to update, is up to its caller. */
#pragma once

#include "scene/glides.h"

typedef struct {
    segue *engine;
    Glides glides;
    segue_handle *handles; /* by label */
    struct Save *saves;    /* by slot */
    size_t handle_count, handle_capacity, save_count, save_capacity;
    uint64_t full_until; /* the frame after the last at which a capacity was used up */
} Performer;

void performer_init(Performer *performer, segue *engine, uint32_t rate);

/* Before the engine is closed. */
void performer_free(Performer *performer);

/* Does a command, save or reload in the step at `frame`, and nothing for other lines. A refusal is reported to
 * `diagnostics`, and gives false. A reload of a broken config is no refusal: the engine reports that itself. */
bool performer_act(Performer *performer, const SceneLine *line, uint64_t frame, Diagnostics *diagnostics);

/* 0 until a line has played with that label. */
segue_handle performer_handle(const Performer *performer, uint32_t label);

#define REASON_SIZE 512

/* Reports why the engine's latest call failed. */
void diagnose_refusal(Diagnostics *diagnostics, Place place, segue *engine, segue_result result);
