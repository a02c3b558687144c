/* Each list's rows, and the scene lines that its keys stand for. */
#include "console/panels.h"

#include "base/decibels.h"
#include "syntax/quantity.h"

#include <math.h>
#include <stdio.h>

#define METER_DECIBELS 60.0
#define VOLUME_STEP    5.0 /* percent */
#define STEPS_IN_RANGE 20.0
#define LOUD_PEAK      0.7F /* -3 dB */
#define AIM_LASTS      (3 * TICKS_PER_SECOND)

/* Sends `verb NAME VALUE`. The value is a choice if that is not null, and else the plain text. */
static void send(Console *console, const char *verb, const char *name, const char *choice, const char *plain)
{
    SceneText text = {.allocator = system_allocator()};
    scene_text_add_string(&text, verb);
    scene_text_add_string(&text, " ");
    if (name) {
        line_write_name(&text, name);
    }
    scene_text_add_string(&text, name && (choice || plain[0]) ? " " : "");
    if (choice) {
        line_write_name(&text, choice);
    } else {
        scene_text_add_string(&text, plain);
    }
    scene_text_add(&text, "", 1);
    if (!text.failed) {
        console_submit(console, text.bytes);
    }
    scene_text_free(&text);
}

/* A run of these takes one line of the log. */
static void send_aimed(Console *console, const char *verb, const char *name, const char *choice, const char *plain)
{
    console->topic = console->aim.name;
    send(console, verb, name, choice, plain);
    console->topic = 0;
}

static double aimed_value(const Console *console, const char *name, double present)
{
    const Aim *aim = &console->aim;
    return aim->name == name_id(name) && live_time(console->live) < aim->until ? aim->value : present;
}

static double aim_at(Console *console, const char *name, double value)
{
    console->aim = (Aim){name_id(name), value, live_time(console->live) + AIM_LASTS};
    return value;
}

/* Lands on a whole number of steps, so that values stay round. Adding zero turns -0 into 0. */
static double stepped(double value, double step, double least, double most)
{
    return fmin(fmax((floor(value / step + 1e-3) + 1) * step, least), most) + 0.0;
}

static segue_music_status music_now(const Console *console)
{
    segue_music_status music = {0};
    segue_get_music(console->engine, &music);
    return music;
}

static void describe_music(Console *console, uint32_t index, Row *row)
{
    (void)index;
    const segue_music_status music = music_now(console);
    const bool playing =
        row->name ? names_match(music.name, row->name) || names_match(music.playlist, row->name) : !music.name;
    row->name = row->name ? row->name : "none";
    row->mark = playing ? "●" : names_match(music.waiting, row->name) ? "○" : NULL;
}

static void choose_music(Console *console, const char *name)
{
    const bool is_none = names_match(name, "none");
    send(console, "music", is_none ? NULL : name, NULL, is_none ? name : "");
}

static void describe_event(Console *console, uint32_t index, Row *row)
{
    (void)index;
    const char *event = music_now(console).event;
    const bool both_default = is_default_event(row->name) && (!event || is_default_event(event));
    row->mark = both_default || names_match(event, row->name) ? "●" : NULL;
}

static void choose_event(Console *console, const char *name)
{
    send(console, "event", name, NULL, "");
}

static void describe_sound(Console *console, uint32_t index, Row *row)
{
    (void)index;
    uint32_t plays = 0;
    segue_count_playing(console->engine, row->name, &plays);
    row->mark = plays ? "●" : NULL;
}

static void choose_sound(Console *console, const char *name)
{
    send(console, "play", name, NULL, "");
}

static void nudge_sound(Console *console, const char *name, double steps)
{
    send(console, steps > 0 ? "play" : "stop", name, NULL, "");
}

static segue_parameter_status parameter_now(const Console *console, const char *name)
{
    segue_parameter_status status = {0};
    segue_get_parameter(console->engine, name, &status);
    return status;
}

static const char *flag_text(bool flag)
{
    return flag ? "yes" : "no";
}

/* As many as fit beside a bar, short of an exponent. */
static int digits_for(float value)
{
    if (fabsf(value) < 1) {
        return 2;
    }
    return fabsf(value) < 1e4F ? 4 : 6;
}

static void describe_parameter(Console *console, uint32_t index, Row *row)
{
    (void)index;
    const segue_parameter_status status = parameter_now(console, row->name);
    const double range = (double)status.most - status.least;
    row->style = STYLE_ACCENT;
    if (status.choice || status.is_flag) {
        (void)snprintf(row->value, sizeof row->value, "%s",
                       status.choice ? status.choice : flag_text(status.value > 0));
        return;
    }
    (void)snprintf(row->value, sizeof row->value, "%.*g", digits_for(status.value), status.value);
    row->has_bar = isfinite(range) && range > 0;
    row->share = row->has_bar ? ((double)status.value - status.least) / range : 0;
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double range)
{
    if (!isfinite(range) || range <= 0) {
        return 1;
    }
    const double rough = range / STEPS_IN_RANGE * 1.001;
    const double power = pow(10, floor(log10(rough)));
    return power * (rough >= 5 * power ? 5 : rough >= 2 * power ? 2 : 1);
}

