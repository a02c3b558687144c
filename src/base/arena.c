/* Many small allocations that are freed as one. */
#include "base/arena.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#define ALIGNMENT      _Alignof(max_align_t)
#define FIRST_BLOCK    ((size_t)4096)
#define LARGEST_BLOCK  ((size_t)256 * 1024)
#define FIRST_CAPACITY 4U
#define BRIEF_TEXT     256

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t next_size;
    _Alignas(max_align_t) char bytes[];
} ArenaBlock;

bool guard_run(Guard *guard, void (*work)(void *context), void *context)
{
    void *const outer = guard->target;
    jmp_buf target;
    if (setjmp(target) != 0) {
        guard->target = outer;
        return false;
    }
    guard->target = &target;
    work(context);
    guard->target = outer;
    return true;
}

void guard_escape(Guard *guard)
{
    if (guard && guard->target) {
        longjmp(*(jmp_buf *)guard->target, 1);
    }
}

/* A large request gets a block to itself, so that what is left of the current one is not wasted. */
static void *alloc_in_new_block(Arena *arena, size_t size)
{
    const size_t usual = arena->blocks ? arena->blocks->next_size : FIRST_BLOCK;
    const bool alone = size > usual / 4;
    ArenaBlock *block = memory_alloc(arena->allocator, 1, sizeof(ArenaBlock) + (alone ? size : usual));
    if (!block) {
        guard_escape(arena->guard);
        return NULL;
    }
    block->older = arena->blocks;
    block->next_size = usual < LARGEST_BLOCK ? usual * 2 : usual;
    arena->blocks = block;
    if (!alone) {
        arena->next = block->bytes + size;
        arena->end = block->bytes + usual;
    }
    return memset(block->bytes, 0, size);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > PTRDIFF_MAX / size) {
        guard_escape(arena->guard);
        return NULL;
    }
    const size_t rounded = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || rounded > (size_t)(arena->end - arena->next)) {
        return alloc_in_new_block(arena, rounded);
    }
    char *bytes = arena->next;
    arena->next += rounded;
    return memset(bytes, 0, rounded);
}

char *arena_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char brief[BRIEF_TEXT];
    va_list first_try;
    va_copy(first_try, arguments);
    const int length = vsnprintf(brief, sizeof brief, format, first_try);
    va_end(first_try);
    if (length < BRIEF_TEXT) {
        return arena_text(arena, brief, length > 0 ? (size_t)length : 0);
    }
    char *text = arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    }
    return text;
}

/* Capacities are powers of two, so the count alone says when an array is full. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t size)
{
    if (!items) {
        return arena_alloc(arena, FIRST_CAPACITY, size);
    }
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0) {
        return items;
    }
    void *copy = arena_alloc(arena, count * 2, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

void arena_free(Arena *arena)
{
    /* The arena may itself live in one of its blocks. */
    const Allocator *allocator = arena->allocator;
    ArenaBlock *block = arena->blocks;
    arena->blocks = NULL;
    arena->next = arena->end = NULL;
    while (block) {
        ArenaBlock *older = block->older;
        memory_free(allocator, block);
        block = older;
    }
}
