/* A lock-free queue from one writing thread to one reading thread. */
#include "base/ring.h"

#include <string.h>

/* Each record follows a header that holds its cost. A header of zero sends the reader back to the start. */
#define HEADER_SIZE      ((size_t)8)
#define LARGEST_PROMISED 4096U

bool ring_init(Ring *ring, const Allocator *allocator, size_t capacity)
{
    size_t rounded = HEADER_SIZE * 2;
    while (rounded < capacity && rounded <= SIZE_MAX / 2) {
        rounded *= 2;
    }
    ring->bytes = memory_alloc(allocator, rounded, 1);
    ring->capacity = ring->bytes ? rounded : 0;
    ring->staged = 0;
    atomic_init(&ring->written, 0);
    atomic_init(&ring->read, 0);
    return ring->bytes != NULL;
}

void ring_free(Ring *ring, const Allocator *allocator)
{
    memory_free(allocator, ring->bytes);
    ring->bytes = NULL;
    ring->capacity = 0;
}

size_t ring_cost(size_t size)
{
    return HEADER_SIZE + (size + HEADER_SIZE - 1) / HEADER_SIZE * HEADER_SIZE;
}

static unsigned char *bytes_at(const Ring *ring, size_t position)
{
    return ring->bytes + (position & (ring->capacity - 1));
}

static size_t bytes_before_end(const Ring *ring, size_t position)
{
    return ring->capacity - (position & (ring->capacity - 1));
}

static size_t bytes_free(const Ring *ring)
{
    return ring->capacity - (ring->staged - atomic_load_explicit(&ring->read, memory_order_acquire));
}

static size_t header_at(const Ring *ring, size_t position)
{
    size_t cost = 0;
    memcpy(&cost, bytes_at(ring, position), sizeof cost);
    return cost;
}

size_t ring_room(const Ring *ring)
{
    const size_t room = bytes_free(ring);
    const size_t before_end = bytes_before_end(ring, ring->staged);
    if (room <= before_end) {
        return room;
    }
    const size_t largest = ring_cost(LARGEST_PROMISED);
    const size_t with_wrap = room - (before_end < largest ? before_end : largest);
    return with_wrap > before_end ? with_wrap : before_end;
}

void *ring_stage(Ring *ring, size_t size)
{
    if (size > ring->capacity) {
        return NULL;
    }
    const size_t cost = ring_cost(size);
    const size_t before_end = bytes_before_end(ring, ring->staged);
    const size_t skipped = cost > before_end ? before_end : 0;
    if (skipped + cost > bytes_free(ring)) {
        return NULL;
    }
    if (skipped > 0) {
        memset(bytes_at(ring, ring->staged), 0, HEADER_SIZE);
    }
    unsigned char *header = memcpy(bytes_at(ring, ring->staged + skipped), &cost, sizeof cost);
    ring->staged += skipped + cost;
    return header + HEADER_SIZE;
}

void ring_publish(Ring *ring)
{
    atomic_store_explicit(&ring->written, ring->staged, memory_order_release);
}

static size_t past_wrap(const Ring *ring, size_t position)
{
    return header_at(ring, position) == 0 ? position + bytes_before_end(ring, position) : position;
}

void *ring_peek(Ring *ring)
{
    const size_t position = atomic_load_explicit(&ring->read, memory_order_relaxed);
    if (position == atomic_load_explicit(&ring->written, memory_order_acquire)) {
        return NULL;
    }
    return bytes_at(ring, past_wrap(ring, position)) + HEADER_SIZE;
}

void ring_pop(Ring *ring)
{
    const size_t position = past_wrap(ring, atomic_load_explicit(&ring->read, memory_order_relaxed));
    atomic_store_explicit(&ring->read, position + header_at(ring, position), memory_order_release);
}
