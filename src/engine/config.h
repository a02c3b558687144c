/* One load of the designer's files: its bank, its audio, and its diagnostics. */
#pragma once

#include "compile/compile.h"
#include "engine/watch_list.h"
#include "seq/seq.h"

/* What every load of an engine shares. Nothing in it changes, so any thread may load. */
typedef struct {
    Allocator allocator;
    Files own_files;
    const Files *files;
    AssetStore *store;
    char *path, *audio_folder, *confine_to;
    bool may_use_threads;
} Loader;

typedef struct Config {
    Compiled compiled;
    const Bank *bank; /* null if it failed */
    bool out_of_memory;
    Asset **assets;
    uint32_t asset_count;
    Stage *stage;
    MixGraph *graph;
    MixGraph *next_graph; /* while the output is being changed */
    struct Config *newer;
} Config;

/* Null only if memory ran out at once. `stand_in` and `watched` are optional. It has no graph yet. */
Config *config_load(const Loader *loader, const char *stand_in, WatchList *watched);
void config_free(const Loader *loader, Config *config);

/* Hands the game the load's diagnostics, and returns what it came to. A null config is one for which there was no
 * memory, and that is for the caller to report, since memory can run out later too. */
segue_result config_report(Config *config, const segue_desc *desc);

/* Errors about a load as a whole. */
void report_failure(const segue_desc *desc, const char *path, const char *code, const char *message);
void report_out_of_memory(const segue_desc *desc, const char *path);
