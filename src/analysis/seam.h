/* Judges the place where a loop's end meets its start, or one file meets the next. Positions are frames of the file. */
#pragma once

#include "asset/decoder.h"

/* About -54 dB. It is above the noise that lossy codecs spread into the silence beside a sound. */
#define QUIET_LEVEL 0.002F

/* Frames on each side of the seam: about as long as a sound can mask a click. */
#define SEAM_SIDE 2048

#define UNIT_GAINS ((const float[]){1, 1})

/* Silent until something is added to it. */
typedef struct {
    uint32_t side;
    float joined[2][2 * SEAM_SIDE]; /* for each channel, the `side` frames before the end and as many from the start */
    float as_written[2][4];         /* the two frames on each side of the start */
} Seam;

/* For sounds of which the shortest has this many frames. */
void seam_begin(Seam *seam, int64_t shortest);

/* Each mixes in one side, with a gain for each channel. What cannot be read is silence. */
void seam_add_end(Seam *seam, Decoder *decoder, int64_t end, const float gains[2]);
void seam_add_start(Seam *seam, Decoder *decoder, int64_t start, const float gains[2]);

/* Mixes in another of the same loop, with a gain for each channel. */
void seam_add(Seam *seam, const Seam *other, const float *gains);

/* How far the waveform jumps at the seam; and the same, but 0 if that would not be heard as a click. */
float seam_jump(const Seam *seam);
float seam_click(const Seam *seam);

/* Whether the sound before this frame is cut off, where it might have died away. */
bool sound_stops_dead(Decoder *decoder, int64_t frame);

/* Whether it holds the silence that an MP3 encoder adds: it is an MP3 that does not say how much to trim, or it has
 * been converted from one. */
bool has_mp3_padding(Decoder *decoder);
