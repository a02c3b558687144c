/* The marsh's music: three vibes of short phrases in three layers, their blurred kin, and two looping pieces.
 * Tunes are written in degrees of the vibe's scale. The other two layers are built on each phrase's bass degree. */
#include "material.h"

#include <stdio.h>

enum { PHRASES = 20, LAYERS = 3, BLURRED = 4, POEM_LINES = 8, PHRASE_RATE = 24000, BLURRED_RATE = 16000 };

typedef struct {
    int bass;
    const char *tune;
} Phrase;

typedef struct {
    const char *name, *scale;
    double tempo;
    const Instrument *lead, *ripple;
    Phrase phrases[PHRASES];
} Vibe;

/* clang-format off */
static const Vibe vibes[] = {
    {"lydian", "F#lydian", 92, &music_box, &harp, {
        {1, "1:.5 3 5 4:1 5:1.5"},   {2, "6:.5 4 2:1 4:.5 9:1.5"}, {1, "8:1 7:.5 5 3:2"},
        {6, "3:.5 6 8 7:1 6:1.5"},   {5, "5:.75 7:.25 9:1 7:2"},   {1, "3:.5 4 5:1 8:2"},
        {2, "9:.5 8 6:1 4:2"},       {3, "7:1 5:.5 3 5:2"},        {1, "5:.25 6 7 8:1.25 10:2"},
        {6, "10:1 8:.5 6 7 8:1"},    {2, "2:.5 4 6 9 8:2"},        {1, "10:.5 9 8:1 5:.5 7:1.5"},
        {5, "2:1 5:.5 6 7:2"},       {3, "3:.5 5 7:1.5 10:1.5"},   {1, "5:1.5 4:.5 3:2"},
        {2, "4:.5 6:1 4:.5 2:2"},    {6, "6:.25 8 10:1 9:.5 8:2"}, {1, "1:1 5 7:.5 8:1.5"},
        {5, "9:.5 7 5 6:1 5:1.5"},   {1, "8:.5 5 4 5 3:.75 1:1.25"}}},
    {"minor", "F#minor", 80, &piano, &kalimba, {
        {1, "5:1 3:.5 2 1:2"},       {6, "3:.5 6 8:1 7:.5 6:1.5"}, {4, "4:1 6:.5 8 6:2"},
        {1, "1:.5 2 3:1 5:2"},       {3, "7:1.5 5:.5 3:2"},        {7, "2:.5 4 7:1 9:2"},
        {1, "8:1 7:.5 5 7 8:1"},     {6, "10:1 8 6:2"},            {5, "5:.5 7 9:1 7:.5 5:1.5"},
        {4, "8:.5 6 5:1 4:2"},       {1, "3:.75 2:.25 1:1 5:2"},   {3, "3:.5 5 7 10:1 9:1.5"},
        {6, "6:1 5:.5 3:2.5"},       {7, "9:1 7:.5 4 7:2"},        {1, "5:.5 8 9 10:1 8:1.5"},
        {4, "1:1 4:.5 5 6:2"},       {5, "9:1.5 7:.5 5:2"},        {3, "5:.5 4 3:1 7:2"},
        {6, "1:.5 3 6:1.5 8:1.5"},   {1, "7:.5 5 4 3 1:2"}}},
    {"mixolydian", "C#mixolydian", 100, &vibraphone, &marimba, {
        {1, "5:.5 8 7:1 5:.5 8:1.5"},  {7, "7:.5 9 11:1 9:2"},      {4, "8:.75 6:.25 4:1 6:2"},
        {1, "3:.5 5 7 8:1 10:1.5"},    {5, "9:1 7:.5 5 7:2"},       {1, "10:.5 9 8 7 8:2"},
        {2, "6:.5 9:1 11:.5 9:2"},     {4, "4:.5 6 8:1 11:2"},      {7, "11:1 9:.5 7:2.5"},
        {1, "8:.25 8 10:.5 12:1 10:2"}, {6, "6:1 8:.5 10 8:2"},     {5, "5:.5 7 9 12:1 11:1.5"},
        {1, "12:1 10:.5 8 5:2"},       {4, "11:.5 10 8:1 6:.5 8:1.5"}, {7, "4:.5 7:1 8:.5 9:2"},
        {1, "5:.75 6:.25 7:1 8:2"},    {2, "11:.5 9 6:1 4:2"},      {6, "10:1.5 8:.5 6:2"},
        {4, "6:.5 8 9 8 11:2"},        {1, "7:.5 5 3:1 5:.5 8:1.5"}}},
};
/* clang-format on */

static const char *const ripples[] = {
    "1:.5 5 8 10:2", "r:.5 5 8 5 10:1.5", "r:1 3+5 5+8:2", "8:.5 5 3 5:2", "r:.5 1:.25 3 5:1 8:2", "3:1 5:.5 8:2",
};

static Piece phrase_piece(const Vibe *vibe)
{
    return (Piece){
        .tempo = vibe->tempo, .beats_per_bar = 4, .bars = 1, .chords = vibe->scale, .tail = 1.1, .rate = PHRASE_RATE};
}

static Piece blurred_piece(const Vibe *vibe)
{
    return (Piece){.tempo = 48,
                   .beats_per_bar = 4,
                   .bars = 1,
                   .chords = vibe->scale,
                   .tail = 4,
                   .room = {6, 0.9},
                   .low_pass = 1500,
                   .rate = BLURRED_RATE};
}

