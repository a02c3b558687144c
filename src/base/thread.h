/* Threads, locks and the wall clock. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define NANOSECONDS_PER_SECOND      UINT64_C(1000000000)
#define NANOSECONDS_PER_MILLISECOND UINT64_C(1000000)

#ifdef _WIN32
/* Windows' own types are each one pointer. Naming them would bring windows.h, and its macros, to every file. */
typedef struct {
    void *state;
} Mutex;
typedef void *ThreadHandle;
typedef void *Bell;
#else
#include <pthread.h>
#include <semaphore.h>
typedef pthread_mutex_t Mutex;
typedef pthread_t ThreadHandle;
typedef sem_t Bell;
#endif

bool mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

typedef struct {
    ThreadHandle handle;
    void (*run)(void *context);
    void *context;
    bool started;
} Thread;

/* `thread` must stay where it is until it is joined. Joining one that never started is harmless. */
bool thread_start(Thread *thread, void (*run)(void *context), void *context);
void thread_join(Thread *thread);

/* Not zero, and different for each living thread. Rendering may call it. */
uintptr_t thread_identity(void);

/* A bell wakes a worker. Ringing takes no lock and never blocks, so rendering may do it. */
bool bell_init(Bell *bell);
void bell_destroy(Bell *bell);
void bell_ring(Bell *bell);

/* Returns when it has been rung since the last wait, or when the time is up. */
void bell_wait(Bell *bell, uint32_t milliseconds);

void thread_sleep(uint32_t microseconds);
uint32_t processor_count(void);

/* Monotonic. Rendering may call it, but nothing that is heard may depend on it. */
uint64_t wall_nanoseconds(void);
