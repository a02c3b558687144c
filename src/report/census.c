/* Counts what the notices of runs tell. */
#include "report/census.h"

#include <string.h>

typedef struct {
    Census *census;
    uint64_t seed;
} Counting;

static CensusEntry *entry_for(Census *census, uint64_t key)
{
    const uint32_t index = index_for(&census->places, census->texts.arena, key, census->count);
    if (index == census->count) {
        APPEND(census->texts.arena, census->entries, census->count)->shortest_repeat = UINT64_MAX;
    }
    return &census->entries[index];
}

static const CensusEntry *entry_of(const Census *census, uint64_t key)
{
    static const CensusEntry never = {.shortest_repeat = UINT64_MAX};
    const uint32_t index = map_get(&census->places, key);
    return index == MAP_ABSENT ? &never : &census->entries[index];
}

static uint64_t row_key(const char *file, uint32_t line)
{
    return KEY_OF("row", file) + 2 * (uint64_t)line;
}

static void note_repeat(CensusEntry *entry, uint64_t gap, uint64_t seed, uint64_t frame)
{
    if (gap < entry->shortest_repeat || (gap == entry->shortest_repeat && seed < entry->repeat_seed)) {
        entry->shortest_repeat = gap;
        entry->repeat_seed = seed;
        entry->repeat_frame = frame;
    }
}

/* Returns the frames since it last happened in this run, or UINT64_MAX. */
static uint64_t count(const Counting *counting, uint64_t key, uint64_t frame)
{
    CensusEntry *entry = entry_for(counting->census, key);
    const uint64_t gap = entry->last_run == counting->census->runs ? frame - entry->last_frame : UINT64_MAX;
    note_repeat(entry, gap, counting->seed, frame);
    entry->times++;
    entry->last_frame = frame;
    entry->last_run = counting->census->runs;
    return gap;
}

static void count_start(const Counting *counting, const segue_notice *notice)
{
    Census *census = counting->census;
    count(counting, KEY_OF("file", notice->file), notice->frame);
    const char *copy = is_copy(notice->emitter) ? notice->emitter : NULL;
    const uint64_t gap =
        count(counting, KEY_OF("file of", notice->name, notice->layer, notice->file, copy), notice->frame);
    CensusEntry *starts = entry_for(census, KEY_OF("starts", notice->name));
    starts->times++;
    note_repeat(starts, gap, counting->seed, notice->frame);
    if (notice->layer && !notice->phrase) {
        /* A layer that holds layers has played if any of them has. */
        char name[1024];
        snprintf(name, sizeof name, "%s.%s", notice->name, notice->layer);
        for (char *dot = name + strlen(name); dot; dot = strrchr(name, '.')) {
            *dot = '\0';
            entry_for(census, KEY_OF("name", name))->times++;
        }
    }
}

static void count_notice(const Counting *counting, const segue_notice *notice)
{
    Census *census = counting->census;
    if (notice->kind == SEGUE_NOTICE_START) {
        count_start(counting, notice);
    } else if (notice->kind == SEGUE_NOTICE_MUSIC) {
        count(counting, KEY_OF("music", notice->name), notice->frame);
    } else if (notice->kind == SEGUE_NOTICE_PHRASE) {
        count(counting, KEY_OF("phrase", notice->name, notice->phrase), notice->frame);
    } else if (notice->kind == SEGUE_NOTICE_DROP) {
        CensusEntry *entry = entry_for(census, KEY_OF("drop", notice->name, notice->text));
        entry->times++;
        entry->is_refusal = true;
        entry->name = texts_keep(&census->texts, notice->name);
        entry->text = texts_keep(&census->texts, notice->text);
    }
    if (notice->kind == SEGUE_NOTICE_ROUTE || notice->kind == SEGUE_NOTICE_DROP) {
        entry_for(census, row_key(notice->config_file, notice->config_line))->times++;
    }
    if (notice->kind != SEGUE_NOTICE_DROP && notice->kind != SEGUE_NOTICE_ENDED && notice->kind != SEGUE_NOTICE_EVENT) {
        entry_for(census, KEY_OF("name", notice->name))->times++;
        entry_for(census, KEY_OF("name", notice->cause))->times++;
    }
}

static bool is_music(const Census *census, const char *name)
{
    const Playable *playable = bank_playable(census->bank, name_id(name));
    return playable && (playable->kind == PLAY_SONG || playable->kind == PLAY_VIBE);
}

FrameSpan census_add(Census *census, const Journal *journal, uint64_t seed, uint64_t frames)
{
    const Counting counting = {census, seed};
    segue_notice music = {.name = "none"};
    FrameSpan rest = {0};
    uint64_t resting_since = 0;
    int64_t sounding = 0;
    census->runs++;
    census->frames += frames;
    for (uint32_t i = 0; i < journal->count; i++) {
        const segue_notice *notice = &journal->notices[i];
        count_notice(&counting, notice);
        if (notice->kind == SEGUE_NOTICE_MUSIC) {
            entry_for(census, KEY_OF("music", music.name))->frames += notice->frame - music.frame;
            music = *notice;
        } else if (notice->kind == SEGUE_NOTICE_START && is_music(census, notice->name) && sounding++ == 0) {
            keep_longer(&rest, resting_since, notice->frame);
        } else if (notice->kind == SEGUE_NOTICE_STOP && is_music(census, notice->name) && --sounding == 0) {
            resting_since = notice->frame;
        }
    }
    entry_for(census, KEY_OF("music", music.name))->frames += frames - music.frame;
    keep_longer(&rest, sounding == 0 ? resting_since : frames, frames);
    return rest;
}

const CensusEntry *census_of_music(const Census *census, const char *name)
{
    return entry_of(census, KEY_OF("music", name));
}

const CensusEntry *census_of_phrase(const Census *census, const char *vibe, const char *phrase)
{
    return entry_of(census, KEY_OF("phrase", vibe, phrase));
}

const CensusEntry *census_of_starts(const Census *census, const char *name)
{
    return entry_of(census, KEY_OF("starts", name));
}

const CensusEntry *census_of_file(const Census *census, const char *file)
{
    return entry_of(census, KEY_OF("file", file));
}

const CensusEntry *census_of_row(const Census *census, Place place)
{
    return entry_of(census, row_key(place.source ? place.source->path : NULL, place.line));
}

bool census_has_name(const Census *census, const char *name)
{
    return entry_of(census, KEY_OF("name", name))->times > 0;
}
