/* Writes the trace through jansson. */
#include "cli/trace.h"

#include "base/excerpt.h"
#include "base/memory.h"
#include "syntax/quantity.h"

#include <errno.h>
#include <float.h>
#include <jansson.h>
#include <string.h>

/* Far more than a notice is ever early or late by. */
#define SETTLING_FRAMES 65536U

typedef struct TraceLine {
    uint64_t frame;
    json_t *object;
} TraceLine;

static const struct {
    const char *word;
    const char *text_key; /* what the notice's text is called */
} kinds[] = {
    [SEGUE_NOTICE_BEAT] = {"beat", "text"},       [SEGUE_NOTICE_BAR] = {"bar", "text"},
    [SEGUE_NOTICE_MARKER] = {"marker", "marker"}, [SEGUE_NOTICE_ENDED] = {"ended", "text"},
    [SEGUE_NOTICE_CAPTION] = {"caption", "text"}, [SEGUE_NOTICE_RELOADED] = {"reload", "text"},
    [SEGUE_NOTICE_MUSIC] = {"music", "why"},      [SEGUE_NOTICE_EVENT] = {"event", "text"},
    [SEGUE_NOTICE_START] = {"start", "text"},     [SEGUE_NOTICE_STOP] = {"stop", "why"},
    [SEGUE_NOTICE_DROP] = {"drop", "why"},        [SEGUE_NOTICE_ROUTE] = {"route", "sound"},
    [SEGUE_NOTICE_PHRASE] = {"phrase", "text"},   [SEGUE_NOTICE_RULE] = {"rule", "why"},
    [SEGUE_NOTICE_LOOP] = {"loop", "text"},
};

static void note_error(Trace *trace, int error)
{
    trace->error = trace->error ? trace->error : error;
}

static void put(Trace *trace, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        note_error(trace, ENOMEM);
    }
}

static void put_text(Trace *trace, json_t *object, const char *key, const char *text)
{
    json_t *string = text ? json_string(text) : NULL;
    if (text && !string) {
        /* A file's name need not be UTF-8, and JSON must be. */
        char harmless[EXCERPT_SIZE];
        copy_harmless(harmless, sizeof harmless, text, strlen(text));
        string = json_string(harmless);
    }
    if (text) {
        put(trace, object, key, string);
    }
}

static void put_whole(Trace *trace, json_t *object, const char *key, uint64_t number)
{
    if (number) {
        put(trace, object, key, json_integer((json_int_t)number));
    }
}

/* By way of its shortest spelling, so that 0.7F is written as 0.7. */
static void put_float(Trace *trace, json_t *object, const char *key, float number)
{
    char text[NUMBER_TEXT_SIZE];
    Quantity quantity = {0};
    number_text(number, text);
    put(trace, object, key, quantity_read(text, strlen(text), &quantity) ? json_real(quantity.number) : json_null());
}

static json_t *describe(Trace *trace, const segue_notice *notice)
{
    json_t *object = json_object();
    put(trace, object, "frame", json_integer((json_int_t)notice->frame));
    put_text(trace, object, "what", kinds[notice->kind].word);
    put_text(trace, object, "name", notice->name);
    put_text(trace, object, kinds[notice->kind].text_key, notice->text);
    put_text(trace, object, "file", notice->file);
    if (notice->kind == SEGUE_NOTICE_START) {
        put_float(trace, object, "volume", notice->volume);
        put_float(trace, object, "pitch", notice->pitch);
        put_float(trace, object, "pan", notice->pan);
        put(trace, object, "reverse", json_boolean(notice->reverse));
    }
    put_text(trace, object, "emitter", notice->emitter);
    put_text(trace, object, "phrase", notice->phrase);
    put_text(trace, object, "layer", notice->layer);
    put_text(trace, object, "bus", notice->bus);
    put_text(trace, object, "cause", notice->cause);
    put_text(trace, object, "inputs", notice->inputs);
    put_whole(trace, object, "bar", (uint64_t)notice->bar);
    put_whole(trace, object, "beat", (uint64_t)notice->beat);
    put_whole(trace, object, "handle", notice->handle);
    put_text(trace, object, "config_file", notice->config_file);
    put_whole(trace, object, "config_line", notice->config_line);
    return object;
}

static void write_before(Trace *trace, uint64_t frame)
{
    size_t done = 0;
    for (; done < trace->count && trace->lines[done].frame < frame; done++) {
        if (json_dumpf(trace->lines[done].object, trace->stream, JSON_REAL_PRECISION(FLT_DECIMAL_DIG)) != 0 ||
            fputc('\n', trace->stream) == EOF) {
            note_error(trace, ferror(trace->stream) ? errno : ENOMEM);
        }
        json_decref(trace->lines[done].object);
    }
    if (done) {
        trace->count -= done;
        memmove(trace->lines, trace->lines + done, trace->count * sizeof *trace->lines);
    }
}

void trace_add(Trace *trace, const segue_notice *notice)
{
    TraceLine *lines =
        memory_reserve(system_allocator(), trace->lines, &trace->capacity, trace->count + 1, sizeof *lines);
    if (!lines) {
        note_error(trace, ENOMEM);
        return;
    }
    trace->lines = lines;
    size_t at = trace->count++;
    for (; at > 0 && lines[at - 1].frame > notice->frame; at--) {
        lines[at] = lines[at - 1];
    }
    lines[at] = (TraceLine){notice->frame, describe(trace, notice)};
    if (notice->frame >= trace->next_flush + SETTLING_FRAMES) {
        write_before(trace, notice->frame - SETTLING_FRAMES);
        trace->next_flush = notice->frame;
    }
}

bool trace_finish(Trace *trace)
{
    write_before(trace, UINT64_MAX);
    if (fflush(trace->stream) != 0) {
        note_error(trace, errno);
    }
    errno = trace->error;
    return !trace->error;
}

void trace_free(Trace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        json_decref(trace->lines[i].object);
    }
    memory_free(system_allocator(), trace->lines);
}
