/* Compiles a config and opens its audio. */
#include "engine/config.h"

#include "base/thread.h"

#define MOST_HELPERS 7
/* With fewer files than this for each, a thread costs more than it saves. */
#define FILES_PER_THREAD 16

/* The same job for each clip, shared among the cores. */
typedef struct Chore {
    const Loader *loader;
    Config *config;
    WatchList *watched;
    Clip *const *clips;
    ClipProblem *problems;
    uint32_t count;
    _Atomic uint32_t next;
    void (*each)(struct Chore *chore, uint32_t index);
} Chore;

static void work(void *context)
{
    Chore *chore = context;
    for (uint32_t index = chore->next++; index < chore->count; index = chore->next++) {
        chore->each(chore, index);
    }
}

static void share_out(Chore *chore)
{
    Thread helpers[MOST_HELPERS] = {0};
    const uint32_t cores = chore->loader->may_use_threads ? processor_count() : 1;
    chore->next = 0;
    for (uint32_t index = 0;
         index < MOST_HELPERS && index + 1 < cores && (index + 2) * FILES_PER_THREAD <= chore->count; index++) {
        thread_start(&helpers[index], work, chore);
    }
    work(chore);
    for (uint32_t index = 0; index < MOST_HELPERS; index++) {
        thread_join(&helpers[index]);
    }
}

static void open_clip(Chore *chore, uint32_t index)
{
    Clip *clip = chore->clips[index];
    clip->asset = asset_store_open(chore->loader->store, chore->loader->files, clip->path, &chore->problems[index]);
    chore->config->assets[index] = clip->asset;
    if (clip->asset != NULL) {
        clip->info = *asset_info(clip->asset);
    }
}

static void open_clips(void *user, Clip *const *clips, ClipProblem *problems, uint32_t count)
{
    Chore *chore = user;
    Config *config = chore->config;
    config->assets = ARENA_ARRAY(&config->compiled.arena, Asset *, count + 1);
    config->asset_count = count;
    for (uint32_t index = 0; index < count && chore->watched != NULL; index++) {
        watch_list_add(chore->watched, clips[index]->path);
    }
    chore->clips = clips;
    chore->problems = problems;
    chore->count = count;
    chore->each = open_clip;
    share_out(chore);
}

static void expect_clip(Chore *chore, uint32_t index)
{
    const Clip *clip = chore->clips[index];
    if (clip->effect) {
        asset_keep_ready(clip->asset);
    }
}

Config *config_load(const Loader *loader, const char *stand_in, WatchList *watched)
{
    Config *config = memory_zeroed(&loader->allocator, 1, sizeof(Config));
    if (config == NULL) {
        return NULL;
    }
    Chore chore = {.loader = loader, .config = config, .watched = watched};
    const CompileRequest request = {
        .path = loader->path,
        .audio_folder = loader->audio_folder,
        .stand_in = stand_in,
        .confine_to = loader->confine_to,
        .allocator = &loader->allocator,
        .files = watched != NULL ? &watched->files : loader->files,
        .opener = {&chore, open_clips},
    };
    compile_config(&config->compiled, &request);
    const Bank *bank = config->compiled.bank;
    config->stage = bank != NULL ? stage_create(&loader->allocator, bank) : NULL;
    config->out_of_memory = config->compiled.partial == NULL || (bank != NULL && config->stage == NULL) ||
                            (watched != NULL && watched->incomplete);
    if (bank != NULL && !config->out_of_memory) {
        config->bank = bank;
        chore.clips = bank->clips;
        chore.count = bank->clip_count;
        chore.each = expect_clip;
        share_out(&chore);
    }
    return config;
}

void config_free(const Loader *loader, Config *config)
{
    if (config == NULL) {
        return;
    }
    for (uint32_t index = 0; index < config->asset_count; index++) {
        if (config->assets[index] != NULL) {
            asset_release(config->assets[index]);
        }
    }
    if (config->graph != NULL) {
        mix_graph_destroy(config->graph);
    }
    stage_destroy(config->stage, &loader->allocator);
    compiled_free(&config->compiled);
    memory_free(&loader->allocator, config);
}

void report_failure(const segue_desc *desc, const char *path, const char *code, const char *message)
{
    const segue_diagnostic diagnostic = {
        .severity = SEGUE_SEVERITY_ERROR, .code = code, .message = message, .file = path != NULL ? path : ""};
    if (desc->on_diagnostic != NULL) {
        desc->on_diagnostic(desc->user, &diagnostic);
    }
}

void report_out_of_memory(const segue_desc *desc, const char *path)
{
    report_failure(desc, path, "out-of-memory", "there is not enough memory to load it");
}

segue_result config_report(Config *config, const segue_desc *desc)
{
    if (config == NULL || config->out_of_memory) {
        return SEGUE_ERROR_MEMORY;
    }
    diagnostics_deliver(&config->compiled.diagnostics, desc->on_diagnostic, desc->user);
    return config->bank != NULL ? SEGUE_OK : SEGUE_ERROR_CONFIG;
}
