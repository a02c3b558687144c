/* What folders hold, read once, and searchable whatever the letter case or Unicode normal form. */
#include "syntax/listing.h"

#include "base/draw.h"
#include "syntax/text.h"

#include <stdlib.h>
#include <utf8proc.h>

typedef struct {
    Arena *arena;
    Spelling *entries;
    uint32_t count;
    const char *name;
    bool out_of_memory;
} Collector;

uint64_t path_key(const char *path)
{
    return draw_with(0, bytes_digest(path, strlen(path))) | 1U;
}

/* A name that is not UTF-8 stays as it is. */
static const char *compose(Arena *arena, const char *name, utf8proc_option_t folding)
{
    const utf8proc_option_t options =
        (utf8proc_option_t)(UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | folding);
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)name;
    const utf8proc_ssize_t count = utf8proc_decompose(bytes, 0, NULL, 0, options);
    if (count < 0) {
        return name;
    }
    utf8proc_int32_t *characters = ARENA_ARRAY(arena, utf8proc_int32_t, (size_t)count + 1);
    utf8proc_decompose(bytes, 0, characters, count, options);
    const utf8proc_ssize_t size = utf8proc_reencode(characters, count, options);
    if (size < 0) {
        return name;
    }
    /* A config's odd spaces have been made plain, so a file's must be too. */
    text_tidy((char *)characters, (size_t)size);
    return (const char *)characters;
}

Spelling spelling_of(Arena *arena, const char *name)
{
    char *folded = arena_text(arena, name, strlen(name));
    for (char *at = folded; *at; at++) {
        if (!is_ascii(*at)) {
            return (Spelling){name, compose(arena, name, UTF8PROC_STABLE), compose(arena, name, UTF8PROC_CASEFOLD)};
        }
        *at = ascii_lower(*at);
    }
    return (Spelling){name, name, folded};
}

static void add_entry(void *context)
{
    Collector *collector = context;
    Arena *arena = collector->arena;
    collector->entries = arena_grow(arena, collector->entries, collector->count, sizeof(Spelling));
    collector->entries[collector->count] =
        spelling_of(arena, arena_text(arena, collector->name, strlen(collector->name)));
    collector->count++;
}

/* Running out of memory must not jump past the game's own code, which has the folder open. */
static void collect(void *context, const char *name)
{
    Collector *collector = context;
    if (!collector->out_of_memory && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        collector->name = name;
        collector->out_of_memory = !guard_run(collector->arena->guard, add_entry, collector);
    }
}

static int compare_folded(const void *left, const void *right)
{
    const Spelling *first = left;
    const Spelling *second = right;
    const int order = strcmp(first->folded, second->folded);
    return order != 0 ? order : strcmp(first->name, second->name);
}

Listing listing_of(const SyntaxContext *context, FolderListings *listings, const char *folder)
{
    const uint64_t key = path_key(folder);
    const uint32_t known = map_get(&listings->by_path, key);
    if (known != MAP_ABSENT) {
        return listings->listings[known];
    }
    Arena *arena = context->tree_arena;
    Collector collector = {.arena = arena};
    if (!context->files->list || !context->files->list(context->files->user, folder, collect, &collector)) {
        collector.count = 0;
    }
    if (collector.out_of_memory) {
        guard_escape(arena->guard);
    }
    if (collector.count > 0) {
        qsort(collector.entries, collector.count, sizeof(Spelling), compare_folded);
    }
    listings->listings = arena_grow(arena, listings->listings, listings->count, sizeof(Listing));
    map_put_in(&listings->by_path, arena, key, listings->count);
    return listings->listings[listings->count++] = (Listing){collector.entries, collector.count};
}

/* How many entries compare with the prefix as less than `order`. */
static uint32_t count_below(Listing listing, const char *prefix, size_t length, int order)
{
    uint32_t low = 0;
    uint32_t high = listing.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (strncmp(listing.entries[middle].folded, prefix, length) < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Listing listing_with_prefix(Listing listing, const char *prefix, size_t length)
{
    if (listing.count == 0) {
        return listing;
    }
    const uint32_t first = count_below(listing, prefix, length, 0);
    return (Listing){listing.entries + first, count_below(listing, prefix, length, 1) - first};
}
