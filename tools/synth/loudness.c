/* Measures loudness. */
#include "loudness.h"

#include "dsp.h"
#include "fail.h"

#include <ebur128.h>

/* The meter's shortest reading. A shorter clip is measured with silence after it. */
#define LEAST_SECONDS 0.4

double loudness_lufs(const Clip *clip)
{
    ebur128_state *meter = ebur128_init(2, (unsigned long)clip->rate, EBUR128_MODE_I);
    if (!meter) {
        fail("memory", "none left");
    }
    if (clip->mono) {
        ebur128_set_channel(meter, 1, EBUR128_UNUSED);
    }
    Clip padded = clip_new(fmax(clip_seconds(clip), LEAST_SECONDS), clip->rate);
    clip_mix(&padded, clip, 0, (Frame){{1, 1}});
    double lufs = -INFINITY;
    if (ebur128_add_frames_double(meter, (const double *)padded.frames, padded.length) != EBUR128_SUCCESS ||
        ebur128_loudness_global(meter, &lufs) != EBUR128_SUCCESS || isinf(lufs)) {
        fail("a clip", "its loudness cannot be measured");
    }
    clip_free(&padded);
    ebur128_destroy(&meter);
    return lufs;
}

double loudness_gain(const Clip *clip, double lufs)
{
    double peak = 0;
    for (size_t i = 0; i < clip->length; i++) {
        peak = fmax(peak, fmax(fabs(clip->frames[i].side[0]), fabs(clip->frames[i].side[1])));
    }
    return fmin(db_to_gain(lufs - loudness_lufs(clip)), db_to_gain(-4) / peak);
}
