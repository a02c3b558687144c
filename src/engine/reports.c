/* Reads the sequencer's reports, and hands the game its notices. */
#include "engine/engine.h"

#include <string.h>

static void tell(segue *engine, const segue_notice *notice, bool with_callbacks)
{
    if (with_callbacks && engine->desc.on_notice != NULL) {
        mutex_unlock(&engine->lock);
        engine->desc.on_notice(engine->desc.user, notice);
        mutex_lock(&engine->lock);
    }
}

/* From the oldest config that knows it, since a reload may be what ended it. */
static const char *name_played(const segue *engine, NameId id)
{
    for (const Config *config = engine->oldest; config != NULL; config = config->newer) {
        const Playable *playable = bank_playable(config->bank, id);
        if (playable != NULL) {
            return playable->named.name;
        }
    }
    return "";
}

static void tell_ended(segue *engine, const Report *report, bool with_callbacks)
{
    const HandleSlot *slot = handle_find(&engine->handles, report->handle);
    const segue_notice notice = {.kind = SEGUE_NOTICE_ENDED,
                                 .frame = report->frame,
                                 .handle = report->handle,
                                 .name = slot != NULL ? name_played(engine, slot->name) : ""};
    handle_close(&engine->handles, &engine->loader.allocator, report->handle);
    tell(engine, &notice, with_callbacks);
}

static void tell_notice(segue *engine, const NoticeReport *report, bool with_callbacks)
{
    segue_notice notice = report->notice;
    if (notice.kind == SEGUE_NOTICE_CAPTION && notice.text == NULL) {
        const HandleSlot *slot = handle_find(&engine->handles, notice.handle);
        notice.text = slot != NULL && slot->speech != NULL ? slot->speech : "";
    }
    if (notice.kind == SEGUE_NOTICE_RELOADED) {
        engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_RELOAD, .frame = notice.frame});
    }
    tell(engine, &notice, with_callbacks);
}

static void take(segue *engine, const Report *report, bool with_callbacks)
{
    const NoticeReport *with_notice = (const NoticeReport *)report;
    engine->outbox.owed_reports -= report->kind > REPORT_ENDED;
    switch (report->kind) {
    case REPORT_NOTICE:
        tell_notice(engine, with_notice, with_callbacks);
        break;
    case REPORT_WAITED:
        engine_tap(engine, (segue_tap_event){
                               .kind = SEGUE_TAP_WAIT,
                               .frame = report->frame,
                               .command = &(segue_command){.verb = SEGUE_WAIT, .name.text = with_notice->notice.name}});
        break;
    case REPORT_ENDED:
        tell_ended(engine, report, with_callbacks);
        break;
    case REPORT_LANDED:
        engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_LAND, .frame = report->frame});
        break;
    case REPORT_STAGE_RETIRED:
        engine_retire(engine);
        break;
    case REPORT_SAVE_RETURNED:
        save_returned(engine, report->save);
        break;
    }
}

static void tell_flood(segue *engine, bool with_callbacks)
{
    Outbox *outbox = &engine->outbox;
    const uint64_t frame = outbox->untold_count > 0 ? renderer_published(engine)->seq.frame : 0;
    /* A callback that plays something adds to the list, and that waits for the next update. */
    const size_t count = outbox->untold_count;
    for (size_t index = 0; index < count; index++) {
        const segue_notice notice = {.kind = SEGUE_NOTICE_DROP,
                                     .frame = frame,
                                     .name = name_played(engine, outbox->untold_drops[index]),
                                     .text = "too many plays at once"};
        tell(engine, &notice, with_callbacks);
    }
    if (count > 0) {
        outbox->untold_count -= count;
        memmove(outbox->untold_drops, outbox->untold_drops + count, outbox->untold_count * sizeof(NameId));
    }
}

void reports_deliver(segue *engine, bool with_callbacks)
{
    mutex_lock(&engine->lock);
    if (!engine->delivering) {
        engine->delivering = true;
        for (const Report *report = ring_peek(&engine->reports); report != NULL; report = ring_peek(&engine->reports)) {
            take(engine, report, with_callbacks);
            ring_pop(&engine->reports);
        }
        tell_flood(engine, with_callbacks);
        engine->delivering = false;
    }
    mutex_unlock(&engine->lock);
}
