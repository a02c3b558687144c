/* Threads, locks and the wall clock, on POSIX. */
#include "base/thread.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

bool mutex_init(Mutex *mutex)
{
    return pthread_mutex_init(mutex, NULL) == 0;
}

void mutex_destroy(Mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

static void *run_thread(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    thread->started = pthread_create(&thread->handle, NULL, run_thread, thread) == 0;
    return thread->started;
}

void thread_join(Thread *thread)
{
    if (thread->started) {
        pthread_join(thread->handle, NULL);
        thread->started = false;
    }
}

uintptr_t thread_identity(void)
{
    return (uintptr_t)pthread_self();
}

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS_PER_SECOND + (uint64_t)now.tv_nsec;
}

static struct timespec to_timespec(uint64_t nanoseconds)
{
    return (struct timespec){.tv_sec = (time_t)(nanoseconds / NANOSECONDS_PER_SECOND),
                             .tv_nsec = (long)(nanoseconds % NANOSECONDS_PER_SECOND)};
}

bool bell_init(Bell *bell)
{
    return sem_init(bell, 0, 0) == 0;
}

void bell_destroy(Bell *bell)
{
    sem_destroy(bell);
}

void bell_ring(Bell *bell)
{
    sem_post(bell);
}

void bell_wait(Bell *bell, uint32_t milliseconds)
{
    const struct timespec deadline =
        to_timespec(read_clock(CLOCK_REALTIME) + milliseconds * NANOSECONDS_PER_MILLISECOND);
    while (sem_timedwait(bell, &deadline) != 0 && errno == EINTR) {
    }
    /* Several rings make one waking. */
    while (sem_trywait(bell) == 0) {
    }
}

void thread_sleep(uint32_t microseconds)
{
    struct timespec left = to_timespec(microseconds * UINT64_C(1000));
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

uint32_t processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

uint64_t wall_nanoseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}
