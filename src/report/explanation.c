/* Plays a scene up to a moment, and puts that moment into words. */
#include "report/explanation.h"

#include "base/name.h"
#include "report/journal.h"
#include "report/quotes.h"
#include "report/table.h"
#include "report/voice_list.h"

#include <inttypes.h>
#include <string.h>

#define RECENT_SECONDS 10U
#define MOST_ALIKE     3U

/* One reason, however often it came up. */
typedef struct {
    segue_notice latest;
    const char *line; /* as it was then, since a reload may follow */
    uint32_t times;
} Refusal;

/* The latest that one rule did. */
typedef struct {
    segue_notice latest;
    const char *line;
} RuleAct;

typedef struct {
    Arena arena;
    Texts texts;
    Quotes quotes;
    FILE *stream;
    const Scene *scene;
    const char *config, *music_line;
    uint64_t seed, moment, recent_from;
    Ticks time;
    uint32_t rate;
    segue_notice music; /* the latest change */
    Map row_inputs, refusal_places, act_places;
    RuleAct *acts;
    uint32_t act_count;
    Refusal *refusals;
    uint32_t refusal_count;
    TextTable waiting, idle;
    Map hold_counts;
    uint32_t holds_left_out;
    Map begun; /* plays that started a file in the last step */
    bool printed;
} Explanation;

static const char *line_of(Explanation *explanation, const segue_notice *notice)
{
    return arena_format(&explanation->arena, "%s: %s",
                        place_text(&explanation->arena, notice->config_file, notice->config_line),
                        quote_line(&explanation->quotes, notice->config_file, notice->config_line));
}

static void note_refusal(Explanation *explanation, const segue_notice *notice)
{
    /* All of a sound's Copies count as one. */
    const char *emitter = is_copy(notice->emitter) ? NULL : notice->emitter;
    const uint64_t key = KEY_OF(notice->name, notice->layer, emitter, notice->text, notice->config_file) +
                         2 * (uint64_t)notice->config_line;
    const uint32_t index =
        index_for(&explanation->refusal_places, &explanation->arena, key, explanation->refusal_count);
    if (index == explanation->refusal_count) {
        (void)APPEND(&explanation->arena, explanation->refusals, explanation->refusal_count);
    }
    explanation->refusals[index].latest = notice_kept(&explanation->texts, notice);
    explanation->refusals[index].line = line_of(explanation, notice);
    explanation->refusals[index].times++;
}

static void note_rule(Explanation *explanation, const segue_notice *notice)
{
    const uint32_t index =
        index_for(&explanation->act_places, &explanation->arena, name_id(notice->name), explanation->act_count);
    if (index == explanation->act_count) {
        (void)APPEND(&explanation->arena, explanation->acts, explanation->act_count);
    }
    explanation->acts[index] = (RuleAct){notice_kept(&explanation->texts, notice), line_of(explanation, notice)};
}

/* The same for a sound and its layers. */
static uint64_t play_key(const segue_notice *notice)
{
    return (name_id_of(notice->name, strcspn(notice->name, ".")) ^ KEY_OF(notice->emitter) ^ notice->handle << 1U) | 1U;
}

static void take_notice(void *user, const segue_notice *notice)
{
    Explanation *explanation = user;
    if (notice->kind == SEGUE_NOTICE_MUSIC && notice->frame < explanation->moment + SEGUE_STEP_FRAMES) {
        explanation->music = notice_kept(&explanation->texts, notice);
        explanation->music_line = line_of(explanation, notice);
    } else if (notice->kind == SEGUE_NOTICE_RELOADED) {
        quotes_follow_reload(&explanation->quotes, explanation->scene, explanation->config, notice->frame,
                             explanation->rate);
    } else if (notice->kind == SEGUE_NOTICE_DROP && notice->frame >= explanation->recent_from) {
        note_refusal(explanation, notice);
    } else if (notice->kind == SEGUE_NOTICE_RULE) {
        note_rule(explanation, notice);
    } else if (notice->kind == SEGUE_NOTICE_ROUTE && notice->inputs) {
        map_put_in(&explanation->row_inputs, &explanation->arena,
                   row_inputs_key(notice->config_file, notice->config_line, notice->emitter),
                   texts_number(&explanation->texts, notice->inputs));
    }
    if (notice->kind == SEGUE_NOTICE_START && notice->frame >= explanation->recent_from) {
        map_put_in(&explanation->begun, &explanation->arena, play_key(notice), 0);
    }
}

