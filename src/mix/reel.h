/* A tape counted in its file's own frames: which of them sound at each place, and how they are joined. */
#pragma once

#include "asset/pages.h"
#include "mix/tape.h"

/* Frames at which the reel is just the file, `shift` frames late. */
typedef struct {
    int64_t first, end, shift;
} PlainRun;

typedef struct {
    Ticks frame_ticks;
    uint8_t sides;
    uint8_t channels[2]; /* of the file, for each side */
    bool reverse, tail;
    Asset *asset;
    PlainRun plain; /* the last that was found */
    int64_t lead;   /* how far the right side is ahead */
    Ticks loop_start, period;
    int64_t file_frames, overlap, from, until;
    int64_t last_pass;
} Reel;

void reel_load(Reel *reel, const Tape *tape);
void reel_set_ending(Reel *reel, int64_t passes, Ticks until);

bool reel_find_plain(Reel *reel, uint32_t side, int64_t first, int64_t end);

/* If these frames of a side are one stretch of the file as it stands, gives the frame where that begins; else -1. */
static inline int64_t reel_plain_frame(Reel *reel, uint32_t side, int64_t first, int64_t end)
{
    int64_t lead = side ? reel->lead : 0;
    bool known = lead == 0 && first >= reel->plain.first && end <= reel->plain.end;
    return known || reel_find_plain(reel, side, first, end) ? first + lead - reel->plain.shift : -1;
}

bool reel_is_silent(const Reel *reel, int64_t first, int64_t end);

/* Returns false if a page was missing. */
bool reel_read(Reel *reel, const Kernels *kernels, uint32_t side, int64_t first, size_t count, float *out);

/* Returns whether there is nothing to wait for. */
bool reel_want(const Reel *reel, int64_t first, int64_t end, Urgency urgency);
