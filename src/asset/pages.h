/* The page cache as rendering sees it. One thread at a time may call these. Unless the store decodes on demand, they
 * never lock, allocate or touch a file. */
#pragma once

#include "asset/store.h"
#include "dsp/kernels.h"

#include <stdatomic.h>

#define PAGE_FRAMES 8192

/* A page stays safe for this many steps after it was last wanted or read. */
#define WANTED_STEPS 40

/* Samples may be read only between these, which also count the steps by which the cache tells what is in use.
 * The beginning returns that count. The end of a step sends the worker to what has been wanted. */
uint32_t pages_begin_step(AssetStore *store);
void pages_end_step(AssetStore *store);

/* False where wanting would change nothing: offline, and for a sound that is kept whole. */
bool pages_need_wanting(const Asset *asset);

typedef enum {
    WANT_SOON,  /* decoded first, and even if that overruns the budget */
    WANT_LATER, /* if there is room */
    WANT_KINDS,
} Urgency;

/* These take frames within the file, counted from its end if `reverse`. */

/* Returns whether there is nothing to wait for: each page is there, or cannot be read. */
bool pages_want(Asset *asset, bool reverse, int64_t first, int64_t end, Urgency urgency);

/* Returns false if a page was missing, and is silent in `out`. */
bool pages_read(Asset *asset, bool reverse, uint32_t channel, int64_t first, size_t count, float *out);

typedef struct Block Block;

typedef struct {
    _Atomic(Block *) block;     /* changed under the store's lock */
    _Atomic uint32_t used_at;   /* the step */
    _Atomic uint32_t failed_at; /* the step */
    _Atomic bool failed;
    _Atomic bool asked[WANT_KINDS];
} Slot;

/* Samples where they lie in the cache. It may be kept from step to step, for as long as the asset is. */
typedef struct {
    Slot *slot;
    const Block *block;
    const void *channels[2];
    int64_t first, end; /* the frames that it holds */
    bool shorts;        /* 16 bits, and not floats */
} View;

static inline int64_t view_sample_size(const View *view)
{
    return view->shorts ? sizeof(int16_t) : sizeof(float);
}

/* Each step must ask this before it reads the samples. */
static inline bool view_is_still_there(const View *view, uint32_t step)
{
    atomic_store_explicit(&view->slot->used_at, step, memory_order_relaxed);
    return view->slot->block == view->block;
}

/* These return false, and ask for what is missing, if it is not there. */

bool pages_view(Asset *asset, int64_t frame, View *view);

/* What band_filter_run makes of a whole short file, kept while there is room. It only saves time: the samples are bit
 * for bit those that the caller would make. */
bool pages_view_band(Asset *asset, bool reverse, uint32_t band, View *view);
