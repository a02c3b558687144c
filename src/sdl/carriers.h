/* Carriers: SDL_mixer channels that loop silence, each with an effect that writes one of the engine's outputs over it.
 * SDL_mixer's own way of playing cannot keep stems on one frame, fade smoothly or change pitch. */
#pragma once

#include "sdl/device.h"

#include <segue.h>

#include <SDL_mixer.h>
#include <stdatomic.h>

typedef struct Carriers Carriers;

typedef struct {
    Carriers *all;
    const float *samples;
    int channel;           /* the last that it had, or -1 */
    atomic_bool connected; /* its effect is registered */
    size_t buffer_frames;  /* 0 until its first call */
    size_t position;       /* in the device's buffer */
} Carrier;

struct Carriers {
    segue *engine;
    Device device;
    Mix_Chunk silence;
    size_t count;
    Carrier carriers[SEGUE_MAX_OUTPUTS];
    float *outputs[SEGUE_MAX_OUTPUTS];
    atomic_bool live;          /* they may render; until then they carry silence */
    atomic_uint buffer_frames; /* 0 until the device has asked for one */

    /* The audio thread's own. */
    int last_channel;
    bool rendered;
};

/* `all` is zeros. It returns false if memory runs out, and carriers_free is needed either way. */
bool carriers_init(Carriers *all, segue *engine, size_t count);

/* No effect runs after this, whether or not the device is still open. */
void carriers_free(Carriers *all);

size_t carriers_connected(const Carriers *all);

/* Whether the device is still the one that they last played on. It must be open. */
bool carriers_on_same_device(const Carriers *all, const Device *device);

/* Stops them all, and readies them for another device. Returns false if memory runs out. */
bool carriers_move_to(Carriers *all, const Device *device);

/* Starts those that are not connected. */
bool carriers_start(Carriers *all);