static void nudge_parameter(Console *console, const char *name, double steps)
{
    const segue_parameter_status status = parameter_now(console, name);
    const double value = aimed_value(console, name, status.value);
    const uint32_t choices = status.is_flag ? 2 : status.choice_count;
    if (choices) {
        const uint32_t next = ((uint32_t)lround(value) + (steps > 0 ? 1 : choices - 1)) % choices;
        aim_at(console, name, next);
        send_aimed(console, "set", name, status.is_flag ? flag_text(next) : status.choices[next], "");
        return;
    }
    const double step = steps * round_step((double)status.most - status.least);
    char number[NUMBER_TEXT_SIZE];
    number_text((float)aim_at(console, name, stepped(value, step, status.least, status.most)), number);
    send_aimed(console, "set", name, NULL, number);
}

static void choose_parameter(Console *console, const char *name)
{
    const segue_parameter_status status = parameter_now(console, name);
    if (status.is_flag || status.choice_count) {
        nudge_parameter(console, name, 1);
        return;
    }
    SceneText text = {.allocator = system_allocator()};
    scene_text_add_string(&text, "set ");
    line_write_name(&text, name);
    scene_text_add(&text, " ", sizeof " ");
    editor_set(&console->line, text.failed ? "" : text.bytes);
    console->mode = MODE_TYPING;
    scene_text_free(&text);
}

static void describe_stem(Console *console, uint32_t index, Row *row)
{
    float volume = 0;
    row->name = "";
    segue_get_stem(console->engine, index, &row->name, &volume);
    row->has_bar = true;
    row->share = volume;
    (void)snprintf(row->value, sizeof row->value, "%.0f%%", volume * 100);
}

static segue_bus_status bus_now(const Console *console, const char *name)
{
    segue_bus_status status = {.user_volume = 1};
    segue_get_bus(console->engine, name, &status);
    return status;
}

static void describe_bus(Console *console, uint32_t index, Row *row)
{
    (void)index;
    const segue_bus_status status = bus_now(console, row->name);
    const double decibels = decibels_of(fmax(status.rms, 1e-9));
    row->has_bar = true;
    row->share = 1 + decibels / METER_DECIBELS;
    row->style = status.peak >= 1 ? STYLE_ERROR : status.peak >= LOUD_PEAK ? STYLE_WARNING : STYLE_GOOD;
    row->mark = status.user_volume < 1 ? "▾" : NULL;
    if (status.muted || status.paused) {
        (void)snprintf(row->value, sizeof row->value, "%s", status.muted ? "muted" : "paused");
    } else if (row->share > 0) {
        (void)snprintf(row->value, sizeof row->value, "%ld dB", lround(decibels));
    }
}

static void choose_bus(Console *console, const char *name)
{
    send(console, bus_now(console, name).muted ? "unmute" : "mute", name, NULL, "");
}

static void nudge_bus(Console *console, const char *name, double steps)
{
    const double percent = aimed_value(console, name, bus_now(console, name).user_volume * 100);
    char volume[NUMBER_TEXT_SIZE];
    (void)snprintf(volume, sizeof volume, "%g%%", aim_at(console, name, stepped(percent, steps * VOLUME_STEP, 0, 100)));
    send_aimed(console, "user", name, NULL, volume);
}

static const PanelSpec specs[PANEL_COUNT] = {
    [PANEL_MUSIC] = {"Music", "Enter|play|", MUSIC_KINDS, describe_music, choose_music, NULL},
    [PANEL_EVENTS] = {"Events", "Enter|switch|", KIND(EVENT), describe_event, choose_event, NULL},
    [PANEL_SOUNDS] = {"Sounds", "Enter|play|←|stop|", KIND(SOUND) | KIND(ROUTE), describe_sound, choose_sound,
                      nudge_sound},
    [PANEL_PARAMETERS] = {"Parameters", "←→|change|Enter|set|", KIND(PARAMETER), describe_parameter, choose_parameter,
                          nudge_parameter},
    [PANEL_STEMS] = {"Stems", "", 0, describe_stem, NULL, NULL},
    [PANEL_BUSES] = {"Buses", "←→|volume|Enter|mute|", KIND(BUS), describe_bus, choose_bus, nudge_bus},
};

const PanelSpec *panel_spec(Panel panel)
{
    return &specs[panel];
}

uint32_t panel_count(const Console *console, Panel panel)
{
    if (panel == PANEL_STEMS) {
        return music_now(console).stem_count;
    }
    const uint32_t count = catalogue_count(&console->catalogue, specs[panel].kinds);
    if (panel == PANEL_EVENTS && count == 1) {
        return 0; /* the default, with nothing to switch to */
    }
    return panel == PANEL_MUSIC && count ? count + 1 : count;
}

Row panel_row(Console *console, Panel panel, uint32_t index)
{
    Row row = {.name = catalogue_name(&console->catalogue, specs[panel].kinds, index), .style = STYLE_GOOD};
    specs[panel].describe(console, index, &row);
    return row;
}

void panel_select(Console *console, Panel panel, int64_t by)
{
    const int64_t last = (int64_t)panel_count(console, panel) - 1;
    const int64_t wanted = console->scrolls[panel].selected + by;
    console->scrolls[panel].selected = (uint32_t)(wanted < 0 || last < 0 ? 0 : wanted > last ? last : wanted);
}

void panel_focus_next(Console *console, bool forwards)
{
    for (int tried = 0; tried < PANEL_COUNT; tried++) {
        console->focus = (console->focus + (forwards ? 1 : PANEL_COUNT - 1)) % PANEL_COUNT;
        if (panel_count(console, console->focus)) {
            return;
        }
    }
}
