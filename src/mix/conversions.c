/* Adds voices up at their own rate, and converts the sums. */
#include "mix/conversions.h"

/* A sinc that is flat passes a straight ramp unchanged, so a gain may come before it as well as after, provided that
 * the ramp runs straight on through the frames on either side of the step. */
static void begin(Conversion *conversion, Phase phase, Strip *target)
{
    float fraction = (float)((double)phase.at / PHASE_ONE);
    float per_frame = (float)(PHASE_ONE / ROW_FRAMES / (double)phase.stride);
    for (int frame = 0; frame < SHORT_WINDOW; frame++) {
        int into_step = frame - SHORT_BEFORE;
        conversion->shares[frame] = ((float)into_step - fraction) * per_frame;
    }
    memset(conversion->sums, 0, sizeof conversion->sums);
    conversion->phase = phase;
    conversion->target = target;
}

static Conversion *conversion_for(Conversions *conversions, Resampler *resampler, Phase phase, Strip *target)
{
    for (uint32_t index = conversions->count; index-- > 0;) {
        Conversion *conversion = &conversions->each[index];
        if (same_phase(conversion->phase, phase) && conversion->target == target) {
            return conversion;
        }
    }
    if (conversions->count == MOST_CONVERSIONS) {
        conversions_finish(conversions, resampler);
    }
    Conversion *conversion = &conversions->each[conversions->count++];
    begin(conversion, phase, target);
    return conversion;
}

void conversions_add(Conversions *conversions, Resampler *resampler, Playhead *playhead, const Ramp gains[2],
                     Strip *target)
{
    StoredSides window;
    if (playhead_find_window(playhead, resampler, &window)) {
        Conversion *conversion = conversion_for(conversions, resampler, playhead_phase(playhead), target);
        resampler->kernels->add_window(&window, conversion->sums, gains, conversion->shares);
    }
}

void conversions_finish(Conversions *conversions, Resampler *resampler)
{
    for (uint32_t index = 0; index < conversions->count; index++) {
        const Conversion *conversion = &conversions->each[index];
        const float *const sums[2] = {conversion->sums[0], conversion->sums[1]};
        Row converted[2];
        resampler_convert(resampler, conversion->phase, sums, converted, 2);
        add_scaled(resampler->kernels, converted, strip_input(conversion->target), (Ramp){1, 1});
    }
    conversions->count = 0;
}
