/* Writes reports into the ring. */
#include "seq/state.h"

/* Keeps the largest notice within what the ring promises to fit. */
#define LONGEST_TEXT 400

uint64_t frame_after(const Seq *seq, Ticks delay)
{
    const int64_t frame = (int64_t)seq->frame + ticks_nearest(delay, seq->frame_ticks);
    return frame < 0 ? 0 : (uint64_t)frame;
}

void report(Seq *seq, Report fact)
{
    Report *record = ring_stage(seq->reports, sizeof(Report));
    if (record != NULL) {
        *record = fact;
    }
}

static size_t kept_length(const char *text)
{
    size_t length = strnlen(text, LONGEST_TEXT);
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return length;
}

static void post(Seq *seq, ReportKind kind, segue_notice notice)
{
    const char **texts[] = {&notice.name,  &notice.text, &notice.emitter, &notice.file,        &notice.phrase,
                            &notice.layer, &notice.bus,  &notice.cause,   &notice.config_file, &notice.inputs};
    size_t size = sizeof(NoticeReport);
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        size += *texts[index] == NULL ? 0 : kept_length(*texts[index]) + 1;
    }
    /* The trace gives way first, so that it cannot crowd out a beat or the end of a song. */
    const size_t reserve = seq->report_reserve + (notice.kind >= SEGUE_NOTICE_START ? seq->report_reserve / 4 : 0);
    NoticeReport *record = ring_room(seq->reports) >= reserve + ring_cost(size) ? ring_stage(seq->reports, size) : NULL;
    if (record == NULL) {
        seq->lost_notices++;
        return;
    }
    char *next = record->text;
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        if (*texts[index] != NULL) {
            const size_t length = kept_length(*texts[index]);
            memcpy(next, *texts[index], length);
            next[length] = '\0';
            *texts[index] = next;
            next += length + 1;
        }
    }
    record->report = (Report){.kind = kind, .frame = notice.frame};
    record->notice = notice;
}

void notify(Seq *seq, const segue_notice *notice)
{
    if (seq->trace || notice->kind < SEGUE_NOTICE_START) {
        post(seq, REPORT_NOTICE, *notice);
    }
}

void notice_decided_at(segue_notice *notice, Place place)
{
    if (place.source != NULL) {
        notice->config_file = place.source->path;
        notice->config_line = place.line;
    }
}

segue_notice notice_about(const Seq *seq, segue_notice_kind kind, const Named *named)
{
    segue_notice notice = {.kind = kind, .frame = seq->frame};
    if (named != NULL) {
        notice.name = named->name;
        notice_decided_at(&notice, named->place);
    }
    return notice;
}

void notify_no_room(Seq *seq, const Named *named)
{
    segue_notice notice = notice_about(seq, SEGUE_NOTICE_DROP, named);
    notice.text = "too many things are playing: raise max_instances";
    seq->dropped_plays++;
    notify(seq, &notice);
}

void notify_overflow(Seq *seq, const Named *named, const char *why)
{
    segue_notice notice = notice_about(seq, SEGUE_NOTICE_DROP, named);
    notice.name = named != NULL ? notice.name : "none";
    notice.text = why;
    seq->overflows++;
    post(seq, REPORT_NOTICE, notice);
}

void notify_ended(Seq *seq, const Playable *playable, Ticks delay)
{
    segue_notice notice = notice_about(seq, SEGUE_NOTICE_ENDED, &playable->named);
    notice.frame = frame_after(seq, delay);
    notify(seq, &notice);
}

static bool is_waiting(const Seq *seq, NameId id)
{
    for (uint32_t index = 0; index < seq->waiting_count; index++) {
        if (seq->waiting[index] == id) {
            return true;
        }
    }
    return false;
}

void seq_make_wait(Seq *seq, NameId id)
{
    if (seq->waiting_count < COUNT_OF(seq->waiting)) {
        seq->waiting[seq->waiting_count++] = id;
    }
}

bool audio_ready(Seq *seq, const Named *named, bool pages_ready)
{
    if (is_waiting(seq, named->id)) {
        return false;
    }
    if (!pages_ready) {
        seq_make_wait(seq, named->id);
        post(seq, REPORT_WAITED, (segue_notice){.frame = seq->frame, .name = named->name});
    }
    return pages_ready;
}
