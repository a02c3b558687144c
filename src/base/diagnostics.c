/* Gathers what is wrong in the designer's text. */
#include "base/diagnostics.h"

#include "base/draw.h"
#include "base/excerpt.h"
#include "base/file.h"
#include "base/name.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MOST_LISTED  1000U
#define MESSAGE_SIZE 2048U
#define LINE_BITS    32U

typedef struct Diagnostic {
    struct Diagnostic *next;
    struct Diagnostic *note;
    Place place;
    segue_severity severity;
    const char *code, *message;
} Diagnostic;

/* A range of lines is kept as runs whose lengths are powers of two, so that a look-up never has to search. */
static uint64_t run_key(NameId code, const Source *source, uint32_t bits, uint64_t line)
{
    return draw_with(draw_with(draw_with(code, (uintptr_t)source), bits), line >> bits) | 1U;
}

static bool is_allowed(const Diagnostics *diagnostics, const char *code, Place place)
{
    if (diagnostics->allowances.count == 0) {
        return false;
    }
    const NameId id = name_id(code);
    for (uint32_t bits = 0; bits <= LINE_BITS; bits++) {
        if (map_get(&diagnostics->allowances, run_key(id, place.source, bits, place.line)) != MAP_ABSENT) {
            return true;
        }
    }
    return map_get(&diagnostics->allowances, run_key(id, NULL, LINE_BITS, 0)) != MAP_ABSENT;
}

static void drop_allowed(Diagnostics *diagnostics, NameId code, const Source *source, uint32_t first, uint32_t last)
{
    for (Diagnostic **link = &diagnostics->items; *link;) {
        const Diagnostic *item = *link;
        if (item->severity == SEGUE_SEVERITY_WARNING && (!source || source == item->place.source) &&
            item->place.line >= first && item->place.line <= last && name_id(item->code) == code) {
            *link = item->next;
            diagnostics->warnings--;
            diagnostics->kept[SEGUE_SEVERITY_WARNING]--;
        } else {
            link = &(*link)->next;
        }
    }
}

void diagnostics_allow(Diagnostics *diagnostics, const char *code, const Source *source, uint32_t first_line,
                       uint32_t last_line)
{
    const NameId id = name_id(code);
    const uint32_t first = source ? first_line : 0;
    const uint32_t last = source ? last_line : UINT32_MAX;
    for (uint64_t line = first; line <= last;) {
        uint32_t bits = LINE_BITS;
        while (line % (UINT64_C(1) << bits) != 0 || line + (UINT64_C(1) << bits) - 1 > last) {
            bits--;
        }
        map_put_in(&diagnostics->allowances, diagnostics->arena, run_key(id, source, bits, line), 0);
        line += UINT64_C(1) << bits;
    }
    drop_allowed(diagnostics, id, source, first, last);
}

static const char *path_of(Place place)
{
    return place.source && place.source->path ? place.source->path : "";
}

static bool comes_before(Place left, Place right)
{
    const int by_file = left.source == right.source ? 0 : strcmp(path_of(left), path_of(right));
    if (by_file != 0) {
        return by_file < 0;
    }
    return left.line != right.line ? left.line < right.line : left.offset < right.offset;
}

static Diagnostic *keep(Arena *arena, Diagnostic diagnostic)
{
    char harmless[MESSAGE_SIZE];
    copy_harmless(harmless, sizeof harmless, diagnostic.message, strlen(diagnostic.message));
    diagnostic.message = arena_text(arena, harmless, strlen(harmless));
    Diagnostic *kept = diagnostic.message ? ARENA_NEW(arena, Diagnostic) : NULL;
    if (kept) {
        *kept = diagnostic;
    }
    return kept;
}

static bool is_repeat(Diagnostics *diagnostics, const Diagnostic *diagnostic)
{
    const Place place = diagnostic->place;
    const Draw where =
        draw_with(draw_with(draw_with_text(diagnostic->severity, path_of(place)), place.line), place.offset);
    const uint64_t key = draw_with_text(draw_with_text(where, diagnostic->code), diagnostic->message) | 1U;
    if (map_get(&diagnostics->seen, key) != MAP_ABSENT) {
        return true;
    }
    map_put_in(&diagnostics->seen, diagnostics->arena, key, 0);
    return false;
}

