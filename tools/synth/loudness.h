/* Measures loudness, so that material can ask for a level in LUFS and never for a gain. */
#pragma once

#include "clip.h"

/* K-weighted and gated, after ITU-R BS.1770. */
double loudness_lufs(const Clip *clip);

/* The gain that brings the clip to `lufs`, or as near as leaves its peak 4 dB under full scale. */
double loudness_gain(const Clip *clip, double lufs);
