/* Measurements on samples. A sample that is not a number makes its measurement one too, so that no bound holds. */
#include "support/support.h"

#include <math.h>

#define REFINEMENTS 20

float audio_at(Audio audio, size_t frame, uint32_t channel)
{
    /* An assertion that passes still costs Check a write to a file. */
    if (frame >= audio.frames || channel >= audio.channels) {
        ck_abort_msg("frame %zu of channel %u is outside the audio", frame, channel);
    }
    return audio.samples[frame * audio.channels + channel];
}

double audio_rms(Audio audio, uint32_t channel)
{
    double energy = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const double sample = audio_at(audio, frame, channel);
        energy += sample * sample;
    }
    return sqrt(energy / (double)audio.frames);
}

static double larger_size(double largest, double value)
{
    return isnan(value) || fabs(value) > largest ? fabs(value) : largest;
}

double audio_peak(Audio audio)
{
    double peak = 0;
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        peak = larger_size(peak, audio.samples[i]);
    }
    return peak;
}

double audio_largest_step(Audio audio)
{
    if (audio.frames < 2) {
        return 0;
    }
    return audio_largest_difference(audio_part(audio, 0, audio.frames - 1), audio_part(audio, 1, audio.frames - 1));
}

double audio_largest_difference(Audio left, Audio right)
{
    ck_assert_uint_eq(left.frames, right.frames);
    ck_assert_uint_eq(left.channels, right.channels);
    double largest = 0;
    for (size_t i = 0; i < left.frames * left.channels; i++) {
        largest = larger_size(largest, (double)left.samples[i] - right.samples[i]);
    }
    return largest;
}

typedef struct {
    double cosine, sine;
} Phasor;

static Phasor phasor_at(double turns)
{
    return (Phasor){cos(2 * M_PI * turns), sin(2 * M_PI * turns)};
}

static Phasor phasor_times(Phasor left, Phasor right)
{
    return (Phasor){left.cosine * right.cosine - left.sine * right.sine,
                    left.cosine * right.sine + left.sine * right.cosine};
}

/* Nuttall's four-term window, whose side lobes are 93 dB down and keep falling. It takes the cosine of the way through.
 */
static double window(double cosine)
{
    const double twice = 2 * cosine * cosine - 1;
    return 1 - (0.487396 * cosine - 0.144232 * twice + 0.012604 * cosine * (2 * twice - 1)) / 0.355768;
}

double audio_tone_level(Audio audio, uint32_t channel, double hertz)
{
    const Phasor tone_step = phasor_at(hertz / audio.rate);
    const Phasor window_step = phasor_at(1 / (double)audio.frames);
    Phasor tone = {1, 0};
    Phasor through = {1, 0};
    Phasor sum = {0, 0};
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const double sample = audio_at(audio, frame, channel) * window(through.cosine);
        sum.cosine += sample * tone.cosine;
        sum.sine += sample * tone.sine;
        tone = phasor_times(tone, tone_step);
        through = phasor_times(through, window_step);
    }
    return 2 * hypot(sum.cosine, sum.sine) / (double)audio.frames;
}

/* The amounts of cosine and sine that fit best, by least squares. */
static Phasor fit_sine(Audio audio, uint32_t channel, double hertz)
{
    Phasor squares = {0, 0};
    Phasor sum = {0, 0};
    double cross = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const Phasor tone = phasor_at(hertz * (double)frame / audio.rate);
        squares.cosine += tone.cosine * tone.cosine;
        squares.sine += tone.sine * tone.sine;
        cross += tone.cosine * tone.sine;
        sum.cosine += audio_at(audio, frame, channel) * tone.cosine;
        sum.sine += audio_at(audio, frame, channel) * tone.sine;
    }
    const double determinant = squares.cosine * squares.sine - cross * cross;
    return (Phasor){(sum.cosine * squares.sine - sum.sine * cross) / determinant,
                    (sum.sine * squares.cosine - sum.cosine * cross) / determinant};
}

double audio_sinad(Audio audio, uint32_t channel, double hertz)
{
    const Phasor fit = fit_sine(audio, channel, hertz);
    double signal = 0;
    double rest = 0;
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const Phasor tone = phasor_at(hertz * (double)frame / audio.rate);
        const double fitted = fit.cosine * tone.cosine + fit.sine * tone.sine;
        const double error = audio_at(audio, frame, channel) - fitted;
        signal += fitted * fitted;
        rest += error * error;
    }
    return decibels(sqrt(signal / rest));
}

/* Stockham's transform, which moves between two arrays. It returns the one that holds the spectrum. */
static const Phasor *transform(Phasor *from, Phasor *to, size_t size)
{
    for (size_t stride = 1; stride < size; stride *= 2) {
        for (size_t group = 0; group < size / 2; group += stride) {
            const Phasor turn = phasor_at(-(double)group / (double)size);
            for (size_t i = group; i < group + stride; i++) {
                const Phasor low = from[i];
                const Phasor high = from[i + size / 2];
                to[i + group] = (Phasor){low.cosine + high.cosine, low.sine + high.sine};
                to[i + group + stride] = phasor_times((Phasor){low.cosine - high.cosine, low.sine - high.sine}, turn);
            }
        }
        Phasor *const filled = to;
        to = from;
        from = filled;
    }
    return from;
}

static double strongest_bin(Audio audio, uint32_t channel, double lowest, double highest)
{
    size_t size = 2;
    while (size < audio.frames) {
        size *= 2;
    }
    Phasor *points = scratch_alloc(size * 2, sizeof(Phasor));
    for (size_t frame = 0; frame < audio.frames; frame++) {
        points[frame].cosine =
            audio_at(audio, frame, channel) * window(phasor_at((double)frame / (double)audio.frames).cosine);
    }
    const Phasor *spectrum = transform(points, points + size, size);
    double best = (lowest + highest) / 2;
    double best_level = 0;
    for (size_t bin = 0; bin <= size / 2; bin++) {
        const double hertz = (double)bin * audio.rate / (double)size;
        const double level = hypot(spectrum[bin].cosine, spectrum[bin].sine);
        if (hertz >= lowest && hertz <= highest && level > best_level) {
            best = hertz;
            best_level = level;
        }
    }
    return best;
}

double audio_frequency(Audio audio, uint32_t channel, double lowest, double highest)
{
    if (!(audio_rms(audio, channel) > 0)) {
        return NAN;
    }
    const double rough = strongest_bin(audio, channel, lowest, highest);
    const double bin_width = audio.rate / (double)audio.frames;
    double low = fmax(lowest, rough - bin_width);
    double high = fmin(highest, rough + bin_width);
    for (int i = 0; i < REFINEMENTS; i++) {
        const double middle = (low + high) / 2;
        const bool rising = audio_tone_level(audio, channel, middle + bin_width / 64) >
                            audio_tone_level(audio, channel, middle - bin_width / 64);
        *(rising ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

double decibels(double gain)
{
    return 20 * log10(gain);
}
