/* Plays one note of a pitched instrument. */
#include "instrument.h"

static double envelope(const Instrument *instrument, const Note *note, double time)
{
    const double left = 1 - ease((time - note->length) / instrument->release);
    return note->gain * ease(time / instrument->attack) * left * left;
}

static void ring_partial(const Instrument *instrument, const Note *note, Partial partial, Clip *clip)
{
    const double hz = pitch_to_hz(note->pitch) * partial.ratio;
    if (hz > clip->rate * 0.42) {
        return;
    }
    const double decay = instrument->decay * partial.decay * exp2((60 - note->pitch) / 30);
    const double fall = db_to_gain(-60 / (decay * clip->rate));
    const double turn_x = fall * cos(TURN * hz / clip->rate);
    const double turn_y = fall * sin(TURN * hz / clip->rate);
    const size_t start = clip_frames(clip, note->start);
    const size_t length = clip_frames(clip, fmin(note->length + instrument->release, decay * 1.4));
    const Frame gains = pan_gains(note->pan + (note->pitch - 66) / 50);

    double x = partial.gain;
    double y = 0;
    for (size_t i = 0; i < length; i++) {
        clip_add(clip, start + i, y * envelope(instrument, note, (double)i / clip->rate), gains);
        const double next_x = x * turn_x - y * turn_y;
        y = x * turn_y + y * turn_x;
        x = next_x;
    }
}

static void strike(const Instrument *instrument, const Note *note, Clip *clip)
{
    const double plucked_at = 0.14; /* of the string's length: harmonics with a node there stay quiet */
    for (int n = 1; n <= instrument->harmonics; n++) {
        const double gain = sin(TURN / 2 * n * plucked_at) / pow(n, instrument->dullness);
        ring_partial(instrument, note, (Partial){n, n % 2 ? gain : -gain, pow(n, -0.75)}, clip);
    }
    for (int i = 0; i < MAX_PARTIALS && instrument->partials[i].ratio > 0; i++) {
        ring_partial(instrument, note, instrument->partials[i], clip);
    }
}

static void hold(const Instrument *instrument, const Note *note, Clip *clip, Dice *dice)
{
    const double hz = pitch_to_hz(note->pitch);
    const double vibrato_hz = dice_between(dice, 4.7, 5.6);
    const size_t start = clip_frames(clip, note->start);
    const size_t length = clip_frames(clip, note->length + instrument->release);
    const Frame gains = pan_gains(note->pan);
    double phase = dice_between(dice, 0, 1);
    double step = 0;
    Filter tone = {0};
    Filter air = {0};
    filter_tune(&air, hz * 3, 1.5, clip->rate);

    for (size_t i = 0; i < length; i++) {
        const double time = (double)i / clip->rate;
        if (i % 16 == 0) {
            const double cents = instrument->vibrato_cents * ease(time / 0.5) * sin(TURN * vibrato_hz * time);
            step = hz * exp2(cents / 1200) / clip->rate;
            filter_tune(&tone, hz * instrument->cutoff * (1 + instrument->bite * exp(-time / 0.12)), 0.8, clip->rate);
        }
        const double voice = filter_run(&tone, oscillate(instrument->shape, &phase, step)).low;
        const double breath = instrument->breath * filter_run(&air, dice_noise(dice)).band;
        clip_add(clip, start + i, (voice + breath) * envelope(instrument, note, time), gains);
    }
}

void instrument_play(const Instrument *instrument, Note note, Clip *clip, Dice *dice)
{
    if (instrument->decay > 0) {
        strike(instrument, &note, clip);
        return;
    }
    hold(instrument, &note, clip, dice);
    for (int side = -1; side <= 1 && instrument->chorus_cents > 0; side += 2) {
        Note partner = note;
        partner.pitch += side * instrument->chorus_cents / 100;
        partner.pan += side * 0.7;
        partner.gain *= 0.6;
        hold(instrument, &partner, clip, dice);
    }
}
