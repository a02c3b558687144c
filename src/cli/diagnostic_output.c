/* A diagnostic as text, with its source line and a caret. */
#include "cli/diagnostic_output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

/* In characters: how much of a long line is shown, and how much of that comes before the caret. */
#define MOST_SHOWN  160
#define MOST_BEFORE 60
#define TAB_WIDTH   4

#define BOLD  "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

typedef struct {
    const char *name, *colour;
} SeverityStyle;

static const SeverityStyle severity_styles[] = {
    [SEGUE_SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEGUE_SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEGUE_SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

const char *severity_name(segue_severity severity)
{
    return severity_styles[severity].name;
}

static int32_t next_character(const char **text)
{
    int32_t character = -1;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += size > 0 ? size : 1;
    return size > 0 ? character : '?';
}

/* Returns how many cells it takes. Tabs become spaces, so that the caret does not depend on the terminal's stops. */
static int write_character(FILE *stream, int32_t character, int cell)
{
    if (character == '\t') {
        return fprintf(stream, "%*s", TAB_WIDTH - cell % TAB_WIDTH, "");
    }
    uint8_t bytes[4];
    (void)fwrite(bytes, 1, (size_t)utf8proc_encode_char(character, bytes), stream);
    return utf8proc_charwidth(character);
}

typedef struct {
    int before, marked;
} Cells;

static Cells write_source_line(FILE *stream, const segue_diagnostic *diagnostic)
{
    const char *text = diagnostic->source_line;
    uint32_t length = 0;
    for (const char *rest = text; *rest != '\0'; next_character(&rest)) {
        length++;
    }
    uint32_t caret = diagnostic->column > 0 ? diagnostic->column - 1 : 0;
    uint32_t first = length > MOST_SHOWN && caret > MOST_BEFORE ? caret - MOST_BEFORE : 0;
    int cell = first > 0 ? fprintf(stream, "...") : 0;
    Cells cells = {cell, 0};
    for (uint32_t at = 0; *text != '\0' && at < first + MOST_SHOWN; at++) {
        int32_t character = next_character(&text);
        int width = at < first ? 0 : write_character(stream, character, cell);
        cell += width;
        if (at < caret) {
            cells.before += width;
        } else if (at - caret < diagnostic->length) {
            cells.marked += width;
        }
    }
    (void)fputs(*text != '\0' ? "...\n" : "\n", stream);
    return cells;
}

static void write_excerpt(FILE *stream, const segue_diagnostic *diagnostic, bool colour)
{
    int margin = fprintf(stream, "%5u", diagnostic->line);
    (void)fputs(" | ", stream);
    Cells cells = write_source_line(stream, diagnostic);
    if (diagnostic->column == 0) {
        return;
    }
    (void)fprintf(stream, "%*s | %*s%s^", margin, "", cells.before, "", colour ? GREEN : "");
    for (int cell = 1; cell < cells.marked; cell++) {
        (void)fputc('~', stream);
    }
    (void)fputs(colour ? PLAIN "\n" : "\n", stream);
}

void write_diagnostic_text(FILE *stream, const segue_diagnostic *diagnostic, bool colour)
{
    const SeverityStyle *style = &severity_styles[diagnostic->severity];
    (void)fputs(colour ? BOLD : "", stream);
    (void)fputs(diagnostic->file != NULL && diagnostic->file[0] != '\0' ? diagnostic->file : "segue", stream);
    if (diagnostic->line > 0) {
        (void)fprintf(stream, ":%u", diagnostic->line);
    }
    if (diagnostic->line > 0 && diagnostic->column > 0) {
        (void)fprintf(stream, ":%u", diagnostic->column);
    }
    (void)fprintf(stream, ": %s%s:%s ", colour ? style->colour : "", style->name, colour ? PLAIN : "");
    (void)fputs(diagnostic->message, stream);
    if (diagnostic->severity != SEGUE_SEVERITY_NOTE && diagnostic->code != NULL) {
        (void)fprintf(stream, " [%s]", diagnostic->code);
    }
    (void)fputc('\n', stream);
    if (diagnostic->line > 0 && diagnostic->source_line != NULL) {
        write_excerpt(stream, diagnostic, colour);
    }
}

static bool wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && (no_colour == NULL || no_colour[0] == '\0') && terminal != NULL &&
           strcmp(terminal, "dumb") != 0;
}

void print_diagnostic(void *unused, const segue_diagnostic *diagnostic)
{
    (void)unused;
    write_diagnostic_text(stderr, diagnostic, wants_colour());
}
