/* SDL_mixer's device: its format, and stereo floats turned into it. */
#pragma once

#include <SDL_audio.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int rate, channels;
    SDL_AudioFormat format;
} Device;

/* Returns false if none is open. */
bool device_query(Device *device);

size_t device_frame_size(const Device *device);

/* Left and right go to the front pair, or are averaged for mono. */
void device_write(const Device *device, const float *stereo, size_t frames, Uint8 *out);
