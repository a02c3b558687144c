/* Shares the window among the console's parts, and draws them. */
#include "base/path.h"
#include "console/panels.h"

#include <curses.h>
#include <inttypes.h>
#include <string.h>

#define FIXED_ROWS      5 /* three above the bands, and two below */
#define LEAST_BAND_ROWS 3
#define LOG_ROWS        6
#define GUTTER          2
#define NARROWEST_SHARE 12
#define MARK_WIDTH      2
#define VALUE_WIDTH     7
#define NARROWEST_BAR   4

typedef enum { BAND_METERS, BAND_LISTS, BAND_PROBLEMS, BAND_LOG, BAND_COUNT } Band;

static int least(int left, int right)
{
    return left < right ? left : right;
}

static Pen pen_on_row(int row)
{
    return (Pen){row, least(1, COLS - 1), COLS - 1};
}

static void draw_banner(const Console *console)
{
    segue_stats stats = {0};
    segue_get_stats(console->engine, &stats);
    Pen pen = {0, 0, COLS};
    Pen whole = pen;
    pen_fill(&whole, STYLE_BANNER, " ");
    char clock[CLOCK_SIZE];
    char text[96];
    (void)snprintf(text, sizeof text, "   %s ", clock_text((double)stats.frame / console->live->rate, clock));
    pen_text_last(&pen, STYLE_BANNER, text, 8);
    const uint64_t counts[] = {stats.voices, stats.virtual_voices, stats.dropped_plays, stats.underruns,
                               console->pending_count};
    static const char *const counted[] = {"voices", "silent", "dropped", "underruns", "lines waiting"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        (void)snprintf(text, sizeof text, "   %s %" PRIu64, counted[i], counts[i]);
        if (counts[i] || i == 0) {
            pen_text_last(&pen, STYLE_BANNER, text, i ? 20 : 8);
        }
    }
    const bool has_room = text_width(console->config) + (int)sizeof " Segue · " <= pen_room(&pen);
    pen_format(&pen, STYLE_BANNER, " Segue · %s", has_room ? console->config : path_name(console->config));
}

static void draw_song(const segue_music_status *music, Pen pen)
{
    if (music->event && text_width(music->event) + 8 <= pen_room(&pen) * 2 / 3) {
        pen_text_last(&pen, STYLE_STRONG, music->event, 0);
        pen_text_last(&pen, STYLE_FAINT, "  event ", 0);
    }
    pen_text(&pen, music->name ? STYLE_STRONG : STYLE_FAINT, music->name ? music->title : "No music");
    if (music->name && strcmp(music->title, music->name) != 0) {
        pen_format(&pen, STYLE_FAINT, "  %s", music->name);
    }
    if (music->playlist) {
        pen_format(&pen, STYLE_FAINT, "  in %s", music->playlist);
    }
    if (music->waiting) {
        pen_format(&pen, STYLE_WARNING, "  → %s", music->waiting);
    }
}

static void draw_position(const segue_music_status *music, Pen pen)
{
    char text[64];
    char clocks[2][CLOCK_SIZE];
    if (music->beat) {
        (void)snprintf(text, sizeof text, "  bar %-3d beat %d", (int)music->bar, (int)music->beat);
        pen_text_last(&pen, music->beat_phase < 0.3F ? STYLE_STRONG : STYLE_PLAIN, text, 7);
    }
    if (music->length > 0) {
        pen_format(&pen, STYLE_PLAIN, "%s ", clock_text(music->seconds, clocks[0]));
        (void)snprintf(text, sizeof text, " %s", clock_text(music->length, clocks[1]));
        pen_text_last(&pen, STYLE_FAINT, text, NARROWEST_BAR);
        pen_bar(&pen, STYLE_ACCENT, music->seconds / music->length);
    } else if (music->name) {
        pen_text(&pen, STYLE_PLAIN, clock_text(music->seconds, clocks[0]));
    }
}

static void draw_heading(Pen pen, Style style, const char *title, const char *aside)
{
    pen_text(&pen, style, title);
    pen_take(&pen, 1);
    pen_text_last(&pen, STYLE_FAINT, aside, 0);
    pen_fill(&pen, STYLE_FAINT, "─");
}

