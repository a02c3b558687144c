/* Looks for a jump or a cut at one place in a wave. Filters, resampling and the rest of the mix have changed the click
 * since, so the tests are looser than those that found it. */
#include "scene/original.h"

#include <math.h>

/* How much larger a click may have come out than it went in, through sends, pans and voices that add up. */
#define MOST_GROWTH 2.0F
/* How far a jump must stand above the mean sharpness around it. Plain noise hardly ever reaches this. */
#define LEAST_PROMINENCE  5.0F
#define LEAST_BRINK_DEPTH 4.0F
#define LONGEST_STRIDE    16

enum { BACKWARDS = -1, FORWARDS = 1 };

static float sample(const Original *original, int offset)
{
    return offset < -ORIGINAL_REACH || offset > ORIGINAL_REACH ? NAN : original->samples[ORIGINAL_REACH + offset];
}

/* The third difference, over as many frames as go into one of the output's. */
static float sharpness(const Original *original, int offset, int stride)
{
    const float outer = sample(original, offset + stride) - sample(original, offset - 2 * stride);
    const float inner = sample(original, offset) - sample(original, offset - stride);
    return fabsf(outer - 3 * inner);
}

static float usual_sharpness(const Original *original, int stride)
{
    float sum = 0;
    unsigned count = 0;
    for (int offset = -ORIGINAL_REACH; offset <= ORIGINAL_REACH; offset++) {
        const float here = sharpness(original, offset, stride);
        if (!isnan(here)) {
            sum += here;
            count++;
        }
    }
    return count ? sum / (float)count : NAN;
}

static bool has_jump(const Original *original, float least, int stride)
{
    const int leeway = (int)CLICK_SMEAR * stride;
    float sharpest = 0;
    for (int offset = -leeway; offset <= leeway; offset++) {
        sharpest = fmaxf(sharpest, sharpness(original, offset, stride));
    }
    return sharpest >= least && sharpest > LEAST_PROMINENCE * usual_sharpness(original, stride);
}

/* Of a stretch that starts some way from the middle, forwards or backwards. NaN if none of it is known. */
static float peak(const Original *original, int direction, int first, int length)
{
    float most = NAN;
    for (int distance = first; distance <= first + length; distance++) {
        most = fmaxf(most, fabsf(sample(original, direction * distance)));
    }
    return most;
}

/* Sound on one side and silence on the other: a cut if the direction is forwards, and an onset if it is backwards. */
static bool has_brink(const Original *original, int direction, float least, int stride, int millisecond)
{
    const float level = peak(original, -direction, 0, millisecond);
    return level >= least &&
           level > LEAST_BRINK_DEPTH * peak(original, direction, 2 * (int)CLICK_SMEAR * stride, 10 * millisecond);
}

bool click_could_come_from(Click click, float gain)
{
    const float largest_jump = 2;
    return gain * largest_jump * MOST_GROWTH >= click.size;
}

bool click_is_in(const Original *original, Click click, uint32_t rate)
{
    const float growth = original->gain * MOST_GROWTH;
    const int stride = (int)fmin(ceil(original->speed), LONGEST_STRIDE);
    const int millisecond = (int)fmin(original->speed * rate / 1000, ORIGINAL_REACH);
    if (has_brink(original, FORWARDS, click.size / growth, stride, millisecond)) {
        return true;
    }
    /* Between two whole speeds, either may be the nearer match. */
    return !click.is_cut && (has_brink(original, BACKWARDS, click.size / growth, stride, millisecond) ||
                             has_jump(original, click.sharpness / growth, stride) ||
                             (stride > 1 && has_jump(original, click.sharpness / growth, stride - 1)));
}
