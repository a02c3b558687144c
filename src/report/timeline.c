/* Gathers a run as the data that page/model.js reads. Texts are numbers in one list. */
#include "report/timeline.h"

#include "report/curves.h"
#include "report/page.h"
#include "report/quotes.h"
#include "report/voice_list.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A start whose voice has yet to be asked for its gains. */
typedef struct {
    uint64_t key, frame;
    json_t *gains;
    double seconds; /* in its file, of the voice that they were taken from */
} Start;

struct Timeline {
    Arena arena;
    Texts texts;
    Quotes quotes;
    Curves curves;
    const Scene *scene;
    const char *config;
    uint64_t seed;
    uint32_t rate;
    json_t *notices, *verdicts;
    Start *starts;
    size_t start_count, start_capacity;
    Map due;
    unsigned char *audio;
    size_t audio_size, audio_capacity;
    bool failed;
};

static const char *const kind_words[] = {
    [SEGUE_NOTICE_MARKER] = "marker", [SEGUE_NOTICE_CAPTION] = "caption", [SEGUE_NOTICE_RELOADED] = "reload",
    [SEGUE_NOTICE_MUSIC] = "music",   [SEGUE_NOTICE_EVENT] = "event",     [SEGUE_NOTICE_START] = "start",
    [SEGUE_NOTICE_STOP] = "stop",     [SEGUE_NOTICE_DROP] = "drop",       [SEGUE_NOTICE_ROUTE] = "route",
    [SEGUE_NOTICE_RULE] = "rule",     [SEGUE_NOTICE_LOOP] = "loop",
};

Timeline *timeline_create(const Scene *scene, const RunPlan *plan)
{
    Timeline *timeline = memory_zeroed(report_arena().allocator, 1, sizeof *timeline);
    *timeline = (Timeline){
        .arena = report_arena(),
        .texts.arena = &timeline->arena,
        .quotes.texts = &timeline->texts,
        .scene = scene,
        .config = plan->desc.config,
        .seed = plan->seed,
        .rate = plan->rate,
        .notices = json_array(),
        .verdicts = json_array(),
    };
    curves_init(&timeline->curves, &timeline->texts, frame_at(scene->end, plan->rate), plan->rate);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (timeline) {
        const Allocator *allocator = timeline->arena.allocator;
        json_decref(timeline->notices);
        json_decref(timeline->verdicts);
        memory_free(allocator, timeline->starts);
        memory_free(allocator, timeline->audio);
        arena_free(&timeline->arena);
        memory_free(allocator, timeline);
    }
}

static void append(Timeline *timeline, json_t *array, json_t *item)
{
    timeline->failed |= json_array_append_new(array, item) != 0;
}

static void append_text(Timeline *timeline, json_t *row, const char *text)
{
    append(timeline, row, json_integer(texts_number(&timeline->texts, text)));
}

static void append_line(Timeline *timeline, json_t *row, const char *file, uint32_t line)
{
    append_text(timeline, row, line ? file : NULL);
    append(timeline, row, json_integer(line));
    append_text(timeline, row, quote_line(&timeline->quotes, file, line));
}

static json_t *new_row(Timeline *timeline, json_t *rows, uint64_t frame)
{
    json_t *row = json_pack("[I]", (json_int_t)frame);
    append(timeline, rows, row);
    return timeline->failed ? NULL : row;
}

static void await_gains(Timeline *timeline, json_t *row, const segue_notice *notice)
{
    append(timeline, row, json_real(notice->pitch));
    append(timeline, row, json_real(notice->pan));
    append(timeline, row, json_integer(notice->reverse));
    json_t *gains = json_array();
    append(timeline, row, gains);
    if (!timeline->failed) {
        timeline->starts = memory_reserve(timeline->arena.allocator, timeline->starts, &timeline->start_capacity,
                                          timeline->start_count + 1, sizeof *timeline->starts);
        timeline->starts[timeline->start_count++] =
            (Start){KEY_OF(notice->name, notice->layer, notice->file, notice->emitter), notice->frame, gains, INFINITY};
    }
}

void timeline_notice(Timeline *timeline, const segue_notice *notice)
{
    const char *kind = (size_t)notice->kind < COUNT_OF(kind_words) ? kind_words[notice->kind] : NULL;
    if (!kind) {
        return;
    }
    if (notice->kind == SEGUE_NOTICE_RELOADED) {
        quotes_follow_reload(&timeline->quotes, timeline->scene, timeline->config, notice->frame, timeline->rate);
    }
    json_t *row = new_row(timeline, timeline->notices, notice->frame);
    append_line(timeline, row, notice->config_file, notice->config_line);
    const char *const texts[] = {kind,           notice->name,  notice->text, notice->emitter, notice->file,
                                 notice->phrase, notice->layer, notice->bus,  notice->cause,   notice->inputs};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        append_text(timeline, row, texts[i]);
    }
    append(timeline, row, json_integer((json_int_t)(notice->handle % INT32_MAX)));
    if (notice->kind == SEGUE_NOTICE_START) {
        await_gains(timeline, row, notice);
    }
}

