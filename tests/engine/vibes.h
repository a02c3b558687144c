/* A vibe called v, and its files. */
#pragma once

#include "hearing.h"

#define PHRASE SEGUE_NOTICE_PHRASE
#define START  SEGUE_NOTICE_START
#define SEEDS  8

/* Phrases and layers are named from 1. The first layer of phrase n is a tone of 200 * (n + 1) Hz, and each other is 3
 * kHz above the last. */
void write_phrases(int phrases, int layers, double seconds);

/* A config with these keys in the vibe, and then `others`. */
const char *vibe_with(const char *keys, const char *others);

/* When the nth phrase to be played began, in seconds. */
double phrase_time(const Heard *heard, size_t nth);
