/* The line being typed, and those typed before it. */
#pragma once

#include "console/terminal.h"

#include <stddef.h>

#define EDITOR_SIZE   2048
#define HISTORY_LINES 500

/* Zeros are an empty line. */
typedef struct {
    char text[EDITOR_SIZE]; /* UTF-8 */
    size_t cursor;          /* in bytes */
    bool overflowed;        /* something did not fit, so this is not the line that was meant */
} Editor;

void editor_set(Editor *editor, const char *text);

/* Puts text in place of what lies between `start` and the cursor. */
void editor_replace(Editor *editor, size_t start, const char *text);

/* Types a character, or does what an editing key does in a shell. Other keys do nothing. */
void editor_press(Editor *editor, Key key);

typedef struct {
    char *lines[HISTORY_LINES]; /* the newest first */
    size_t count;
    size_t depth; /* how far back the editor is; at 0 it has the draft */
    Editor draft;
} Recall;

void recall_add(Recall *recall, const char *line);
void recall_step(Recall *recall, Editor *editor, bool back);
void recall_free(Recall *recall);
