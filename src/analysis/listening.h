/* Decodes files that play together, from end to end, and measures them. */
#pragma once

#include "base/file.h"
#include "model/definition.h"

typedef struct {
    const Clip *clip;

    /* Filled in. */
    bool failed;
    ClipProblem problem;
    float peak;
    bool is_wide;   /* its sides differ */
    bool is_padded; /* as has_mp3_padding */
    float click;    /* as seam_click */
} Track;

/* One way of mixing the tracks. */
typedef struct {
    const float *gains; /* left and right, for each track */

    /* Filled in, if it is over full scale. */
    float peak;
    int64_t peak_frame;
} Blend;

typedef struct {
    Track *tracks;
    uint32_t track_count;
    Blend *blends; /* only for tracks of one rate */
    uint32_t blend_count;
    int64_t loop_start, loop_end; /* frames of a seam to judge; the end is 0 if there is none */

    /* Filled in. */
    double loudness;     /* of the first blend, in LUFS; not finite if there is none */
    int64_t lead, trail; /* silent frames at the start and the end of the loop, if they seem to be padding */
    bool failed;         /* some track did, so the measurements mean nothing */
} Listening;

/* Any thread. Its memory does not grow with the length of the files. */
void listen_to(Listening *listening, const Files *files);
