/* The last two rows of the screen: a hint, and the line being typed. */
#include "console/panels.h"

#include <string.h>

/* Pairs of a key and what it does, each followed by '|'. A pair that does not fit is left out. */
static void draw_keys(Pen *pen, const char *keys)
{
    while (*keys) {
        char pair[64];
        const size_t key = strcspn(keys, "|");
        const size_t length = key + 1 + strcspn(keys + key + 1, "|");
        (void)snprintf(pair, sizeof pair, "%.*s", (int)length, keys);
        if (text_width(pair) <= pen_room(pen)) {
            pen_format(pen, STYLE_ACCENT, "%.*s", (int)key, pair);
            pen_format(pen, STYLE_FAINT, " %s", pair + key + 1);
            pen_take(pen, 2);
        }
        keys += length + 1;
    }
}

static void draw_offers(const Completion *completion, Pen pen)
{
    char count[32];
    (void)snprintf(count, sizeof count, " %u/%u", completion->chosen + 1, completion->count);
    pen_text_last(&pen, STYLE_FAINT, count, 10);
    uint32_t first = completion->chosen;
    for (int room = pen_room(&pen) * 2 / 3 - text_width(completion->offers[first]);
         first > 0 && (room -= text_width(completion->offers[first - 1]) + 2) >= 0;) {
        first--;
    }
    for (uint32_t i = first; i < completion->count && pen_room(&pen) > 0; i++) {
        pen_text(&pen, i == completion->chosen ? STYLE_SELECTED : STYLE_PLAIN, completion->offers[i]);
        pen_take(&pen, 2);
    }
}

static void draw_hint(const Console *console, Pen pen)
{
    const Verb *verb = verb_being_typed(&console->line);
    char usage[VERB_USAGE_SIZE];
    if (console->mode == MODE_LISTS) {
        draw_keys(&pen, "Tab|next list|↑↓|select|");
        draw_keys(&pen, panel_spec(console->focus)->keys);
        draw_keys(&pen, "^S|save scene|^C|quit|");
    } else if (console->mode == MODE_NAMING_SAVE) {
        draw_keys(&pen, "Enter|save all that was played so far|Esc|cancel|");
    } else if (console->mode == MODE_CONFIRMING_SAVE) {
        draw_keys(&pen, "y|replace it|n|choose another name|");
    } else if (console->completion.count) {
        draw_offers(&console->completion, pen);
    } else if (verb) {
        pen_text(&pen, STYLE_ACCENT, verb_usage(verb, usage));
        pen_format(&pen, STYLE_FAINT, "  %s", verb->help);
    } else {
        draw_keys(&pen, "Esc|back to the lists|Tab|complete|↑↓|history|^S|save scene|^C|quit|");
    }
}

/* A long line slides to the left, to keep the cursor in view. */
static int draw_editor(const Editor *editor, Pen pen)
{
    char before[EDITOR_SIZE] = {0};
    memcpy(before, editor->text, editor->cursor);
    const int excess = text_width(before) + 2 - pen_room(&pen);
    pen_text(&pen, STYLE_STRONG, before + (excess > 0 ? text_fitting(before, excess + 1) : 0));
    const int cursor = pen.column;
    pen_text(&pen, STYLE_STRONG, editor->text + editor->cursor);
    return cursor;
}

int prompt_draw(const Console *console, Pen hint, Pen line)
{
    draw_hint(console, hint);
    switch (console->mode) {
    case MODE_TYPING:
        pen_text(&line, STYLE_ACCENT, "› ");
        return draw_editor(&console->line, line);
    case MODE_NAMING_SAVE:
        pen_text(&line, STYLE_ACCENT, "Save as: ");
        return draw_editor(&console->save_name, line);
    case MODE_CONFIRMING_SAVE:
        pen_format(&line, STYLE_WARNING, "Replace %s, which exists? ", console->save_name.text);
        return line.column;
    default:
        pen_text(&line, STYLE_FAINT, "› or just type a scene line");
        return -1;
    }
}
