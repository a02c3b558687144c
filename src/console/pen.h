/* Drawing on one row of the screen. Nothing passes the pen's right edge, and no text can act on the terminal. */
#pragma once

#include "base/arena.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_FAINT,
    STYLE_STRONG,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_ERROR,
    STYLE_SELECTED,
    STYLE_BANNER,
    STYLE_COUNT,
} Style;

typedef struct {
    int row, column, right;
} Pen;

void styles_init(void);

/* In cells. */
int text_width(const char *text);

/* How many bytes of the text fit in so many cells. */
size_t text_fitting(const char *text, int width);

static inline int pen_room(const Pen *pen)
{
    return pen->right - pen->column;
}

/* These cut a part off the start or the end of the pen, as wide as there is room for, and return it. */
Pen pen_take(Pen *pen, int width);
Pen pen_take_last(Pen *pen, int width);

/* Text that does not fit ends in an ellipsis. */
void pen_text(Pen *pen, Style style, const char *text);
void pen_format(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* At the right edge, which it moves in. It draws nothing unless the whole text fits, with `spare` cells left over. */
void pen_text_last(Pen *pen, Style style, const char *text, int spare);

/* These use up the pen. */
void pen_fill(Pen *pen, Style style, const char *symbol);
void pen_bar(Pen *pen, Style style, double share);
