/* A fight in C minor, in sections that can follow one another in any order, and its dialogue.
 * At 144 beats a minute a beat is exactly 20,000 frames. Every section has one more bar of tail. */
#include "material.h"

typedef struct {
    const char *file;
    Piece piece;
    double lufs;
    Part parts[MAX_PARTS];
} Section;

#define FIGHT .tempo = 144, .beats_per_bar = 4, .tail = 4 * 60.0 / 144, .room = {1.7, 0.26}

/* clang-format off */
static const Section sections[] = {
    {"intro.ogg", {FIGHT, .bars = 4, .chords = "Cm Cm Ab G"}, -21, {
        {.instrument = &horn, .notes = "C4:3 G3:1 | Eb4:3 D4:.5 C4 | Eb4:2 Ab4 | G4:4"},
        {.instrument = &strings, .notes = "1+3+4+5:4 %", .lowest = "G2", .db = -1},
        {.instrument = &soft_bass, .notes = "1:4 %", .lowest = "G1", .db = -4},
        {.drum = tom, .notes = "x:3 o:.5 o | %", .shift = -4, .db = -3},
        {.drum = snare, .notes = "o:.5 o o:.25 o o o x o x o x x x x |", .from_beat = 12, .db = -5},
    }},
    {"stalk.ogg", {FIGHT, .bars = 8, .chords = "Cm Cm Ab Ab Fm Fm Gsus G"}, -21, {
        {.instrument = &horn,
         .notes = "G4:3 Eb4:1 | C4:2 r:1 D4:.5 Eb4 | C4:3 Eb4:1 | Ab4:3 r:1 | "
                  "F4:3 Ab4:1 | C5:2 Bb4:1 Ab4 | G4:4 | B3:2 D4",
         .pan = 0.2},
        {.instrument = &short_strings, .notes = "1:.5 1 3 1 1 4 1 3 | %", .lowest = "F2", .db = -2, .pan = -0.2},
        {.instrument = &soft_bass, .notes = "1:4 %", .lowest = "F1", .db = -4},
        {.instrument = &harp, .notes = "r:2 c:.5 b a:1 | %", .lowest = "C5", .db = -8},
        {.drum = tom, .notes = "x:1.5 o x:1 | %", .shift = -3, .db = -4},
        {.drum = hat, .notes = "x:.5 o %", .db = -15, .pan = 0.4},
    }},
    {"clash.ogg", {FIGHT, .bars = 8, .chords = "Cm Cm Ab Bb Cm Eb Fm G"}, -20, {
        {.instrument = &brass,
         .notes = "C5:1.5 G4:.5 C5:1 D5 | Eb5:1.5 D5:.5 C5:1 G4 | Ab4:1.5 C5:.5 Eb5:2 | D5:1.5 Bb4:.5 F4:2 | "
                  "C5:1.5 G4:.5 C5:1 Eb5 | G5:1.5 F5:.5 Eb5:1 Bb4 | C5:1.5 F5:.5 Ab5:1 F5 | G5:2 D5:1 B4"},
        {.instrument = &short_strings, .notes = "a:.5 b c b %", .lowest = "G3", .db = -4, .pan = -0.3},
        {.instrument = &synth_bass, .notes = "1:.5 1 1 4 1 1 3 1 | %", .lowest = "G1", .db = -2},
        {.drum = kick, .notes = "x:1.5 x:1 x:1.5 | %", .db = -4},
        {.drum = snare, .notes = "r:1 x:2 x:1 | r:1 x:2 x:.5 o | %", .db = -6},
        {.drum = hat, .notes = "x:.5 o %", .db = -14, .pan = 0.4},
        {.drum = cymbal, .notes = "x:16 %", .db = -9, .pan = -0.3},
    }},
    {"rally.ogg", {FIGHT, .bars = 8, .chords = "Ab Bb Eb Cm Ab Bb Gsus G"}, -20, {
        {.instrument = &brass,
         .notes = "Eb5:2 C5:1 Eb5 | F5:2 D5:1 F5 | G5:3 F5:.5 Eb5 | C5:3 r:1 | "
                  "Ab5:2 G5:1 Eb5 | F5:1.5 G5:.5 F5:1 D5 | C5:2 D5 | B4:3 r:1"},
        {.instrument = &strings, .notes = "a+b+c:4 %", .lowest = "G3", .db = -3},
        {.instrument = &harp, .notes = "a:.5 b c d e d c b | %", .lowest = "G4", .db = -7, .pan = 0.2},
        {.instrument = &synth_bass, .notes = "1:1 1:.5 1 %", .lowest = "G1", .db = -2},
        {.drum = kick, .notes = "x:1 %", .db = -5},
        {.drum = snare, .notes = "r:2 x:1.5 o:.5 | %", .db = -7},
        {.drum = cymbal, .notes = "x:16 %", .db = -10, .pan = 0.3},
    }},
    {"fury.ogg", {FIGHT, .bars = 8, .chords = "Cm Db Cm Bb Ab Db Fm G", .pickup_beats = 2}, -19.5, {
        {.instrument = &brass,
         .notes = "G4:.5 Ab4 B4 D5 | G5:1.5 G5:.5 Eb5 F5 G5:1 | Ab5:1.5 F5:.5 Db5:2 | G5:1.5 G5:.5 Eb5 G5 C6:1 | "
                  "Bb5:1.5 F5:.5 D5:2 | Eb5:1.5 Ab5:.5 C6:1 Ab5 | F5:1.5 Ab5:.5 Db6:2 | C6:1 Ab5 F5 Ab5 | G5:2 B4:1 D5",
         .from_beat = -2},
        {.instrument = &short_strings, .notes = "a:.25 b c d %", .lowest = "G3", .db = -4, .pan = -0.3},
        {.instrument = &horn, .notes = "a+b+c:1.5 a+b+c a+b+c:1 | %", .lowest = "Eb3", .db = -5, .pan = 0.35},
        {.instrument = &synth_bass, .notes = "1:.5 1:.25 1 %", .lowest = "G1", .db = -2},
        {.drum = kick, .notes = "x:.5 o %", .db = -4},
        {.drum = snare, .notes = "r:1 x:2 x:.75 o:.25 | %", .db = -5},
        {.drum = tom, .notes = "x:.25 o x o x x x x |", .from_beat = -2, .db = -2},
        {.drum = cymbal, .notes = "x:8 %", .db = -9, .pan = 0.3},
    }},
    {"fill.ogg", {FIGHT, .bars = 1, .chords = "G"}, -21, {
        {.instrument = &short_strings, .notes = "1:.5 1 2 2 3 3 4 5 |", .lowest = "G2", .db = -2},
        {.drum = snare, .notes = "x:.25 o o x o o x:1.5 x:.25 x x x |", .db = -2},
        {.drum = tom, .notes = "r:1.5 x:.25 x x o x x", .pan = -0.3},
        {.drum = kick, .notes = "x:1 x x x |", .db = -3},
    }},
    {"ending.ogg", {FIGHT, .bars = 4, .chords = "Ab Bb C C"}, -20, {
        {.instrument = &brass, .notes = "Eb5:1.5 Eb5:.5 Ab5:2 | F5:1.5 F5:.5 Bb5:2 | G5+C6:6"},
        {.instrument = &horn, .notes = "a+b+c:1.5 a+b+c:.5 a+b+c:2 | a+b+c:1.5 a+b+c:.5 a+b+c:2 | a+b+c:6",
         .lowest = "G3", .db = -1},
        {.instrument = &soft_bass, .notes = "1:4 1 1:6", .lowest = "G1", .db = -3},
        {.instrument = &harp, .notes = "1:.25 2 3 4 5 6 7 8 9 10:4", .lowest = "C4", .from_beat = 8, .db = -4},
        {.drum = tom, .notes = "x:1.5 o:.5 x:2 | x:1.5 o:.5 x o x x | x", .shift = -4, .db = -4},
        {.drum = cymbal, .notes = "r:8 x", .db = -7},
    }},
    /* Only the root and fifth, so that it fits over any bar. */
    {"stinger.ogg", {FIGHT, .bars = 1}, -20, {
        {.instrument = &brass, .notes = "G4+C5:.25 G4+C5 C5+G5+C6:1.5"},
        {.instrument = &bell, .notes = "r:.5 C6:2", .db = -5},
        {.drum = cymbal, .notes = "r:.5 x", .db = -6},
    }},
};
/* clang-format on */

