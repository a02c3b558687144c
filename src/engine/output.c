/* Binds the output: its rate, and how the buses are split among its channels. */
#include "engine/engine.h"

#include <string.h>

#define LOWEST_RATE  8000U
#define HIGHEST_RATE 384000U

bool rate_is_usable(uint32_t rate)
{
    return rate >= LOWEST_RATE && rate <= HIGHEST_RATE;
}

/* Place 0 of a split is the master's, and the list ends at the first zero after it. */
static uint32_t count_outputs(const NameId split[SEGUE_MAX_OUTPUTS])
{
    uint32_t count = 1;
    while (count < SEGUE_MAX_OUTPUTS && split[count] != 0) {
        count++;
    }
    return count;
}

MixGraph *graph_for(const segue *engine, const Bank *bank, uint32_t rate, const NameId split[SEGUE_MAX_OUTPUTS])
{
    BusSpec *specs = memory_alloc(&engine->loader.allocator, bank->bus_count, sizeof(BusSpec));
    if (specs == NULL) {
        return NULL;
    }
    const uint32_t outputs = count_outputs(split);
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        const Bus *bus = &bank->buses[index];
        specs[index] = (BusSpec){bus->named.id, bus->parent, 0, bus->effect};
        for (uint8_t output = 1; output < outputs; output++) {
            specs[index].output = split[output] == bus->named.id ? output : specs[index].output;
        }
    }
    MixGraph *graph = mix_graph_create(&engine->loader.allocator, specs, bank->bus_count, outputs, rate);
    memory_free(&engine->loader.allocator, specs);
    return graph;
}

/* Makes a new graph for every config that is alive, and returns the one that is being heard; or null. */
static MixGraph *make_graphs(segue *engine, uint32_t rate, const NameId split[SEGUE_MAX_OUTPUTS])
{
    const Stage *heard = renderer_published(engine)->seq.stage;
    MixGraph *current = NULL;
    for (Config *config = engine->oldest; config != NULL; config = config->newer) {
        config->next_graph = graph_for(engine, config->bank, rate, split);
        if (config->next_graph == NULL) {
            return NULL;
        }
        current = config->stage == heard ? config->next_graph : current;
    }
    return current;
}

static void finish_graphs(segue *engine, bool adopting)
{
    for (Config *config = engine->oldest; config != NULL; config = config->newer) {
        MixGraph *unwanted = adopting ? config->graph : config->next_graph;
        config->graph = adopting ? config->next_graph : config->graph;
        config->next_graph = NULL;
        stage_set_graph(config->stage, config->graph);
        if (unwanted != NULL) {
            mix_graph_destroy(unwanted);
        }
    }
}

static segue_result rebuild_mixer(segue *engine, uint32_t rate, const NameId split[SEGUE_MAX_OUTPUTS])
{
    if (rate == engine->rate && memcmp(split, engine->split, sizeof(engine->split)) == 0) {
        return SEGUE_OK;
    }
    Renderer *renderer = &engine->renderer;
    MixGraph *graph = make_graphs(engine, rate, split);
    Mixer *mixer = graph != NULL ? mixer_create(&engine->loader.allocator, engine->loader.store, graph, rate) : NULL;
    if (mixer == NULL) {
        finish_graphs(engine, false);
        return engine_out_of_memory(engine);
    }
    seq_move_to(renderer->seq, mixer, rate);
    mixer_destroy(renderer->mixer);
    finish_graphs(engine, true);
    renderer->mixer = mixer;
    renderer->output_count = count_outputs(split);
    renderer->queued = 0;
    renderer->primed = false;
    memmove(engine->split, split, sizeof(engine->split));
    if (rate != engine->rate) {
        engine->rate = rate;
        engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_OPEN,
                                             .frame = seq_frame(renderer->seq),
                                             .seed = engine->desc.seed,
                                             .rate = rate});
    }
    return SEGUE_OK;
}

static segue_result split_outputs(segue *engine, const char *const *buses, size_t count)
{
    if (count >= SEGUE_MAX_OUTPUTS || (count > 0 && buses == NULL)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "at most %d buses can have outputs of their own",
                           SEGUE_MAX_OUTPUTS - 1);
    }
    NameId split[SEGUE_MAX_OUTPUTS] = {0};
    for (size_t index = 0; index < count; index++) {
        const Name name = name_of(buses[index]);
        uint32_t bus = 0;
        const segue_result result = name_find(engine, engine->newest->bank, name, KIND_BIT(SEGUE_KIND_TOP_BUS), &bus);
        if (result != SEGUE_OK) {
            return result;
        }
        split[index + 1] = name.id;
    }
    return rebuild_mixer(engine, engine->rate, split);
}

segue_result segue_split_outputs(segue *engine, const char *const *buses, size_t count)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = split_outputs(engine, buses, count);
    mutex_unlock(&engine->lock);
    return result;
}

segue_output segue_get_output(segue *engine)
{
    if (engine == NULL) {
        return (segue_output){0};
    }
    mutex_lock(&engine->lock);
    const segue_output output = engine->output;
    mutex_unlock(&engine->lock);
    return output;
}

/* The old output is stopped first and outside the lock, since it may have to wait for a render, and may call back. */
static void detach_other(segue *engine, const segue_output *output)
{
    mutex_lock(&engine->lock);
    const segue_output old = engine->output;
    const bool stays = output != NULL && output->user == old.user;
    engine->output = stays ? old : (segue_output){0};
    mutex_unlock(&engine->lock);
    if (!stays && old.detach != NULL) {
        old.detach(old.user);
    }
}

segue_result segue_set_output(segue *engine, const segue_output *output)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const bool usable = output == NULL || rate_is_usable(output->rate);
    if (usable) {
        detach_other(engine, output);
    }
    if (output == NULL) {
        return SEGUE_OK;
    }
    mutex_lock(&engine->lock);
    const segue_result result = usable ? rebuild_mixer(engine, output->rate, engine->split)
                                       : engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the rate must be from %u to %u Hz",
                                                     LOWEST_RATE, HIGHEST_RATE);
    if (result == SEGUE_OK) {
        engine->output = *output;
        /* The device is given time to start. */
        engine->kept_up_nanoseconds = 0;
    }
    mutex_unlock(&engine->lock);
    return result;
}
