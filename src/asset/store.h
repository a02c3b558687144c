/* The audio files in use, and the cache of their decoded pages. */
#pragma once

#include "base/audio_facts.h"
#include "base/file.h"

typedef struct AssetStore AssetStore;
typedef struct Asset Asset;

typedef enum {
    DECODE_ON_WORKER, /* a thread of the store's own */
    DECODE_ON_PUMP,   /* in asset_store_pump */
    DECODE_ON_DEMAND, /* offline: rendering decodes what it needs, and never underruns */
} DecodeMode;

AssetStore *asset_store_create(const Allocator *allocator, const Files *files, size_t budget_bytes, DecodeMode mode);

/* Frees every asset, whatever still refers to it. */
void asset_store_destroy(AssetStore *store);

/* Any thread but the audio thread. It stats the file through `files`, and reads the header unless it already has that
 * version: an unchanged file is the same Asset, with its pages. The caller gets a reference. */
Asset *asset_store_open(AssetStore *store, const Files *files, const char *path, ClipProblem *problem);

/* For an effect, which must start at once when played. It decodes a short one whole, or the opening of a long one, and
 * keeps that as far as the budget allows. Any thread but the audio thread. */
void asset_keep_ready(Asset *asset);

/* Does a bounded amount of decoding and freeing, and returns whether more is waiting. Unless the store has a worker,
 * each update calls it. */
bool asset_store_pump(AssetStore *store);

/* An asset that has fallen silent because its file now holds other audio, or null. Each is given once, with a
 * reference. */
Asset *asset_store_take_changed(AssetStore *store);

typedef struct {
    size_t cached_bytes;
    uint64_t decoded_frames;
} AssetStats;

AssetStats asset_store_stats(AssetStore *store);

/* Any thread, rendering included. The last release leaves the freeing to the store. */
void asset_retain(Asset *asset);
void asset_release(Asset *asset);

const ClipInfo *asset_info(const Asset *asset);
const char *asset_path(const Asset *asset);
