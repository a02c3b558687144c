/* Judges the place where a loop's end meets its start. */
#include "analysis/seam.h"

#include <math.h>

/* A click stands this far out from the sharpest turn that the waveform takes near it, and is over -34 dB. */
#define CLICK_RATIO 2.5F
#define LEAST_CLICK 0.02F
/* Nothing that rings falls by 26 dB in this time. */
#define DEAD_STOP_SECONDS 0.02
#define DEAD_STOP_LEVEL   (20 * QUIET_LEVEL)

/* A shorter loop is a waveform, whose every step is part of its tone. */
#define LEAST_SIDE 16

/* The second difference, which a step shows in and a smooth wave does not. */
static float sharpest_turn(const float *samples, size_t first, size_t end)
{
    float sharpest = 0;
    for (size_t at = first; at < end; at++) {
        sharpest = fmaxf(sharpest, fabsf(samples[at] - 2 * samples[at - 1] + samples[at - 2]));
    }
    return sharpest;
}

static float peak_of(const float *samples, size_t count)
{
    float peak = 0;
    for (size_t at = 0; at < count; at++) {
        peak = fmaxf(peak, fabsf(samples[at]));
    }
    return peak;
}

static void read_sides(Decoder *decoder, int64_t first, uint32_t count, float *left, float *right)
{
    const size_t channels = decoder_info(decoder)->channels;
    float samples[SEAM_SIDE * 2];
    decoder_read(decoder, first, count, samples);
    for (size_t frame = 0; frame < count; frame++) {
        left[frame] = samples[frame * channels];
        right[frame] = samples[frame * channels + channels - 1];
    }
}

void seam_read(Seam *seam, Decoder *decoder, int64_t start, int64_t end)
{
    const uint32_t side = end - start < SEAM_SIDE ? (uint32_t)(end - start) : SEAM_SIDE;
    *seam = (Seam){.side = side};
    read_sides(decoder, end - side, side, seam->joined[0], seam->joined[1]);
    read_sides(decoder, start, side, seam->joined[0] + side, seam->joined[1] + side);
    if (start >= 2) {
        read_sides(decoder, start - 2, 4, seam->as_written[0], seam->as_written[1]);
    }
}

void seam_add(Seam *seam, const Seam *other, const float *gains)
{
    seam->side = other->side;
    for (size_t channel = 0; channel < 2; channel++) {
        for (size_t at = 0; at < COUNT_OF(seam->joined[0]); at++) {
            seam->joined[channel][at] += other->joined[channel][at] * gains[channel];
        }
        for (size_t at = 0; at < COUNT_OF(seam->as_written[0]); at++) {
            seam->as_written[channel][at] += other->as_written[channel][at] * gains[channel];
        }
    }
}

static float jump_in(const Seam *seam, size_t channel)
{
    return seam->side < LEAST_SIDE ? 0 : sharpest_turn(seam->joined[channel], seam->side, seam->side + 2);
}

float seam_jump(const Seam *seam)
{
    return fmaxf(jump_in(seam, 0), jump_in(seam, 1));
}

float seam_click(const Seam *seam)
{
    const size_t side = seam->side;
    for (size_t channel = 0; channel < 2; channel++) {
        const float *samples = seam->joined[channel];
        const float jump = jump_in(seam, channel);
        const float nearby = fmaxf(sharpest_turn(samples, 2, side), sharpest_turn(samples, side + 2, 2 * side));
        /* An attack that the first pass has too, or that follows silence, belongs to the music. */
        const float in_file = sharpest_turn(seam->as_written[channel], 2, 4);
        if (jump > LEAST_CLICK && jump > CLICK_RATIO * fmaxf(nearby, in_file) &&
            peak_of(samples + side - LEAST_SIDE, LEAST_SIDE) > QUIET_LEVEL) {
            return seam_jump(seam);
        }
    }
    return 0;
}

bool sound_stops_dead(Decoder *decoder, int64_t frame)
{
    const ClipInfo *info = decoder_info(decoder);
    const uint32_t count = (uint32_t)fmin(fmin(SEAM_SIDE, (double)frame), info->rate * DEAD_STOP_SECONDS);
    float samples[SEAM_SIDE * 2];
    return decoder_read(decoder, frame - count, count, samples) &&
           peak_of(samples, (size_t)count * info->channels) > DEAD_STOP_LEVEL;
}
