/* The audio of the project that `segue init` writes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum { STARTER_TUNE, STARTER_DRUMS, STARTER_COIN, STARTER_STEP_1, STARTER_STEP_2, STARTER_STEP_3 } StarterAudio;

/* In the format that `path` names. Failures set errno. */
bool starter_audio_write(StarterAudio which, FILE *stream, const char *path);
