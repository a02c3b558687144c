/* Gathers a run as the data that page/model.js reads. Texts are numbers in one list. */
#include "report/timeline.h"

#include "report/curves.h"
#include "report/page.h"
#include "report/preview.h"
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
    Guard guard;
    Arena arena;
    Texts texts;
    Quotes quotes;
    Curves curves;
    Preview preview;
    const Scene *scene;
    const char *config;
    const char *scene_title, *config_title, *seed; /* as the page shows them */
    uint32_t rate;
    json_t *notices, *verdicts, *lines;
    Start *starts;
    size_t start_count, start_capacity;
    Map due; /* from the key of each start that has come, to its index */
    bool failed;
};

/* Work that allocates from the arena. `given` is whatever the hook was given. */
typedef void (*Work)(Timeline *timeline, const void *given);

typedef struct {
    Timeline *timeline;
    Work work;
    const void *given;
} Attempt;

static const char *const kind_words[] = {
    [SEGUE_NOTICE_MARKER] = "marker", [SEGUE_NOTICE_CAPTION] = "caption", [SEGUE_NOTICE_RELOADED] = "reload",
    [SEGUE_NOTICE_MUSIC] = "music",   [SEGUE_NOTICE_EVENT] = "event",     [SEGUE_NOTICE_START] = "start",
    [SEGUE_NOTICE_STOP] = "stop",     [SEGUE_NOTICE_DROP] = "drop",       [SEGUE_NOTICE_ROUTE] = "route",
    [SEGUE_NOTICE_RULE] = "rule",     [SEGUE_NOTICE_LOOP] = "loop",
};

static void run_attempt(void *context)
{
    const Attempt *attempt = context;
    attempt->work(attempt->timeline, attempt->given);
}

/* Each hook has a guard of its own, so that running out of memory never jumps out of the engine. */
static void attempt(Timeline *timeline, Work work, const void *given)
{
    if (!timeline->failed && !guard_run(&timeline->guard, run_attempt, &(Attempt){timeline, work, given})) {
        timeline->failed = true;
    }
}

static uint64_t length_of(const Timeline *timeline)
{
    return frame_at(timeline->scene->end, timeline->rate);
}

