/* What each game's material is written with, and the function that writes it into a folder. */
#pragma once

#include "../effect.h"
#include "../loudness.h"
#include "../piece.h"
#include "../save.h"
#include "../speech.h"

#define SONG_LUFS (-20.0)

extern const Instrument harp, guitar, piano, upright_bass, marimba, kalimba, vibraphone, music_box, bell, glass;
extern const Instrument flute, reed, strings, short_strings, pad, horn, brass, synth_bass, soft_bass;
extern const Gesture kick[], snare[], rim[], hat[], shaker[], tom[], hand_drum[], cymbal[];

void make_stems(const char *folder);
void make_two_worlds(const char *folder);
void make_boss(const char *folder);
void make_space(const char *folder);
void make_marsh_music(const char *folder);
void make_marsh_world(const char *folder);
void make_wilds(const char *folder);