/* Of several voices that are alike, the one nearest its beginning is the new one. */
static void take_voice(void *user, const segue_voice *voice)
{
    Timeline *timeline = user;
    const uint32_t index = map_get(&timeline->due, KEY_OF(voice->name, voice->layer, voice->file, voice->emitter));
    const double seconds = voice->reverse ? -voice->seconds : voice->seconds;
    if (index == MAP_ABSENT || seconds >= timeline->starts[index].seconds) {
        return;
    }
    json_t *gains = timeline->starts[index].gains;
    timeline->starts[index].seconds = seconds;
    json_array_clear(gains);
    for (const segue_gain *gain = voice->gains; gain < voice->gains + voice->gain_count; gain++) {
        if ((gain == voice->gains || gain_is_telling(gain)) && strcmp(gain->what, "fade") != 0) {
            append_line(timeline, gains, gain->config_file, gain->config_line);
            append_text(timeline, gains, stage_word(voice, gain));
            append_text(timeline, gains, gain->name);
            append(timeline, gains, json_real(gain->volume));
        }
    }
}

void timeline_step(Timeline *timeline, segue *engine, uint64_t frame)
{
    curves_step(&timeline->curves, engine, frame);
    for (uint32_t i = 0; i < timeline->start_count; i++) {
        if (timeline->starts[i].frame <= frame) {
            map_put_in(&timeline->due, &timeline->arena, timeline->starts[i].key, i);
        }
    }
    if (timeline->due.count == 0) {
        return;
    }
    segue_each_voice(engine, take_voice, timeline);
    map_clear(&timeline->due);
    size_t kept = 0;
    for (size_t i = 0; i < timeline->start_count; i++) {
        if (timeline->starts[i].frame > frame) {
            timeline->starts[kept++] = timeline->starts[i];
        }
    }
    timeline->start_count = kept;
}

void timeline_samples(Timeline *timeline, const float *samples, size_t frames)
{
    curves_hear(&timeline->curves, samples, frames);
}

static json_t *add_scene_line(Timeline *timeline, json_t *rows, const SceneLine *line)
{
    json_t *row = new_row(timeline, rows, frame_at(line->time, timeline->rate));
    append_line(timeline, row, timeline->scene->path, line->place.line);
    return row;
}

void timeline_verdict(Timeline *timeline, const Verdict *verdict)
{
    json_t *row = add_scene_line(timeline, timeline->verdicts, verdict->line);
    append(timeline, row, json_boolean(verdict->passed));
    append_text(timeline, row, verdict->found);
}

void timeline_audio(void *user, const void *bytes, size_t size)
{
    Timeline *timeline = user;
    timeline->audio = memory_reserve(timeline->arena.allocator, timeline->audio, &timeline->audio_capacity,
                                     timeline->audio_size + size + 1, 1);
    memcpy(timeline->audio + timeline->audio_size, bytes, size);
    timeline->audio_size += size;
}

/* A recorded game has movements and updates by the thousand, which explain no start. */
static bool is_worth_showing(const SceneLine *line)
{
    const segue_verb verb = line->command.verb;
    return line->verb->kind == LINE_COMMAND ? verb != SEGUE_MOVE && verb != SEGUE_LISTENER && verb != SEGUE_WAIT
                                            : line->verb->kind == LINE_SAVE || line->verb->kind == LINE_RELOAD;
}

static json_t *describe_scene(Timeline *timeline)
{
    json_t *rows = json_array();
    for (const SceneLine *line = timeline->scene->first; line; line = line->next) {
        if (is_worth_showing(line)) {
            json_t *row = add_scene_line(timeline, rows, line);
            append_text(timeline, row, line->verb->words);
            append_text(timeline, row, line->command.name.text);
            append_text(timeline, row, line->command.emitter.text);
        }
    }
    return rows;
}

bool timeline_write(Timeline *timeline, FILE *stream)
{
    json_t *curves = curves_finish(&timeline->curves);
    json_t *scene = describe_scene(timeline);
    const char *scene_path = texts_keep(&timeline->texts, timeline->scene->path);
    const char *config = texts_keep(&timeline->texts, timeline->config);
    json_t *texts = json_pack("[n]");
    for (uint32_t i = 0; i < timeline->texts.count; i++) {
        append(timeline, texts, json_string(timeline->texts.items[i]));
    }
    json_t *data = json_pack(
        "{ss ss ss sI sI sI sI so so so sO sO}", "scene", scene_path, "config", config, "seed",
        arena_format(&timeline->arena, "%" PRIu64, timeline->seed), "rate", (json_int_t)timeline->rate, "frames",
        (json_int_t)frame_at(timeline->scene->end, timeline->rate), "period", (json_int_t)timeline->curves.period,
        "bucket", (json_int_t)timeline->curves.bucket_frames, "texts", texts, "curves", curves, "lines", scene,
        "notices", timeline->notices, "verdicts", timeline->verdicts);
    const PageContents contents = {data, timeline->curves.wave, timeline->curves.wave_size, timeline->audio,
                                   timeline->audio_size};
    const bool written = data && !timeline->failed && page_write(&contents, stream);
    json_decref(data);
    return written;
}
