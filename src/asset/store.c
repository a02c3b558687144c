/* The assets in use, and the worker that serves requests for their pages. */
#include "asset/cache.h"
#include "base/draw.h"

#include <string.h>

#define REQUEST_RING_BYTES ((size_t)256 * 1024)
#define PAGES_PER_PUMP     24
#define PAGES_PER_BAND     8 /* a band takes about as long to make as this many */
#define TIDY_MILLISECONDS  250

/* Of a long effect: enough to cover the wait for the rest. */
#define OPENING_PAGES 2

static uint64_t path_key(const char *path)
{
    return bytes_digest(path, strlen(path)) | 1U;
}

static void free_asset(AssetStore *store, Asset *asset)
{
    source_close_decoders(store, asset);
    mutex_lock(&store->lock);
    blocks_evict_slots(asset, FIRST_PAGE_SLOT + page_count(asset));
    mutex_unlock(&store->lock);
    memory_free(store->allocator, asset->slots);
    memory_free(store->allocator, asset);
}

/* Replacing a key's value allocates nothing. */
static void unlist_asset(AssetStore *store, uint32_t index)
{
    uint64_t key = path_key(store->assets[index]->path);
    if (map_get(&store->by_path, key) == index) {
        map_remove(&store->by_path, key);
    }
    store->assets[index] = store->assets[--store->asset_count];
    key = path_key(store->assets[index]->path);
    if (map_get(&store->by_path, key) == store->asset_count &&
        !map_put(&store->by_path, store->allocator, key, index)) {
        map_remove(&store->by_path, key);
    }
}

/* Only an open, under the lock, can bring back an asset that nothing refers to. */
static void free_orphans(AssetStore *store)
{
    mutex_lock(&store->lock);
    for (size_t index = store->asset_count; index-- > 0;) {
        Asset *asset = store->assets[index];
        if (asset->references == 0) {
            unlist_asset(store, (uint32_t)index);
            mutex_unlock(&store->lock);
            free_asset(store, asset);
            mutex_lock(&store->lock);
        }
    }
    mutex_unlock(&store->lock);
}

static void tidy(AssetStore *store)
{
    if (atomic_exchange(&store->has_orphans, false)) {
        free_orphans(store);
    }
    source_close_decoders(store, NULL);
    mutex_lock(&store->lock);
    blocks_tidy(store);
    mutex_unlock(&store->lock);
}

/* Returns whether any requests are left. */
static bool serve(AssetStore *store)
{
    for (uint32_t made = 0; made < PAGES_PER_PUMP && !store->closing;) {
        Urgency urgency = ring_peek(&store->requests[WANT_SOON]) ? WANT_SOON : WANT_LATER;
        const Request *next = ring_peek(&store->requests[urgency]);
        if (!next) {
            return false;
        }
        Request request = *next;
        ring_pop(&store->requests[urgency]);
        if (load_slot(request.asset, request.slot, urgency == WANT_SOON ? ROOM_AT_ANY_COST : ROOM_FOR_PAGE)) {
            made += request.slot < FIRST_PAGE_SLOT ? PAGES_PER_BAND : 1;
        }
        Slot *slot = slot_of(request.asset, request.slot);
        if (slot) {
            slot->asked[urgency] = false;
        }
        asset_release(request.asset);
    }
    return true;
}

bool asset_store_pump(AssetStore *store)
{
    mutex_lock(&store->serving);
    tidy(store);
    bool more = serve(store);
    mutex_unlock(&store->serving);
    return more;
}

static void work(void *context)
{
    AssetStore *store = context;
    while (!store->closing) {
        if (!asset_store_pump(store)) {
            bell_wait(&store->bell, TIDY_MILLISECONDS);
        }
    }
}

static bool init_locks(AssetStore *store)
{
    if (!mutex_init(&store->lock)) {
        return false;
    }
    if (mutex_init(&store->serving)) {
        if (bell_init(&store->bell)) {
            return true;
        }
        mutex_destroy(&store->serving);
    }
    mutex_destroy(&store->lock);
    return false;
}

AssetStore *asset_store_create(const Allocator *allocator, const Files *files, size_t budget_bytes, DecodeMode mode)
{
    AssetStore *store = memory_zeroed(allocator, 1, sizeof *store);
    if (!store || !init_locks(store)) {
        memory_free(allocator, store);
        return NULL;
    }
    store->allocator = allocator;
    store->files = files;
    store->kernels = kernels_available(0);
    store->budget = budget_bytes;
    store->mode = mode;
    if (!ring_init(&store->requests[WANT_SOON], allocator, REQUEST_RING_BYTES) ||
        !ring_init(&store->requests[WANT_LATER], allocator, REQUEST_RING_BYTES) ||
        (mode == DECODE_ON_WORKER && !thread_start(&store->worker, work, store))) {
        asset_store_destroy(store);
        return NULL;
    }
    return store;
}

