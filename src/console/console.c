/* The console's life, and all that passes between it and the engine. */
#include "console/state.h"

#include "base/thread.h"

#include <math.h>
#include <string.h>

#define DRAW_NANOSECONDS UINT64_C(50000000)
/* So that a flood of input cannot hold up the engine's updates. */
#define MOST_KEYS_A_TICK 256

Console *console_new(const char *config)
{
    Console *console = terminal_prepare() ? memory_zeroed(system_allocator(), 1, sizeof *console) : NULL;
    if (console) {
        console->config = config;
    }
    return console;
}

bool console_start(Console *console, Live *live, Scene *scene, uint64_t seed)
{
    console->engine = live->performer.engine;
    console->live = live;
    console->scene = scene;
    console->problems.unheard = false;
    catalogue_read(&console->catalogue, console->engine);
    transcript_init(&console->transcript, seed, live->rate);
    return terminal_open();
}

void console_free(Console *console)
{
    if (!console) {
        return;
    }
    terminal_close();
    catalogue_free(&console->catalogue);
    transcript_free(&console->transcript);
    recall_free(&console->recall);
    completion_clear(&console->completion);
    memory_free(system_allocator(), (void *)console->pending);
    memory_free(system_allocator(), console);
}

const char *clock_text(double seconds, char text[CLOCK_SIZE])
{
    const unsigned tenths = (unsigned)(fabs(seconds) * 10);
    (void)snprintf(text, CLOCK_SIZE, "%s%u:%02u.%u", seconds < 0 ? "-" : "", tenths / 600, tenths / 10 % 60,
                   tenths % 10);
    return text;
}

void console_log(Console *console, Style style, const char *format, ...)
{
    Entry entry = {.style = style, .topic = console->topic};
    clock_text(ticks_to_seconds(live_time(console->live)), entry.lead);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(entry.text, sizeof entry.text, format, arguments);
    va_end(arguments);
    messages_add(&console->log, &entry);
}

static void log_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    if (diagnostic->line && strcmp(diagnostic->file, TYPED_PATH) != 0) {
        console_log(user, style_of(diagnostic->severity), "%s:%u: %s", diagnostic->file, diagnostic->line,
                    diagnostic->message);
    } else {
        console_log(user, style_of(diagnostic->severity), "%s", diagnostic->message);
    }
}

void console_take_problem(Console *console, const segue_diagnostic *diagnostic)
{
    problems_add(&console->problems, diagnostic);
}

static void take_reload(Console *console, uint64_t frame)
{
    problems_take_reload(&console->problems);
    catalogue_read(&console->catalogue, console->engine);
    if (!console->line_is_reloading) {
        transcript_add_reload(&console->transcript, (Ticks)frame * ticks_per_frame(console->live->rate));
    }
    console->line_is_reloading = false;
    console_log(console, STYLE_GOOD, "reloaded");
}

void console_take_notice(Console *console, const segue_notice *notice)
{
    const char *name = notice->name ? notice->name : "";
    const char *text = notice->text ? notice->text : "";
    if (notice->kind == SEGUE_NOTICE_RELOADED) {
        take_reload(console, notice->frame);
    } else if (notice->kind == SEGUE_NOTICE_CAPTION) {
        console_log(console, STYLE_ACCENT, "\"%s\"", text);
    } else if (notice->kind == SEGUE_NOTICE_DROP) {
        console_log(console, STYLE_WARNING, "dropped %s: %s", name, text);
    } else if (notice->kind == SEGUE_NOTICE_MARKER) {
        console_log(console, STYLE_FAINT, "marker %s", text);
    }
}

void console_take_line(Console *console, const SceneLine *line)
{
    if (line->verb->kind == LINE_EXPECT || line->verb->kind == LINE_UPDATE) {
        return;
    }
    const bool load_failed = console->problems.arriving && console->problems.error_count > 0;
    console->line_is_reloading |= line->verb->kind == LINE_RELOAD && !load_failed;
    transcript_add_line(&console->transcript, line, (Ticks)console->live->step * ticks_per_frame(console->live->rate));
    console_log(console, STYLE_PLAIN, "%.*s", (int)line->place.length, line->place.source->text + line->place.offset);
}

/* Returns false if its time has not come. */
static bool play_line(Console *console, const SceneLine *line)
{
    Live *live = console->live;
    const uint32_t refused = live->refused;
    if (line->verb->kind == LINE_END) {
        console->finished |= line->time <= live_time(live);
        return console->finished;
    }
    if (!live_offer(live, line, &console->scene->diagnostics)) {
        return false;
    }
    if (live->refused == refused) {
        console_take_line(console, line);
    }
    return true;
}

static void play_due_lines(Console *console)
{
    const SceneLine **pending = console->pending;
    size_t played = 0;
    while (played < console->pending_count && play_line(console, pending[played])) {
        played++;
    }
    if (played) {
        console->pending_count -= played;
        memmove((void *)pending, (void *)(pending + played), console->pending_count * sizeof(const SceneLine *));
    }
    scene_report(console->scene, log_diagnostic, console);
}

static void add_pending(Console *console, const SceneLine *line)
{
    const SceneLine **pending = memory_reserve(system_allocator(), (void *)console->pending, &console->pending_capacity,
                                               console->pending_count + 1, sizeof(const SceneLine *));
    if (!pending) {
        console_log(console, STYLE_ERROR, "%s", segue_result_text(SEGUE_ERROR_MEMORY));
        return;
    }
    size_t place = console->pending_count++;
    for (; place > 0 && pending[place - 1]->time > line->time; place--) {
        pending[place] = pending[place - 1];
    }
    pending[place] = line;
    console->pending = pending;
}

void console_submit(Console *console, const char *text)
{
    /* Unlike in a file, a line that waits for its time holds up only those that count from it. */
    console->scene->now = text[strspn(text, " ")] == '+' ? console->last_typed : 0;
    const SceneLine *line = live_read_typed(console->live, console->scene, text);
    if (line) {
        console->last_typed = line->time;
        add_pending(console, line);
    }
    play_due_lines(console);
}

bool console_tick(Console *console)
{
    console->problems.arriving = false;
    Key key = PRESS_NOTHING;
    for (int taken = 0; taken < MOST_KEYS_A_TICK && !console->finished && (key = terminal_key()) != PRESS_NOTHING;
         taken++) {
        console_press(console, key);
        console->next_draw = 0;
    }
    play_due_lines(console);
    if (wall_nanoseconds() >= console->next_draw) {
        screen_draw(console);
        console->next_draw = wall_nanoseconds() + DRAW_NANOSECONDS;
    }
    return !console->finished && !terminal_is_gone();
}
