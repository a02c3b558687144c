/* A gain's value in each lane. Only the kernels include this. */
#pragma once

#include "dsp/kernels.h"
#include "dsp/vector.h"

/* How far through the step each lane is. */
INLINE Vec shares_at(size_t frame)
{
    return ((Vec)LANE_NUMBERS + (float)frame) * (1.0F / ROW_FRAMES);
}

INLINE Vec ramp_along(Ramp ramp, Vec shares)
{
    return vec_fma(shares, vec_all(ramp.to - ramp.from), vec_all(ramp.from));
}

INLINE Vec ramp_at(Ramp ramp, size_t frame)
{
    return ramp_along(ramp, shares_at(frame));
}
