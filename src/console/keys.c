/* What each key does, in each mode. */
#include "base/path.h"
#include "console/panels.h"

#include <errno.h>
#include <string.h>

#define PAGE_ROWS  10
#define FINE_STEP  0.1
#define MOST_TAKES 1000U

static void begin_saving(Console *console)
{
    char name[32];
    unsigned take = 0;
    do {
        (void)snprintf(name, sizeof name, "take_%u.scene", ++take);
    } while (take < MOST_TAKES && file_exists(name));
    editor_set(&console->save_name, name);
    console->mode = MODE_NAMING_SAVE;
}

static void end_saving(Console *console)
{
    console->mode = console->line.text[0] ? MODE_TYPING : MODE_LISTS;
}

static void save(Console *console, bool replace)
{
    Editor *name = &console->save_name;
    /* Also keeps a slip from replacing the config or its audio. */
    if (!path_ends_with(name->text, ".scene")) {
        editor_press(name, PRESS_END);
        editor_replace(name, name->cursor, ".scene");
    }
    if (name->overflowed) {
        console_log(console, STYLE_ERROR, "that name is too long");
    } else if (transcript_save(&console->transcript, live_time(console->live), name->text, replace)) {
        console_log(console, STYLE_GOOD, "saved %s", name->text);
        end_saving(console);
    } else if (errno == EEXIST && !replace) {
        console->mode = MODE_CONFIRMING_SAVE;
    } else {
        console_log(console, STYLE_ERROR, "cannot write '%s': %s", name->text, strerror(errno));
        console->mode = MODE_NAMING_SAVE;
    }
}

static void press_naming(Console *console, Key key)
{
    if (key == PRESS_ESCAPE) {
        end_saving(console);
    } else if (key == PRESS_ENTER && console->save_name.text[0]) {
        save(console, false);
    } else {
        editor_press(&console->save_name, key);
    }
}

static void press_confirming(Console *console, Key key)
{
    if (key == 'y' || key == 'Y') {
        save(console, true);
    } else if (key != PRESS_OTHER) {
        console->mode = MODE_NAMING_SAVE;
    }
}

/* One offer is taken at once. Of several, each press takes the next. */
static void complete(Console *console, bool forwards)
{
    Completion *completion = &console->completion;
    if (completion->count) {
        completion->chosen = (completion->chosen + (forwards ? 1 : completion->count - 1)) % completion->count;
    } else {
        completion_find(completion, &console->line, &console->catalogue, console->scene);
    }
    if (completion->count) {
        editor_replace(&console->line, completion->start, completion->offers[completion->chosen]);
    }
    if (completion->count == 1) {
        editor_press(&console->line, completion->ending);
        completion_clear(completion);
    }
}

static void enter_line(Console *console)
{
    const Editor *line = &console->line;
    if (line->overflowed) {
        console_log(console, STYLE_ERROR, "a typed line can hold %d bytes; put longer ones in a scene",
                    EDITOR_SIZE - 1);
    } else if (line->text[strspn(line->text, " ")]) {
        recall_add(&console->recall, line->text);
        console->aim = (Aim){0};
        console_submit(console, line->text);
    }
    editor_set(&console->line, "");
}

static void press_typing(Console *console, Key key)
{
    if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        complete(console, key == PRESS_TAB);
    } else if (key == PRESS_ENTER) {
        enter_line(console);
    } else if (key == PRESS_ESCAPE) {
        editor_set(&console->line, "");
        console->recall.depth = 0;
        console->mode = MODE_LISTS;
    } else if (key == PRESS_UP || key == CONTROL('P') || key == PRESS_DOWN || key == CONTROL('N')) {
        recall_step(&console->recall, &console->line, key == PRESS_UP || key == CONTROL('P'));
    } else {
        editor_press(&console->line, key);
    }
}

static int64_t rows_moved_by(Key key)
{
    static const Key moves[][2] = {
        {PRESS_UP, -1},          {PRESS_DOWN, 1},       {PRESS_PAGE_UP, -PAGE_ROWS}, {PRESS_PAGE_DOWN, PAGE_ROWS},
        {PRESS_HOME, INT32_MIN}, {PRESS_END, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        if (moves[i][0] == key) {
            return moves[i][1];
        }
    }
    return 0;
}

static void press_on_row(Console *console, Key key)
{
    const Panel panel = console->focus;
    const PanelSpec *spec = panel_spec(panel);
    panel_select(console, panel, rows_moved_by(key));
    if (!panel_count(console, panel)) {
        return;
    }
    const char *name = panel_row(console, panel, console->scrolls[panel].selected).name;
    if ((key == PRESS_ENTER || key == ' ') && spec->choose) {
        spec->choose(console, name);
    } else if ((key == PRESS_LEFT || key == PRESS_RIGHT) && spec->nudge) {
        spec->nudge(console, name, key == PRESS_LEFT ? -1 : 1);
    } else if ((key == PRESS_SHIFT_LEFT || key == PRESS_SHIFT_RIGHT) && spec->nudge) {
        spec->nudge(console, name, key == PRESS_SHIFT_LEFT ? -FINE_STEP : FINE_STEP);
    }
}

static void press_in_lists(Console *console, Key key)
{
    if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        panel_focus_next(console, key == PRESS_TAB);
        console->aim = (Aim){0};
    } else if ((key_is_text(key) && key != ' ') || key == CONTROL('P')) {
        console->mode = MODE_TYPING;
        press_typing(console, key);
    } else {
        press_on_row(console, key);
    }
}

void console_press(Console *console, Key key)
{
    if (key != PRESS_TAB && key != PRESS_BACK_TAB && key != PRESS_OTHER) {
        completion_clear(&console->completion);
    }
    if (console->mode == MODE_NAMING_SAVE) {
        press_naming(console, key);
    } else if (console->mode == MODE_CONFIRMING_SAVE) {
        press_confirming(console, key);
    } else if (key == CONTROL('S')) {
        begin_saving(console);
    } else if (key == CONTROL('D') && !console->line.text[0]) {
        console->finished = true;
    } else if (console->mode == MODE_TYPING) {
        press_typing(console, key);
    } else {
        press_in_lists(console, key);
    }
}
