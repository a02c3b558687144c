/* Makes the starter project's audio from struck, dying tones: four bars in two stems, and a few sounds. */
#include "cli/starter_audio.h"

#include "base/memory.h"
#include "base/number.h"
#include "cli/audio_output.h"

#include <math.h>

#define RATE         48000U
#define EIGHTH       0.25 /* seconds, at a tempo of 120 */
#define BAR_EIGHTHS  8U
#define SONG_EIGHTHS (4 * BAR_EIGHTHS)
#define ATTACK       0.004
#define RING_DECAYS  7.0

typedef struct {
    float *samples;
    size_t frames;
} Clip;

typedef struct {
    double level, decay; /* the second is the seconds in which it falls to about a third */
    double brightness;   /* how deeply the overtone bends the wave */
    double overtone;     /* as a ratio to the pitch */
    double droop;        /* how far above its pitch it starts, as a ratio */
    double pan;
} Instrument;

static const Instrument bell = {.level = 0.16, .decay = 0.35, .brightness = 1.1, .overtone = 4, .pan = 0.2};
static const Instrument harp = {.level = 0.08, .decay = 0.45, .brightness = 0.9, .overtone = 1, .pan = -0.3};
static const Instrument bass = {.level = 0.17, .decay = 0.22, .brightness = 1.6, .overtone = 1};
static const Instrument kick = {.level = 0.26, .decay = 0.07, .droop = 2};
static const Instrument snare = {.level = 0.12, .decay = 0.04, .brightness = 40, .overtone = 1.618, .droop = 0.5};
static const Instrument hat = {.level = 0.03, .decay = 0.015, .brightness = 3, .overtone = 0.707, .pan = 0.4};
static const Instrument coin = {.level = 0.22, .decay = 0.09, .brightness = 0.8, .overtone = 2};
static const Instrument step = {.level = 0.3, .decay = 0.025, .brightness = 3, .overtone = 2.76, .droop = 0.6};

/* MIDI notes, one for each eighth; 0 is a rest. */
static const uint8_t melody[SONG_EIGHTHS] = {76, 0, 79, 0, 84, 0,  79, 76, 81, 0, 0,  76, 72, 0, 76, 0,
                                             77, 0, 81, 0, 84, 81, 77, 0,  79, 0, 74, 0,  71, 0, 74, 0};
static const uint8_t chords[][3] = {{60, 64, 67}, {57, 60, 64}, {53, 57, 60}, {55, 59, 62}};

/* What rings past the end comes round to the start, so that a loop has no seam. */
static void strike(Clip clip, const Instrument *instrument, double seconds, int note)
{
    const double hertz = 440 * exp2((note - 69) / 12.0);
    const size_t first = (size_t)(seconds * RATE);
    const size_t length = (size_t)(instrument->decay * RING_DECAYS * RATE);
    double phase = 0;
    for (size_t frame = 0; frame < length; frame++) {
        const double age = (double)frame / RATE;
        const double dying = exp(-age / instrument->decay) - exp(-RING_DECAYS);
        const double wave = sin(phase + instrument->brightness * dying * sin(phase * instrument->overtone));
        const double sample = wave * instrument->level * dying * fmin(age / ATTACK, 1);
        float *pair = clip.samples + 2 * ((first + frame) % clip.frames);
        pair[0] += (float)(sample * (1 - instrument->pan));
        pair[1] += (float)(sample * (1 + instrument->pan));
        phase += 2 * PI * hertz * (1 + instrument->droop * dying * dying * dying) / RATE;
    }
}

static void play_tune(Clip clip)
{
    static const unsigned arpeggio[] = {0, 1, 2, 1};
    for (unsigned eighth = 0; eighth < SONG_EIGHTHS; eighth++) {
        strike(clip, &harp, eighth * EIGHTH, chords[eighth / BAR_EIGHTHS][arpeggio[eighth % COUNT_OF(arpeggio)]]);
        if (melody[eighth]) {
            strike(clip, &bell, eighth * EIGHTH, melody[eighth]);
        }
    }
}

static void play_drums(Clip clip)
{
    for (unsigned eighth = 0; eighth < SONG_EIGHTHS; eighth++) {
        const double seconds = eighth * EIGHTH;
        strike(clip, &hat, seconds, 110);
        if (eighth % 4 == 0) {
            strike(clip, &kick, seconds, 33);
        } else if (eighth % 4 == 2) {
            strike(clip, &snare, seconds, 55);
        }
        if (eighth % BAR_EIGHTHS % 3 == 0) {
            strike(clip, &bass, seconds, chords[eighth / BAR_EIGHTHS][0] - 12);
        }
    }
}

static void play(Clip clip, StarterAudio which)
{
    if (which == STARTER_TUNE) {
        play_tune(clip);
    } else if (which == STARTER_DRUMS) {
        play_drums(clip);
    } else if (which == STARTER_COIN) {
        strike(clip, &coin, 0, 79);
        strike(clip, &coin, 0.08, 84);
    } else {
        strike(clip, &step, 0, 47 + 2 * (int)(which - STARTER_STEP_1));
    }
}

bool starter_audio_write(StarterAudio which, FILE *stream, const char *path)
{
    const double seconds = which <= STARTER_DRUMS ? SONG_EIGHTHS * EIGHTH : which == STARTER_COIN ? 0.75 : 0.2;
    Clip clip = {.frames = (size_t)(seconds * RATE)};
    clip.samples = memory_zeroed(system_allocator(), 2 * clip.frames, sizeof *clip.samples);
    if (!clip.samples) {
        return false;
    }
    play(clip, which);
    AudioOutput *output = audio_output_open(stream, path, RATE, clip.frames);
    const bool written = output && audio_output_write(output, clip.samples, clip.frames);
    const bool closed = audio_output_close(output);
    memory_free(system_allocator(), clip.samples);
    return written && closed;
}
