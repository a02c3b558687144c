/* Lock-free hand-overs between one writing thread and one reading thread. */
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

/* A queue of records of any size, each aligned to 8 bytes and in one piece. */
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

/* A triple buffer: says which of the caller's three copies of something each side may use. Zeros are not ready. */
typedef struct {
    uint8_t writing, reading;
    _Atomic uint8_t spare;
} Latest;

void latest_init(Latest *latest);

/* Offers copy `writing`, and moves on to another. */
void latest_publish(Latest *latest);

/* The index of the newest copy that was published. */
uint8_t latest_take(Latest *latest);
