/* What the console's files share. */
#pragma once

#include "console/completion.h"
#include "console/console.h"
#include "console/problems.h"
#include "console/transcript.h"

typedef enum { MODE_LISTS, MODE_TYPING, MODE_NAMING_SAVE, MODE_CONFIRMING_SAVE } Mode;

/* In the order that Tab visits them. */
typedef enum { PANEL_MUSIC, PANEL_EVENTS, PANEL_SOUNDS, PANEL_PARAMETERS, PANEL_STEMS, PANEL_BUSES, PANEL_COUNT } Panel;

typedef struct {
    uint32_t selected, top;
} Scroll;

/* Where keys last sent a value. The engine may not have got there yet, and the next key carries on from here. */
typedef struct {
    NameId name;
    double value;
    Ticks until;
} Aim;

struct Console {
    const char *config;
    segue *engine;
    Live *live;
    Scene *scene;
    Catalogue catalogue;
    Transcript transcript;
    Messages log;
    Problems problems;
    bool line_is_reloading; /* the next reload is a `reload` line's, which the transcript has */

    const SceneLine **pending; /* typed, and not yet due; in order of time */
    size_t pending_count, pending_capacity;
    Ticks last_typed;
    NameId topic; /* of the line that a key is sending */

    Mode mode;
    Panel focus;
    Scroll scrolls[PANEL_COUNT];
    Aim aim;
    Editor line, save_name;
    Recall recall;
    Completion completion;

    uint64_t next_draw;
    bool finished;
};

/* console.c */
#define CLOCK_SIZE 16
const char *clock_text(double seconds, char text[CLOCK_SIZE]);
void console_log(Console *console, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Plays a scene line, now or at its time. What is wrong with it goes to the log. */
void console_submit(Console *console, const char *text);

/* keys.c */
void console_press(Console *console, Key key);

/* screen.c and prompt.c */
void screen_draw(Console *console);

/* Returns the cursor's column, or -1 to hide it. */
int prompt_draw(const Console *console, Pen hint, Pen line);
