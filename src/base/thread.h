/* Threads, locks and the wall clock. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_mutex_t Mutex;

bool mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

typedef struct {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
    bool started;
} Thread;

/* `thread` must stay where it is until it is joined. Joining one that never started is harmless. */
bool thread_start(Thread *thread, void (*run)(void *context), void *context);
void thread_join(Thread *thread);

/* Not zero, and different for each living thread. Rendering may call it. */
uintptr_t thread_identity(void);

/* Wakes a worker. Ringing takes no lock and never blocks, so rendering may do it. */
typedef sem_t Bell;

bool bell_init(Bell *bell);
void bell_destroy(Bell *bell);
void bell_ring(Bell *bell);

/* Returns when it has been rung since the last wait, or when the time is up. */
void bell_wait(Bell *bell, uint32_t milliseconds);

void thread_sleep(uint32_t microseconds);
uint32_t processor_count(void);

/* Monotonic. Rendering may call it, but nothing that is heard may depend on it. */
uint64_t wall_nanoseconds(void);
