/* Judges the place where a loop's end meets its start, or one file meets the next. */
#include "analysis/seam.h"

#include <math.h>

/* A click stands this far out from the sharpest turn that the waveform takes near it, and is over -34 dB. */
#define CLICK_RATIO 2.5F
#define LEAST_CLICK 0.02F
/* Against a very smooth sound, a step of -46 dB is heard too. Lossy codecs leave smaller ones at a good seam. */
#define FAINT_CLICK_RATIO 6
#define LEAST_FAINT_CLICK 0.005F
/* Nothing that rings falls by 26 dB in this time. */
#define DEAD_STOP_SECONDS 0.02
#define DEAD_STOP_LEVEL   (20 * QUIET_LEVEL)

/* An MP3 holds whole granules, and its sound is late by the encoder's delay and the decoder's. */
#define MP3_GRANULE       576
#define MP3_ENCODER_DELAY 576
#define MP3_DECODER_DELAY 529
/* The sound begins 26 dB above the first half of the delay. The second half holds its pre-echo. */
#define MP3_ONSET_RATIO 20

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

static void mix_in(Decoder *decoder, int64_t first, uint32_t count, const float gains[2], float *left, float *right)
{
    const size_t channels = decoder_info(decoder)->channels;
    float samples[SEAM_SIDE * 2];
    decoder_read(decoder, first, count, samples);
    for (size_t frame = 0; frame < count; frame++) {
        left[frame] += gains[0] * samples[frame * channels];
        right[frame] += gains[1] * samples[frame * channels + channels - 1];
    }
}

void seam_begin(Seam *seam, int64_t shortest)
{
    *seam = (Seam){.side = shortest < SEAM_SIDE ? (uint32_t)shortest : SEAM_SIDE};
}

void seam_add_end(Seam *seam, Decoder *decoder, int64_t end, const float gains[2])
{
    mix_in(decoder, end - seam->side, seam->side, gains, seam->joined[0], seam->joined[1]);
}

void seam_add_start(Seam *seam, Decoder *decoder, int64_t start, const float gains[2])
{
    mix_in(decoder, start, seam->side, gains, seam->joined[0] + seam->side, seam->joined[1] + seam->side);
    if (start >= 2) {
        mix_in(decoder, start - 2, 4, gains, seam->as_written[0], seam->as_written[1]);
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

/* A step turns the waveform twice. A note that begins from zero turns it once. */
static float step_in(const Seam *seam, size_t channel)
{
    const float *samples = seam->joined[channel];
    return fminf(sharpest_turn(samples, seam->side, seam->side + 1),
                 sharpest_turn(samples, seam->side + 1, seam->side + 2));
}

float seam_click(const Seam *seam)
{
    const size_t side = seam->side;
    for (size_t channel = 0; side >= LEAST_SIDE && channel < 2; channel++) {
        const float *samples = seam->joined[channel];
        const float jump = jump_in(seam, channel);
        const float nearby = fmaxf(sharpest_turn(samples, 2, side), sharpest_turn(samples, side + 2, 2 * side));
        /* An attack that the first pass has too, or that follows silence, belongs to the music. */
        const float in_file = sharpest_turn(seam->as_written[channel], 2, 4);
        const float usual = fmaxf(nearby, in_file);
        const bool stands_out = jump > fmaxf(LEAST_CLICK, CLICK_RATIO * usual) ||
                                step_in(seam, channel) > fmaxf(LEAST_FAINT_CLICK, FAINT_CLICK_RATIO * usual);
        if (stands_out && peak_of(samples + side - LEAST_SIDE, LEAST_SIDE) > QUIET_LEVEL) {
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

bool has_mp3_padding(Decoder *decoder)
{
    const ClipInfo *info = decoder_info(decoder);
    /* Some decoders take off their own delay. */
    const bool is_untrimmed = info->frames % MP3_GRANULE == 0;
    if (info->padded || (!is_untrimmed && (info->frames + MP3_DECODER_DELAY) % MP3_GRANULE != 0)) {
        return info->padded;
    }
    const size_t delay = MP3_ENCODER_DELAY + (is_untrimmed ? MP3_DECODER_DELAY : 0);
    float samples[SEAM_SIDE * 2];
    decoder_read(decoder, 0, SEAM_SIDE, samples);
    const float onset = peak_of(samples + delay * info->channels, (size_t)MP3_GRANULE / 2 * info->channels);
    return onset > QUIET_LEVEL && onset > MP3_ONSET_RATIO * peak_of(samples, delay / 2 * info->channels);
}
