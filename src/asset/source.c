/* Reads an asset's samples from its file, through a few decoders that stay open, and notices if the file changes. */
#include "asset/cache.h"

#include <string.h>

/* An open file may be one that the designer cannot save over, so none stays open for long unused. */
#define DECODER_IDLE_STEPS 1000

/* A stream at an ordinary speed needs a page more often than this. */
#define STREAMING_STEPS 200

static Decoder *remove_decoder(AssetStore *store, uint32_t index)
{
    Decoder *decoder = store->decoders[index].decoder;
    store->decoder_count--;
    memmove(&store->decoders[index], &store->decoders[index + 1],
            (store->decoder_count - index) * sizeof store->decoders[0]);
    return decoder;
}

/* One of the asset's; or with null, any that has long been idle. */
static Decoder *take_decoder(AssetStore *store, const Asset *asset)
{
    Decoder *decoder = NULL;
    mutex_lock(&store->lock);
    for (uint32_t index = 0; index < store->decoder_count && !decoder; index++) {
        const IdleDecoder *idle = &store->decoders[index];
        if (asset ? idle->asset == asset : steps_since(store, idle->used_at) > DECODER_IDLE_STEPS) {
            decoder = remove_decoder(store, index);
        }
    }
    mutex_unlock(&store->lock);
    return decoder;
}

/* With more streams than room, those that have a place keep it. If they took turns, every page would need an open. */
static void put_back_decoder(AssetStore *store, const Asset *asset, Decoder *decoder)
{
    Decoder *surplus = decoder;
    mutex_lock(&store->lock);
    bool full = store->decoder_count == OPEN_DECODERS;
    if (!full || steps_since(store, store->decoders[0].used_at) > STREAMING_STEPS) {
        surplus = full ? remove_decoder(store, 0) : NULL;
        store->decoders[store->decoder_count++] = (IdleDecoder){asset, decoder, store_step(store)};
    }
    mutex_unlock(&store->lock);
    if (surplus) {
        decoder_close(surplus);
    }
}

void source_close_decoders(AssetStore *store, const Asset *asset)
{
    for (Decoder *decoder = take_decoder(store, asset); decoder; decoder = take_decoder(store, asset)) {
        decoder_close(decoder);
    }
}

/* A file that has only been deleted still reads truly through a decoder that has it open. */
static bool was_replaced(const Asset *asset, segue_file_info *now)
{
    AssetStore *store = asset->store;
    if (!store->files->stat(store->files->user, asset->path, now)) {
        return false;
    }
    mutex_lock(&store->lock);
    bool replaced = !same_version(*now, asset->version);
    mutex_unlock(&store->lock);
    return replaced;
}

static bool read_known_version(Asset *asset, int64_t first, uint32_t count, float *out)
{
    AssetStore *store = asset->store;
    segue_file_info now = {0};
    Decoder *decoder = take_decoder(store, asset);
    if (!decoder && !was_replaced(asset, &now)) {
        ClipProblem problem;
        decoder = decoder_open(store->allocator, store->files, asset->path, &asset->info, &problem);
    }
    /* The file may be written over at any moment, so only a look afterwards vouches for what was read. */
    if (!decoder || !decoder_read(decoder, first, count, out) || was_replaced(asset, &now)) {
        decoder_close(decoder);
        return false;
    }
    store->decoded_frames += count;
    put_back_decoder(store, asset, decoder);
    return true;
}

static bool same_facts(const ClipInfo *left, const ClipInfo *right)
{
    return left->frames == right->frames && left->loop_start == right->loop_start &&
           left->loop_end == right->loop_end && left->rate == right->rate && left->channels == right->channels &&
           left->bits == right->bits && left->lossy == right->lossy && left->padded == right->padded;
}

typedef struct {
    float decoded[2 * PAGE_FRAMES], cached[PAGE_FRAMES];
} Comparison;

/* A page that is not in the cache has nothing to disagree with. */
static bool page_agrees(Asset *asset, uint32_t number, Decoder *decoder, Comparison *samples)
{
    const Slot *slot = slot_of(asset, FIRST_PAGE_SLOT + number);
    if (!slot->block) {
        return true;
    }
    bool agrees = decoder_read(decoder, (int64_t)number * PAGE_FRAMES, PAGE_FRAMES, samples->decoded);
    mutex_lock(&asset->store->lock);
    const Block *page = slot->block;
    for (uint32_t channel = 0; page && channel < asset->info.channels; channel++) {
        page_to_floats(asset, page, channel, 0, page->length, samples->cached);
        for (size_t frame = 0; frame < page->length; frame++) {
            agrees &= samples->cached[frame] == samples->decoded[frame * asset->info.channels + channel];
        }
    }
    mutex_unlock(&asset->store->lock);
    return agrees;
}

static bool file_agrees_with_cache(Asset *asset)
{
    AssetStore *store = asset->store;
    ClipProblem problem;
    Decoder *decoder = decoder_open(store->allocator, store->files, asset->path, NULL, &problem);
    Comparison *samples = memory_alloc(store->allocator, 1, sizeof *samples);
    bool agrees = decoder && samples && same_facts(decoder_info(decoder), &asset->info);
    for (uint32_t number = 0; agrees && number < page_count(asset); number++) {
        agrees = page_agrees(asset, number, decoder, samples);
    }
    memory_free(store->allocator, samples);
    decoder_close(decoder);
    return agrees;
}

static void note_change(Asset *asset)
{
    mutex_lock(&asset->store->lock);
    if (asset->change == CHANGE_NONE) {
        asset->change = CHANGE_FOUND;
        asset->store->has_changes = true;
    }
    mutex_unlock(&asset->store->lock);
}

/* Installers, backups and version control write files again with the same audio. Other audio is not taken up, since it
 * would not fit the config's loops, or would alternate with the pages in the cache. */
static bool follow_new_version(Asset *asset)
{
    segue_file_info now = {0};
    if (!was_replaced(asset, &now)) {
        return false;
    }
    if (!file_agrees_with_cache(asset)) {
        note_change(asset);
        return false;
    }
    source_close_decoders(asset->store, asset);
    mutex_lock(&asset->store->lock);
    asset->version = now;
    asset->change = CHANGE_NONE;
    blocks_evict_slots(asset, FIRST_PAGE_SLOT); /* a band may outlast the pages that it was made from */
    mutex_unlock(&asset->store->lock);
    return true;
}

bool source_read(Asset *asset, int64_t first, uint32_t count, float *out)
{
    return read_known_version(asset, first, count, out) ||
           (follow_new_version(asset) && read_known_version(asset, first, count, out));
}
