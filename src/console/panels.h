/* The console's lists: what each row shows, and what keys do to it. */
#pragma once

#include "console/state.h"

typedef struct {
    const char *name;
    const char *mark; /* a symbol before the name, or null */
    char value[64];
    bool has_bar;
    double share;
    Style style; /* of the mark and the bar */
} Row;

typedef struct {
    const char *title;
    const char *keys; /* for the hint: pairs of a key and what it does, all between '|' */
    KindSet kinds;
    void (*describe)(Console *console, uint32_t index, Row *row);
    void (*choose)(Console *console, const char *name);              /* may be null */
    void (*nudge)(Console *console, const char *name, double steps); /* may be null */
} PanelSpec;

const PanelSpec *panel_spec(Panel panel);
uint32_t panel_count(const Console *console, Panel panel);

/* Valid until the engine's next update. */
Row panel_row(Console *console, Panel panel, uint32_t index);

/* Moves the selection, and keeps it within the list. */
void panel_select(Console *console, Panel panel, int64_t by);

/* Goes on to the next list that has rows, forwards or backwards. */
void panel_focus_next(Console *console, bool forwards);