void timeline_free(Timeline *timeline)
{
    if (timeline) {
        json_decref(timeline->notices);
        json_decref(timeline->verdicts);
        json_decref(timeline->lines);
        preview_free(&timeline->preview);
        memory_free(system_allocator(), timeline->starts);
        arena_free(&timeline->arena);
        memory_free(system_allocator(), timeline);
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
    Start *starts = memory_reserve(system_allocator(), timeline->starts, &timeline->start_capacity,
                                   timeline->start_count + 1, sizeof *starts);
    timeline->starts = starts ? starts : timeline->starts;
    timeline->failed |= !starts;
    if (!timeline->failed) {
        timeline->starts[timeline->start_count++] =
            (Start){KEY_OF(notice->name, notice->layer, notice->file, notice->emitter), notice->frame, gains, INFINITY};
    }
}

static void add_notice(Timeline *timeline, const void *given)
{
    const segue_notice *notice = given;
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

void timeline_notice(Timeline *timeline, const segue_notice *notice)
{
    attempt(timeline, add_notice, notice);
}

/* Of several voices that are alike, the one nearest its beginning is the new one. */
static void add_gains(Timeline *timeline, const void *given)
{
    const segue_voice *voice = given;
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

static void take_voice(void *user, const segue_voice *voice)
{
    attempt(user, add_gains, voice);
}

typedef struct {
    segue *engine;
    uint64_t frame;
} Step;

static void read_gains(Timeline *timeline, segue *engine, uint64_t frame)
{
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

static void add_step(Timeline *timeline, const void *given)
{
    const Step *step = given;
    curves_step(&timeline->curves, step->engine, step->frame);
    read_gains(timeline, step->engine, step->frame);
}

void timeline_step(Timeline *timeline, segue *engine, uint64_t frame)
{
    attempt(timeline, add_step, &(Step){engine, frame});
}

bool timeline_samples(Timeline *timeline, const float *samples, size_t frames)
{
    curves_hear(&timeline->curves, samples, frames);
    timeline->failed = timeline->failed || !preview_hear(&timeline->preview, samples, frames);
    return !timeline->failed;
}

static json_t *add_scene_line(Timeline *timeline, json_t *rows, const SceneLine *line)
{
    json_t *row = new_row(timeline, rows, frame_at(line->time, timeline->rate));
    append_line(timeline, row, timeline->scene->path, line->place.line);
    return row;
}

static void add_verdict(Timeline *timeline, const void *given)
{
    const Verdict *verdict = given;
    json_t *row = add_scene_line(timeline, timeline->verdicts, verdict->line);
    append(timeline, row, json_boolean(verdict->passed));
    append_text(timeline, row, verdict->found);
}

void timeline_verdict(Timeline *timeline, const Verdict *verdict)
{
    attempt(timeline, add_verdict, verdict);
}

/* A recorded game has movements and updates by the thousand, which explain no start. */
static bool is_worth_showing(const SceneLine *line)
{
    const segue_verb verb = line->command.verb;
    return line->verb->kind == LINE_COMMAND ? verb != SEGUE_MOVE && verb != SEGUE_LISTENER && verb != SEGUE_WAIT
                                            : line->verb->kind == LINE_SAVE || line->verb->kind == LINE_RELOAD;
}

static void begin(Timeline *timeline, const void *given)
{
    const RunPlan *plan = given;
    curves_init(&timeline->curves, &timeline->texts, length_of(timeline), timeline->rate);
    timeline->scene_title = texts_keep(&timeline->texts, timeline->scene->path);
    timeline->config_title = texts_keep(&timeline->texts, timeline->config);
    timeline->seed = arena_format(&timeline->arena, "%" PRIu64, plan->seed);
    for (const SceneLine *line = timeline->scene->first; line; line = line->next) {
        if (is_worth_showing(line)) {
            json_t *row = add_scene_line(timeline, timeline->lines, line);
            append_text(timeline, row, line->verb->words);
            append_text(timeline, row, line->command.name.text);
            append_text(timeline, row, line->command.emitter.text);
        }
    }
}

Timeline *timeline_create(const Scene *scene, const RunPlan *plan)
{
    Timeline *timeline = memory_zeroed(system_allocator(), 1, sizeof *timeline);
    if (!timeline) {
        return NULL;
    }
    *timeline = (Timeline){
        .arena = {.allocator = system_allocator(), .guard = &timeline->guard},
        .texts.arena = &timeline->arena,
        .quotes.texts = &timeline->texts,
        .scene = scene,
        .config = plan->desc.config,
        .rate = plan->rate,
        .notices = json_array(),
        .verdicts = json_array(),
        .lines = json_array(),
    };
    attempt(timeline, begin, plan);
    if (timeline->failed || !preview_begin(&timeline->preview, length_of(timeline), timeline->rate)) {
        timeline_free(timeline);
        return NULL;
    }
    return timeline;
}

bool timeline_write(Timeline *timeline, FILE *stream)
{
    if (timeline->failed || !preview_end(&timeline->preview)) {
        return false;
    }
    json_t *texts = json_pack("[n]");
    for (uint32_t i = 0; i < timeline->texts.count; i++) {
        append(timeline, texts, json_string(timeline->texts.items[i]));
    }
    Curves *curves = &timeline->curves;
    json_t *data = json_pack("{ss ss ss sI sI sI sI so so sO sO sO}", "scene", timeline->scene_title, "config",
                             timeline->config_title, "seed", timeline->seed, "rate", (json_int_t)timeline->rate,
                             "frames", (json_int_t)length_of(timeline), "period", (json_int_t)curves->period, "bucket",
                             (json_int_t)curves->bucket_frames, "texts", texts, "curves", curves_finish(curves),
                             "lines", timeline->lines, "notices", timeline->notices, "verdicts", timeline->verdicts);
    const PageContents contents = {data, curves->wave, curves->wave_size, timeline->preview.bytes,
                                   timeline->preview.size};
    const bool written = data && !timeline->failed && page_write(&contents, stream);
    json_decref(data);
    return written;
}