/* A short sound is over before anyone asks, so its missing layers are noted as it begins. */
static void take_missing_layer(void *user, const segue_hold *hold)
{
    Explanation *explanation = user;
    if (hold->kind == SEGUE_HOLD_LAYER && map_get(&explanation->begun, play_key(&hold->about)) != MAP_ABSENT) {
        note_refusal(explanation, &hold->about);
    }
}

static void add_reason(Explanation *explanation, TextTable *table, const segue_notice *about, const char *line,
                       const char *when)
{
    Arena *arena = &explanation->arena;
    ADD_ROW(table, arena_format(arena, "%s%s%s: %s%s",
                                title_of(arena, about->name, about->phrase, about->layer, about->emitter),
                                about->cause ? ", played by " : "", or_empty(about->cause), about->text, when));
    if (about->config_line) {
        ADD_ROW(table, arena_format(arena, "    %s", line));
    }
    if (about->inputs) {
        ADD_ROW(table, arena_format(arena, "    with %s", about->inputs));
    }
}

static void take_hold(void *user, const segue_hold *hold)
{
    Explanation *explanation = user;
    Arena *arena = &explanation->arena;
    const segue_notice *about = &hold->about;
    const uint64_t key = KEY_OF(about->name, about->layer, about->text, about->inputs);
    const uint32_t alike = index_for(&explanation->hold_counts, arena, key, 0);
    map_put_in(&explanation->hold_counts, arena, key, alike + 1);
    if (alike >= MOST_ALIKE) {
        explanation->holds_left_out++;
    } else if (hold->kind == SEGUE_HOLD_IDLE) {
        ADD_ROW(&explanation->idle, about->name, place_text(arena, about->config_file, about->config_line),
                arena_format(arena, "%s%s%s", about->text, about->inputs ? ", with " : "", or_empty(about->inputs)));
    } else {
        add_reason(explanation, &explanation->waiting, about, line_of(explanation, about),
                   hold->seconds > 0 ? arena_format(arena, ", for another %.2f s", hold->seconds) : "");
    }
}

static void print_refusals(Explanation *explanation)
{
    Arena *arena = &explanation->arena;
    TextTable table = {.arena = arena, .layout = "l"};
    for (uint32_t i = 0; i < explanation->refusal_count; i++) {
        const Refusal *refusal = &explanation->refusals[i];
        const double seconds = (double)refusal->latest.frame / explanation->rate;
        const bool counts = refusal->times > 1;
        add_reason(explanation, &table, &refusal->latest, refusal->line,
                   counts ? arena_format(arena, " (%u times, last at %.2f s)", (unsigned)refusal->times, seconds)
                          : arena_format(arena, " (at %.2f s)", seconds));
    }
    if (table.count == 0) {
        ADD_ROW(&table, "nothing");
    }
    text_table_print(&table, arena_format(arena, "Refused in the last %u s", RECENT_SECONDS), explanation->stream);
}

/* They come from the engine's own list, since a reload may have removed some that acted. */
static void print_rules(Explanation *explanation, segue *engine)
{
    TextTable table = {.arena = &explanation->arena, .layout = "l"};
    const char *name = NULL;
    for (uint32_t i = 0; (name = segue_name_at(engine, SEGUE_KIND_RULE, i)); i++) {
        const uint32_t index = map_get(&explanation->act_places, name_id(name));
        if (index == MAP_ABSENT) {
            continue;
        }
        segue_notice act = explanation->acts[index].latest;
        const bool holds = strcmp(act.text, "holds") == 0;
        if (holds || act.frame >= explanation->recent_from) {
            act.text = holds                           ? "it has held since"
                       : strcmp(act.text, "ends") == 0 ? "it stopped holding at"
                                                       : "it was played at";
            add_reason(explanation, &table, &act, explanation->acts[index].line,
                       arena_format(table.arena, " %.2f s", (double)act.frame / explanation->rate));
        }
    }
    text_table_print(&table, "Rules", explanation->stream);
}

static const char *music_reason(const char *word)
{
    static const char *const reasons[][2] = {
        {"game", "the game asked for it"},
        {"rule", "a rule asked for it"},
        {"next", "it came Next"},
        {"playlist", "its turn came"},
        {"interrupt", "it interrupts the music"},
        {"return", "an interruption ended"},
        {"restore", "a save was restored"},
        {"bridge", "it is a transition's Bridge"},
        {"end", "the music ran out"},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (strcmp(word, reasons[i][0]) == 0) {
            return reasons[i][1];
        }
    }
    return word;
}

