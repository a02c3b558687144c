/* An SDL_mixer device with no sound card, engines with a small config, and what the device is given to play. */
#pragma once

#include "support/support.h"

#include <segue_sdl.h>

#include <SDL_mixer.h>

/* `steady` is this on the left, and half of it upside down on the right. */
#define STEADY_LEVEL 0.25F

typedef struct {
    int rate;
    SDL_AudioFormat format;
    int channels, buffer_frames;
} DeviceSpec;

/* The buffer does not divide the carriers' silence, so that wraps fall inside buffers. */
static const DeviceSpec usual_device = {48000, AUDIO_F32SYS, 2, 441};

/* Writes the config. Its sounds all loop: `steady`, `hard_left`, a 1 kHz `tone`, and `hiss` on music, which
 * `anti_hiss` on sfx cancels. `blip` plays once, and `song` is music. */
void write_config(void);
segue *open_engine(void);

/* With the disk driver, it writes to sdlaudio.raw. */
void open_device(const char *driver, DeviceSpec spec);
void close_device(void);

/* The next frames that the device is given, while an engine, which may be null, is updated. */
Audio next_frames(segue *engine, size_t frames);

/* Sends the calls so far, and waits until what they did is over its ramps. */
void settle(segue *engine);

/* Settles, and returns the next frames that the device is given. */
Audio listen_for(segue *engine, size_t frames);

/* Bytes in the open device's format, as floats. */
Audio decode_samples(const void *bytes, size_t size);

/* Fails the test unless every sample of the channel is this near to `level`. */
void assert_level(Audio audio, uint32_t channel, float level, float tolerance);
