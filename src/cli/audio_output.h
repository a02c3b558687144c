/* Stereo samples to a WAV, Ogg Vorbis or FLAC file, with the same bytes on every run. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct AudioOutput AudioOutput;

/* Whether its name gives a format that can be written. A name with no extension is WAV. */
bool audio_output_knows(const char *path);

/* Writes to `stream`, in the format that `path` names. The stream stays the caller's. Failures set errno. */
AudioOutput *audio_output_open(FILE *stream, const char *path, uint32_t rate, uint64_t frames);

bool audio_output_write(AudioOutput *output, const float *samples, size_t frames);

/* Frees it. Null is harmless, and gives false. */
bool audio_output_close(AudioOutput *output);
