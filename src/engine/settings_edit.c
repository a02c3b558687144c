/* Writes settings into the player's INI file, and leaves the rest of it as it was. */
#include "base/file_writer.h"
#include "engine/settings_file.h"

#include "base/map.h"
#include "base/name.h"
#include "syntax/quantity.h"
#include "syntax/quotes.h"
#include "syntax/text.h"

#include <math.h>

typedef struct {
    Arena arena;
    const char *path;
    const Setting *settings;
    uint32_t count;
    bool overwrite_damaged;
    Map by_name[SETTING_KINDS];
    bool *written;
    Span line_ending;
    bool line_open; /* the last line written has no ending */
    FileWriter *writer;
    segue_result result;
} Edit;

static const char *as_ini_text(Arena *arena, const char *text)
{
    const Span whole = span_of(text);
    const bool plain = !strpbrk(text, "=;#[\"") && span_length(span_trim(whole)) == span_length(whole);
    return plain ? text : enquote(arena, whole);
}

static const char *value_text(Arena *arena, const Setting *setting)
{
    char number[NUMBER_TEXT_SIZE];
    if (setting->kind == SETTING_VOLUME) {
        return arena_format(arena, "%s%%", number_text((float)(round(setting->volume * 1e6) / 1e4), number));
    }
    if (setting->kind == SETTING_MUTE) {
        return setting->muted ? "yes" : "no";
    }
    return as_ini_text(arena, setting->text);
}

static const char *entry_text(Arena *arena, const Setting *setting)
{
    return arena_format(arena, "%s = %s", as_ini_text(arena, setting->name), value_text(arena, setting));
}

/* Whether the file would still be readable with it. */
static bool is_writable(Arena *arena, const Setting *setting)
{
    if (setting->name[0] == '\0' || (setting->kind == SETTING_PARAMETER && setting->text[0] == '\0') ||
        (setting->kind == SETTING_VOLUME && !(setting->volume >= 0 && setting->volume <= 1))) {
        return false;
    }
    const Span entry = span_of(entry_text(arena, setting));
    return span_length(entry) <= INI_LONGEST_LINE && !span_has(entry, '\n') && !text_find_bad_byte(entry);
}

static void put(Edit *edit, Span text)
{
    if (!span_is_empty(text)) {
        file_writer_write(edit->writer, text.start, span_length(text));
        edit->line_open = !is_one_of(text.end[-1], "\r\n");
    }
}

static void put_line(Edit *edit, const char *text)
{
    if (edit->line_open) {
        put(edit, edit->line_ending);
    }
    put(edit, span_of(text));
    put(edit, edit->line_ending);
}

/* Adds the settings of one kind that have no line in the file. */
static void put_new(Edit *edit, uint32_t kind, bool needs_section)
{
    for (uint32_t i = 0; i < edit->count; i++) {
        const Setting *setting = &edit->settings[i];
        if (setting->kind != kind || edit->written[i] || map_get(&edit->by_name[kind], name_id(setting->name)) != i) {
            continue;
        }
        if (needs_section) {
            put_line(edit, arena_format(&edit->arena, "[%s]", setting_sections[kind]));
            needs_section = false;
        }
        put_line(edit, entry_text(&edit->arena, setting));
    }
}

/* A line that cannot be read becomes a comment, so that what the player typed is not lost. */
static void put_old(Edit *edit, const IniLine *line)
{
    const uint32_t index =
        line->kind == INI_ENTRY ? map_get(&edit->by_name[line->section], name_id(line->name)) : MAP_ABSENT;
    Setting ignored;
    if (index != MAP_ABSENT) {
        edit->written[index] = true;
        put(edit, (Span){line->text.start, line->written.start});
        put(edit, span_of(value_text(&edit->arena, &edit->settings[index])));
        put(edit, (Span){line->written.end, line->ending.end});
        return;
    }
    if (setting_read(line, &ignored)) {
        put(edit, span_of("; "));
    }
    put(edit, (Span){line->text.start, line->ending.end});
}

static void put_file(Edit *edit, const IniLine *first)
{
    const IniLine *last[SETTING_KINDS] = {0};
    for (const IniLine *line = first; line; line = line->next) {
        if (line->section != INI_FOREIGN && line->kind != INI_OTHER) {
            last[line->section] = line;
        }
    }
    edit->line_ending = first && !span_is_empty(first->ending) ? first->ending : span_of("\n");
    for (const IniLine *line = first; line; line = line->next) {
        put_old(edit, line);
        if (line->section != INI_FOREIGN && line == last[line->section]) {
            put_new(edit, line->section, false);
        }
    }
    for (uint32_t kind = 0; kind < SETTING_KINDS; kind++) {
        if (!last[kind]) {
            put_new(edit, kind, true);
        }
    }
}

static segue_result read_old_file(Edit *edit, const IniLine **first)
{
    char *text = NULL;
    size_t size = 0;
    const ReadResult result =
        file_read_all(system_files(), edit->path, LARGEST_SETTINGS_FILE, &edit->arena, &text, &size);
    if (result == READ_FAILED || result == READ_IS_FOLDER) {
        return SEGUE_ERROR_FILE;
    }
    bool damaged = result != READ_MISSING;
    if (result == READ_OK && text_encoding((Span){text, text + size}) == ENCODING_BYTES) {
        *first = ini_lines_read(&edit->arena, (Span){text, text + size}, setting_sections, SETTING_KINDS);
        damaged = false;
    }
    for (const IniLine *line = *first; line && !damaged; line = line->next) {
        damaged = setting_read(line, &(Setting){0}) != NULL;
    }
    return damaged && !edit->overwrite_damaged ? SEGUE_ERROR_DAMAGED : SEGUE_OK;
}

static void edit_file(void *context)
{
    Edit *edit = context;
    edit->written = ARENA_ARRAY(&edit->arena, bool, (size_t)edit->count + 1);
    for (uint32_t i = 0; i < edit->count; i++) {
        const Setting *setting = &edit->settings[i];
        if (!is_writable(&edit->arena, setting)) {
            edit->result = SEGUE_ERROR_ARGUMENT;
            return;
        }
        map_put_in(&edit->by_name[setting->kind], &edit->arena, name_id(setting->name), i);
    }
    const IniLine *first = NULL;
    edit->result = read_old_file(edit, &first);
    edit->writer = edit->result == SEGUE_OK ? file_writer_open(edit->arena.allocator, edit->path) : NULL;
    if (edit->writer) {
        put_file(edit, first);
    } else if (edit->result == SEGUE_OK) {
        edit->result = SEGUE_ERROR_FILE;
    }
}

segue_result settings_write(const Allocator *allocator, const char *path, const Setting *settings, uint32_t count,
                            bool overwrite_damaged)
{
    Guard guard = {0};
    Edit edit = {.arena = {.allocator = allocator, .guard = &guard},
                 .path = path,
                 .settings = settings,
                 .count = count,
                 .overwrite_damaged = overwrite_damaged};
    const bool finished = guard_run(&guard, edit_file, &edit);
    arena_free(&edit.arena);
    if (!finished) {
        file_writer_discard(edit.writer);
        return SEGUE_ERROR_MEMORY;
    }
    return edit.writer && !file_writer_commit(edit.writer) ? SEGUE_ERROR_FILE : edit.result;
}
