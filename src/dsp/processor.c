/* What the processor can do, and its floating-point mode. */
#include "dsp/kernels.h"

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

const Kernels *kernels_available(uint32_t rank)
{
    const Kernels *found[3];
    uint32_t count = 0;
#if defined(HAVE_WIDE_KERNELS)
    /* VBMI2 marks the processors that run 512-bit code without slowing the game's other threads. */
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vbmi2")) {
        found[count++] = &kernels_avx512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        found[count++] = &kernels_avx2;
    }
#endif
    found[count++] = &kernels_base;
    return rank < count ? found[rank] : NULL;
}

#if defined(__SSE2__)

#define FLUSH_BITS 0x8040U /* flush to zero, and denormals are zero */

static uint64_t read_mode(void)
{
    return _mm_getcsr();
}

static void write_mode(uint64_t mode)
{
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

#define FLUSH_BITS (1U << 24U)

static uint64_t read_mode(void)
{
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(uint64_t mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

#define FLUSH_BITS 0U

static uint64_t read_mode(void)
{
    return 0;
}

static void write_mode(uint64_t mode)
{
    (void)mode;
}

#endif

uint64_t denormals_flush(void)
{
    uint64_t saved = read_mode();
    write_mode(saved | FLUSH_BITS);
    return saved;
}

void denormals_restore(uint64_t saved)
{
    write_mode(saved);
}
