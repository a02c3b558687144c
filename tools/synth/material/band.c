/* The instruments and drums that all the music shares. */
#include "material.h"

const Instrument harp = {.attack = 0.003, .release = 1.6, .decay = 3.5, .harmonics = 12, .dullness = 2.1};
const Instrument guitar = {.attack = 0.002, .release = 0.25, .decay = 2.6, .harmonics = 20, .dullness = 1.55};
const Instrument piano = {.attack = 0.004, .release = 0.9, .decay = 6, .harmonics = 12, .dullness = 1.9};
const Instrument upright_bass = {.attack = 0.006, .release = 0.12, .decay = 2.2, .harmonics = 12, .dullness = 1.7};

const Instrument marimba = {
    .attack = 0.002, .release = 0.6, .decay = 1.7, .partials = {{1, 1, 1}, {4, 0.35, 0.25}, {10, 0.1, 0.08}}};
const Instrument kalimba = {
    .attack = 0.003, .release = 1.2, .decay = 2.6, .partials = {{1, 1, 1}, {2, 0.1, 0.5}, {6, 0.16, 0.08}}};
const Instrument vibraphone = {
    .attack = 0.005, .release = 1.2, .decay = 5, .partials = {{1, 1, 1}, {2, 0.06, 0.6}, {4, 0.2, 0.25}}};
const Instrument music_box = {.attack = 0.002,
                              .release = 1.4,
                              .decay = 3.6,
                              .partials = {{1, 1, 1}, {2, 0.25, 0.6}, {3, 0.1, 0.4}, {5, 0.08, 0.15}, {8, 0.05, 0.06}}};
const Instrument bell = {.attack = 0.002,
                         .release = 2,
                         .decay = 5,
                         .partials = {{1, 1, 1}, {2.76, 0.3, 0.4}, {5.4, 0.15, 0.2}, {8.93, 0.06, 0.1}}};
const Instrument glass = {
    .attack = 0.03, .release = 1.4, .decay = 5, .partials = {{1, 1, 1}, {2, 0.14, 0.7}, {3, 0.07, 0.5}}};

const Instrument flute = {.attack = 0.05,
                          .release = 0.18,
                          .shape = SHAPE_SAW,
                          .cutoff = 1.3,
                          .bite = 0.5,
                          .vibrato_cents = 13,
                          .breath = 0.09};
const Instrument reed = {
    .attack = 0.04, .release = 0.15, .shape = SHAPE_SQUARE, .cutoff = 2.4, .vibrato_cents = 9, .breath = 0.05};
const Instrument strings = {
    .attack = 0.3, .release = 0.8, .shape = SHAPE_SAW, .cutoff = 4.5, .chorus_cents = 7, .vibrato_cents = 7};
const Instrument short_strings = {
    .attack = 0.008, .release = 0.07, .shape = SHAPE_SAW, .cutoff = 3, .bite = 3, .chorus_cents = 9};
const Instrument pad = {.attack = 0.7, .release = 1.4, .shape = SHAPE_SAW, .cutoff = 1.8, .chorus_cents = 4};
const Instrument horn = {
    .attack = 0.06, .release = 0.25, .shape = SHAPE_SAW, .cutoff = 2.4, .bite = 0.6, .vibrato_cents = 7};
const Instrument brass = {.attack = 0.02,
                          .release = 0.18,
                          .shape = SHAPE_SAW,
                          .cutoff = 3.8,
                          .bite = 1.5,
                          .chorus_cents = 6,
                          .vibrato_cents = 10};
const Instrument synth_bass = {.attack = 0.005, .release = 0.06, .shape = SHAPE_SAW, .cutoff = 2.5, .bite = 4};
const Instrument soft_bass = {.attack = 0.08, .release = 0.4, .shape = SHAPE_SAW, .cutoff = 1.6};

const Gesture kick[MAX_GESTURES] = {
    {.source = TONE, .hz = 120, .to_hz = 48, .length = 0.22},
    {.source = NOISE, .db = -16, .hz = 1800, .length = 0.02},
};
const Gesture snare[MAX_GESTURES] = {
    {.source = TONE, .hz = 230, .to_hz = 175, .length = 0.1},
    {.source = NOISE, .db = -2, .hz = 3200, .q = 0.5, .length = 0.22},
};
const Gesture rim[MAX_GESTURES] = {
    {.source = METAL, .hz = 520, .length = 0.06},
    {.source = NOISE, .db = -6, .hz = 2400, .length = 0.04},
};
const Gesture hat[MAX_GESTURES] = {{.source = NOISE, .hz = 9000, .q = 1.5, .length = 0.07}};
const Gesture shaker[MAX_GESTURES] = {{.source = NOISE, .hz = 6500, .q = 1.6, .attack = 0.015, .length = 0.1}};
const Gesture tom[MAX_GESTURES] = {
    {.source = TONE, .hz = 150, .to_hz = 88, .length = 0.42},
    {.source = NOISE, .db = -9, .hz = 700, .length = 0.09},
};
const Gesture hand_drum[MAX_GESTURES] = {
    {.source = TONE, .hz = 215, .to_hz = 185, .length = 0.22},
    {.source = NOISE, .db = -10, .hz = 1500, .length = 0.035},
};
const Gesture cymbal[MAX_GESTURES] = {
    {.source = NOISE, .hz = 7500, .to_hz = 5500, .attack = 0.004, .length = 2},
    {.source = METAL, .db = -16, .hz = 1130, .length = 1.2},
};
