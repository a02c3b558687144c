/* Line editing. libedit must drive the terminal itself, which curses owns here, and the fields of curses' own form
 * library have no history and lose the trailing space that completion needs. */
#include "console/editor.h"

#include "base/memory.h"

#include <string.h>
#include <utf8proc.h>

void editor_set(Editor *editor, const char *text)
{
    *editor = (Editor){0};
    editor_replace(editor, 0, text);
}

static void splice(Editor *editor, size_t start, size_t end, const char *text)
{
    const size_t size = strlen(text);
    const size_t tail = strlen(editor->text + end) + 1;
    if (start + size + tail > EDITOR_SIZE) {
        editor->overflowed = true;
        return;
    }
    memmove(editor->text + start + size, editor->text + end, tail);
    for (editor->cursor = start; *text; text++) {
        editor->text[editor->cursor++] = *text;
    }
    editor->overflowed &= editor->text[0] != '\0';
}

void editor_replace(Editor *editor, size_t start, const char *text)
{
    splice(editor, start, editor->cursor, text);
}

/* A combining mark goes with the letter before it. */
static bool starts_letter(const char *text)
{
    int32_t character = 0;
    return utf8proc_iterate((const uint8_t *)text, -1, &character) > 0 &&
           utf8proc_category(character) != UTF8PROC_CATEGORY_MN;
}

static size_t letter_before(const Editor *editor)
{
    size_t at = editor->cursor;
    while (at > 0 && !starts_letter(editor->text + --at)) {
    }
    return at;
}

static size_t letter_after(const Editor *editor)
{
    size_t at = editor->cursor;
    while (editor->text[at] && !starts_letter(editor->text + ++at)) {
    }
    return at;
}

static size_t word_before(const Editor *editor)
{
    size_t at = editor->cursor;
    while (at > 0 && editor->text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && editor->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void type_character(Editor *editor, Key key)
{
    uint8_t bytes[5] = {0};
    utf8proc_encode_char(key, bytes);
    editor_replace(editor, editor->cursor, (const char *)bytes);
}

void editor_press(Editor *editor, Key key)
{
    const size_t end = strlen(editor->text);
    if (key_is_text(key)) {
        type_character(editor, key);
    } else if (key == PRESS_LEFT || key == CONTROL('B')) {
        editor->cursor = letter_before(editor);
    } else if (key == PRESS_RIGHT || key == CONTROL('F')) {
        editor->cursor = letter_after(editor);
    } else if (key == PRESS_HOME || key == CONTROL('A')) {
        editor->cursor = 0;
    } else if (key == PRESS_END || key == CONTROL('E')) {
        editor->cursor = end;
    } else if (key == PRESS_BACKSPACE) {
        editor_replace(editor, letter_before(editor), "");
    } else if (key == PRESS_DELETE || key == CONTROL('D')) {
        splice(editor, editor->cursor, letter_after(editor), "");
    } else if (key == CONTROL('W')) {
        editor_replace(editor, word_before(editor), "");
    } else if (key == CONTROL('U')) {
        editor_replace(editor, 0, "");
    } else if (key == CONTROL('K')) {
        splice(editor, editor->cursor, end, "");
    }
}

void recall_add(Recall *recall, const char *line)
{
    recall->depth = 0;
    char *copy = recall->count && strcmp(recall->lines[0], line) == 0 ? NULL : memory_text(system_allocator(), line);
    if (!copy) {
        return;
    }
    if (recall->count == HISTORY_LINES) {
        memory_free(system_allocator(), recall->lines[--recall->count]);
    }
    memmove((void *)(recall->lines + 1), (void *)recall->lines, recall->count++ * sizeof *recall->lines);
    recall->lines[0] = copy;
}

void recall_step(Recall *recall, Editor *editor, bool back)
{
    if (recall->depth == (back ? recall->count : 0)) {
        return;
    }
    if (recall->depth == 0) {
        recall->draft = *editor;
    }
    recall->depth = back ? recall->depth + 1 : recall->depth - 1;
    if (recall->depth == 0) {
        *editor = recall->draft;
    } else {
        editor_set(editor, recall->lines[recall->depth - 1]);
    }
}

void recall_free(Recall *recall)
{
    while (recall->count > 0) {
        memory_free(system_allocator(), recall->lines[--recall->count]);
    }
}
