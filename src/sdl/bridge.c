/* Binds an engine to SDL_mixer, and binds it again whenever the game takes the channels or the device away. */
#include "sdl/carriers.h"

#include <segue_sdl.h>

#include <SDL_timer.h>

/* A paused device never asks for a buffer. */
#define LONGEST_WAIT_MS       250U
#define ASSUMED_BUFFER_FRAMES 1024U

typedef struct {
    Carriers carriers;
    bool bound;                        /* the engine has this device's rate */
    segue_id buses[SEGUE_MAX_OUTPUTS]; /* for each carrier */
} Bridge;

static void keep_connected(void *user);

static void release(void *user)
{
    Bridge *bridge = user;
    carriers_free(&bridge->carriers);
    SDL_free(bridge);
}

/* SDL_mixer does not say how long its buffer is, and the engine must know before it renders. */
static uint32_t measure_buffer(const Carriers *carriers)
{
    for (unsigned waited = 0; waited < LONGEST_WAIT_MS; waited++) {
        const unsigned frames = atomic_load(&carriers->buffer_frames);
        if (frames > 0) {
            return frames;
        }
        SDL_Delay(1);
    }
    return ASSUMED_BUFFER_FRAMES;
}

static segue_result bind_to(Bridge *bridge, const Device *device)
{
    Carriers *carriers = &bridge->carriers;
    atomic_store(&carriers->live, false);
    bridge->bound = false;
    if (!carriers_move_to(carriers, device)) {
        return SEGUE_ERROR_MEMORY;
    }
    if (!carriers_start(carriers)) {
        return SEGUE_ERROR_DEVICE;
    }
    const segue_output output = {(uint32_t)device->rate, measure_buffer(carriers), bridge, keep_connected, release};
    const segue_result result = segue_set_output(carriers->engine, &output);
    bridge->bound = result == SEGUE_OK;
    atomic_store(&carriers->live, bridge->bound);
    return result;
}

/* Whatever fails here is tried again in the next update. */
static void keep_connected(void *user)
{
    Bridge *bridge = user;
    Carriers *carriers = &bridge->carriers;
    const size_t connected = carriers_connected(carriers);
    Device device;
    if ((bridge->bound && connected == carriers->count) || !device_query(&device)) {
        return;
    }
    if (!bridge->bound || !carriers_on_same_device(carriers, &device)) {
        bind_to(bridge, &device);
        return;
    }
    /* So that buses which stopped together start together. */
    atomic_store(&carriers->live, connected > 0);
    carriers_start(carriers);
    atomic_store(&carriers->live, true);
}

/* The first of `buses` is master, which stands for all that has no carrier of its own. */
static segue_result prepare(Bridge *bridge, segue *engine, const char *const *buses, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        bridge->buses[index] = segue_lookup(engine, buses[index]);
        if (bridge->buses[index] == 0) {
            return SEGUE_ERROR_MEMORY;
        }
    }
    if (!carriers_init(&bridge->carriers, engine, count)) {
        return SEGUE_ERROR_MEMORY;
    }
    const segue_result result = segue_set_output(engine, NULL);
    return result == SEGUE_OK ? segue_split_outputs(engine, buses + 1, count - 1) : result;
}

static segue_result attach(segue *engine, size_t most_carriers)
{
    if (!engine) {
        return SEGUE_ERROR_ARGUMENT;
    }
    Device device;
    if (!device_query(&device)) {
        SDL_SetError("No audio device is open: call Mix_OpenAudio before attaching Segue");
        return SEGUE_ERROR_DEVICE;
    }
    const char *buses[SEGUE_MAX_OUTPUTS] = {"master"};
    size_t count = 1;
    for (; count < most_carriers; count++) {
        buses[count] = segue_name_at(engine, SEGUE_KIND_TOP_BUS, (uint32_t)count - 1);
        if (!buses[count]) {
            break;
        }
    }
    Bridge *bridge = SDL_calloc(1, sizeof *bridge);
    if (!bridge) {
        return SEGUE_ERROR_MEMORY;
    }
    segue_result result = prepare(bridge, engine, buses, count);
    if (result == SEGUE_OK) {
        result = bind_to(bridge, &device);
    }
    if (result != SEGUE_OK) {
        release(bridge);
    }
    return result;
}

segue_result segue_sdl_attach(segue *engine)
{
    return attach(engine, 1);
}

segue_result segue_sdl_attach_buses(segue *engine)
{
    return attach(engine, SEGUE_MAX_OUTPUTS);
}

static const Bridge *bridge_of(segue *engine)
{
    const segue_output output = segue_get_output(engine);
    return output.detach == release ? output.user : NULL;
}

int segue_sdl_channel(segue *engine, const char *bus)
{
    const Bridge *bridge = bridge_of(engine);
    if (!bridge) {
        return -1;
    }
    const segue_id wanted = bus ? segue_lookup(engine, bus) : bridge->buses[0];
    for (size_t index = 0; index < bridge->carriers.count; index++) {
        if (bridge->buses[index] == wanted) {
            return bridge->carriers.carriers[index].channel;
        }
    }
    return -1;
}

void segue_sdl_detach(segue *engine)
{
    if (bridge_of(engine)) {
        segue_set_output(engine, NULL);
    }
}
