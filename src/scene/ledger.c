/* Keeps the frames of notices, under each question that they answer. */
#include "scene/ledger.h"

#include "base/draw.h"
#include "base/excerpt.h"
#include "base/name.h"
#include "scene/file_log.h"

#include <string.h>

/* In rising order. */
typedef struct FrameList {
    uint64_t *frames;
    size_t count, capacity;
} FrameList;

/* Zeros match anything. */
typedef struct {
    segue_notice_kind kind;
    uint64_t name, emitter, file;
    bool reversed;
} Question;

static uint64_t key_of(Question question)
{
    const Draw what = draw_with(draw_with(question.kind, question.name), question.emitter);
    return draw_with(draw_with(what, question.file), question.reversed) | 1U;
}

static uint64_t id_or_any(const char *name)
{
    return name ? name_id(name) : 0;
}

static uint64_t key_of_expectation(const Expectation *expectation)
{
    const segue_notice_kind kind = (segue_notice_kind)expectation->probe->variant;
    const char *name = expectation->name.text;
    return key_of((Question){kind, kind == SEGUE_NOTICE_CAPTION ? draw_with_text(0, name) : id_or_any(name),
                             id_or_any(expectation->emitter.text), id_or_any(expectation->file.text),
                             expectation->reversed});
}

bool ledger_ask(Ledger *ledger, const Expectation *expectation)
{
    const uint64_t key = key_of_expectation(expectation);
    if (map_get(&ledger->questions, key) != MAP_ABSENT) {
        return true;
    }
    FrameList *lists = memory_reserve(system_allocator(), ledger->lists, &ledger->list_capacity, ledger->list_count + 1,
                                      sizeof *lists);
    if (!lists) {
        return false;
    }
    ledger->lists = lists;
    lists[ledger->list_count] = (FrameList){0};
    return map_put(&ledger->questions, system_allocator(), key, (uint32_t)ledger->list_count++);
}

static bool answer(Ledger *ledger, Question question, uint64_t frame)
{
    const uint32_t index = map_get(&ledger->questions, key_of(question));
    if (index == MAP_ABSENT) {
        return true;
    }
    FrameList *list = &ledger->lists[index];
    uint64_t *frames = memory_reserve(system_allocator(), list->frames, &list->capacity, list->count + 1, sizeof frame);
    if (!frames) {
        return false;
    }
    list->frames = frames;
    size_t at = list->count++;
    for (; at > 0 && frames[at - 1] > frame; at--) {
        frames[at] = frames[at - 1];
    }
    frames[at] = frame;
    return true;
}

/* With and without its direction, its emitter, and each ending of its file's path. */
static bool answer_for_name(Ledger *ledger, const segue_notice *notice, uint64_t name)
{
    bool stored = true;
    for (int reversed = 0; reversed <= notice->reverse; reversed++) {
        for (int placed = 0; placed <= (notice->emitter != NULL); placed++) {
            Question question = {notice->kind, name, placed ? name_id(notice->emitter) : 0, 0, reversed};
            stored &= answer(ledger, question, notice->frame);
            for (const char *ending = notice->file; ending; ending = path_shorter_ending(ending)) {
                question.file = name_id(ending);
                stored &= answer(ledger, question, notice->frame);
            }
        }
    }
    return stored;
}

bool ledger_add(Ledger *ledger, const segue_notice *notice)
{
    if (notice->kind == SEGUE_NOTICE_CAPTION && notice->text) {
        copy_harmless(ledger->latest_caption, sizeof ledger->latest_caption, notice->text, strlen(notice->text));
        return answer(ledger, (Question){.kind = notice->kind, .name = draw_with_text(0, notice->text)}, notice->frame);
    }
    if (ledger->list_count == 0) {
        return true;
    }
    const uint64_t name = id_or_any(notice->name);
    const uint64_t cause = id_or_any(notice->cause);
    return answer_for_name(ledger, notice, 0) && (!name || answer_for_name(ledger, notice, name)) &&
           (!cause || cause == name || answer_for_name(ledger, notice, cause));
}

static size_t count_before(const FrameList *list, uint64_t frame)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->frames[middle] < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t ledger_count(const Ledger *ledger, const Expectation *expectation, uint64_t first, uint64_t end)
{
    const FrameList *list = &ledger->lists[map_get(&ledger->questions, key_of_expectation(expectation))];
    return end > first ? count_before(list, end) - count_before(list, first) : 0;
}

void ledger_free(Ledger *ledger)
{
    for (size_t i = 0; i < ledger->list_count; i++) {
        memory_free(system_allocator(), ledger->lists[i].frames);
    }
    memory_free(system_allocator(), ledger->lists);
    map_free(&ledger->questions, system_allocator());
}
