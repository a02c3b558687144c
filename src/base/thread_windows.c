/* Threads, locks and the wall clock, on Windows. */
#include "base/thread.h"

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(Mutex) == sizeof(SRWLOCK), "a Mutex holds an SRWLOCK");

bool mutex_init(Mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
    return true;
}

void mutex_destroy(Mutex *mutex)
{
    (void)mutex;
}

void mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

static unsigned __stdcall run_thread(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    const uintptr_t handle = _beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    thread->handle = (HANDLE)handle; /* NOLINT(performance-no-int-to-ptr) */
    thread->started = handle != 0;
    return thread->started;
}

void thread_join(Thread *thread)
{
    if (thread->started) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
        thread->started = false;
    }
}

uintptr_t thread_identity(void)
{
    return GetCurrentThreadId();
}

bool bell_init(Bell *bell)
{
    *bell = CreateEventW(NULL, FALSE, FALSE, NULL);
    return *bell != NULL;
}

void bell_destroy(Bell *bell)
{
    CloseHandle(*bell);
}

void bell_ring(Bell *bell)
{
    SetEvent(*bell);
}

void bell_wait(Bell *bell, uint32_t milliseconds)
{
    WaitForSingleObject(*bell, milliseconds);
}

void thread_sleep(uint32_t microseconds)
{
    Sleep(microseconds / 1000 + (microseconds % 1000 != 0));
}

uint32_t processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

uint64_t wall_nanoseconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    const uint64_t ticks = (uint64_t)count.QuadPart;
    const uint64_t rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * NANOSECONDS_PER_SECOND + ticks % rate * NANOSECONDS_PER_SECOND / rate;
}
