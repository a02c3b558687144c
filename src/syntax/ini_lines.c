/* An INI file as lines. inih is given them without indentation, which it would take to continue the line before, and
 * without comments, which it would leave in values or split into keys when they are long. */
#include "syntax/ini_lines.h"

#include "base/name.h"
#include "syntax/quotes.h"
#include "syntax/text.h"

#include <ini.h>

typedef struct {
    IniLine *line, *next;
    Span plain; /* what inih was given of the line */
} Feed;

static Span without_comment(Span text)
{
    const char *at = text.start;
    while (at < text.end && !(is_one_of(*at, ";#") && (at == text.start || is_blank(at[-1])))) {
        at = *at == '"' ? skip_quoted(at, text.end) : at + 1;
    }
    return span_trim((Span){text.start, at});
}

static Span plain_text(Arena *arena, Span text)
{
    char *copy = arena_text(arena, text.start, span_length(text));
    const size_t size = text_straighten_quotes(copy, text_tidy(copy, span_length(text)));
    return without_comment((Span){copy, copy + size});
}

static const char *find_separator(Span text)
{
    const char *equals = find_unquoted(text, '=');
    return equals < text.end ? equals : find_unquoted(text, ':');
}

/* A name may hold ':', and anything if it is quoted, so inih sees only its length. */
static char *give_line(char *buffer, int size, void *stream)
{
    Feed *feed = stream;
    while (feed->next && feed->next->kind != INI_BROKEN) {
        feed->next = feed->next->next;
    }
    if (!feed->next) {
        return NULL;
    }
    feed->line = feed->next;
    feed->next = feed->line->next;
    feed->plain = span_of(feed->line->value);
    const size_t length = span_length(feed->plain);
    buffer[0] = '\0';
    if (length <= INI_LONGEST_LINE && length < (size_t)size && !text_find_bad_byte(feed->plain)) {
        memcpy(buffer, feed->plain.start, length + 1);
        memset(buffer, 'x', span_length(span_trim((Span){feed->plain.start, find_separator(feed->plain)})));
    }
    return buffer;
}

/* It runs inside inih, which may hold memory, so it must not allocate. `written` marks the name until finish_entry. */
static int take_entry(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    Feed *feed = user;
    if (value && name[0] != '\0') {
        feed->line->kind = INI_ENTRY;
        feed->line->written = (Span){feed->plain.start, feed->plain.start + strlen(name)};
    }
    return 1;
}

static void finish_entry(Arena *arena, IniLine *line)
{
    const Span plain = span_of(line->value);
    line->name = unquote(arena, line->written);
    line->value = unquote(arena, span_trim((Span){find_separator(plain) + 1, plain.end}));
    const Span raw = without_comment(line->text);
    const char *separator = find_separator(raw);
    line->written = span_trim((Span){separator + (separator < raw.end), raw.end});
}

static uint32_t section_index(const char *name, const char *const *sections, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (name_id(name) == name_id(sections[i])) {
            return i;
        }
    }
    return INI_FOREIGN;
}

static IniLine *take_line(Arena *arena, Span *rest)
{
    IniLine *line = ARENA_NEW(arena, IniLine);
    const char *end = rest->start;
    while (end < rest->end && !is_one_of(*end, "\r\n")) {
        end++;
    }
    line->text = (Span){rest->start, end};
    rest->start = end + (span_starts((Span){end, rest->end}, "\r\n") ? 2 : end < rest->end);
    line->ending = (Span){end, rest->start};
    return line;
}

IniLine *ini_lines_read(Arena *arena, Span text, const char *const *sections, uint32_t section_count)
{
    IniLine *first = NULL;
    IniLine **tail = &first;
    uint32_t section = INI_FOREIGN;
    bool in_section = false;
    for (uint32_t number = 1; !span_is_empty(text); number++) {
        IniLine *line = *tail = take_line(arena, &text);
        tail = &line->next;
        const Span plain = plain_text(arena, line->text);
        if (span_starts(plain, "[") && span_ends(plain, ']')) {
            line->kind = INI_SECTION;
            line->name = arena_text(arena, plain.start + 1, span_length(plain) - 2);
            section = section_index(line->name, sections, section_count);
            in_section = true;
        } else if (!span_is_empty(plain) && (section != INI_FOREIGN || !in_section || *plain.start == '[')) {
            line->kind = INI_BROKEN; /* until inih has read it */
            line->value = arena_text(arena, plain.start, span_length(plain));
        }
        line->number = number;
        line->section = section;
    }
    Feed feed = {.next = first};
    if (ini_parse_stream(give_line, &feed, take_entry, &feed) < 0) {
        guard_escape(arena->guard);
    }
    for (IniLine *line = first; line; line = line->next) {
        if (line->kind == INI_ENTRY) {
            finish_entry(arena, line);
            line->kind = line->section == INI_FOREIGN ? INI_OTHER : INI_ENTRY;
        }
    }
    return first;
}
