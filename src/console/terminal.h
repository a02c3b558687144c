/* Taking over the terminal, reading its keys, and giving it back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A key is a Unicode character, or one of these. Arrows and the like come as themselves, never as escapes. */
typedef int32_t Key;
enum {
    PRESS_NOTHING = -1,
    PRESS_ESCAPE = 27,
    PRESS_ENTER = 0x110000,
    PRESS_TAB,
    PRESS_BACK_TAB,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_OTHER,
};

#define CONTROL(letter) ((letter) - 'A' + 1)

static inline bool key_is_text(Key key)
{
    return key >= ' ' && key < PRESS_ENTER && (key < 0x7f || key >= 0xa0);
}

/* Whether input and output are a terminal that this process has to itself. If so, it also sets the locale. */
bool terminal_prepare(void);

/* False, with nothing changed, if the terminal cannot move its cursor. */
bool terminal_open(void);
void terminal_close(void);

/* Never waits. */
Key terminal_key(void);

bool terminal_is_gone(void);
