/* The marsh's creatures, plants, weather and things. What the game retunes is at one exact pitch throughout. */
#include "material.h"

#include <stdio.h>

#define A3_HZ 220.0
#define A4_HZ 440.0
#define A5_HZ 880.0
#define HUM   .form = LOOP, .ending = ".flac", .seconds = 2
#define BED   .form = LOOP, .seconds = 5

/* clang-format off */
static const Effect tuned[] = {
    {.name = "calls/frog_1", .seconds = 0.6, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = A3_HZ, .q = 3, .attack = 0.03, .length = 0.55, .flutter_hz = 22, .flutter = 0.4}}},
    {.name = "calls/frog_2", .seconds = 0.7, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = A3_HZ, .q = 4, .attack = 0.02, .length = 0.35, .every = 0.3, .times = 2}}},
    {.name = "calls/bird_1", .seconds = 0.8, .lufs = -26, .gestures = {
        {.source = BUZZ, .hz = A5_HZ, .q = 1, .attack = 0.08, .length = 0.75, .flutter_hz = 9, .flutter = 0.5}}},
    {.name = "calls/bird_2", .seconds = 0.8, .lufs = -26, .gestures = {
        {.source = BUZZ, .hz = A5_HZ, .q = 1, .attack = 0.03, .length = 0.3, .every = 0.2, .times = 3}}},
    {.name = "calls/beetle_1", .seconds = 0.8, .lufs = -27, .gestures = {
        {.source = BUZZ, .hz = A4_HZ, .q = 5, .attack = 0.2, .length = 0.75, .flutter_hz = 35, .flutter = 0.3}}},
    {.name = "calls/beetle_2", .seconds = 0.6, .lufs = -27, .gestures = {
        {.source = BUZZ, .hz = A4_HZ, .q = 3, .attack = 0.05, .length = 0.55, .flutter_hz = 14, .flutter = 0.4}}},
    {.name = "trees/drone", HUM, .lufs = -27, .gestures = {
        {.source = BUZZ, .hz = A3_HZ, .q = 1.5, .flutter_hz = 0.5, .flutter = 0.1}}},
    {.name = "star", .form = LOOP, .ending = ".wav", .seconds = 0.25, .lufs = -24, .gestures = {
        {.source = TONE, .hz = A5_HZ},
        {.source = TONE, .db = -18, .hz = 2 * A5_HZ}}},
    /* F#2, C#3, G#3 and F#3: any two neighbours agree. */
    {.name = "monolith/hum_1", HUM, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 92.5, .q = 3, .flutter_hz = 1, .flutter = 0.15}}},
    {.name = "monolith/hum_2", HUM, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 138.6, .q = 3, .flutter_hz = 1.5, .flutter = 0.15}}},
    {.name = "monolith/hum_3", HUM, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 207.65, .q = 2, .flutter_hz = 2, .flutter = 0.15}}},
    {.name = "monolith/hum_4", HUM, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 185, .q = 2, .flutter_hz = 3, .flutter = 0.15}}},
};

static const Effect world[] = {
    {.name = "cricket", .takes = 2, .seconds = 0.2, .lufs = -33, .gestures = {
        {.source = TONE, .hz = 4300, .to_hz = 4150, .attack = 0.006, .length = 0.035, .every = 0.036, .times = 4}}},
    {.name = "trees/breeze", BED, .lufs = -29, .gestures = {
        {.source = NOISE, .hz = 600, .gust = 0.3},
        {.source = CRACKLE, .db = -6, .hz = 3500, .density = 700, .gust = 0.5}}},
    {.name = "trees/gale", BED, .lufs = -26, .gestures = {
        {.source = NOISE, .hz = 380, .gust = 0.4},
        {.source = NOISE, .db = -5, .hz = 900, .q = 8, .gust = 0.6},
        {.source = CRACKLE, .db = -3, .hz = 3000, .density = 1800, .gust = 0.5}}},
    {.name = "trees/sunny_side", BED, .lufs = -30, .gestures = {
        {.source = CRACKLE, .hz = 4200, .density = 500, .gust = 0.4},
        {.source = NOISE, .db = -3, .hz = 1480, .q = 40}}},
    {.name = "trees/shady_side", BED, .lufs = -30, .gestures = {
        {.source = CRACKLE, .hz = 420, .q = 9, .density = 24, .gust = 0.3},
        {.source = NOISE, .hz = 185, .q = 20},
        {.source = NOISE, .db = -15, .hz = 2200}}},
    {.name = "weather/rush", .layout = STEREO, BED, .lufs = -27, .gestures = {
        {.source = NOISE, .hz = 220, .gust = 0.3},
        {.source = NOISE, .db = -9, .hz = 1100, .gust = 0.4}}},
    {.name = "weather/rain_water", BED, .lufs = -28, .gestures = {
        {.source = BUBBLES, .hz = 2400, .density = 160},
        {.source = NOISE, .db = -1, .hz = 5000}}},
    {.name = "weather/rain_land", BED, .lufs = -28, .gestures = {
        {.source = CRACKLE, .hz = 1500, .density = 220},
        {.source = NOISE, .db = -3, .hz = 800}}},
    {.name = "weather/thunder", .takes = 3, .seconds = 5, .lufs = -20, .room = {2.5, 0.3}, .gestures = {
        {.source = CRACKLE, .db = -5, .hz = 1800, .to_hz = 300, .density = 150, .attack = 0.02, .length = 1.3},
        {.source = NOISE, .hz = 170, .to_hz = 60, .attack = 0.15, .length = 4.8, .gust = 0.7},
        {.source = CRACKLE, .db = -3, .hz = 130, .density = 30, .at = 0.4, .attack = 0.5, .length = 4}}},
    {.name = "ground/water", BED, .lufs = -30, .gestures = {
        {.source = BUBBLES, .hz = 620, .density = 22},
        {.source = NOISE, .db = -3, .hz = 480, .gust = 0.6}}},
    {.name = "ground/coast", BED, .lufs = -29, .gestures = {
        {.source = NOISE, .hz = 700, .gust = 1},
        {.source = BUBBLES, .db = -8, .hz = 1300, .density = 70, .gust = 0.8}}},
    {.name = "ground/land", BED, .lufs = -35, .gestures = {
        {.source = NOISE, .hz = 420, .gust = 0.3},
        {.source = NOISE, .db = -7, .hz = 5600, .q = 14, .flutter_hz = 17, .flutter = 0.6}}},
    {.name = "foliage", .form = LOOP, .seconds = 3, .lufs = -27, .gestures = {
        {.source = CRACKLE, .hz = 3200, .density = 600, .flutter_hz = 2, .flutter = 0.3},
        {.source = CRACKLE, .db = -6, .hz = 900, .density = 90}}},
    {.name = "tick", .ending = ".wav", .seconds = 0.04, .lufs = -32, .gestures = {
        {.source = METAL, .hz = 1900, .length = 0.03}}},
    {.name = "twinkle", .form = LOOP, .seconds = 3, .lufs = -32, .gestures = {
        {.source = CRACKLE, .hz = 2960, .q = 500, .density = 4},
        {.source = CRACKLE, .hz = 3322, .q = 500, .density = 3},
        {.source = CRACKLE, .hz = 4435, .q = 500, .density = 4}}},
};
/* clang-format on */

