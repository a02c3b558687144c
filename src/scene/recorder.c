/* Writes what a game's tap sees as a scene. A call's time is known only once it lands, so calls wait here until then.
 */
#include "base/file.h"
#include "base/map.h"
#include "scene/line_write.h"

#include <stdio.h>
#include <string.h>

#define INDENT "    "

struct segue_recorder {
    Allocator allocator;
    FILE *file;
    SceneText calls;   /* lines that have not landed; a zero byte ends those of each update */
    size_t landed;     /* how many bytes of `calls` have been written */
    SceneText writing; /* goes to the file in one piece, so that a crash leaves whole lines */
    Map labels;        /* by handle */
    uint32_t label_count;
    uint64_t seed;
    uint32_t rate, written_rate; /* the second is 0 until the heading is written */
    uint64_t frame;              /* of the last line */
    segue_result result;
};

static void write_out(segue_recorder *recorder)
{
    SceneText *text = &recorder->writing;
    if (recorder->result == SEGUE_OK && (text->failed || recorder->calls.failed)) {
        recorder->result = SEGUE_ERROR_MEMORY;
    }
    if (recorder->result == SEGUE_OK && fwrite(text->bytes, 1, text->size, recorder->file) != text->size) {
        recorder->result = SEGUE_ERROR_FILE;
    }
    text->size = 0;
}

/* The heading waits for the first line, because attaching a device changes the rate after the engine has opened. */
static void add_time(segue_recorder *recorder, uint64_t frame)
{
    SceneText *text = &recorder->writing;
    if (!recorder->written_rate) {
        scene_text_add_heading(text, "A game's calls, recorded by Segue " SEGUE_VERSION, recorder->seed,
                               recorder->rate);
        recorder->written_rate = recorder->rate;
    }
    recorder->frame = frame > recorder->frame ? frame : recorder->frame;
    scene_text_add_whole(text, recorder->frame);
    scene_text_add_string(text, " frames\n");
}

static void note_open(segue_recorder *recorder, const segue_tap_event *event)
{
    if (recorder->written_rate && event->rate != recorder->rate) {
        scene_text_add_string(&recorder->writing, INDENT "inexact \"the output's rate changed\"\n");
        write_out(recorder);
    }
    recorder->seed = event->seed;
    recorder->rate = event->rate;
}

static void note_call(segue_recorder *recorder, const segue_tap_event *event)
{
    const segue_command *command = event->command;
    uint32_t label = 0;
    if (command->verb == SEGUE_STOP && command->handle) {
        label = map_get(&recorder->labels, command->handle);
    } else if (event->handle) {
        label = ++recorder->label_count;
        recorder->calls.failed |= !map_put(&recorder->labels, &recorder->allocator, event->handle, label);
    }
    const bool adds_nothing = (command->verb == SEGUE_POINTS || command->verb == SEGUE_LINE) && !command->point_count;
    if (label == MAP_ABSENT || adds_nothing) {
        return;
    }
    scene_text_add_string(&recorder->calls, INDENT);
    line_write(&recorder->calls, command, label);
    scene_text_add_string(&recorder->calls, "\n");
}

static void note_landing(segue_recorder *recorder, uint64_t frame)
{
    SceneText *calls = &recorder->calls;
    const size_t waiting = calls->size - recorder->landed;
    const size_t size = waiting ? strnlen(calls->bytes + recorder->landed, waiting) : 0;
    add_time(recorder, frame);
    if (size < waiting) {
        scene_text_add(&recorder->writing, calls->bytes + recorder->landed, size);
        recorder->landed += size + 1;
    }
    if (recorder->landed > calls->size / 2) {
        calls->size -= recorder->landed;
        memmove(calls->bytes, calls->bytes + recorder->landed, calls->size);
        recorder->landed = 0;
    }
    scene_text_add_string(&recorder->writing, INDENT "update\n");
    write_out(recorder);
}

static void note_wait(segue_recorder *recorder, const segue_tap_event *event)
{
    add_time(recorder, event->frame);
    scene_text_add_string(&recorder->writing, INDENT);
    line_write(&recorder->writing, event->command, 0);
    scene_text_add_string(&recorder->writing, "\n");
    write_out(recorder);
}

static void note_reload(segue_recorder *recorder, uint64_t frame)
{
    add_time(recorder, frame);
    scene_text_add_string(&recorder->writing, INDENT RELOADED_LINE "\n");
    write_out(recorder);
}

static void note_close(segue_recorder *recorder, uint64_t frame)
{
    add_time(recorder, frame);
    scene_text_add_string(&recorder->writing, INDENT "end\n");
    write_out(recorder);
}

static void observe(void *user, const segue_tap_event *event)
{
    segue_recorder *recorder = user;
    if (!recorder || recorder->result != SEGUE_OK) {
        return;
    }
    switch (event->kind) {
    case SEGUE_TAP_OPEN:
        note_open(recorder, event);
        break;
    case SEGUE_TAP_CALL:
        note_call(recorder, event);
        break;
    case SEGUE_TAP_SEND:
        scene_text_add(&recorder->calls, "", 1);
        break;
    case SEGUE_TAP_LAND:
        note_landing(recorder, event->frame);
        break;
    case SEGUE_TAP_WAIT:
        note_wait(recorder, event);
        break;
    case SEGUE_TAP_RELOAD:
        note_reload(recorder, event->frame);
        break;
    case SEGUE_TAP_CLOSE:
        note_close(recorder, event->frame);
        break;
    }
}

segue_recorder *segue_recorder_open(const char *path, const segue_allocator *allocator)
{
    const Allocator *source = allocator ? allocator : system_allocator();
    segue_recorder *recorder = path ? memory_zeroed(source, 1, sizeof *recorder) : NULL;
    if (!recorder) {
        return NULL;
    }
    recorder->allocator = *source;
    recorder->calls.allocator = recorder->writing.allocator = &recorder->allocator;
    recorder->file = file_create(path);
    if (!recorder->file) {
        memory_free(source, recorder);
        return NULL;
    }
    (void)setvbuf(recorder->file, NULL, _IONBF, 0);
    return recorder;
}

segue_tap segue_recorder_tap(segue_recorder *recorder)
{
    return (segue_tap){recorder, recorder ? observe : NULL};
}

segue_result segue_recorder_close(segue_recorder *recorder)
{
    if (!recorder) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const Allocator allocator = recorder->allocator;
    const bool closed = fclose(recorder->file) == 0;
    const segue_result result = closed ? recorder->result : SEGUE_ERROR_FILE;
    scene_text_free(&recorder->calls);
    scene_text_free(&recorder->writing);
    map_free(&recorder->labels, &allocator);
    memory_free(&allocator, recorder);
    return result;
}
