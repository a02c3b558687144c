/* A file unrolled along a timeline, with its loops, overlaps and tails. Each sample is a function of position alone, so
 * a voice can enter anywhere, and an unheard one is just a number. */
#pragma once

#include "base/audio_facts.h"

struct Asset;

/* The first pass begins at position 0, with the file's first frame. Before that, and past the file's end, is silence,
 * which also pads a file that is shorter than its loop.
 *
 * With period = loop_end - loop_start - overlap, pass k puts loop_start at position loop_start + k * period, to the
 * file's nearest frame. Each pass but the last stops at loop_end: after fading across the overlap at equal power while
 * the next fades in, if there is one; or with `tail`, at the file's end instead. The last pass runs to the file's end.
 * Seams and cuts are made before resampling, so two tapes that meet at one position add up to an unbroken signal. */
typedef struct {
    struct Asset *asset;
    Ticks loop_start, loop_end; /* loop_end is 0 to play once; the period is at least 32 frames, and the overlap */
    Ticks overlap;
    int64_t passes;    /* 0 is for ever */
    Ticks from, until; /* silent outside, to the file's nearest frame; until is TICKS_NEVER if there is no cut */
    FileSide side;     /* one side of a stereo file is a mono tape */
    bool tail;         /* at most MAX_RINGING_PASSES sound at once */
    bool reverse;      /* the file is turned round first, and the other members refer to what that gives */
    bool spread;       /* a looping mono file is a stereo tape, whose right side is half a period further on */
    bool pitched;      /* its speed may be far from the file's own; otherwise it is music, converted at full quality */
} Tape;

#define MAX_RINGING_PASSES 8

static inline Ticks tape_period(const Tape *tape)
{
    return tape->loop_end - tape->loop_start - tape->overlap;
}