static void draw_row(const Row *row, Pen pen, int name_width, bool selected)
{
    Pen mark = pen_take(&pen, MARK_WIDTH);
    pen_text(&mark, row->style, row->mark ? row->mark : "");
    Pen name = pen_take(&pen, row->value[0] || row->has_bar ? name_width : pen_room(&pen));
    pen_text(&name, selected ? STYLE_SELECTED : STYLE_PLAIN, row->name);
    if (selected) {
        pen_fill(&name, STYLE_SELECTED, " ");
    }
    pen_take(&pen, 1);
    if (row->has_bar && pen_room(&pen) >= VALUE_WIDTH + NARROWEST_BAR && text_width(row->value) < VALUE_WIDTH) {
        Pen value = pen_take_last(&pen, VALUE_WIDTH);
        pen_text_last(&value, STYLE_PLAIN, row->value, 0);
        pen_bar(&pen, row->style, row->share);
    } else {
        pen_text(&pen, row->style == STYLE_ACCENT ? STYLE_ACCENT : STYLE_PLAIN, row->value);
    }
}

/* Returns how many rows are in view. */
static uint32_t scroll_to_selection(Scroll *scroll, uint32_t count, uint32_t room)
{
    const uint32_t shown = count < room ? count : room;
    scroll->top = scroll->selected >= scroll->top + shown ? scroll->selected + 1 - shown : scroll->top;
    scroll->top = scroll->selected < scroll->top ? scroll->selected : scroll->top;
    scroll->top = scroll->top + shown > count ? count - shown : scroll->top;
    return shown;
}

static void draw_panel(Console *console, Panel panel, Pen pen, int rows)
{
    panel_select(console, panel, 0);
    Scroll *scroll = &console->scrolls[panel];
    const uint32_t count = panel_count(console, panel);
    const uint32_t shown = scroll_to_selection(scroll, count, (uint32_t)rows - 1);
    const bool focused = panel == console->focus && console->mode == MODE_LISTS;
    char aside[32] = "";
    if (shown < count) {
        (void)snprintf(aside, sizeof aside, " %u/%u", scroll->selected + 1, count);
    }
    draw_heading(pen, focused ? STYLE_ACCENT : STYLE_STRONG, panel_spec(panel)->title, aside);
    if (!count) {
        pen_text(&(Pen){pen.row + 1, pen.column, pen.right}, STYLE_FAINT, "  no song is playing");
    }
    int name_width = 0;
    for (uint32_t i = 0; i < shown; i++) {
        const int width = text_width(panel_row(console, panel, scroll->top + i).name);
        name_width = width > name_width ? width : name_width;
    }
    name_width = least(name_width, pen_room(&pen) - MARK_WIDTH - VALUE_WIDTH - 1);
    for (uint32_t i = 0; i < shown; i++) {
        const Row row = panel_row(console, panel, scroll->top + i);
        pen.row++;
        draw_row(&row, pen, name_width, focused && scroll->top + i == scroll->selected);
    }
}

static Band band_of(Panel panel)
{
    return panel >= PANEL_STEMS ? BAND_METERS : BAND_LISTS;
}

/* Of its band's width. The stems keep their place between songs, so that nothing jumps. */
static int shares_of(const Console *console, Panel panel, Band band)
{
    const bool shown =
        panel == PANEL_STEMS ? catalogue_count(&console->catalogue, KIND(SONG)) : panel_count(console, panel);
    return band_of(panel) != band || !shown ? 0 : panel >= PANEL_PARAMETERS ? 2 : 1;
}

/* Where they do not fit side by side, the band shows one: the focused one, if it has that. */
static void draw_panels(Console *console, Band band, Pen pen, int rows)
{
    int shares = 0;
    Panel alone = console->focus;
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        shares += shares_of(console, panel, band);
        alone =
            band_of(alone) != band && shares_of(console, panel, band) && panel_count(console, panel) ? panel : alone;
    }
    if (pen_room(&pen) < shares * NARROWEST_SHARE) {
        draw_panel(console, alone, pen, rows);
        return;
    }
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        const int share = shares_of(console, panel, band);
        if (share) {
            draw_panel(console, panel, pen_take(&pen, (pen_room(&pen) + GUTTER) * share / shares - GUTTER), rows);
            pen_take(&pen, GUTTER);
            shares -= share;
        }
    }
}

