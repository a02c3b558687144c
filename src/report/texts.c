/* Keeps texts, and words the figures that all reports share. */
#include "report/texts.h"

#include "base/draw.h"
#include "base/excerpt.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_or_end(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    if (!block) {
        fputs("segue: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    return block;
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

Arena report_arena(void)
{
    static const Allocator allocator = {NULL, allocate_or_end, release};
    return (Arena){.allocator = &allocator};
}

uint64_t key_of_texts(const char *const *texts, size_t count)
{
    Draw key = 0;
    for (size_t i = 0; i < count; i++) {
        key = draw_with(key, texts[i] ? bytes_digest(texts[i], strlen(texts[i])) : 0);
    }
    return key | 1U;
}

uint32_t index_for(Map *map, Arena *arena, uint64_t key, uint32_t next)
{
    const uint32_t index = map_get(map, key);
    if (index != MAP_ABSENT) {
        return index;
    }
    map_put_in(map, arena, key, next);
    return next;
}

uint32_t texts_number(Texts *texts, const char *text)
{
    if (!text) {
        return 0;
    }
    const uint32_t index = index_for(&texts->numbers, texts->arena, KEY_OF(text), texts->count);
    if (index == texts->count) {
        char harmless[EXCERPT_SIZE];
        copy_harmless(harmless, sizeof harmless, text, strlen(text));
        *APPEND(texts->arena, texts->items, texts->count) = arena_text(texts->arena, harmless, strlen(harmless));
    }
    return index + 1;
}

const char *texts_keep(Texts *texts, const char *text)
{
    const uint32_t number = texts_number(texts, text);
    return number ? texts->items[number - 1] : NULL;
}

const char *decibel_text(Arena *arena, double gain)
{
    const double decibels = round(decibels_of(gain) * 10) / 10;
    if (!(gain > 0)) {
        return "silent";
    }
    return decibels == 0 ? "0.0 dB" : arena_format(arena, "%+.1f dB", decibels);
}

const char *place_text(Arena *arena, const char *file, uint32_t line)
{
    return file && line ? arena_format(arena, "%s:%u", file, (unsigned)line) : "";
}