static const Speaker giant = {.hz = 82, .throat = 0.85, .pace = 0.1, .melody = 5};
static const Speaker hero = {.hz = 205, .throat = 1.15, .pace = 0.08, .melody = 4};

static const struct {
    const char *file;
    const Speaker *speaker;
    const char *line;
} dialogue[] = {
    {"giant_wakes.opus", &giant, "who dares to wake the mountain?"},
    {"giant_rages.opus", &giant, "enough! now you will burn."},
    {"giant_falls.opus", &giant, "so, i may sleep at last."},
    {"hero_answers.opus", &hero, "i only came for the bell."},
};

/* clang-format off */
static const Effect blip = {.name = "blip", .ending = ".wav", .seconds = 0.2, .lufs = -25, .gestures = {
    {.source = BUZZ, .hz = 784, .q = 2, .attack = 0.003, .length = 0.09},
    {.source = BUZZ, .hz = 1046.5, .q = 2, .at = 0.06, .attack = 0.003, .length = 0.13}}};
/* clang-format on */

void make_boss(const char *folder)
{
    for (const Section *section = sections; section < sections + COUNT_OF(sections); section++) {
        save(folder, section->file, piece_perform(&section->piece, section->parts), section->lufs);
    }
    for (size_t i = 0; i < COUNT_OF(dialogue); i++) {
        save(folder, dialogue[i].file, speech_say(dialogue[i].speaker, dialogue[i].line), -19);
    }
    effects_save(folder, &blip, 1);
}
