/* A song's grid of beats and bars. Positions are in its files, and beats and bars count from 0 at First Beat. */
#pragma once

#include "base/ticks.h"

/* A stretch with one tempo and meter. It may begin anywhere in a bar or a beat. */
typedef struct {
    Ticks start;
    double beat, bar; /* at `start` */
    double beat_ticks;
    uint32_t beats_per_bar;
} TempoSpan;

/* With no spans the song has no tempo. The first span also runs back before its start. */
typedef struct {
    const TempoSpan *spans;
    uint32_t count;
} TempoMap;

typedef enum { GRID_BEATS, GRID_BARS } Grid;

/* These need a tempo. */
const TempoSpan *tempo_span_at(const TempoMap *map, Ticks position);
double tempo_count_at(const TempoMap *map, Grid grid, Ticks position);
Ticks tempo_position_of(const TempoMap *map, Grid grid, double count);