void asset_store_destroy(AssetStore *store)
{
    if (!store) {
        return;
    }
    store->closing = true;
    bell_ring(&store->bell);
    thread_join(&store->worker);
    for (size_t index = 0; index < store->asset_count; index++) {
        free_asset(store, store->assets[index]);
    }
    blocks_tidy(store);
    memory_free(store->allocator, (void *)store->assets);
    map_free(&store->by_path, store->allocator);
    ring_free(&store->requests[WANT_SOON], store->allocator);
    ring_free(&store->requests[WANT_LATER], store->allocator);
    bell_destroy(&store->bell);
    mutex_destroy(&store->serving);
    mutex_destroy(&store->lock);
    memory_free(store->allocator, store);
}

/* Under the lock. The caller gets a reference. */
static Asset *find_asset(AssetStore *store, const char *path, segue_file_info version)
{
    uint32_t index = map_get(&store->by_path, path_key(path));
    Asset *asset = index == MAP_ABSENT ? NULL : store->assets[index];
    if (!asset || strcmp(asset->path, path) != 0 || !same_version(asset->version, version)) {
        return NULL;
    }
    asset_retain(asset);
    return asset;
}

/* Under the lock. */
static Asset *add_asset(AssetStore *store, const char *path, segue_file_info version, const ClipInfo *info)
{
    Asset **assets = (Asset **)memory_reserve(store->allocator, (void *)store->assets, &store->asset_capacity,
                                              store->asset_count + 1, sizeof *assets);
    if (!assets) {
        return NULL;
    }
    store->assets = assets;
    size_t path_size = strlen(path) + 1;
    Asset *asset = memory_zeroed(store->allocator, 1, sizeof *asset + path_size);
    if (!asset || !map_put(&store->by_path, store->allocator, path_key(path), (uint32_t)store->asset_count)) {
        memory_free(store->allocator, asset);
        return NULL;
    }
    asset->store = store;
    asset->info = *info;
    asset->version = version;
    asset->references = 1;
    memcpy(asset->path, path, path_size);
    assets[store->asset_count++] = asset;
    return asset;
}

Asset *asset_store_open(AssetStore *store, const Files *files, const char *path, ClipProblem *problem)
{
    segue_file_info version = {0};
    bool exists = files->stat(files->user, path, &version);
    mutex_lock(&store->lock);
    Asset *asset = exists ? find_asset(store, path, version) : NULL;
    mutex_unlock(&store->lock);
    Decoder *decoder = asset ? NULL : decoder_open(store->allocator, files, path, NULL, problem);
    if (!decoder) {
        return asset;
    }
    mutex_lock(&store->lock);
    asset = find_asset(store, path, version); /* another thread may have opened it meanwhile */
    asset = asset ? asset : add_asset(store, path, version, decoder_info(decoder));
    mutex_unlock(&store->lock);
    decoder_close(decoder);
    if (!asset) {
        *problem = no_memory_problem;
    }
    return asset;
}

static bool keep_page(AssetStore *store, Asset *asset, uint32_t page, Keeping keeping)
{
    load_slot(asset, FIRST_PAGE_SLOT + page, ROOM_TO_KEEP);
    mutex_lock(&store->lock);
    const Slot *slot = slot_of(asset, FIRST_PAGE_SLOT + page);
    Block *block = slot ? slot->block : NULL;
    bool kept = block && blocks_keep(store, block, keeping);
    mutex_unlock(&store->lock);
    return kept;
}

void asset_keep_ready(Asset *asset)
{
    AssetStore *store = asset->store;
    if (asset->kept_whole) {
        return;
    }
    uint32_t count = page_count(asset);
    uint32_t wanted = is_short(asset) || count < OPENING_PAGES ? count : OPENING_PAGES;
    uint32_t page = 0;
    while (page < wanted && keep_page(store, asset, page, wanted == count ? KEEP_ALWAYS : KEEP_IF_POSSIBLE)) {
        page++;
    }
    if (page == count) {
        asset->kept_whole = true;
    }
    source_close_decoders(store, asset);
}

Asset *asset_store_take_changed(AssetStore *store)
{
    if (!store->has_changes) {
        return NULL;
    }
    Asset *changed = NULL;
    mutex_lock(&store->lock);
    for (size_t index = 0; index < store->asset_count && !changed; index++) {
        Asset *asset = store->assets[index];
        /* One that has been opened again since is no news. */
        if (asset->change == CHANGE_FOUND && map_get(&store->by_path, path_key(asset->path)) == index) {
            asset->change = CHANGE_TOLD;
            asset_retain(asset);
            changed = asset;
        }
    }
    store->has_changes = changed != NULL;
    mutex_unlock(&store->lock);
    return changed;
}

AssetStats asset_store_stats(AssetStore *store)
{
    return (AssetStats){store->cached_bytes, store->decoded_frames};
}

void asset_retain(Asset *asset)
{
    atomic_fetch_add_explicit(&asset->references, 1, memory_order_relaxed);
}

void asset_release(Asset *asset)
{
    AssetStore *store = asset->store;
    if (atomic_fetch_sub(&asset->references, 1) == 1) {
        store->has_orphans = true;
    }
}

const ClipInfo *asset_info(const Asset *asset)
{
    return &asset->info;
}

const char *asset_path(const Asset *asset)
{
    return asset->path;
}
