/* Babble: a buzz through three gliding formants, with hiss for the consonants. */
#include "speech.h"

#include "dsp.h"

#include <string.h>

enum { FORMANTS = 3 };

typedef struct {
    double voice, hiss;
    double formant_hz[FORMANTS];
} Mouth;

typedef struct {
    const char *letters;
    double length; /* in vowels */
    Mouth mouth;
} Phone;

static const Phone phones[] = {
    {"a", 1.2, {1, 0, {730, 1150, 2500}}},       {"e", 1, {1, 0, {520, 1850, 2500}}},
    {"iy", 1, {0.9, 0, {310, 2200, 2950}}},      {"o", 1.2, {1, 0, {520, 860, 2450}}},
    {"uw", 0.9, {0.8, 0, {330, 850, 2250}}},     {"lr", 0.5, {0.5, 0, {380, 1250, 2000}}},
    {"mn", 0.6, {0.3, 0, {250, 1100, 2300}}},    {"bdgv", 0.4, {0.08, 0.02, {220, 1400, 2400}}},
    {"szxj", 0.7, {0, 0.12, {350, 1700, 2600}}}, {"cfhkpqt", 0.4, {0, 0.04, {400, 1600, 2500}}},
    {",.!?", 2.2, {0, 0, {500, 1500, 2500}}},    {"", 0.25, {0.05, 0, {500, 1500, 2500}}},
};

static const Phone *phone_of(char letter)
{
    const Phone *phone = phones;
    while (*phone->letters && !strchr(phone->letters, letter)) {
        phone++;
    }
    return phone;
}

typedef struct {
    Mouth mouth;
    Filter formants[FORMANTS], teeth;
    double phase, semitones;
    Dice dice;
} Throat;

static double utter(Throat *throat, const Speaker *speaker, const Mouth *target, double semitones)
{
    const double glide = 90.0 / FULL_RATE;
    Mouth *mouth = &throat->mouth;
    mouth->voice += glide * (target->voice - mouth->voice);
    mouth->hiss += glide * (target->hiss - mouth->hiss);
    throat->semitones += glide / 6 * (semitones - throat->semitones);

    const double buzz = oscillate(SHAPE_SAW, &throat->phase, speaker->hz * exp2(throat->semitones / 12) / FULL_RATE);
    double sum = mouth->hiss * filter_run(&throat->teeth, dice_noise(&throat->dice)).band;
    for (int i = 0; i < FORMANTS; i++) {
        mouth->formant_hz[i] += glide * 0.6 * (target->formant_hz[i] - mouth->formant_hz[i]);
        filter_tune(&throat->formants[i], mouth->formant_hz[i] * speaker->throat, 5 + 4 * i, FULL_RATE);
        sum += (i % 2 ? -1 : 1) * filter_run(&throat->formants[i], buzz * mouth->voice).band;
    }
    return sum;
}

Clip speech_say(const Speaker *speaker, const char *line)
{
    double vowels = 0;
    for (const char *letter = line; *letter; letter++) {
        vowels += phone_of(*letter)->length;
    }
    Clip clip = clip_new(vowels * speaker->pace, FULL_RATE);
    Throat throat = {.mouth = phone_of(*line)->mouth, .dice = dice_named(line)};
    filter_tune(&throat.teeth, 5500, 2, FULL_RATE);

    size_t at = 0;
    double stress = 0.5;
    for (const char *letter = line; *letter; letter++) {
        const Phone *phone = phone_of(*letter);
        if (*letter == ' ') {
            stress = dice_between(&throat.dice, -0.4, 1);
        }
        const double semitones = speaker->melody * (stress - (double)at / (double)clip.length);
        for (const size_t end = at + clip_frames(&clip, phone->length * speaker->pace); at < end; at++) {
            clip_add(&clip, at, utter(&throat, speaker, &phone->mouth, semitones), pan_gains(0));
        }
    }
    clip_high_pass(&clip, 60);
    clip_fade(&clip, 0.006, 0.04);
    clip_make_mono(&clip);
    return clip;
}
