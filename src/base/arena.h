/* Many small allocations that are freed as one. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>

/* To gcc for Windows, "printf" means Microsoft's old one, which has no %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#endif

/* Lets a loader allocate with no check at each call: when memory runs out inside guard_run, control returns from there.
 * Work that holds something outside an arena nests a guard_run of its own, lets go, and then calls guard_escape. */
typedef struct {
    void *target;
} Guard;

/* Returns false if `work` was cut short. */
bool guard_run(Guard *guard, void (*work)(void *context), void *context);
void guard_escape(Guard *guard);

/* Ready to use once `allocator` is set. Outside a guard_run on `guard`, which may be null, failure returns null. */
typedef struct {
    const Allocator *allocator;
    Guard *guard;
    struct ArenaBlock *blocks;
    char *next, *end;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Returns `items`, or a larger copy, with room for one more than `count`. The array must have grown only this way. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t size);

/* Leaves the arena empty, and ready to use again. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type)          ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
