/* A small offline engine whose files are in memory, for the targets that play what they are given. */
#pragma once

#include "memory_files.h"

#define GAME_WAV_BYTES (44U + 4096U)

/* It must stay where it is while it is open. Its audio is a.wav (0.5 s), b.wav (0.25 s) and c.wav (25 ms). */
typedef struct {
    unsigned char wavs[3][GAME_WAV_BYTES];
    MemoryFile files[6];
    segue *engine;
} Game;

/* `edited` becomes edited.segue. False if the config has errors. */
bool game_open(Game *game, MemoryFile config, MemoryFile edited);

/* Writes the lowest `size` bytes of a number, the least first. */
void put_number(unsigned char *bytes, uint64_t number, size_t size);

/* Updates and renders, and requires samples that are finite and within full scale. */
void game_run(const Game *game, uint32_t blocks);