/* Errors stop a reload, so warnings must not push them out of view. */
static const Messages *problems_shown(const Problems *problems)
{
    return problems->error_count ? &problems->errors : &problems->warnings;
}

static void draw_problems(const Problems *problems, Pen pen, int rows)
{
    char title[96];
    const uint32_t count = problems->error_count ? problems->error_count : problems->warning_count;
    (void)snprintf(title, sizeof title, "%u %s%s%s", count, problems->error_count ? "error" : "warning",
                   count == 1 ? "" : "s", problems->error_count ? ": the last good config plays on" : "");
    const bool cut = messages_rows(problems_shown(problems), pen_room(&pen)) >= rows;
    draw_heading(pen, problems->error_count ? STYLE_ERROR : STYLE_WARNING, title,
                 cut ? " `segue check` lists all" : "");
    pen.row++;
    messages_draw(problems_shown(problems), pen, rows - 1, true);
}

static void wish_for_rows(const Console *console, int wishes[BAND_COUNT])
{
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        const int count = (int)panel_count(console, panel);
        int *wish = &wishes[band_of(panel)];
        *wish = count && count >= *wish ? count + 1 : *wish;
    }
    const Pen pen = pen_on_row(0);
    const int problem_rows = messages_rows(problems_shown(&console->problems), pen_room(&pen));
    wishes[BAND_PROBLEMS] = problem_rows ? problem_rows + 1 : 0;
    wishes[BAND_LOG] = LOG_ROWS;
}

/* Each band gets enough to be of use, the most urgent first. Then they grow in turn, and the log takes what is left. */
static void share_rows(const Console *console, int spare, int rows[BAND_COUNT])
{
    int wishes[BAND_COUNT] = {0};
    wish_for_rows(console, wishes);
    const Band focused = band_of(console->focus);
    const bool typing = console->mode != MODE_LISTS;
    const Band order[BAND_COUNT] = {BAND_PROBLEMS, typing ? BAND_LOG : focused, typing ? focused : BAND_LOG,
                                    focused == BAND_LISTS ? BAND_METERS : BAND_LISTS};
    for (size_t i = 0; i < BAND_COUNT && spare > 1; i++) {
        rows[order[i]] = least(least(wishes[order[i]], LEAST_BAND_ROWS), spare);
        spare -= rows[order[i]];
    }
    for (int before = 0; before != spare;) {
        before = spare;
        for (Band band = 0; band < BAND_COUNT && spare > 0; band++) {
            const bool grows = rows[band] && rows[band] < wishes[band];
            rows[band] += grows;
            spare -= grows;
        }
    }
    rows[BAND_LOG] += spare;
}

static void draw_bands(Console *console, int row, int spare)
{
    int rows[BAND_COUNT] = {0};
    share_rows(console, spare, rows);
    for (Band band = 0; band < BAND_COUNT; row += rows[band++]) {
        if (rows[band] < 2) {
            continue;
        }
        if (band == BAND_PROBLEMS) {
            draw_problems(&console->problems, pen_on_row(row), rows[band]);
        } else if (band == BAND_LOG) {
            draw_heading(pen_on_row(row), STYLE_STRONG, "Log", "");
            messages_draw(&console->log, pen_on_row(row + 1), rows[band] - 1, false);
        } else {
            draw_panels(console, band, pen_on_row(row), rows[band]);
        }
    }
}

void screen_draw(Console *console)
{
    if (!panel_count(console, console->focus)) {
        panel_focus_next(console, true);
    }
    segue_music_status music = {0};
    segue_get_music(console->engine, &music);
    erase();
    if (LINES >= FIXED_ROWS) {
        draw_banner(console);
        draw_song(&music, pen_on_row(1));
        draw_position(&music, pen_on_row(2));
        draw_bands(console, 3, LINES - FIXED_ROWS);
    }
    const int cursor = prompt_draw(console, pen_on_row(LINES - 2), pen_on_row(LINES - 1));
    curs_set(cursor >= 0);
    move(LINES - 1, cursor < 0 ? 0 : cursor);
    refresh();
}
