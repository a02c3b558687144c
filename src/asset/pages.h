/* The page cache as rendering sees it. One thread at a time may call these. Unless the store decodes on demand, they
 * never lock, allocate or touch a file. */
#pragma once

#include "asset/store.h"
#include "dsp/kernels.h"

#define PAGE_FRAMES 8192

/* A page stays safe for this many steps after it was last wanted or read. */
#define WANTED_STEPS 40

/* Samples may be read only between these, which also count the steps by which the cache tells what is in use.
 * The end of a step sends the worker to what has been wanted. */
void pages_begin_step(AssetStore *store);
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

/* What band_filter_run makes of a whole short file, kept while there is room. It only saves time: the samples are bit
 * for bit those that the caller would make. Returns null, and asks for it, if it is not there. */
const float *pages_band(Asset *asset, bool reverse, uint32_t channel, uint32_t band);
