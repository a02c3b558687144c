/* Two songs in related keys, so that either can fade into the other at any moment, and their world's effects.
 * A bar lasts three seconds and the last has the first one's chord: overlapped by that much, a song keeps its pulse. */
#include "material.h"

static const Piece inner = {
    .tempo = 80, .beats_per_bar = 4, .bars = 13, .chords = "Am F C G Am F Dm Em F G Dm Em Am", .room = {2.8, 0.38}};

static const Part inner_parts[MAX_PARTS] = {
    {.instrument = &piano,
     .notes = "r:4 | A4:1 C5 E5:1.5 F5:.5 | E5:3 C5:1 | D5:2 B4:1 G4 | A4:1 C5 E5:1.5 A5:.5 | A5:2 G5:1 F5 | "
              "F5:1.5 E5:.5 D5:2 | B4:3 r:1 | C5:1 F5 A5:2 | G5:1.5 A5:.5 B5:1 G5 | F5:1.5 E5:.5 D5:1 F5 | "
              "E5:2 B4 | A4:4",
     .pan = -0.1},
    {.instrument = &piano, .notes = "1:.5 3 4 5 6 5 4 3 | %", .lowest = "G2", .db = -2.5},
    {.instrument = &pad, .notes = "a+b+c:4 %", .lowest = "G3", .db = -5},
    {.instrument = &soft_bass, .notes = "1:4 %", .lowest = "C2", .db = -6},
    {.drum = kick, .notes = "x:.5 o:3.5 | %", .db = -13},
};

static const Piece outer = {
    .tempo = 80, .beats_per_bar = 4, .bars = 13, .chords = "C G Am F C G F G Am Em F Gsus C", .room = {2.2, 0.32}};

static const Part outer_parts[MAX_PARTS] = {
    {.instrument = &flute,
     .notes = "r:3 E5:.5 F5 | G5:1.5 D5:.5 G5:1 B5 | C6:1.5 B5:.5 A5:1 E5 | F5:.5 G5 A5:2 r:1 | "
              "G5:1.5 E5:.5 G5:1 C6 | D6:1.5 C6:.5 B5:1 G5 | A5:1 C6 A5 F5 | G5:3 r:1 | "
              "E5:.5 A5 B5 C6:1.5 A5:1 | B5:1.5 G5:.5 E5:2 | F5:1 A5 G5 F5 | D5:3 G5:1 | E5:3",
     .pan = 0.2},
    {.instrument = &guitar, .notes = "a:.25 b c d:.5 c:.25 b:.5 %", .lowest = "G3", .db = -3.5, .pan = -0.35},
    {.instrument = &strings, .notes = "a+b+c:4 %", .lowest = "E3", .db = -5},
    {.instrument = &upright_bass, .notes = "1:1.5 3:.5 4:1 3 | %", .lowest = "C2", .db = -3, .pan = 0.45},
    {.drum = hand_drum, .notes = "x:.75 o:.25 r:.5 o x:1 o | %", .db = -11, .pan = 0.3},
    {.drum = shaker, .notes = "x:.5 o %", .db = -17, .pan = -0.4},
};

/* clang-format off */
static const Effect effects[] = {
    {.name = "wind", .layout = STEREO, .form = LOOP, .seconds = 10, .lufs = -30, .gestures = {
        {.source = NOISE, .hz = 330, .gust = 0.7},
        {.source = NOISE, .db = -6, .hz = 760, .q = 9, .gust = 0.9},
        {.source = NOISE, .db = -19, .hz = 3000, .gust = 0.8}}},
    {.name = "portal", .layout = STEREO, .seconds = 3.2, .lufs = -20, .room = {2.2, 0.45}, .gestures = {
        {.source = NOISE, .hz = 200, .to_hz = 4000, .q = 4, .attack = 0.8, .length = 2},
        {.source = BUZZ, .db = -2, .hz = 110, .to_hz = 440, .q = 4, .attack = 0.7, .length = 2,
         .flutter_hz = 11, .flutter = 0.4},
        {.source = BUBBLES, .db = -7, .hz = 2600, .density = 40, .at = 0.5, .attack = 0.3, .length = 1.8}}},
    {.name = "death", .layout = STEREO, .seconds = 2, .lufs = -21, .room = {1.6, 0.35}, .gestures = {
        {.source = BUZZ, .hz = 440, .to_hz = 110, .q = 3, .attack = 0.01, .length = 1.2},
        {.source = TONE, .db = 2, .hz = 110, .to_hz = 42, .length = 0.5},
        {.source = NOISE, .db = -6, .hz = 2500, .to_hz = 300, .length = 0.7}}},
};
/* clang-format on */

void make_two_worlds(const char *folder)
{
    save(folder, "inner.ogg", piece_perform(&inner, inner_parts), SONG_LUFS);
    save(folder, "outer.ogg", piece_perform(&outer, outer_parts), SONG_LUFS);
    effects_save(folder, effects, COUNT_OF(effects));
}
