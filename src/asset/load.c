/* Decodes pages and makes bands, outside the lock. */
#include "asset/cache.h"
#include "base/number.h"

/* No band may take more than this part of the budget. */
#define BAND_BUDGET_DIVISOR 8

static void store_channel(const Asset *asset, Block *page, size_t channel, const float *decoded)
{
    size_t channels = asset->info.channels;
    size_t length = page->length;
    void *samples = page->samples;
    if (has_short_samples(asset)) {
        int16_t *shorts = (int16_t *)samples + channel * length;
        for (size_t frame = 0; frame < length; frame++) {
            shorts[frame] = (int16_t)held_within(decoded[frame * channels + channel] * 0x1p15F, INT16_MIN, INT16_MAX);
        }
        return;
    }
    float *floats = (float *)samples + channel * length;
    for (size_t frame = 0; frame < length; frame++) {
        floats[frame] = decoded[frame * channels + channel];
    }
}

static bool fill_page(Asset *asset, Block *page, uint32_t index)
{
    float *decoded = memory_alloc(asset->store->allocator, page->length, asset->info.channels * sizeof *decoded);
    bool filled =
        decoded && source_read(asset, (int64_t)(index - FIRST_PAGE_SLOT) * PAGE_FRAMES, page->length, decoded);
    for (size_t channel = 0; filled && channel < asset->info.channels; channel++) {
        store_channel(asset, page, channel, decoded);
    }
    memory_free(asset->store->allocator, decoded);
    return filled;
}

/* With no `out`, it only says whether every page is there. */
static bool gather_channel(Asset *asset, uint32_t channel, float *out)
{
    bool whole = true;
    for (uint32_t index = 0; whole && index < page_count(asset); index++) {
        mutex_lock(&asset->store->lock);
        const Block *page = slot_of(asset, FIRST_PAGE_SLOT + index)->block;
        whole = page != NULL;
        if (whole && out) {
            page_to_floats(asset, page, channel, 0, page->length, out + (size_t)index * PAGE_FRAMES);
        }
        mutex_unlock(&asset->store->lock);
    }
    return whole;
}

static bool fill_band(Asset *asset, Block *band, uint32_t index)
{
    BandFilter filter;
    band_filter_design(&filter, index % BAND_COUNT, band_factor(asset->info.rate));
    size_t frames = (size_t)asset->info.frames;
    float *padded = memory_zeroed(asset->store->allocator, frames + filter.taps + UPSAMPLE_BATCH, sizeof *padded);
    void *samples = band->samples;
    bool filled = padded != NULL;
    for (uint32_t channel = 0; filled && channel < asset->info.channels; channel++) {
        float *source = padded + filter.taps / 2 - 1;
        filled = gather_channel(asset, channel, source);
        if (index >= BAND_COUNT) {
            reverse_floats(source, frames);
        }
        band_filter_run(asset->store->kernels, &filter, padded, (float *)samples + (size_t)channel * band->length,
                        frames);
    }
    memory_free(asset->store->allocator, padded);
    return filled;
}

/* Null if memory runs out. */
static Slot *make_slots(Asset *asset)
{
    Slot *slots = asset->slots;
    if (slots) {
        return slots;
    }
    Slot *made = memory_zeroed(asset->store->allocator, FIRST_PAGE_SLOT + (size_t)page_count(asset), sizeof *made);
    if (atomic_compare_exchange_strong(&asset->slots, &slots, made)) {
        return made;
    }
    memory_free(asset->store->allocator, made);
    return slots;
}

static void plan_block(const Asset *asset, uint32_t index, Block *plan)
{
    int64_t frames = asset->info.frames;
    plan->is_band = index < FIRST_PAGE_SLOT;
    if (plan->is_band) {
        uint32_t rounded = (uint32_t)(frames / UPSAMPLE_BATCH + 1) * UPSAMPLE_BATCH;
        plan->length = rounded * band_factor(asset->info.rate) + SPLINE_OVERREAD;
    } else {
        plan->length = (uint32_t)ticks_min(PAGE_FRAMES, frames - (int64_t)(index - FIRST_PAGE_SLOT) * PAGE_FRAMES);
    }
    size_t sample_size = !plan->is_band && has_short_samples(asset) ? sizeof(int16_t) : sizeof(float);
    plan->bytes = sizeof *plan + (size_t)plan->length * asset->info.channels * sample_size;
}

static void mark_failed(const AssetStore *store, Slot *slot)
{
    slot->failed_at = store_step(store);
    slot->failed = true;
}

static bool reserve(Asset *asset, const Block *plan, RoomKind kind)
{
    AssetStore *store = asset->store;
    if (plan->is_band && (plan->bytes > store->budget / BAND_BUDGET_DIVISOR || !gather_channel(asset, 0, NULL))) {
        return false;
    }
    mutex_lock(&store->lock);
    bool reserved = blocks_reserve(store, plan->bytes, plan->is_band ? ROOM_FOR_BAND : kind);
    mutex_unlock(&store->lock);
    return reserved;
}

/* Denormals are flushed as in rendering, so that it does not matter which thread makes a block. */
static Block *make_block(Asset *asset, const Block *plan, uint32_t index)
{
    Block *block = memory_alloc(asset->store->allocator, 1, plan->bytes);
    if (!block) {
        return NULL;
    }
    *block = *plan;
    uint64_t saved = denormals_flush();
    bool filled = (plan->is_band ? fill_band : fill_page)(asset, block, index);
    denormals_restore(saved);
    if (!filled) {
        memory_free(asset->store->allocator, block);
        return NULL;
    }
    return block;
}

bool load_slot(Asset *asset, uint32_t index, RoomKind kind)
{
    AssetStore *store = asset->store;
    Slot *slots = make_slots(asset);
    if (!slots || slots[index].block) {
        return false;
    }
    Block plan = {.slot = &slots[index]};
    plan_block(asset, index, &plan);
    if (!reserve(asset, &plan, kind)) {
        if (plan.is_band) {
            mark_failed(store, plan.slot);
        }
        return false;
    }
    Block *block = make_block(asset, &plan, index);
    if (!block) {
        store->cached_bytes -= plan.bytes;
        mark_failed(store, plan.slot);
        return true;
    }
    mutex_lock(&store->lock);
    blocks_publish(store, block);
    mutex_unlock(&store->lock);
    return true;
}
