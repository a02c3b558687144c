/* Between positions and counts of beats or bars. */
#include "model/tempo.h"

static double count_at_start(const TempoSpan *span, Grid grid)
{
    return grid == GRID_BARS ? span->bar : span->beat;
}

static double unit_ticks(const TempoSpan *span, Grid grid)
{
    return grid == GRID_BARS ? span->beat_ticks * span->beats_per_bar : span->beat_ticks;
}

const TempoSpan *tempo_span_at(const TempoMap *map, Ticks position)
{
    uint32_t index = 0;
    while (index + 1 < map->count && map->spans[index + 1].start <= position) {
        index++;
    }
    return &map->spans[index];
}

double tempo_count_at(const TempoMap *map, Grid grid, Ticks position)
{
    const TempoSpan *span = tempo_span_at(map, position);
    return count_at_start(span, grid) + (double)(position - span->start) / unit_ticks(span, grid);
}

Ticks tempo_position_of(const TempoMap *map, Grid grid, double count)
{
    uint32_t index = 0;
    while (index + 1 < map->count && count_at_start(&map->spans[index + 1], grid) <= count) {
        index++;
    }
    const TempoSpan *span = &map->spans[index];
    return span->start + ticks_rounded((count - count_at_start(span, grid)) * unit_ticks(span, grid));
}
