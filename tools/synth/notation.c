/* Reads the score notation. */
#include "notation.h"

#include "dsp.h"
#include "fail.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int count;
    int semitones[7];
} Quality;

static const Quality qualities[] = {
    {"", 3, {0, 4, 7}},
    {"m", 3, {0, 3, 7}},
    {"sus", 3, {0, 5, 7}},
    {"m7", 4, {0, 3, 7, 10}},
    {"maj7", 4, {0, 4, 7, 11}},
    {"lydian", 7, {0, 2, 4, 6, 7, 9, 11}},
    {"mixolydian", 7, {0, 2, 4, 5, 7, 9, 10}},
    {"minor", 7, {0, 2, 3, 5, 7, 8, 10}},
};

typedef struct {
    int root; /* 0 is C */
    const Quality *quality;
} Chord;

static const char *next_word(const char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

static int read_letter(const char **text)
{
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    const char *at = *text;
    if (*at < 'A' || *at > 'G') {
        fail(at, "expected a note from A to G");
    }
    const int accidental = (at[1] == '#') - (at[1] == 'b');
    *text += accidental ? 2 : 1;
    return semitones[*at - 'A'] + accidental;
}

static int read_pitch(const char *text)
{
    const int letter = read_letter(&text);
    if (*text < '0' || *text > '8') {
        fail(text, "expected an octave");
    }
    return letter + 12 * (*text - '0' + 1);
}

static Chord chord_at(const Passage *passage, double beat)
{
    if (!passage->chords) {
        fail(passage->notes, "counts tones, but there are no chords");
    }
    const char *word = passage->chords;
    for (int bar = (int)floor(beat / passage->beats_per_bar + 1e-6); bar > 0; bar--) {
        word = *next_word(word) ? next_word(word) : passage->chords;
    }
    const int root = read_letter(&word);
    const size_t length = strcspn(word, " ");
    for (size_t i = 0; i < COUNT_OF(qualities); i++) {
        if (strlen(qualities[i].name) == length && strncmp(qualities[i].name, word, length) == 0) {
            return (Chord){root, &qualities[i]};
        }
    }
    fail(word, "unknown kind of chord");
}

static int chord_tone(const Quality *quality, int root, int index)
{
    return root + quality->semitones[index % quality->count] + 12 * (index / quality->count);
}

static int counted_pitch(const Passage *passage, const char *word, double beat)
{
    const Chord chord = chord_at(passage, beat);
    const int lowest = read_pitch(passage->lowest ? passage->lowest : "C3");
    const int root = lowest + (chord.root + 120 - lowest) % 12;
    if (*word <= '9') {
        return chord_tone(chord.quality, root, (int)strtol(word, NULL, 10) - 1 + passage->shift);
    }
    int first = 0;
    while (chord_tone(chord.quality, root - 12, first) < lowest) {
        first++;
    }
    return chord_tone(chord.quality, root - 12, first + (*word - 'a') + passage->shift);
}

static Stroke read_stroke(const Passage *passage, const char *word, double beat, double beats)
{
    Stroke stroke = {.beat = beat, .beats = beats, .gain = *word == 'o' ? 0.45 : 1};
    if ((*word >= '1' && *word <= '9') || (*word >= 'a' && *word <= 'h')) {
        stroke.pitch = counted_pitch(passage, word, beat);
    } else if (*word != 'x' && *word != 'o') {
        stroke.pitch = read_pitch(word);
    }
    return stroke;
}

static double read_length(const char *word, double before)
{
    const char *colon = word + strcspn(word, ": ");
    const double beats = *colon == ':' ? strtod(colon + 1, NULL) : before;
    if (beats <= 0) {
        fail(word, "expected a length in beats");
    }
    return beats;
}

/* The tone after the next `+` in this word, if there is one. */
static const char *next_tone(const char *tone)
{
    tone += strcspn(tone, "+ ");
    return *tone == '+' ? tone + 1 : NULL;
}

size_t notation_read(const Passage *passage, Stroke *strokes, size_t capacity)
{
    size_t count = 0;
    double beat = passage->first_beat;
    double beats = 1;
    for (const char *word = passage->notes; *word && beat < passage->last_beat - 1e-6; word = next_word(word)) {
        if (*word == '%') {
            word = passage->notes;
        }
        if (*word == '|') {
            if (fabs(remainder(beat, passage->beats_per_bar)) > 1e-6) {
                fail(word, "the bar before this line is the wrong length");
            }
            continue;
        }
        beats = read_length(word, beats);
        for (const char *tone = word; tone && *tone != 'r'; tone = next_tone(tone)) {
            if (count == capacity) {
                fail(passage->notes, "too many notes");
            }
            strokes[count++] = read_stroke(passage, tone, beat, beats);
        }
        beat += beats;
    }
    return count;
}
