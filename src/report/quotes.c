/* Finds lines in the designer's files. */
#include "report/quotes.h"

#include "base/file.h"
#include "syntax/text.h"

#include <string.h>

typedef struct QuotedFile {
    const char **lines;
    uint32_t count;
} QuotedFile;

static void close_up(char *line)
{
    char *kept = line;
    for (const char *at = line + strspn(line, " \t"); *at;) {
        const size_t spaces = strspn(at, " \t");
        if (spaces == 0) {
            *kept++ = *at++;
        } else if (*(at += spaces)) {
            *kept++ = ' ';
        }
    }
    *kept = '\0';
}

static void read_lines(QuotedFile *file, Arena *arena, const char *path)
{
    char *text = NULL;
    size_t size = 0;
    if (file_read_all(system_files(), path, INT32_MAX, arena, &text, &size) != READ_OK) {
        return;
    }
    const char *end = text + text_tidy(text, size);
    for (char *line = text; line < end;) {
        char *line_end = line + strcspn(line, "\n");
        *line_end = '\0';
        close_up(line);
        *APPEND(arena, file->lines, file->count) = line;
        line = line_end + 1;
    }
}

void quotes_follow_reload(Quotes *quotes, const Scene *scene, const char *config, uint64_t frame, uint32_t rate)
{
    for (const SceneLine *line = scene->first; line && frame_at(line->time, rate) <= frame; line = line->next) {
        quotes->stand_in = line->verb->kind == LINE_RELOAD ? line->config : quotes->stand_in;
    }
    quotes->config = config;
    map_clear(&quotes->files);
}

const char *quote_line(Quotes *quotes, const char *file, uint32_t line)
{
    if (!file || line == 0) {
        return "";
    }
    Arena *arena = quotes->texts->arena;
    const uint32_t index = index_for(&quotes->files, arena, KEY_OF(file), quotes->count);
    if (index == quotes->count) {
        const bool is_replaced = quotes->stand_in && file_is_same(file, quotes->config);
        read_lines(APPEND(arena, quotes->items, quotes->count), arena, is_replaced ? quotes->stand_in : file);
    }
    const QuotedFile *quoted = &quotes->items[index];
    return line <= quoted->count ? texts_keep(quotes->texts, quoted->lines[line - 1]) : "";
}
