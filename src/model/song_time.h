/* A song's timeline, on which its passes lie end to end. An intro comes before zero.
 * `passes` is how many it plays in all, or 0 if it loops for ever. */
#pragma once

#include "model/music.h"

/* A place that still means something when the loop is edited. */
typedef struct {
    Ticks in_file;
    int64_t pass;
} SongSpot;

Ticks song_period(const Song *song);
SongSpot song_spot(const Song *song, int64_t passes, Ticks position);

/* A spot past the end of a shortened song comes back as its start. */
Ticks song_spot_position(const Song *song, SongSpot spot);

/* Where whatever follows this pass would begin. */
Ticks song_pass_end(const Song *song, int64_t passes, Ticks position);

/* The first beat, bar or marker at or after `from`, or TICKS_NEVER. */
Ticks song_next_point(const Song *song, int64_t passes, At at, Ticks from);

/* What plays ahead of the join when the song enters at its start. */
Ticks song_pick_up(const Song *song);

typedef struct {
    int32_t bar, beat; /* from 1; zeros with no tempo */
    float phase;
} Count;

Count song_count(const Song *song, Ticks in_file);

/* A loop's ends are whole frames and its beats are not, so points this close are the same point. */
#define SAME_POINT (TICKS_PER_SECOND / 500)
