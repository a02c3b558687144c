/* SDL_mixer's device: its format, and stereo floats turned into it. */
#include "sdl/device.h"

#include <SDL_mixer.h>
#include <math.h>
#include <string.h>

bool device_query(Device *device)
{
    return Mix_QuerySpec(&device->rate, &device->format, &device->channels) != 0;
}

static size_t sample_size(SDL_AudioFormat format)
{
    return SDL_AUDIO_BITSIZE(format) / 8U;
}

size_t device_frame_size(const Device *device)
{
    return sample_size(device->format) * (size_t)device->channels;
}

/* SDL's own conversion scales by one less than a power of two, so a 16-bit file would not come out as it went in. */
static inline Uint32 sample_bits(SDL_AudioFormat format, float sample)
{
    Uint32 bits = 0;
    if (SDL_AUDIO_ISFLOAT(format)) {
        memcpy(&bits, &sample, sizeof bits);
        return bits;
    }
    const Sint64 full_scale = (Sint64)1 << (SDL_AUDIO_BITSIZE(format) - 1U);
    const Sint64 rounded = llrintf(sample * (float)full_scale);
    const Sint64 held = SDL_max(-full_scale, SDL_min(rounded, full_scale - 1));
    return (Uint32)(SDL_AUDIO_ISSIGNED(format) ? held : held + full_scale);
}

static inline Uint8 *write_sample(SDL_AudioFormat format, float sample, Uint8 *out)
{
    const Uint32 bits = sample_bits(format, sample);
    const size_t size = sample_size(format);
    for (size_t byte = 0; byte < size; byte++) {
        out[SDL_AUDIO_ISBIGENDIAN(format) ? size - 1 - byte : byte] = (Uint8)(bits >> (8 * byte));
    }
    return out + size;
}

static inline void write_frames(SDL_AudioFormat format, int channels, const float *stereo, size_t frames, Uint8 *out)
{
    for (const float *frame = stereo; frame < stereo + 2 * frames; frame += 2) {
        if (channels == 1) {
            out = write_sample(format, (frame[0] + frame[1]) / 2, out);
            continue;
        }
        for (int channel = 0; channel < channels; channel++) {
            out = write_sample(format, channel < 2 ? frame[channel] : 0, out);
        }
    }
}

/* The two usual formats are named so that the compiler makes a loop for each. */
void device_write(const Device *device, const float *stereo, size_t frames, Uint8 *out)
{
    if (device->format == AUDIO_F32SYS) {
        write_frames(AUDIO_F32SYS, device->channels, stereo, frames, out);
    } else if (device->format == AUDIO_S16SYS) {
        write_frames(AUDIO_S16SYS, device->channels, stereo, frames, out);
    } else {
        write_frames(device->format, device->channels, stereo, frames, out);
    }
}
