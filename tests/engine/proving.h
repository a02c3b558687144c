/* A few known files, and a way to play a scene that also shows that reloads and block sizes do not disturb it. */
#pragma once

#include "hearing.h"

/* Stereo, 1 s, at 20%: a.wav 400 Hz, b.wav 1 kHz, c.wav 2 kHz, d.wav 3 kHz; and wide.wav, 400 Hz left and 1 kHz right.
 * Also mono.wav (1 kHz at 20%, 1 s), blip.wav (5 kHz at 20%, 0.1 s), half.wav (a constant 0.5, 1 s),
 * tick.wav (0.5 on the first of 100 frames) and count.wav (write_counter, 1 s). */
void write_palette(void);

/* Writes those files, and plays the scene. Then plays it again in odd blocks, with a reload after every line that
 * renumbers every definition. The test fails unless the samples, ends and captions are the same. */
const Heard *prove(const char *config, const char *scene);

/* The same files and one playing, for scenes that reload `edited` themselves, as edited.segue. */
const Heard *hear_edit(const char *config, const char *edited, const char *scene);

/* The longest of the waits that segue_each_hold tells of, in seconds. */
double longest_hold(segue *engine);

/* The left sample at a time. */
double level_at(Audio audio, double seconds);

/* The largest step between samples from one time to another. */
double step_between(Audio audio, double from, double to);