static Part layer_part(const Vibe *vibe, size_t phrase, int layer)
{
    const int shift = vibe->phrases[phrase].bass - 1;
    if (layer == 0) {
        return (Part){.instrument = vibe->lead, .notes = vibe->phrases[phrase].tune, .lowest = "C4"};
    }
    if (layer == 1) {
        return (Part){
            .instrument = vibe->ripple, .notes = ripples[phrase % COUNT_OF(ripples)], .lowest = "C3", .shift = shift};
    }
    return (Part){.instrument = &pad, .notes = "1+5:3.6", .lowest = "F2", .shift = shift};
}

static void save_mono(const char *folder, const char *name, const Piece *piece, const Part *parts, double lufs)
{
    Clip clip = piece_perform(piece, parts);
    clip_make_mono(&clip);
    if (piece->room.wet > 0) {
        clip_fade(&clip, 1.5, 0); /* A blurred phrase has no attack. */
    }
    save(folder, name, clip, lufs);
}

static void save_layers(const char *folder, const char *set, const Vibe *vibe, Piece piece, size_t phrases)
{
    static const double lufs[LAYERS] = {-21, -24, -26};
    for (size_t phrase = 0; phrase < phrases; phrase++) {
        for (int layer = 0; layer < LAYERS; layer++) {
            char name[LONGEST_PATH];
            (void)snprintf(name, sizeof name, "%s/%zu_%d.ogg", set, phrase + 1, layer + 1);
            save_mono(folder, name, &piece, (Part[MAX_PARTS]){layer_part(vibe, phrase, layer)}, lufs[layer]);
        }
    }
}

static void save_blurred(const char *folder, const Vibe *vibe)
{
    const Piece piece = blurred_piece(vibe);
    for (size_t i = 0; i < BLURRED; i++) {
        const Part parts[MAX_PARTS] = {layer_part(vibe, i + 4, 0), layer_part(vibe, i + 4, 2)};
        char name[LONGEST_PATH];
        (void)snprintf(name, sizeof name, "blurred/%s_%zu.ogg", vibe->name, i + 1);
        save_mono(folder, name, &piece, parts, -24);
    }
}

/* Only F#, G# and C#, which all three scales have. */
static void save_poem(const char *folder)
{
    static const char *const lines[POEM_LINES] = {
        "F#4:.5 G#4 C#5:2",     "C#5:.5 G#4 F#4:2", "G#4:.5 C#5 F#5:2",      "F#5:1 C#5:.5 G#4:1.5",
        "C#4:.5 G#4 F#4 C#5:1", "G#5:.5 F#5 C#5:2", "F#4:.25 C#5 F#5:1 G#5", "C#5:1 F#4+C#4:2",
    };
    const Piece piece = {.tempo = 100, .beats_per_bar = 3, .bars = 1, .tail = 1.2, .rate = PHRASE_RATE};
    for (size_t i = 0; i < POEM_LINES; i++) {
        char name[LONGEST_PATH];
        (void)snprintf(name, sizeof name, "poem/%zu.ogg", i + 1);
        save_mono(folder, name, &piece, (Part[MAX_PARTS]){{.instrument = &glass, .notes = lines[i]}}, -23);
    }
}

static const Piece ending = {.tempo = 80,
                             .beats_per_bar = 4,
                             .bars = 12,
                             .loop = true,
                             .tail = 5,
                             .room = {3, 0.4},
                             .chords = "F# F# G# G# D#m D#m B B F# F# C# C#"};

static const Part ending_parts[MAX_PARTS] = {
    {.instrument = &music_box,
     .notes = "F#5:1 A#5 C#6:2 | A#5:1 G#5 F#5:2 | G#5:1 C6 D#6:2 | C6:1 A#5 G#5:2 | A#5:1.5 F#5:.5 D#5:2 | "
              "F5:1 F#5 A#5:2 | B5:1.5 A#5:.5 F#5:2 | D#5:1 F#5 B5:2 | A#5:1 C#6 F#6:2 | C#6:1 A#5 F#5:2 | "
              "G#5:1.5 F5:.5 C#5:2 | F5:2 G#5",
     .pan = -0.2},
    {.instrument = &harp, .notes = "a:.5 b c d e d c b | %", .lowest = "F#3", .db = -2, .pan = 0.3},
    {.instrument = &strings, .notes = "a+b+c:8 %", .lowest = "F3", .db = -3},
    {.instrument = &soft_bass, .notes = "1:8 %", .lowest = "B1", .db = -4},
    {.drum = shaker, .notes = "r:1 x:.5 o %", .db = -19, .pan = 0.4},
};

static const Piece fishing = {.tempo = 100, .beats_per_bar = 4, .bars = 2, .loop = true, .tail = 2, .room = {1, 0.2}};

static const Part fishing_parts[MAX_PARTS] = {
    {.drum = hand_drum, .notes = "x:.75 o x:1 o:.5 x:1 | x:.75 o x:1 x:.5 o o |", .pan = -0.3},
    {.drum = hand_drum, .notes = "r:1 x:2 x:.25 o:.75 | %", .shift = 7, .db = -4, .pan = 0.4},
    {.drum = shaker, .notes = "x:.5 o:.25 o %", .db = -9},
};

void make_marsh_music(const char *folder)
{
    for (const Vibe *vibe = vibes; vibe < vibes + COUNT_OF(vibes); vibe++) {
        save_layers(folder, vibe->name, vibe, phrase_piece(vibe), PHRASES);
        save_blurred(folder, vibe);
    }
    save_layers(folder, "menu", vibes, blurred_piece(vibes), BLURRED);
    save_poem(folder);
    save(folder, "ending.ogg", piece_perform(&ending, ending_parts), SONG_LUFS);
    save(folder, "fishing.ogg", piece_perform(&fishing, fishing_parts), -26);
}
