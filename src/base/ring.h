/* A lock-free queue from one writing thread to one reading thread. */
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

/* Records are of any size, each aligned to 8 bytes and in one piece. */
typedef struct {
    unsigned char *bytes;
    size_t capacity;
    size_t staged; /* the writer's own */
    _Atomic size_t written;
    _Alignas(64) _Atomic size_t read;
} Ring;

/* The capacity is rounded up to a power of two. The bytes are not touched until they are used. */
bool ring_init(Ring *ring, const Allocator *allocator, size_t capacity);
void ring_free(Ring *ring, const Allocator *allocator);

/* What a record of this size uses up. */
size_t ring_cost(size_t size);

/* For the writer: records of at most 4 KiB whose costs add up to no more than this are sure to fit. */
size_t ring_room(const Ring *ring);

/* Space for a record, or null if it does not fit. The reader sees nothing until ring_publish, and then all of it. */
void *ring_stage(Ring *ring, size_t size);
void ring_publish(Ring *ring);

/* The oldest record, or null. It stays valid until ring_pop. */
void *ring_peek(Ring *ring);
void ring_pop(Ring *ring);
