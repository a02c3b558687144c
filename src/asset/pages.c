/* Rendering's side of the cache: reading pages, and asking for them. */
#include "asset/cache.h"

#include <string.h>

uint32_t pages_begin_step(AssetStore *store)
{
    return atomic_fetch_add(&store->epoch, 1) / 2;
}

void pages_end_step(AssetStore *store)
{
    uint32_t epoch = atomic_load_explicit(&store->epoch, memory_order_relaxed);
    atomic_store_explicit(&store->epoch, epoch + 1, memory_order_release);
    if (store->unannounced && store->mode == DECODE_ON_WORKER) {
        bell_ring(&store->bell);
    }
    store->unannounced = false;
}

bool pages_need_wanting(const Asset *asset)
{
    return asset->store->mode != DECODE_ON_DEMAND && !atomic_load_explicit(&asset->kept_whole, memory_order_relaxed);
}

static const Block *look_up(const Asset *asset, uint32_t index)
{
    Slot *slot = slot_of(asset, index);
    if (!slot) {
        return NULL;
    }
    atomic_store_explicit(&slot->used_at, store_step(asset->store), memory_order_relaxed);
    return slot->block;
}

/* A request that does not fit is made again when the page is next wanted. Returns false for what has just failed. */
static bool ask(Asset *asset, uint32_t index, Urgency urgency)
{
    AssetStore *store = asset->store;
    Slot *slot = slot_of(asset, index);
    if (slot && slot->failed && steps_since(store, slot->failed_at) < RETRY_STEPS) {
        return false;
    }
    if (store->mode == DECODE_ON_DEMAND) {
        load_slot(asset, index, ROOM_AT_ANY_COST);
        return true;
    }
    Request *request = slot && slot->asked[urgency] ? NULL : ring_stage(&store->requests[urgency], sizeof *request);
    if (request) {
        if (slot) {
            slot->asked[urgency] = true;
        }
        asset_retain(asset);
        *request = (Request){asset, index};
        ring_publish(&store->requests[urgency]);
        store->unannounced = true;
    }
    return true;
}

static const Block *fetch(Asset *asset, uint32_t index, Urgency urgency)
{
    const Block *block = look_up(asset, index);
    return block || !ask(asset, index, urgency) ? block : look_up(asset, index);
}

bool pages_want(Asset *asset, bool reverse, int64_t first, int64_t end, Urgency urgency)
{
    int64_t last_frame = asset->info.frames - 1;
    int64_t page = (reverse ? last_frame - first : first) / PAGE_FRAMES;
    int64_t direction = reverse ? -1 : 1;
    int64_t stop = (reverse ? last_frame - (end - 1) : end - 1) / PAGE_FRAMES + direction;
    bool ready = true;
    for (; page != stop; page += direction) {
        uint32_t index = FIRST_PAGE_SLOT + (uint32_t)page;
        if (!look_up(asset, index) && ask(asset, index, urgency)) {
            ready = false;
        }
    }
    return ready;
}

void page_to_floats(const Asset *asset, const Block *page, uint32_t channel, size_t first, size_t count, float *out)
{
    const void *samples = page->samples;
    first += (size_t)channel * page->length;
    if (has_short_samples(asset)) {
        asset->store->kernels->widen((const int16_t *)samples + first, out, count);
    } else {
        memcpy(out, (const float *)samples + first, count * sizeof *out);
    }
}

void reverse_floats(float *samples, size_t count)
{
    for (size_t index = 0; index < count / 2; index++) {
        float sample = samples[index];
        samples[index] = samples[count - 1 - index];
        samples[count - 1 - index] = sample;
    }
}

bool pages_read(Asset *asset, bool reverse, uint32_t channel, int64_t first, size_t count, float *out)
{
    uint64_t frame = (uint64_t)(reverse ? asset->info.frames - first - (int64_t)count : first);
    bool whole = true;
    for (size_t done = 0; done < count;) {
        size_t offset = (size_t)((frame + done) % PAGE_FRAMES);
        size_t run = count - done < PAGE_FRAMES - offset ? count - done : PAGE_FRAMES - offset;
        const Block *page = fetch(asset, FIRST_PAGE_SLOT + (uint32_t)((frame + done) / PAGE_FRAMES), WANT_SOON);
        if (page) {
            page_to_floats(asset, page, channel, offset, run, out + done);
        } else {
            memset(out + done, 0, run * sizeof *out);
            whole = false;
        }
        done += run;
    }
    if (reverse) {
        reverse_floats(out, count);
    }
    return whole;
}

static bool view_slot(Asset *asset, uint32_t index, Urgency urgency, View *view)
{
    const Block *block = fetch(asset, index, urgency);
    if (!block) {
        return false;
    }
    size_t channel_bytes = (block->bytes - sizeof *block) / asset->info.channels;
    *view = (View){
        .slot = block->slot,
        .block = block,
        .channels = {block->samples, block->samples + (asset->info.channels - 1U) * channel_bytes},
        .first = block->is_band ? 0 : (int64_t)(index - FIRST_PAGE_SLOT) * PAGE_FRAMES,
        .shorts = !block->is_band && has_short_samples(asset),
    };
    view->end = block->is_band ? asset->info.frames : view->first + block->length;
    return true;
}

bool pages_view(Asset *asset, int64_t frame, View *view)
{
    return view_slot(asset, FIRST_PAGE_SLOT + (uint32_t)(frame / PAGE_FRAMES), WANT_SOON, view);
}

bool pages_view_band(Asset *asset, bool reverse, uint32_t band, View *view)
{
    return is_short(asset) && view_slot(asset, band + (reverse ? BAND_COUNT : 0), WANT_LATER, view);
}