PRINTF_LIKE(3, 0)
static void add(Diagnostics *diagnostics, Diagnostic diagnostic, const char *format, va_list arguments)
{
    const bool is_error = diagnostic.severity == SEGUE_SEVERITY_ERROR;
    char message[MESSAGE_SIZE];
    (void)vsnprintf(message, sizeof message, format, arguments);
    diagnostic.message = message;
    diagnostics->noted = NULL;
    if ((!is_error && is_allowed(diagnostics, diagnostic.code, diagnostic.place)) ||
        is_repeat(diagnostics, &diagnostic)) {
        return;
    }
    *(is_error ? &diagnostics->errors : &diagnostics->warnings) += 1;
    Diagnostic *kept =
        diagnostics->kept[diagnostic.severity] < MOST_LISTED ? keep(diagnostics->arena, diagnostic) : NULL;
    if (!kept) {
        diagnostics->unlisted[diagnostic.severity]++;
        return;
    }
    Diagnostic **link = &diagnostics->items;
    while (*link && !comes_before(kept->place, (*link)->place)) {
        link = &(*link)->next;
    }
    kept->next = *link;
    *link = diagnostics->noted = kept;
    diagnostics->kept[diagnostic.severity]++;
}

void diagnose_error(Diagnostics *diagnostics, Place place, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, (Diagnostic){.place = place, .severity = SEGUE_SEVERITY_ERROR, .code = code}, format, arguments);
    va_end(arguments);
}

void diagnose_warning(Diagnostics *diagnostics, Place place, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, (Diagnostic){.place = place, .severity = SEGUE_SEVERITY_WARNING, .code = code}, format, arguments);
    va_end(arguments);
}

void diagnose_note(Diagnostics *diagnostics, Place place, const char *format, ...)
{
    Diagnostic *noted = diagnostics->noted;
    if (!noted) {
        return;
    }
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const Diagnostic note = {.place = place, .severity = SEGUE_SEVERITY_NOTE, .code = noted->code, .message = message};
    diagnostics->noted = noted->note = keep(diagnostics->arena, note);
}

typedef void (*Receive)(void *user, const segue_diagnostic *diagnostic);

static void deliver_one(const Diagnostic *item, Receive receive, void *user)
{
    char path[LONGEST_PATH];
    copy_harmless(path, sizeof path, path_of(item->place), strlen(path_of(item->place)));
    Excerpt excerpt;
    excerpt_at(item->place, &excerpt);
    const segue_diagnostic diagnostic = {
        .severity = item->severity,
        .code = item->code,
        .message = item->message,
        .file = path,
        .line = item->place.line,
        .column = excerpt.column,
        .length = excerpt.length,
        .source_line = excerpt.has_line ? excerpt.line : NULL,
    };
    receive(user, &diagnostic);
}

static void deliver_unlisted(const Diagnostics *diagnostics, segue_severity severity, Receive receive, void *user)
{
    const uint32_t count = diagnostics->unlisted[severity];
    if (count == 0) {
        return;
    }
    char message[MESSAGE_SIZE];
    (void)snprintf(message, sizeof message, "%" PRIu32 " more %s%s not listed", count,
                   severity == SEGUE_SEVERITY_ERROR ? "error" : "warning", count == 1 ? " is" : "s are");
    const Place place = {.source = diagnostics->items ? diagnostics->items->place.source : NULL};
    deliver_one(&(Diagnostic){.place = place, .severity = severity, .code = "too-many", .message = message}, receive,
                user);
}

void diagnostics_deliver(Diagnostics *diagnostics, Receive receive, void *user)
{
    if (!receive) {
        return;
    }
    for (const Diagnostic *item = diagnostics->items; item; item = item->next) {
        for (const Diagnostic *part = item; part; part = part->note) {
            deliver_one(part, receive, user);
        }
    }
    deliver_unlisted(diagnostics, SEGUE_SEVERITY_ERROR, receive, user);
    deliver_unlisted(diagnostics, SEGUE_SEVERITY_WARNING, receive, user);
}

Place place_within(Place place, size_t offset, size_t length)
{
    if (offset > place.length || length > place.length - offset) {
        return place;
    }
    if (place.source && place.source->text && place.offset + offset <= place.source->size) {
        /* A value may be continued over several lines. */
        const char *text = place.source->text + place.offset;
        for (size_t i = 0; i < offset; i++) {
            place.line += text[i] == '\n';
        }
    }
    place.offset += (uint32_t)offset;
    place.length = (uint32_t)length;
    return place;
}
