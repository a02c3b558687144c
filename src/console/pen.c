/* Text and bars, through curses' wide characters. */
#include "console/pen.h"

#include <curses.h>
#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>
#include <wchar.h>

#define FORMATTED_SIZE 1024

typedef struct {
    attr_t attributes;
    short colour;
} Look;

#define USUAL_COLOUR (-1)

static const Look looks[STYLE_COUNT] = {
    [STYLE_PLAIN] = {A_NORMAL, USUAL_COLOUR},   [STYLE_FAINT] = {A_DIM, USUAL_COLOUR},
    [STYLE_STRONG] = {A_BOLD, USUAL_COLOUR},    [STYLE_ACCENT] = {A_NORMAL, COLOR_CYAN},
    [STYLE_GOOD] = {A_NORMAL, COLOR_GREEN},     [STYLE_WARNING] = {A_NORMAL, COLOR_YELLOW},
    [STYLE_ERROR] = {A_BOLD, COLOR_RED},        [STYLE_SELECTED] = {A_REVERSE, COLOR_CYAN},
    [STYLE_BANNER] = {A_REVERSE, USUAL_COLOUR},
};

/* Without colours, the pairs stay undefined and only the attributes show. */
void styles_init(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && no_colour[0]) || !has_colors() || start_color() == ERR || use_default_colors() == ERR) {
        return;
    }
    for (int style = 1; style < STYLE_COUNT; style++) {
        init_pair((short)style, looks[style].colour, USUAL_COLOUR);
    }
}

/* For a terminal whose character set lacks what the console draws with. */
static wchar_t plain_stand_in(wchar_t character)
{
    static const wchar_t fancy[] = L"━─●○…·›→←↑↓×▸▾▴";
    static const wchar_t plain[] = L"=-*o~->><^vx>v^";
    const wchar_t *found = wcschr(fancy, character);
    return found ? plain[found - fancy] : L'?';
}

/* Takes one character, and gives what is safe to show for it. */
static wchar_t next_shown(const char **text)
{
    int32_t character = 0;
    const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += size > 0 ? size : 1;
    if (character == '\t' || character == '\n') {
        return L' ';
    }
    if (size <= 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CF) {
        return L'?';
    }
    return wcwidth((wchar_t)character) < 0 ? plain_stand_in((wchar_t)character) : (wchar_t)character;
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        width += wcwidth(next_shown(&text));
    }
    return width;
}

size_t text_fitting(const char *text, int width)
{
    const char *end = text;
    for (const char *next = text; *next && (width -= wcwidth(next_shown(&next))) >= 0;) {
        end = next;
    }
    return (size_t)(end - text);
}

static int within_room(const Pen *pen, int width)
{
    return width < 0 ? 0 : width < pen_room(pen) ? width : pen_room(pen);
}

Pen pen_take(Pen *pen, int width)
{
    const Pen part = {pen->row, pen->column, pen->column + within_room(pen, width)};
    pen->column = part.right;
    return part;
}

Pen pen_take_last(Pen *pen, int width)
{
    const Pen part = {pen->row, pen->right - within_room(pen, width), pen->right};
    pen->right = part.column;
    return part;
}

static void put(Pen *pen, Style style, const char *text, size_t size)
{
    if (move(pen->row, pen->column) == ERR) {
        return;
    }
    attr_set(looks[style].attributes, (short)((int)style < COLOR_PAIRS ? style : 0), NULL);
    for (const char *end = text + size; text < end;) {
        const wchar_t character = next_shown(&text);
        addnwstr(&character, 1);
        pen->column += wcwidth(character);
    }
}

void pen_text(Pen *pen, Style style, const char *text)
{
    const size_t size = text_fitting(text, pen_room(pen));
    if (!text[size]) {
        put(pen, style, text, size);
    } else if (pen_room(pen) > 0) {
        put(pen, style, text, text_fitting(text, pen_room(pen) - 1));
        put(pen, style, "…", sizeof "…" - 1);
        pen->column = pen->right;
    }
}

void pen_format(Pen *pen, Style style, const char *format, ...)
{
    char text[FORMATTED_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_text(pen, style, text);
}

void pen_text_last(Pen *pen, Style style, const char *text, int spare)
{
    if (text_width(text) + spare <= pen_room(pen)) {
        Pen part = pen_take_last(pen, text_width(text));
        pen_text(&part, style, text);
    }
}

void pen_fill(Pen *pen, Style style, const char *symbol)
{
    for (int left = pen_room(pen); left > 0; left--) {
        pen_text(pen, style, symbol);
    }
}

void pen_bar(Pen *pen, Style style, double share)
{
    Pen filled = pen_take(pen, (int)lround(fmin(fmax(share, 0), 1) * pen_room(pen)));
    pen_fill(&filled, style, "━");
    pen_fill(pen, STYLE_FAINT, "─");
}
