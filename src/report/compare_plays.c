/* Finds what starts and stops differently in two takes, and the files that were replaced. */
#include "report/differences.h"

#include <math.h>
#include <string.h>

/* One name's notices of one kind, in each take. */
typedef struct {
    const char *name;
    const segue_notice **notices[2];
    uint32_t counts[2];
} Plays;

typedef struct {
    Plays *items;
    uint32_t count;
} PlaysList;

static PlaysList plays_by_name(Comparison *comparison, segue_notice_kind kind)
{
    PlaysList list = {0};
    Map places = {0};
    for (int side = OLD; side <= NEW; side++) {
        const Journal *journal = &comparison->takes[side].journal;
        for (uint32_t i = 0; i < journal->count; i++) {
            const segue_notice *notice = &journal->notices[i];
            if (notice->kind != kind) {
                continue;
            }
            const uint32_t index = index_for(&places, &comparison->arena, name_id(notice->name), list.count);
            Plays *plays = index < list.count ? &list.items[index] : APPEND(&comparison->arena, list.items, list.count);
            plays->name = notice->name;
            *APPEND(&comparison->arena, plays->notices[side], plays->counts[side]) = notice;
        }
    }
    return list;
}

static double seconds_of(const Comparison *comparison, const segue_notice *notice)
{
    return (double)notice->frame / comparison->plans->rate;
}

static bool same_text(const char *one, const char *other)
{
    return strcmp(or_empty(one), or_empty(other)) == 0;
}

/* Null if they are alike. */
static const char *how_notices_differ(Comparison *comparison, const segue_notice *old, const segue_notice *new)
{
    Arena *arena = &comparison->arena;
    if (old->frame != new->frame) {
        return arena_format(arena, "at %.3f s, was at %.3f s", seconds_of(comparison, new),
                            seconds_of(comparison, old));
    }
    const char *was = NULL;
    const char *is = NULL;
    if (new->kind == SEGUE_NOTICE_ROUTE && !same_text(old->text, new->text)) {
        was = old->text;
        is = new->text;
    } else if (new->kind == SEGUE_NOTICE_START && !same_text(old->file, new->file)) {
        was = old->file;
        is = new->file;
    } else if (new->kind == SEGUE_NOTICE_START && !same_text(old->bus, new->bus)) {
        was = arena_format(arena, "on bus %s", old->bus);
        is = arena_format(arena, "on bus %s", new->bus);
    } else if (old->reverse != new->reverse) {
        was = old->reverse ? "reversed" : "forwards";
        is = new->reverse ? "reversed" : "forwards";
    }
    return is ? arena_format(arena, "%s at %.2f s, was %s", is, seconds_of(comparison, new), was) : NULL;
}

static const char *how_plays_differ(Comparison *comparison, const Plays *plays, const char *noun)
{
    Arena *arena = &comparison->arena;
    const uint32_t *counts = plays->counts;
    const uint32_t shared = counts[OLD] < counts[NEW] ? counts[OLD] : counts[NEW];
    const char *first = NULL;
    uint32_t first_index = shared;
    uint32_t differing = 0;
    for (uint32_t i = shared; i-- > 0;) {
        const char *how = how_notices_differ(comparison, plays->notices[OLD][i], plays->notices[NEW][i]);
        differing += how != NULL;
        first = how ? how : first;
        first_index = how ? i : first_index;
    }
    if (counts[OLD] != counts[NEW]) {
        double since = INFINITY;
        for (int side = OLD; side <= NEW; side++) {
            since = first_index < counts[side] ? fmin(since, seconds_of(comparison, plays->notices[side][first_index]))
                                               : since;
        }
        return arena_format(arena, "%u %s%s, was %u; it differs from %.2f s", (unsigned)counts[NEW], noun,
                            plural(counts[NEW]), (unsigned)counts[OLD], since);
    }
    if (first && shared == 1) {
        return arena_format(arena, "its %s is %s", noun, first);
    }
    return first ? arena_format(arena, "%u of %u %s%s changed; the first is %s", (unsigned)differing, (unsigned)shared,
                                noun, plural(shared), first)
                 : NULL;
}

static bool same_contents(const char *path, const char *other)
{
    if (file_is_same(path, other)) {
        return true;
    }
    Arena arena = report_arena();
    char *bytes[2] = {0};
    size_t sizes[2] = {0};
    const bool same = file_read_all(system_files(), path, SIZE_MAX / 2, &arena, &bytes[0], &sizes[0]) == READ_OK &&
                      file_read_all(system_files(), other, SIZE_MAX / 2, &arena, &bytes[1], &sizes[1]) == READ_OK &&
                      sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0;
    arena_free(&arena);
    return same;
}

static void compare_files(Comparison *comparison)
{
    Map clips[2] = {0};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < comparison->banks[side]->clip_count; i++) {
            index_for(&clips[side], &comparison->arena, KEY_OF(comparison->banks[side]->clips[i]->name), i);
        }
    }
    Map seen = {0};
    const Journal *journal = &comparison->takes[NEW].journal;
    for (uint32_t i = 0; i < journal->count; i++) {
        const segue_notice *notice = &journal->notices[i];
        const uint32_t was = map_get(&clips[OLD], KEY_OF(notice->file));
        const uint32_t is = map_get(&clips[NEW], KEY_OF(notice->file));
        if (notice->kind == SEGUE_NOTICE_START && was != MAP_ABSENT && is != MAP_ABSENT &&
            index_for(&seen, &comparison->arena, KEY_OF(notice->name, notice->file), i) == i &&
            !same_contents(comparison->banks[OLD]->clips[was]->path, comparison->banks[NEW]->clips[is]->path)) {
            find_in_playable(comparison, notice->name,
                             arena_format(&comparison->arena, "the file %s has changed; it is first heard at %.2f s",
                                          notice->file, seconds_of(comparison, notice)));
        }
    }
}

void compare_plays(Comparison *comparison)
{
    static const struct {
        segue_notice_kind kind;
        const char *noun;
    } kinds[] = {{SEGUE_NOTICE_RULE, "action"},
                 {SEGUE_NOTICE_ROUTE, "choice"},
                 {SEGUE_NOTICE_START, "start"},
                 {SEGUE_NOTICE_LOOP, "loop"},
                 {SEGUE_NOTICE_STOP, "stop"}};
    /* What starts differently stops differently too, so only a name's first finding is worth telling. */
    Map told = {0};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const PlaysList list = plays_by_name(comparison, kinds[kind].kind);
        for (uint32_t i = 0; i < list.count; i++) {
            const char *how = how_plays_differ(comparison, &list.items[i], kinds[kind].noun);
            if (how && map_get(&told, name_id(list.items[i].name)) == MAP_ABSENT) {
                map_put_in(&told, &comparison->arena, name_id(list.items[i].name), 0);
                find_in_playable(comparison, list.items[i].name, how);
            }
        }
    }
    compare_files(comparison);
}