static void print_music(Explanation *explanation, segue *engine)
{
    Arena *arena = &explanation->arena;
    TextTable table = {.arena = arena, .layout = "l"};
    segue_music_status music = {0};
    segue_get_music(engine, &music);
    const char *position =
        music.length > 0 ? arena_format(arena, ", at %.2f of %.2f s", music.seconds, music.length) : "";
    const char *bar = music.bar > 0 ? arena_format(arena, ", bar %d, beat %d", (int)music.bar, (int)music.beat) : "";
    ADD_ROW(&table,
            arena_format(arena, "%s%s%s%s%s, event %s", music.name ? music.name : "none",
                         music.playlist ? " in playlist " : "", or_empty(music.playlist), position, bar, music.event));
    const segue_notice *change = &explanation->music;
    if (change->text) {
        ADD_ROW(&table, arena_format(arena, "    since %.2f s, when %s", (double)change->frame / explanation->rate,
                                     music_reason(change->text)));
    }
    if (change->config_line) {
        ADD_ROW(&table, arena_format(arena, "    %s", explanation->music_line));
    }
    text_table_print(&table, "Music", explanation->stream);
}

static const char *value_text(Arena *arena, const segue_parameter_status *status)
{
    if (status->is_flag && (status->value == 0 || status->value == 1)) {
        return status->value == 1 ? "yes" : "no";
    }
    return status->choice ? status->choice : arena_format(arena, "%.5g", (double)status->value);
}

static void print_parameters(Explanation *explanation, segue *engine)
{
    enum { ACROSS = 3 };
    Arena *arena = &explanation->arena;
    TextTable table = {.arena = arena, .layout = "lll"};
    const char *cells[ACROSS] = {"", "", ""};
    const char *name = segue_name_at(engine, SEGUE_KIND_PARAMETER, 0);
    for (uint32_t i = 0; name; i++) {
        segue_parameter_status status = {0};
        segue_get_parameter(engine, name, &status);
        cells[i % ACROSS] = arena_format(arena, "%s = %s", name, value_text(arena, &status));
        name = segue_name_at(engine, SEGUE_KIND_PARAMETER, i + 1);
        if (!name || i % ACROSS == ACROSS - 1) {
            ADD_ROW(&table, cells[0], cells[1], cells[2]);
            cells[1] = cells[2] = "";
        }
    }
    text_table_print(&table, "Parameters", explanation->stream);
}

static void print_moment(Explanation *explanation, segue *engine)
{
    segue_settle(engine);
    segue_poll(engine);
    fprintf(explanation->stream, "At %.10g s, with seed %" PRIu64 "\n", ticks_to_seconds(explanation->time),
            explanation->seed);
    print_music(explanation, engine);
    print_rules(explanation, engine);
    voice_list_print(engine, &explanation->quotes, &explanation->row_inputs, explanation->stream);
    segue_each_hold(engine, take_hold, explanation);
    if (explanation->holds_left_out > 0) {
        ADD_ROW(&explanation->waiting,
                arena_format(&explanation->arena, "and %u more like these", (unsigned)explanation->holds_left_out));
    }
    text_table_print(&explanation->waiting, "Held back", explanation->stream);
    print_refusals(explanation);
    text_table_print(&explanation->idle, "Not acting", explanation->stream);
    print_parameters(explanation, engine);
}

static void take_step(void *user, segue *engine, uint64_t frame)
{
    Explanation *explanation = user;
    if (frame == explanation->moment) {
        print_moment(explanation, engine);
        explanation->printed = true;
    } else if (explanation->begun.count > 0) {
        segue_each_hold(engine, take_missing_layer, explanation);
    }
    map_clear(&explanation->begun);
}

static bool take_samples(void *user, const float *samples, size_t frames)
{
    (void)samples;
    (void)frames;
    return !((const Explanation *)user)->printed;
}

bool explanation_print(const Scene *scene, RunPlan plan, Ticks time, FILE *stream)
{
    const uint64_t moment = step_at(time, plan.rate);
    const uint64_t recent = (uint64_t)RECENT_SECONDS * plan.rate;
    Explanation explanation = {
        .arena = report_arena(),
        .texts.arena = &explanation.arena,
        .quotes.texts = &explanation.texts,
        .stream = stream,
        .scene = scene,
        .config = plan.desc.config,
        .seed = plan.seed,
        .moment = moment,
        .recent_from = moment > recent ? moment - recent : 0,
        .time = time,
        .rate = plan.rate,
        .waiting = {.arena = &explanation.arena, .layout = "l"},
        .idle = {.arena = &explanation.arena, .layout = "lll"},
    };
    plan.block = SEGUE_STEP_FRAMES;
    plan.hooks = (RunHooks){.user = &explanation, .notice = take_notice, .samples = take_samples, .step = take_step};
    const RunOutcome outcome = scene_run(scene, &plan);
    arena_free(&explanation.arena);
    return explanation.printed && outcome.refused == 0;
}
