/* Carriers: SDL_mixer channels that loop silence, each with an effect that writes one of the engine's outputs. */
#include "sdl/carriers.h"

#include <limits.h>

/* No shorter than a device's buffer, so that a carrier's first call shows how long that is. */
#define SILENCE_FRAMES 32768U
/* Marks the channels that any engine has added, so that the next can use them again. It spells "Segu". */
#define CARRIER_GROUP 0x53656775

/* SDL_mixer mixes channels in order, so a buffer has begun when the number does not rise. An effect on
 * MIX_CHANNEL_POST could say so too, but one engine could not remove its own without removing another's. */
static void render_if_first(Carriers *all, int channel, size_t frames)
{
    if (channel <= all->last_channel) {
        all->rendered = atomic_load(&all->live) && segue_render_outputs(all->engine, all->outputs, frames) == SEGUE_OK;
    }
    all->last_channel = channel;
}

/* It is called twice in a buffer in which the silence wraps. */
static void SDLCALL carry(int channel, void *stream, int length, void *user)
{
    Carrier *carrier = user;
    Carriers *all = carrier->all;
    const size_t frame_size = device_frame_size(&all->device);
    size_t frames = (size_t)length / frame_size;
    if (carrier->buffer_frames == 0) {
        carrier->buffer_frames = frames;
        atomic_store(&all->buffer_frames, (unsigned)frames);
    }
    for (Uint8 *out = stream; frames > 0;) {
        if (carrier->position == 0) {
            render_if_first(all, channel, carrier->buffer_frames);
        }
        const size_t part = SDL_min(frames, carrier->buffer_frames - carrier->position);
        if (all->rendered) {
            device_write(&all->device, carrier->samples + 2 * carrier->position, part, out);
        }
        carrier->position = (carrier->position + part) % carrier->buffer_frames;
        out += part * frame_size;
        frames -= part;
    }
}

/* Halting, fading out, freeing or playing over the channel all end here, as does closing the device. */
static void SDLCALL disconnect(int channel, void *user)
{
    (void)channel;
    Carrier *carrier = user;
    atomic_store(&carrier->connected, false);
}

bool carriers_init(Carriers *all, segue *engine, size_t count)
{
    all->engine = engine;
    for (; all->count < count; all->count++) {
        float *samples = SDL_malloc(sizeof *samples * 2 * SILENCE_FRAMES);
        if (!samples) {
            return false;
        }
        all->outputs[all->count] = samples;
        all->carriers[all->count] = (Carrier){.all = all, .samples = samples, .channel = -1};
    }
    return true;
}

static bool still_has_channel(const Carrier *carrier)
{
    return Mix_GetChunk(carrier->channel) == &carrier->all->silence;
}

/* Both calls take SDL_mixer's lock, and so wait for a buffer that is being mixed. */
static void stop(Carrier *carrier)
{
    if (still_has_channel(carrier)) {
        Mix_UnregisterAllEffects(carrier->channel);
        Mix_HaltChannel(carrier->channel);
    }
}

static void stop_all(Carriers *all)
{
    Device device;
    for (size_t index = 0; index < all->count && device_query(&device); index++) {
        stop(&all->carriers[index]);
    }
}

void carriers_free(Carriers *all)
{
    stop_all(all);
    for (size_t index = 0; index < all->count; index++) {
        SDL_free(all->outputs[index]);
    }
    SDL_free(all->silence.abuf);
}

size_t carriers_connected(const Carriers *all)
{
    size_t connected = 0;
    for (size_t index = 0; index < all->count; index++) {
        connected += atomic_load(&all->carriers[index].connected);
    }
    return connected;
}

/* A device that has been opened again has forgotten every channel's chunk. */
bool carriers_on_same_device(const Carriers *all, const Device *device)
{
    bool any_channel = false;
    for (size_t index = 0; index < all->count; index++) {
        any_channel |= still_has_channel(&all->carriers[index]);
    }
    return any_channel && device->rate == all->device.rate && device->format == all->device.format &&
           device->channels == all->device.channels;
}

bool carriers_move_to(Carriers *all, const Device *device)
{
    stop_all(all);
    const size_t frame_size = device_frame_size(device);
    Uint8 *bytes = SDL_realloc(all->silence.abuf, SILENCE_FRAMES * frame_size);
    if (!bytes) {
        return false;
    }
    device_write(device, (const float[]){0, 0}, 1, bytes);
    for (size_t size = frame_size; size < SILENCE_FRAMES * frame_size; size *= 2) {
        SDL_memcpy(bytes + size, bytes, size);
    }
    all->silence = (Mix_Chunk){.abuf = bytes, .alen = (Uint32)(SILENCE_FRAMES * frame_size), .volume = MIX_MAX_VOLUME};
    all->device = *device;
    all->last_channel = INT_MAX;
    atomic_store(&all->buffer_frames, 0);
    return true;
}

/* An idle channel of the game's may be one that it plays on by number, and its reservation cannot be read, so carriers
 * go on channels of their own. Mix_PlayChannel(-1) passes over them because they are always playing. */
static int spare_channel(void)
{
    int channel = Mix_GroupAvailable(CARRIER_GROUP);
    if (channel < 0) {
        channel = Mix_AllocateChannels(-1);
        if (Mix_AllocateChannels(channel + 1) != channel + 1) {
            return -1;
        }
        Mix_GroupChannel(channel, CARRIER_GROUP);
    }
    Mix_Volume(channel, MIX_MAX_VOLUME);
    return channel;
}

static bool start(Carrier *carrier)
{
    stop(carrier);
    if (!still_has_channel(carrier)) {
        carrier->channel = spare_channel();
    }
    carrier->buffer_frames = carrier->position = 0;
    if (carrier->channel < 0 || !Mix_RegisterEffect(carrier->channel, carry, disconnect, carrier)) {
        return false;
    }
    atomic_store(&carrier->connected, true);
    if (Mix_PlayChannel(carrier->channel, &carrier->all->silence, -1) < 0) {
        Mix_UnregisterAllEffects(carrier->channel);
        return false;
    }
    return true;
}

/* Those that still have a channel go first, so that the rest do not find it spare. */
bool carriers_start(Carriers *all)
{
    bool started = true;
    for (int pass = 0; pass < 2; pass++) {
        for (Carrier *carrier = all->carriers; carrier < all->carriers + all->count; carrier++) {
            if (!atomic_load(&carrier->connected) && (pass == 1 || still_has_channel(carrier))) {
                started &= start(carrier);
            }
        }
    }
    return started;
}
