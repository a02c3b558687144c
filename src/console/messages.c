/* A ring of messages, wrapped to the window as they are drawn. */
#include "console/messages.h"

#include <stdio.h>
#include <string.h>

#define LEAD_WIDTH     9
#define NARROWEST_LEAD 40
#define LINE_SIZE      (sizeof(Entry){0}.text + 16)

void messages_add(Messages *messages, const Entry *entry)
{
    const Entry *last = &messages->entries[(messages->count - 1) % MOST_MESSAGES];
    const bool repeats = messages->count && last->style == entry->style && strcmp(last->text, entry->text) == 0;
    const bool replaces = repeats || (messages->count && entry->topic && entry->topic == last->topic);
    const uint32_t times = repeats ? last->repeats + 1 : 1;
    messages->count += !replaces;
    Entry *place = &messages->entries[(messages->count - 1) % MOST_MESSAGES];
    *place = *entry;
    place->repeats = times;
}

/* Breaks at a space if there is one. Never 0, unless the text is empty. */
static size_t row_length(const char *text, int width)
{
    const size_t fitting = text_fitting(text, width < 2 ? 2 : width);
    size_t length = fitting;
    while (text[fitting] && length > 0 && text[length] != ' ') {
        length--;
    }
    return length ? length : fitting;
}

/* Returns the row after it. Only those from 0 to `rows` are drawn, counting from the pen's. */
static int draw_entry(const Entry *entry, Pen pen, int row, int rows)
{
    char text[LINE_SIZE];
    (void)snprintf(text, sizeof text, entry->repeats > 1 ? "%s  ×%u" : "%s", entry->text, entry->repeats);
    Pen lead = pen_take(&pen, pen_room(&pen) < NARROWEST_LEAD ? 0 : LEAD_WIDTH);
    lead.row += row;
    if (row >= 0 && row < rows) {
        pen_text(&lead, STYLE_FAINT, entry->lead);
    }
    for (const char *rest = text; *rest; row++) {
        const size_t length = row_length(rest, pen_room(&pen));
        Pen line = {pen.row + row, pen.column, pen.right};
        if (row >= 0 && row < rows) {
            pen_format(&line, entry->style, "%.*s", (int)length, rest);
        }
        rest += length + strspn(rest + length, " ");
    }
    return row;
}

static int draw_entries(const Messages *messages, Pen pen, int row, int rows)
{
    for (uint64_t i = messages->count > MOST_MESSAGES ? messages->count - MOST_MESSAGES : 0; i < messages->count; i++) {
        row = draw_entry(&messages->entries[i % MOST_MESSAGES], pen, row, rows);
    }
    return row;
}

int messages_rows(const Messages *messages, int width)
{
    return draw_entries(messages, (Pen){.right = width}, 0, 0);
}

void messages_draw(const Messages *messages, Pen pen, int rows, bool from_start)
{
    const int excess = from_start ? 0 : messages_rows(messages, pen_room(&pen)) - rows;
    draw_entries(messages, pen, excess > 0 ? -excess : 0, rows);
}
