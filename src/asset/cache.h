/* What the store's own files share. */
#pragma once

#include "asset/decoder.h"
#include "asset/pages.h"
#include "base/list.h"
#include "base/map.h"
#include "base/ring.h"
#include "base/thread.h"
#include "dsp/bands.h"

/* An asset's slots hold its bands, forwards and then reversed, and after them its pages. */
#define FIRST_PAGE_SLOT (2 * BAND_COUNT)

/* What could not be made is not tried again for this many steps. */
#define RETRY_STEPS 200

/* Only files this short are kept whole, or given bands. */
#define SHORT_SECONDS 10

#define OPEN_DECODERS 32

typedef enum {
    KEEP_WHILE_USED,
    KEEP_IF_POSSIBLE, /* the opening of an effect: it goes only when a voice would otherwise overrun the budget */
    KEEP_ALWAYS,      /* part of an effect that is kept whole */
} Keeping;

/* A page or a band. Each channel's samples follow the one before. */
struct Block {
    Link link; /* among those that may be evicted, or those retired */
    Slot *slot;
    size_t bytes;
    uint32_t length;  /* of a channel */
    uint32_t seen_at; /* the slot's used_at when eviction last passed; once retired, the store's epoch */
    bool is_band;
    Keeping keeping;
    _Alignas(64) unsigned char samples[];
};

struct Asset {
    AssetStore *store;
    _Atomic(Slot *) slots; /* made with its first page, so that a file never played costs little */
    ClipInfo info;
    _Atomic uint32_t references;
    _Atomic bool kept_whole;
    enum { CHANGE_NONE, CHANGE_FOUND, CHANGE_TOLD } change; /* under the lock: its file now holds other audio */
    segue_file_info version;                                /* under the lock */
    char path[];
};

typedef struct {
    Asset *asset; /* the request holds a reference */
    uint32_t slot;
} Request;

typedef struct {
    const Asset *asset;
    Decoder *decoder;
    uint32_t used_at;
} IdleDecoder;

struct AssetStore {
    Ring requests[WANT_KINDS];
    const Allocator *allocator;
    const Files *files;
    const Kernels *kernels;
    size_t budget;
    DecodeMode mode;

    _Atomic uint32_t epoch; /* twice the step, and odd while rendering may hold a block */
    bool unannounced;       /* rendering's own: there are requests that the worker has not been told of */
    _Atomic bool has_orphans, has_changes, closing;
    _Atomic size_t cached_bytes;
    _Atomic uint64_t decoded_frames;

    Bell bell;
    Thread worker;
    Mutex serving; /* held by the one reader of the requests */

    Mutex lock; /* for the rest; never held while decoding */
    Asset **assets;
    size_t asset_count, asset_capacity;
    Map by_path;
    List evictable; /* oldest first */
    List retired;   /* evicted, but rendering may still hold them */
    size_t kept_bytes;
    IdleDecoder decoders[OPEN_DECODERS]; /* least recently used first */
    uint32_t decoder_count;
};

static inline uint32_t store_step(const AssetStore *store)
{
    return atomic_load_explicit(&store->epoch, memory_order_relaxed) / 2;
}

static inline uint32_t steps_since(const AssetStore *store, uint32_t step)
{
    return (store_step(store) - step) & INT32_MAX;
}

/* Null until the asset has slots. */
static inline Slot *slot_of(const Asset *asset, uint32_t index)
{
    Slot *slots = asset->slots;
    return slots ? slots + index : NULL;
}

static inline uint32_t page_count(const Asset *asset)
{
    return (uint32_t)((asset->info.frames + PAGE_FRAMES - 1) / PAGE_FRAMES);
}

static inline bool has_short_samples(const Asset *asset)
{
    return asset->info.bits <= 16 && !asset->info.lossy;
}

static inline bool is_short(const Asset *asset)
{
    return asset->info.frames <= (int64_t)asset->info.rate * SHORT_SECONDS;
}

static inline bool same_version(segue_file_info left, segue_file_info right)
{
    return left.size == right.size && left.stamp == right.stamp;
}

/* ---- blocks.c: the budget. The caller holds the lock. ---- */

typedef enum { ROOM_AT_ANY_COST, ROOM_FOR_PAGE, ROOM_FOR_BAND, ROOM_TO_KEEP } RoomKind;

/* Evicts as that kind may, and counts the bytes as cached if it returns true. */
bool blocks_reserve(AssetStore *store, size_t bytes, RoomKind kind);

/* Puts a block, whose bytes were reserved, in its slot. It is freed if another got there first. */
void blocks_publish(AssetStore *store, Block *block);

/* Keeps a block at least this firmly, if the share of the budget for that allows. */
bool blocks_keep(AssetStore *store, Block *block, Keeping keeping);

/* Empties the first `count` slots of an asset. */
void blocks_evict_slots(Asset *asset, uint32_t count);

/* Frees the evicted blocks that rendering can no longer hold, and gets back within the budget. */
void blocks_tidy(AssetStore *store);

/* ---- load.c: making blocks. The caller does not hold the lock. ---- */

/* Fills a slot if it can, and returns whether that took work. */
bool load_slot(Asset *asset, uint32_t index, RoomKind kind);

/* ---- source.c: the files. The caller does not hold the lock. ---- */

/* Interleaved. It fails if the file cannot be read, or now holds other audio. The asset must have its slots. */
bool source_read(Asset *asset, int64_t first, uint32_t count, float *out);

/* Closes an asset's decoders; or with null, those that have long been idle. */
void source_close_decoders(AssetStore *store, const Asset *asset);

/* ---- pages.c ---- */

void page_to_floats(const Asset *asset, const Block *page, uint32_t channel, size_t first, size_t count, float *out);
void reverse_floats(float *samples, size_t count);
