/* Opens and closes an engine. */
#include "engine/engine.h"

#define MEBIBYTE ((size_t)1 << 20U)

enum {
    DEFAULT_RATE = 48000,
    DEFAULT_CACHE_MEBIBYTES = 32,
    DEFAULT_INSTANCES = 16384,
    DEFAULT_EMITTERS = 8192,
    MOST_OF_ANYTHING = 1 << 20
};

/* The ring has room for every emitter, and this much besides. */
#define MESSAGE_ROOM MEBIBYTE
_Static_assert(MAX_FIELDS * sizeof(Message) < MESSAGE_ROOM * 3 / 4, "every field must fit in one update");

static const char *fault_in(const segue_desc *desc)
{
    const segue_files *files = desc->files;
    if (desc->config == NULL) {
        return "segue_desc.config is null";
    }
    if (desc->rate != 0 && !rate_is_usable(desc->rate)) {
        return "the rate must be from 8,000 to 384,000 Hz";
    }
    if (desc->max_instances > MOST_OF_ANYTHING || desc->max_emitters > MOST_OF_ANYTHING) {
        return "max_instances and max_emitters can be at most 1,048,576";
    }
    if (desc->allocator != NULL && (desc->allocator->allocate == NULL || desc->allocator->release == NULL)) {
        return "the allocator needs both of its functions";
    }
    if (files != NULL && (files->stat == NULL || files->open == NULL || files->read == NULL || files->close == NULL)) {
        return "the files need stat, open, read and close";
    }
    return desc->before_step != NULL && !desc->offline ? "before_step is only for an engine that is offline" : NULL;
}

static segue_desc with_defaults(segue_desc desc, const segue *engine)
{
    desc.seed = desc.seed != 0 ? desc.seed : draw_with(wall_nanoseconds(), (uintptr_t)engine) | 1U;
    desc.rate = desc.rate != 0 ? desc.rate : DEFAULT_RATE;
    desc.cache_bytes = desc.cache_bytes != 0 ? desc.cache_bytes : DEFAULT_CACHE_MEBIBYTES * MEBIBYTE;
    desc.max_instances = desc.max_instances != 0 ? desc.max_instances : DEFAULT_INSTANCES;
    desc.max_emitters = desc.max_emitters != 0 ? desc.max_emitters : DEFAULT_EMITTERS;
    desc.config = desc.audio_folder = desc.settings = desc.confine_to = NULL;
    desc.allocator = NULL;
    desc.files = NULL;
    return desc;
}

static bool copy_text(const segue *engine, const char *text, char **copy)
{
    *copy = text != NULL ? memory_text(&engine->loader.allocator, text) : NULL;
    return text == NULL || *copy != NULL;
}

static bool make_loader(segue *engine, const segue_desc *desc)
{
    Loader *loader = &engine->loader;
    loader->own_files = desc->files != NULL ? *desc->files : loader->own_files;
    loader->files = desc->files != NULL ? &loader->own_files : system_files();
    loader->may_use_threads = !desc->no_threads;
    const DecodeMode live_mode = desc->no_threads ? DECODE_ON_PUMP : DECODE_ON_WORKER;
    loader->store = asset_store_create(&loader->allocator, loader->files, engine->desc.cache_bytes,
                                       desc->offline ? DECODE_ON_DEMAND : live_mode);
    return loader->store != NULL && copy_text(engine, desc->config, &loader->path) &&
           copy_text(engine, desc->audio_folder, &loader->audio_folder) &&
           copy_text(engine, desc->confine_to, &loader->confine_to) &&
           copy_text(engine, desc->settings, &engine->player.path);
}

static bool make_game_side(segue *engine)
{
    const Allocator *allocator = &engine->loader.allocator;
    engine->names.arena.allocator = allocator;
    engine->handles = (Handles){memory_alloc(allocator, engine->desc.max_instances, sizeof(HandleSlot)),
                                engine->desc.max_instances, 0, NO_INDEX};
    engine->world = world_create(allocator, engine->desc.max_emitters);
    return engine->handles.slots != NULL && engine->world != NULL && engine_set_fields(engine, engine->newest->bank);
}

static bool make_renderer(segue *engine)
{
    const Allocator *allocator = &engine->loader.allocator;
    const segue_desc *desc = &engine->desc;
    Renderer *renderer = &engine->renderer;
    Config *config = engine->newest;
    const size_t for_emitters = desc->max_emitters * (ring_cost(MESSAGE_SIZE(born)) + ring_cost(MESSAGE_SIZE(pose)));
    /* Room for every report that may never be lost. Notices use only what is left over. */
    const size_t reserve = (desc->max_instances + MOST_OWED_REPORTS + 2) * ring_cost(sizeof(Report));
    config->graph = graph_for(engine, config->bank, engine->rate, engine->split);
    if (config->graph == NULL || !ring_init(&engine->messages, allocator, for_emitters + MESSAGE_ROOM) ||
        !ring_init(&engine->reports, allocator, reserve + reserve / 4 + (desc->trace ? 2 * MEBIBYTE : MEBIBYTE / 8))) {
        return false;
    }
    stage_set_graph(config->stage, config->graph);
    renderer->mixer = mixer_create(allocator, engine->loader.store, config->graph, engine->rate);
    const SeqSetup setup = {.allocator = allocator,
                            .stage = config->stage,
                            .mixer = renderer->mixer,
                            .rate = engine->rate,
                            .seed = desc->seed,
                            .max_plays = desc->max_instances,
                            .max_emitters = desc->max_emitters,
                            .trace = desc->trace,
                            .messages = &engine->messages,
                            .reports = &engine->reports,
                            .report_reserve = reserve};
    renderer->seq = renderer->mixer != NULL ? seq_create(&setup) : NULL;
    if (renderer->seq == NULL) {
        return false;
    }
    renderer->output_count = 1;
    latest_init(&renderer->latest);
    renderer_publish(engine, 0, wall_nanoseconds());
    return true;
}

