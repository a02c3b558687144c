/* Finds places on a song's timeline. */
#include "model/song_time.h"

#include <math.h>

Ticks song_period(const Song *song)
{
    return song->loop_end - song->loop_start - song->overlap;
}

SongSpot song_spot(const Song *song, int64_t passes, Ticks position)
{
    const Ticks period = song_period(song);
    if (period <= 0 || position < song->loop_start + period) {
        return (SongSpot){position, 0};
    }
    int64_t pass = (position - song->loop_start) / period;
    pass = passes > 0 && pass >= passes ? passes - 1 : pass;
    return (SongSpot){position - pass * period, pass};
}

Ticks song_spot_position(const Song *song, SongSpot spot)
{
    const Ticks period = song_period(song);
    if (spot.in_file < -song->intro_length || spot.in_file >= song->loop_start + period) {
        return song->loop && spot.in_file > 0 ? song->loop_start : 0;
    }
    if (!song->loop || spot.in_file < song->loop_start || spot.pass < 0 || spot.pass > TICKS_NEVER / 2 / period) {
        return spot.in_file;
    }
    return spot.in_file + spot.pass * period;
}

static bool is_last(int64_t passes, SongSpot spot)
{
    return spot.pass == passes - 1;
}

Ticks song_pass_end(const Song *song, int64_t passes, Ticks position)
{
    const SongSpot spot = song_spot(song, passes, position);
    const bool plays_out = is_last(passes, spot) && song->loop && !song->tail;
    return position - spot.in_file + (plays_out ? song->length : song->loop_end - song->overlap);
}

static Ticks point_in_file(const Song *song, At at, Ticks from)
{
    if (at.kind == AT_MARKER) {
        for (uint32_t index = 0; index < song->marker_count; index++) {
            if (song->markers[index].position >= from) {
                return song->markers[index].position;
            }
        }
        return TICKS_NEVER;
    }
    if (song->tempo.count == 0) {
        return TICKS_NEVER;
    }
    const Grid grid = at.kind == AT_BARS ? GRID_BARS : GRID_BEATS;
    double steps = floor(tempo_count_at(&song->tempo, grid, from) / at.every);
    steps = song->intro.count == 0 ? fmax(steps, 0) : steps;
    const Ticks point = tempo_position_of(&song->tempo, grid, steps * at.every);
    return point >= from ? point : tempo_position_of(&song->tempo, grid, (steps + 1) * at.every);
}

static Ticks first_point_of_pass(const Song *song, At at)
{
    return ticks_max(point_in_file(song, at, song->loop_start - SAME_POINT), song->loop_start);
}

Ticks song_next_point(const Song *song, int64_t passes, At at, Ticks from)
{
    const SongSpot spot = song_spot(song, passes, from);
    const Ticks pass_offset = from - spot.in_file;
    const Ticks last_point = song_pass_end(song, passes, from) - pass_offset - SAME_POINT;
    const bool opens_pass = spot.pass > 0 && spot.in_file == song->loop_start;
    Ticks point = opens_pass ? first_point_of_pass(song, at) : point_in_file(song, at, spot.in_file);
    if (point < last_point) {
        return pass_offset + point;
    }
    point = is_last(passes, spot) ? TICKS_NEVER : first_point_of_pass(song, at);
    return point < last_point ? pass_offset + song_period(song) + point : TICKS_NEVER;
}

Ticks song_pick_up(const Song *song)
{
    return song->intro.count > 0 ? 0 : ticks_nearest(song->first_beat, song->frame) * song->frame;
}

Count song_count(const Song *song, Ticks in_file)
{
    if (song->tempo.count == 0) {
        return (Count){0};
    }
    /* A position that was rounded to a frame must not fall into the beat before. */
    const Ticks position = in_file + song->frame;
    const double bars = tempo_count_at(&song->tempo, GRID_BARS, position);
    const double beats = (bars - floor(bars)) * tempo_span_at(&song->tempo, position)->beats_per_bar;
    return (Count){(int32_t)floor(bars) + 1, (int32_t)beats + 1, (float)(beats - floor(beats))};
}
