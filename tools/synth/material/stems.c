/* Three looping songs of four stems each. */
#include "material.h"

typedef struct {
    const char *file;
    const Piece *piece;
    double lufs;
    Part parts[MAX_PARTS];
} Stem;

#define MEADOW  .tempo = 100, .beats_per_bar = 4, .bars = 16, .chords = "G D Em C G C Am D C D Bm Em Am C Dsus D"
#define HARBOUR .tempo = 96, .beats_per_bar = 3, .bars = 16, .chords = "Dm C Bb F Gm Dm Bb A F C Gm Dm Bb Gm Asus A"
#define CAVERNS .tempo = 120, .beats_per_bar = 4, .bars = 16, .chords = "Em Em C D Em Em Am B C D G Em Am C Bsus B"
#define IN_AIR  .loop = true, .tail = 4, .room = {1.9, 0.3}
#define SUNKEN  .loop = true, .tail = 6, .room = {3.4, 0.5}, .low_pass = 1100

static const Piece meadow = {MEADOW, IN_AIR};
static const Piece meadow_sunken = {MEADOW, SUNKEN};
static const Piece harbour = {HARBOUR, IN_AIR};
static const Piece harbour_sunken = {HARBOUR, SUNKEN};
static const Piece caverns = {CAVERNS, .loop = true, .tail = 5, .room = {2.8, 0.35}};
static const Piece caverns_close = {CAVERNS, .loop = true, .tail = 3, .room = {1.2, 0.15}};

static const char meadow_tune[] =
    "B4:1 D5:.5 G5:1.5 F#5:.5 G5 | A5:1.5 F#5:.5 D5:2 | E5:1 G5:.5 B5:1.5 A5:.5 G5 | E5:3 r:1 | "
    "B4:1 D5:.5 G5:1.5 F#5:.5 G5 | A5:1 G5:.5 E5:1.5 G5:1 | E5:1 C5:.5 A4:1.5 B4:.5 C5 | D5:3 r:1 | "
    "G5:1.5 E5:.5 G5:1 C6 | A5:1.5 F#5:.5 A5:1 D6 | B5:1.5 A5:.5 F#5:1 D5 | E5:.5 F#5 G5:2 r:1 | "
    "C6:1.5 B5:.5 A5:1 E5 | G5:1.5 A5:.5 G5:1 E5 | D5:1 G5 A5:2 | F#5:2.5 r:1.5";

static const char harbour_tune[] = "A4:1 D5 E5:.5 F5 | G5:1.5 E5:.5 C5:1 | D5:1 F5 Bb5 | A5:2.5 r:.5 | "
                                   "Bb5:1.5 A5:.5 G5:1 | F5:1.5 E5:.5 D5:1 | F5:1 D5 Bb4 | C#5:1 E5:1.5 r:.5 | "
                                   "F5:1 A5 C6 | G5:1.5 F5:.5 E5:1 | D5:1 G5 Bb5 | A5:1.5 F5:.5 D5:1 | "
                                   "F5:1.5 G5:.5 F5:1 | D5:1 Bb4 G5 | E5:2 D5:1 | C#5:2 r:1";

static const char caverns_tune[] =
    "E5:1 B4:.5 E5 G5:.75 F#5 E5:.5 | B5:1.5 A5:.5 G5:2 | E5:1 C5:.5 E5 G5:.75 A5 G5:.5 | F#5:1.5 E5:.5 D5:2 | "
    "E5:1 B4:.5 E5 G5:.75 F#5 E5:.5 | B5:1.5 D6:.5 B5:2 | C6:.75 B5 A5:.5 E5:1 A5 | F#5:1.5 D#5:.5 B4:2 | "
    "G5:.75 G5 E5:.5 G5:1 C6 | A5:.75 A5 F#5:.5 A5:1 D6 | B5:.75 A5 G5:.5 D5:1 G5 | E5:3 G5:.5 B5 | "
    "C6:.75 B5 A5:.5 E5:1 A5 | G5:.75 F#5 E5:.5 C5:1 E5 | F#5:1.5 E5:.5 F#5:1 B5 | D#5:3 r:1";

