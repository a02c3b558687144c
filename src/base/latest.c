/* A triple buffer: one thread always finds the latest that another wrote, and neither waits. */
#include "base/latest.h"

/* The spare copy's index, and a bit that says that the reader has yet to see it. */
#define LATEST_INDEX 3U
#define LATEST_FRESH 4U

void latest_init(Latest *latest)
{
    latest->reading = 0;
    latest->writing = 1;
    atomic_init(&latest->spare, 2);
}

void latest_publish(Latest *latest)
{
    const uint8_t offered = latest->writing | LATEST_FRESH;
    latest->writing = atomic_exchange_explicit(&latest->spare, offered, memory_order_acq_rel) & LATEST_INDEX;
}

uint8_t latest_take(Latest *latest)
{
    if (atomic_load_explicit(&latest->spare, memory_order_relaxed) & LATEST_FRESH) {
        latest->reading =
            atomic_exchange_explicit(&latest->spare, latest->reading, memory_order_acq_rel) & LATEST_INDEX;
    }
    return latest->reading;
}
