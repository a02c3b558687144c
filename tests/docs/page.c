/* Reads as much of Markdown as the project's pages use. */
#include "page.h"

#include "base/ascii.h"
#include "base/path.h"

#include <string.h>

#define FENCE "```"

bool is_example(const Part *part, const char *language)
{
    return part->kind == PART_EXAMPLE && strcmp(part->language, language) == 0;
}

/* As GitHub makes it. */
static const char *anchor_of(const char *heading)
{
    char *anchor = scratch_alloc(strlen(heading) + 1, 1);
    char *end = anchor;
    for (heading += strspn(heading, "# "); *heading; heading++) {
        const char letter = ascii_lower(*heading);
        if (letter == ' ') {
            *end++ = '-';
        } else if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", letter)) {
            *end++ = letter;
        }
    }
    return anchor;
}

typedef struct {
    Part *last;
    Part *open_example;
    const char *section;
    unsigned line;
} Reading;

static Part *add_part(Reading *reading, Part part)
{
    part.line = reading->line;
    part.section = reading->section;
    reading->last->next = scratch_alloc(1, sizeof part);
    reading->last = reading->last->next;
    *reading->last = part;
    return reading->last;
}

static void read_line(Reading *reading, const char *line)
{
    Part *example = reading->open_example;
    const char *indented = line + strspn(line, " ");
    if (strncmp(indented, FENCE, strlen(FENCE)) == 0) {
        const Part opened = {.kind = PART_EXAMPLE, .language = indented + strlen(FENCE), .text = ""};
        reading->open_example = example ? NULL : add_part(reading, opened);
    } else if (example) {
        example->text = format_text("%s%s\n", example->text, line);
    } else if (line[0] == '#') {
        reading->section = anchor_of(line);
        add_part(reading, (Part){.kind = PART_HEADING});
    } else {
        for (const char *link = line; (link = strstr(link, "]("));) {
            link += strlen("](");
            add_part(reading, (Part){.kind = PART_LINK, .text = format_text("%.*s", (int)strcspn(link, ")"), link)});
        }
    }
}

Page read_page(const char *path)
{
    const char *text = read_file(project_path(path), NULL);
    Part before_first = {0};
    Reading reading = {.last = &before_first, .section = ""};
    for (const char *rest = text; *rest;) {
        const size_t length = strcspn(rest, "\n");
        reading.line++;
        read_line(&reading, format_text("%.*s", (int)strcspn(rest, "\r\n"), rest));
        rest += length + (rest[length] != '\0');
    }
    ck_assert_msg(!reading.open_example, "%s: the last example is not closed", path);
    return (Page){path, text, before_first.next};
}

const char **manual_paths(void)
{
    const char **files = files_under(project_path("docs"));
    size_t count = 0;
    while (files[count]) {
        count++;
    }
    const char **paths = (const char **)scratch_alloc(count + 2, sizeof *paths);
    const char **end = paths;
    *end++ = "README.md";
    for (; *files; files++) {
        if (path_ends_with(*files, ".md")) {
            *end++ = format_text("docs%s", strrchr(*files, '/'));
        }
    }
    return paths;
}
