/* Whether a click in the output was already in a wave that went into it. */
#pragma once

#include "scene/click.h"

#define ORIGINAL_REACH  2048
#define ORIGINAL_FRAMES (2 * ORIGINAL_REACH + 1)

/* One side of that wave, in the order that it was played, with the click's moment in the middle. */
typedef struct {
    float samples[ORIGINAL_FRAMES]; /* NaN where nothing is known */
    float gain;
    double speed; /* its frames for each of the output's */
} Original;

/* Whether anything within full scale could make so large a click at this gain. */
bool click_could_come_from(Click click, float gain);

bool click_is_in(const Original *original, Click click, uint32_t rate);