static segue_result load(segue *engine)
{
    const segue_desc *desc = &engine->desc;
    WatchList *watched = desc->watch ? watch_list_create(&engine->loader.allocator, engine->loader.files) : NULL;
    Config *config = watched != NULL || !desc->watch ? config_load(&engine->loader, NULL, watched) : NULL;
    engine->oldest = engine->newest = config;
    const segue_result result = config_report(config, desc);
    if (result != SEGUE_OK || watched == NULL) {
        watch_list_destroy(watched);
        return result;
    }
    return watcher_start(&engine->watcher, &engine->loader, watched, !desc->no_threads && !desc->offline)
               ? SEGUE_OK
               : SEGUE_ERROR_MEMORY;
}

static segue_result build(segue *engine, const segue_desc *desc)
{
    engine->has_lock = mutex_init(&engine->lock);
    const segue_result result = engine->has_lock && make_loader(engine, desc) ? load(engine) : SEGUE_ERROR_MEMORY;
    if (result != SEGUE_OK) {
        return result;
    }
    if (!make_game_side(engine) || !make_renderer(engine)) {
        return SEGUE_ERROR_MEMORY;
    }
    engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_OPEN, .seed = engine->desc.seed, .rate = engine->rate});
    /* The player's volumes are in force from the first frame, even if the game renders before it updates. */
    return player_read(engine) && outbox_send(engine, 0) ? SEGUE_OK : SEGUE_ERROR_MEMORY;
}

static void free_game_side(segue *engine, const Allocator *allocator)
{
    for (uint32_t slot = 0; slot < engine->handles.touched; slot++) {
        memory_free(allocator, engine->handles.slots[slot].speech);
    }
    while (engine->lent_count > 0) {
        save_returned(engine, engine->lent[0]);
    }
    memory_free(allocator, (void *)engine->lent);
    memory_free(allocator, engine->handles.slots);
    memory_free(allocator, engine->outbox.bytes);
    memory_free(allocator, engine->outbox.untold_drops);
    map_free(&engine->outbox.latest, allocator);
    memory_free(allocator, engine->known_slots.slots);
    memory_free(allocator, engine->names.items);
    map_free(&engine->names.by_id, allocator);
    arena_free(&engine->names.arena);
    player_free(engine);
    if (engine->world != NULL) {
        world_destroy(engine->world);
    }
}

static void destroy(segue *engine)
{
    const Allocator allocator = engine->loader.allocator;
    watcher_stop(&engine->watcher);
    seq_destroy(engine->renderer.seq, &allocator);
    if (engine->renderer.mixer != NULL) {
        mixer_destroy(engine->renderer.mixer);
    }
    config_free(&engine->loader, engine->unadopted);
    while (engine->oldest != NULL) {
        engine_retire(engine);
    }
    if (engine->loader.store != NULL) {
        asset_store_destroy(engine->loader.store);
    }
    free_game_side(engine, &allocator);
    ring_free(&engine->messages, &allocator);
    ring_free(&engine->reports, &allocator);
    memory_free(&allocator, engine->loader.path);
    memory_free(&allocator, engine->loader.audio_folder);
    memory_free(&allocator, engine->loader.confine_to);
    if (engine->has_lock) {
        mutex_destroy(&engine->lock);
    }
    memory_free(&allocator, engine);
}

segue *segue_open(const segue_desc *desc)
{
    if (desc == NULL) {
        return NULL;
    }
    const char *fault = fault_in(desc);
    if (fault != NULL) {
        report_failure(desc, desc->config, "bad-desc", fault);
        return NULL;
    }
    const Allocator *allocator = desc->allocator != NULL ? desc->allocator : system_allocator();
    segue *engine = memory_zeroed(allocator, 1, sizeof(segue));
    segue_result result = SEGUE_ERROR_MEMORY;
    if (engine != NULL) {
        engine->loader.allocator = *allocator;
        engine->desc = with_defaults(*desc, engine);
        engine->rate = engine->desc.rate;
        result = build(engine, desc);
    }
    if (result != SEGUE_OK && engine != NULL) {
        destroy(engine);
    }
    if (result == SEGUE_ERROR_MEMORY) {
        report_out_of_memory(desc, desc->config);
    }
    return result == SEGUE_OK ? engine : NULL;
}

void segue_close(segue *engine)
{
    if (engine == NULL) {
        return;
    }
    segue_set_output(engine, NULL);
    reports_deliver(engine, false);
    engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_CLOSE, .frame = renderer_published(engine)->block_end});
    destroy(engine);
}

const char *segue_version(void)
{
    return SEGUE_VERSION;
}
