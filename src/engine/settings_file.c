/* Reads the player's INI file. */
#include "engine/settings_file.h"

#include "base/name.h"
#include "syntax/quantity.h"
#include "syntax/text.h"

const char *const setting_sections[SETTING_KINDS] = {
    [SETTING_VOLUME] = "volume",
    [SETTING_MUTE] = "mute",
    [SETTING_PARAMETER] = "parameters",
};

static const char *read_volume(const char *text, float *volume)
{
    Quantity quantity;
    double gain = 0;
    const size_t length = strlen(text);
    if (length == 0 || quantity_read(text, length, &quantity) != length || !quantity_gain(quantity, &gain) ||
        gain < 0 || gain > 1) {
        return "a volume runs from 0% to 100%, and is written like 80% or 0.8";
    }
    *volume = (float)gain;
    return NULL;
}

const char *setting_read(const IniLine *line, Setting *setting)
{
    if (line->kind != INI_ENTRY) {
        return line->kind == INI_BROKEN ? "this is not a [section], or a short \"name = value\" in UTF-8" : NULL;
    }
    *setting = (Setting){.kind = (SettingKind)line->section, .name = line->name, .text = line->value};
    if (setting->kind == SETTING_VOLUME) {
        return read_volume(line->value, &setting->volume);
    }
    if (setting->kind == SETTING_MUTE) {
        return flag_or_digit_read(line->value, strlen(line->value), &setting->muted) ? NULL : "a mute is yes or no";
    }
    return line->value[0] != '\0' ? NULL : "a parameter needs a value";
}

static void warn_damaged(Diagnostics *diagnostics, Place place, const char *cause)
{
    diagnose_warning(diagnostics, place, "settings-damaged", "%s; the default settings are used", cause);
}

static void warn_if_misspelt(Diagnostics *diagnostics, const IniLine *line, Place place)
{
    Suggestion suggestion = suggestion_for(line->name);
    for (uint32_t i = 0; i < SETTING_KINDS; i++) {
        suggestion_offer(&suggestion, setting_sections[i]);
    }
    if (suggestion.best) {
        diagnose_warning(diagnostics, place, "settings-section", "this section is not read; did you mean [%s]?",
                         suggestion.best);
    }
}

static Settings read_lines(const Source *source, Arena *arena, Diagnostics *diagnostics)
{
    Settings settings = {0};
    const Span text = {source->text, source->text + source->size};
    for (const IniLine *line = ini_lines_read(arena, text, setting_sections, SETTING_KINDS); line; line = line->next) {
        const Span shown = span_trim(line->text);
        const Place place = {source, line->number, (uint32_t)(shown.start - text.start), (uint32_t)span_length(shown)};
        Setting setting;
        const char *problem = setting_read(line, &setting);
        if (problem) {
            warn_damaged(diagnostics, place, problem);
            settings.damaged = true;
        } else if (line->kind == INI_ENTRY) {
            setting.place = place;
            settings.items = arena_grow(arena, settings.items, settings.count, sizeof(Setting));
            settings.items[settings.count++] = setting;
        } else if (line->kind == INI_SECTION && line->section == INI_FOREIGN) {
            warn_if_misspelt(diagnostics, line, place);
        }
    }
    return settings.damaged ? (Settings){.damaged = true} : settings;
}

Settings settings_read(const Files *files, const char *path, Arena *arena, Diagnostics *diagnostics)
{
    char *text = NULL;
    size_t size = 0;
    const ReadResult result = file_read_all(files, path, LARGEST_SETTINGS_FILE, arena, &text, &size);
    if (result == READ_MISSING) {
        return (Settings){0};
    }
    Source *source = ARENA_NEW(arena, Source);
    source->path = arena_text(arena, path, strlen(path));
    const char *problem = NULL;
    if (result != READ_OK) {
        problem = arena_format(arena, "the file %s", read_result_text(result));
    } else if (text_encoding((Span){text, text + size}) != ENCODING_BYTES) {
        problem = "the file is UTF-16 or is not text, and must be saved as UTF-8";
    }
    if (problem) {
        warn_damaged(diagnostics, (Place){.source = source}, problem);
        return (Settings){.damaged = true};
    }
    source->size = (uint32_t)text_tidy(text, size);
    source->text = text;
    return read_lines(source, arena, diagnostics);
}