/* clang-format off */
static const Stem stems[] = {
    {"meadow_high.ogg", &meadow, -21.3, {
        {.instrument = &flute, .notes = meadow_tune, .pan = 0.15},
        {.instrument = &harp, .notes = "a:.5 b c d e d c b | %", .lowest = "G3", .db = -4, .pan = -0.35},
        {.instrument = &music_box, .notes = "r:2 c:.5 b a:1 | %", .lowest = "G5", .db = -12, .from_beat = 32},
    }},
    {"meadow_low.ogg", &meadow, -22.8, {
        {.instrument = &upright_bass, .notes = "1:1.5 1:.5 3:1 1 | 1:1.5 3:.5 4:1 3 | %", .lowest = "C2", .pan = 0.45},
        {.instrument = &strings, .notes = "a+b+c:4 %", .lowest = "F3", .db = -2},
        {.drum = kick, .notes = "x:1.5 o:.5 x:2 | %", .db = -6},
        {.drum = rim, .notes = "r:1 x:2 x:1 | r:1 x:2 x:.75 o:.25 | %", .db = -14, .pan = -0.2},
        {.drum = shaker, .notes = "x:.5 o:.25 o %", .db = -14, .pan = 0.4},
    }},
    {"meadow_underwater_high.ogg", &meadow_sunken, -23, {
        {.instrument = &vibraphone, .notes = meadow_tune},
        {.instrument = &kalimba, .notes = "r:.5 a:1 c b:1.5 | %", .lowest = "G3", .db = -6, .pan = -0.4},
    }},
    {"meadow_underwater_low.ogg", &meadow_sunken, -24.5, {
        {.instrument = &soft_bass, .notes = "1:4 %", .lowest = "C2"},
        {.instrument = &pad, .notes = "a+b+c:4 %", .lowest = "F3"},
    }},
    {"harbour_high.ogg", &harbour, -21, {
        {.instrument = &reed, .notes = harbour_tune, .pan = -0.15},
        {.instrument = &guitar, .notes = "r:1 a+b+c a+b+c | r:.5 a b c d c | %", .lowest = "G3", .db = -5, .pan = 0.45},
    }},
    {"harbour_low.ogg", &harbour, -22, {
        {.instrument = &upright_bass, .notes = "1:2 3:1 | 1:3 | %", .lowest = "C2", .pan = 0.45},
        {.instrument = &strings, .notes = "a+b+c:3 %", .lowest = "E3", .db = -1.5},
        {.drum = hand_drum, .notes = "x:1.5 o:.5 o:1 | %", .shift = -4, .db = -9, .pan = -0.3},
        {.drum = shaker, .notes = "r:1 x:.5 o x:1 | %", .db = -14, .pan = 0.4},
    }},
    {"harbour_underwater_high.ogg", &harbour_sunken, -22.5, {
        {.instrument = &glass, .notes = harbour_tune},
        {.instrument = &harp, .notes = "a:1 b c %", .lowest = "G3", .db = -6, .pan = 0.4},
    }},
    {"harbour_underwater_low.ogg", &harbour_sunken, -24, {
        {.instrument = &soft_bass, .notes = "1:3 %", .lowest = "C2"},
        {.instrument = &pad, .notes = "a+b+c:3 %", .lowest = "E3"},
    }},
    {"caverns_tune.ogg", &caverns, -22.5, {
        {.instrument = &marimba, .notes = caverns_tune, .pan = -0.2},
        {.instrument = &horn, .notes = caverns_tune, .octaves = -1, .db = -4, .pan = 0.25},
    }},
    {"caverns_chords.ogg", &caverns, -25, {
        {.instrument = &pad, .notes = "a+b+c:4 %", .lowest = "F#3"},
        {.instrument = &kalimba, .notes = "a:.75 c b:.5 d:.75 c b:.5 | %", .lowest = "B3", .db = -2, .pan = 0.4},
    }},
    {"caverns_bass.ogg", &caverns_close, -26, {
        {.instrument = &synth_bass, .notes = "1:.75 1 1:.5 r 1 3 4 | %", .lowest = "A1"},
    }},
    {"caverns_drums.ogg", &caverns_close, -27, {
        {.drum = kick, .notes = "x:.75 o x:1 x:1.5 | %"},
        {.drum = snare, .notes = "r:1 x:2 x:1 | r:1 x:2 x:.5 o:.25 o | %", .db = -2},
        {.drum = hat, .notes = "x:.5 o %", .db = -8, .pan = 0.35},
        {.drum = tom, .notes = "r:14 x:.5 o x x | %", .db = -2, .pan = -0.3},
    }},
};
/* clang-format on */

void make_stems(const char *folder)
{
    for (const Stem *stem = stems; stem < stems + COUNT_OF(stems); stem++) {
        Clip clip = piece_perform(stem->piece, stem->parts);
        clip_scale(&clip, loudness_gain(&clip, stem->lufs));
        save_as_is(folder, stem->file, clip, stem->piece->low_pass > 0 ? FIDELITY_EXPOSED : FIDELITY_MUSIC);
    }
}
