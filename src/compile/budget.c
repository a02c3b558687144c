/* Caps the time and memory that compiling takes, however a config's parts multiply. */
#include "compile/budget.h"

#define MOST_BYTES     (INT64_C(1024) << 20)
#define LEAST_BYTES    (INT64_C(128) << 20)
#define BYTES_PER_SIZE 2048
#define MOST_WORK      16000000
#define LEAST_WORK     1000000
#define WORK_PER_SIZE  32

static void *allocate(void *user, size_t size)
{
    Budget *budget = user;
    if (size > (uint64_t)budget->bytes_left) {
        budget->overrun = true;
        return NULL;
    }
    budget->bytes_left -= (int64_t)size;
    return budget->source->allocate(budget->source->user, size);
}

static void release(void *user, void *block)
{
    const Budget *budget = user;
    budget->source->release(budget->source->user, block);
}

void budget_start(Budget *budget, const Allocator *source, Guard *guard)
{
    *budget = (Budget){.allocator = {budget, allocate, release},
                       .source = source,
                       .guard = guard,
                       .bytes_left = MOST_BYTES,
                       .work_left = MOST_WORK};
}

static void lower(int64_t *left, int64_t most)
{
    *left = *left < most ? *left : most;
}

void budget_fit(Budget *budget, int64_t size)
{
    lower(&budget->bytes_left, LEAST_BYTES + BYTES_PER_SIZE * size);
    lower(&budget->work_left, LEAST_WORK + WORK_PER_SIZE * size);
}

void budget_spend(Budget *budget, size_t work, Place place)
{
    budget->place = place.source ? place : budget->place;
    budget->work_left -= (int64_t)work;
    if (budget->work_left < 0) {
        budget_exhaust(budget);
    }
}

void budget_exhaust(Budget *budget)
{
    budget->overrun = true;
    guard_escape(budget->guard);
}
