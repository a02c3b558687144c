/* An allocator that counts, and fails on demand. */
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef union {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(void *user, size_t size)
{
    CountingAllocator *counting = user;
    if (++counting->calls == counting->fail_at) {
        return NULL;
    }
    Header *header = malloc(sizeof(Header) + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    counting->live_blocks++;
    const size_t live = atomic_fetch_add(&counting->live_bytes, size) + size;
    size_t peak = counting->peak_bytes;
    while (live > peak && !atomic_compare_exchange_weak(&counting->peak_bytes, &peak, live)) {
    }
    return header + 1;
}

static void release(void *user, void *block)
{
    if (!block) {
        return;
    }
    CountingAllocator *counting = user;
    Header *header = (Header *)block - 1;
    counting->live_blocks--;
    counting->live_bytes -= header->size;
    free(header);
}

void counting_allocator_init(CountingAllocator *counting)
{
    *counting = (CountingAllocator){.allocator = {counting, allocate, release}};
}
