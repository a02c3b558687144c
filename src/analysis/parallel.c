/* Spreads independent jobs over every core. */
#include "analysis/parallel.h"

#include "base/thread.h"

#define MOST_THREADS 64

typedef struct {
    void (*run)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    _Atomic uint32_t next;
} Jobs;

static void take_jobs(void *context)
{
    Jobs *jobs = context;
    for (uint32_t index = jobs->next++; index < jobs->count; index = jobs->next++) {
        jobs->run(jobs->context, index);
    }
}

void run_in_parallel(uint32_t count, void (*run)(void *context, uint32_t index), void *context)
{
    Jobs jobs = {.run = run, .context = context, .count = count};
    Thread threads[MOST_THREADS] = {0};
    const uint32_t cores = processor_count();
    /* This thread works too, so a thread that fails to start only costs time. */
    for (uint32_t i = 1; i < count && i < cores && i < MOST_THREADS; i++) {
        thread_start(&threads[i], take_jobs, &jobs);
    }
    take_jobs(&jobs);
    for (uint32_t i = 1; i < MOST_THREADS; i++) {
        thread_join(&threads[i]);
    }
}
