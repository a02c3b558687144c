/* Which blocks stay within the budget, and when an evicted one is safe to free. */
#include "asset/cache.h"

/* Offline nothing is fetched ahead, so only what the last step read is in use. */
#define READ_STEPS 2

/* A band displaces only what has been idle for this long, so that bands never take turns evicting each other. */
#define STALE_STEPS 750

static Block *block_at(Link *link)
{
    return LINK_OWNER(link, Block, link);
}

static void list_as_newest(AssetStore *store, Block *block)
{
    block->seen_at = atomic_load_explicit(&block->slot->used_at, memory_order_relaxed);
    list_append(&store->evictable, &block->link);
}

/* Rendering makes the epoch odd before it looks in a slot, and this empties the slot before it looks at the epoch. So
 * an even epoch, or any later one, means that rendering cannot hold the block. */
static void evict(AssetStore *store, Block *block)
{
    store->kept_bytes -= block->keeping == KEEP_WHILE_USED ? 0 : block->bytes;
    if (block->keeping != KEEP_ALWAYS) {
        list_remove(&store->evictable, &block->link);
    }
    store->cached_bytes -= block->bytes;
    atomic_store(&block->slot->block, NULL);
    block->seen_at = atomic_load(&store->epoch);
    if (block->seen_at % 2 == 0) {
        memory_free(store->allocator, block);
        return;
    }
    list_append(&store->retired, &block->link);
}

void blocks_evict_slots(Asset *asset, uint32_t count)
{
    Slot *slots = asset->slots;
    for (uint32_t index = 0; slots && index < count; index++) {
        if (slots[index].block) {
            evict(asset->store, slots[index].block);
        }
    }
}

/* Only the newest can be of the present epoch. */
static void free_retired(AssetStore *store)
{
    uint32_t epoch = atomic_load(&store->epoch);
    for (Link *link = store->retired.first; link && block_at(link)->seen_at != epoch;) {
        Block *block = block_at(link);
        link = link->next;
        list_remove(&store->retired, &block->link);
        memory_free(store->allocator, block);
    }
}

static bool fits(const AssetStore *store, size_t bytes)
{
    return store->cached_bytes + bytes <= store->budget;
}

/* A block that was used since eviction last passed it gets another turn. */
static void evict_idle(AssetStore *store, size_t bytes, uint32_t idle_steps, Keeping firmest)
{
    for (size_t visits = 2 * (size_t)store->evictable.count;
         visits > 0 && store->evictable.first && !fits(store, bytes); visits--) {
        Block *block = block_at(store->evictable.first);
        uint32_t used_at = atomic_load_explicit(&block->slot->used_at, memory_order_relaxed);
        if (block->keeping <= firmest && used_at == block->seen_at && steps_since(store, used_at) >= idle_steps) {
            evict(store, block);
        } else {
            list_remove(&store->evictable, &block->link);
            list_as_newest(store, block);
        }
    }
}

static void make_room_for_page(AssetStore *store, size_t bytes, RoomKind kind)
{
    uint32_t idle_steps = store->mode == DECODE_ON_DEMAND ? READ_STEPS : WANTED_STEPS;
    evict_idle(store, bytes, idle_steps, KEEP_WHILE_USED);
    for (Link *link = store->evictable.first; link && !fits(store, bytes);) {
        Block *block = block_at(link);
        link = link->next;
        if (block->is_band) {
            evict(store, block);
        }
    }
    if (kind == ROOM_AT_ANY_COST) {
        evict_idle(store, bytes, idle_steps, KEEP_IF_POSSIBLE);
    }
}

/* The rest is left for streams. */
static bool may_keep(const AssetStore *store, size_t bytes)
{
    return store->kept_bytes + bytes <= store->budget / 8 * 5;
}

bool blocks_reserve(AssetStore *store, size_t bytes, RoomKind kind)
{
    free_retired(store);
    if (kind == ROOM_TO_KEEP && !may_keep(store, bytes)) {
        return false;
    }
    if (kind == ROOM_FOR_BAND) {
        evict_idle(store, bytes, STALE_STEPS, KEEP_WHILE_USED);
    } else {
        make_room_for_page(store, bytes, kind);
    }
    if (kind != ROOM_AT_ANY_COST && !fits(store, bytes)) {
        return false;
    }
    store->cached_bytes += bytes;
    return true;
}

void blocks_publish(AssetStore *store, Block *block)
{
    Slot *slot = block->slot;
    if (atomic_load(&slot->block)) {
        store->cached_bytes -= block->bytes;
        memory_free(store->allocator, block);
        return;
    }
    atomic_store_explicit(&slot->used_at, store_step(store), memory_order_relaxed);
    list_as_newest(store, block);
    atomic_store(&slot->failed, false);
    atomic_store(&slot->block, block);
}

bool blocks_keep(AssetStore *store, Block *block, Keeping keeping)
{
    if (block->keeping == KEEP_WHILE_USED) {
        if (!may_keep(store, block->bytes)) {
            return false;
        }
        store->kept_bytes += block->bytes;
    }
    if (keeping == KEEP_ALWAYS && block->keeping != KEEP_ALWAYS) {
        list_remove(&store->evictable, &block->link);
    }
    block->keeping = keeping > block->keeping ? keeping : block->keeping;
    return true;
}

void blocks_tidy(AssetStore *store)
{
    make_room_for_page(store, 0, ROOM_AT_ANY_COST);
    free_retired(store);
}