/* From the gentlest to the hardest: brighter as well as louder. */
static void save_drums(const char *folder)
{
    for (int force = 1; force <= 4; force++) {
        char name[LONGEST_PATH];
        (void)snprintf(name, sizeof name, "drum_%d", force);
        const Effect drum = {
            .name = name,
            .seconds = 0.5,
            .lufs = -32 + 3 * force,
            .gestures = {{.source = TONE, .hz = 140 + 15 * force, .to_hz = 138.6, .length = 0.25 + 0.05 * force},
                         {.source = NOISE, .db = -22 + 4 * force, .hz = 600 * force, .length = 0.05}}};
        effects_save(folder, &drum, 1);
    }
}

static Clip play_alone(const Instrument *instrument, const char *notes, double tail)
{
    const Piece piece = {.tempo = 60, .beats_per_bar = 1, .bars = 1, .tail = tail};
    Clip clip = piece_perform(&piece, (Part[MAX_PARTS]){{.instrument = instrument, .notes = notes}});
    clip_make_mono(&clip);
    return clip;
}

static void save_notes(const char *folder)
{
    static const Instrument dull_bell = {
        .attack = 0.003, .release = 2, .decay = 4, .partials = {{1, 1, 1}, {2.76, 0.12, 0.3}}};
    static const struct {
        const char *file;
        const Instrument *instrument;
        double tail;
    } notes[] = {
        {"flower.ogg", &kalimba, 0.6},           {"chimes/metal_1.ogg", &bell, 1.5},
        {"chimes/metal_2.ogg", &dull_bell, 1.5}, {"chimes/glass_1.ogg", &music_box, 1},
        {"chimes/glass_2.ogg", &vibraphone, 1},  {"chimes/wood_1.ogg", &marimba, 0.1},
        {"chimes/wood_2.ogg", &kalimba, 0.1},
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        save(folder, notes[i].file, play_alone(notes[i].instrument, "C5:2", notes[i].tail), -24);
    }
}

/* The call is on the left and its answer on the right, each a rhythm on C4 that starts at once. */
static void save_tree_talk(const char *folder)
{
    static const char *const rhythms[] = {"C4:1", "C4:.3 C4:.7", "C4:.6 C4:.4", "C4:.2 C4 C4:.6"};
    for (size_t i = 0; i < COUNT_OF(rhythms); i++) {
        Clip both = clip_new(1.5, FULL_RATE);
        for (int side = 0; side < 2; side++) {
            static const Instrument caller = {.attack = 0.08, .release = 0.2, .shape = SHAPE_SQUARE, .cutoff = 2};
            Clip voice = play_alone(side == 0 ? &caller : &glass, rhythms[i], 0.5);
            Frame gains = {{0, 0}};
            gains.side[side] = loudness_gain(&voice, -24);
            clip_mix(&both, &voice, 0, gains);
            clip_free(&voice);
        }
        char name[LONGEST_PATH];
        (void)snprintf(name, sizeof name, "trees/talk_%zu.flac", i + 1);
        save_as_is(folder, name, both, FIDELITY_MUSIC);
    }
}

static void save_bites(const char *folder)
{
    static const Speaker speaker = {.hz = A3_HZ, .throat = 1.2, .pace = 0.07};
    static const char *const bites[] = {"ba", "de", "mi", "no", "lu", "ga", "we", "ro"};
    for (size_t i = 0; i < COUNT_OF(bites); i++) {
        char name[LONGEST_PATH];
        (void)snprintf(name, sizeof name, "speech/%s.flac", bites[i]);
        save(folder, name, speech_say(&speaker, bites[i]), -27);
    }
}

void make_marsh_world(const char *folder)
{
    effects_save(folder, tuned, COUNT_OF(tuned));
    effects_save(folder, world, COUNT_OF(world));
    save_drums(folder);
    save_notes(folder);
    save_tree_talk(folder);
    save_bites(folder);
}
