/* Sends a scene's commands, and keeps its labels and saves. */
#include "scene/performer.h"

#include <string.h>

typedef struct Save {
    void *data;
    size_t size;
} Save;

void performer_init(Performer *performer, segue *engine, uint32_t rate)
{
    *performer = (Performer){.engine = engine, .glides = {.engine = engine, .rate = rate}};
}

void performer_free(Performer *performer)
{
    for (size_t slot = 0; slot < performer->save_count; slot++) {
        segue_free(performer->engine, performer->saves[slot].data);
    }
    memory_free(system_allocator(), performer->saves);
    memory_free(system_allocator(), performer->handles);
    glides_free(&performer->glides);
}

/* Grows a table with zeros until it has an item at `index`. Null if memory runs out. */
static void *reach(void *items, size_t *count, size_t *capacity, size_t index, size_t size)
{
    char *grown = memory_reserve(system_allocator(), items, capacity, index + 1, size);
    if (grown && index >= *count) {
        memset(grown + *count * size, 0, (index + 1 - *count) * size);
        *count = index + 1;
    }
    return grown;
}

segue_handle performer_handle(const Performer *performer, uint32_t label)
{
    return label < performer->handle_count ? performer->handles[label] : 0;
}

static segue_result keep_handle(Performer *performer, uint32_t label, segue_handle handle)
{
    segue_handle *handles =
        reach(performer->handles, &performer->handle_count, &performer->handle_capacity, label, sizeof handle);
    if (!handles) {
        return SEGUE_ERROR_MEMORY;
    }
    performer->handles = handles;
    handles[label] = handle;
    return SEGUE_OK;
}

static segue_result save(Performer *performer, uint32_t slot)
{
    Save *saves = reach(performer->saves, &performer->save_count, &performer->save_capacity, slot, sizeof *saves);
    if (!saves) {
        return SEGUE_ERROR_MEMORY;
    }
    performer->saves = saves;
    segue_free(performer->engine, saves[slot].data);
    saves[slot] = (Save){0};
    return segue_save(performer->engine, &saves[slot].data, &saves[slot].size);
}

static segue_result send(Performer *performer, const SceneLine *line, uint64_t frame)
{
    segue_command command = line->command;
    const bool stops_label = command.verb == SEGUE_STOP && line->label;
    command.handle = stops_label ? performer_handle(performer, line->label) : 0;
    if (stops_label && !command.handle) {
        /* Its play was refused, and a stop with no handle would stop everything. */
        return SEGUE_OK;
    }
    if (line->slot && line->slot < performer->save_count) {
        command.data = performer->saves[line->slot].data;
        command.data_size = performer->saves[line->slot].size;
    }
    segue_handle handle = 0;
    const segue_result result = glides_send(&performer->glides, line, &command, frame, &handle);
    return result == SEGUE_OK && line->label && !stops_label ? keep_handle(performer, line->label, handle) : result;
}

void diagnose_refusal(Diagnostics *diagnostics, Place place, segue *engine, segue_result result)
{
    char reason[REASON_SIZE];
    diagnose_error(diagnostics, place, result == SEGUE_ERROR_UNKNOWN_NAME ? "unknown-name" : "refused", "%s",
                   result == SEGUE_ERROR_MEMORY ? segue_result_text(result)
                                                : segue_last_error(engine, reason, sizeof reason));
}

/* A flood is one mistake, however many lines it takes. Dropping the excess plays is what a game would hear too, so for
 * those it returns true, and `expect drops` counts them. */
static bool report_flood(Performer *performer, const SceneLine *line, uint64_t frame, Diagnostics *diagnostics)
{
    const bool is_news = frame >= performer->full_until;
    const bool is_play = line->command.verb == SEGUE_PLAY || line->command.verb == SEGUE_SAY;
    performer->full_until = frame + 1;
    if (is_news && is_play) {
        char reason[REASON_SIZE];
        diagnose_warning(diagnostics, line->place, "flood", "%s",
                         segue_last_error(performer->engine, reason, sizeof reason));
    } else if (is_news) {
        diagnose_refusal(diagnostics, line->place, performer->engine, SEGUE_ERROR_FULL);
    }
    return is_play;
}

bool performer_act(Performer *performer, const SceneLine *line, uint64_t frame, Diagnostics *diagnostics)
{
    segue_result result = SEGUE_OK;
    if (line->verb->kind == LINE_COMMAND) {
        result = send(performer, line, frame);
    } else if (line->verb->kind == LINE_SAVE) {
        result = save(performer, line->slot);
    } else if (line->verb->kind == LINE_RELOAD) {
        result = segue_reload(performer->engine, line->config);
    }
    if (result == SEGUE_ERROR_FULL) {
        return report_flood(performer, line, frame, diagnostics);
    }
    if (result != SEGUE_OK && result != SEGUE_ERROR_CONFIG) {
        diagnose_refusal(diagnostics, line->place, performer->engine, result);
        return false;
    }
    return true;
}
