/* The player's INI file. */
#pragma once

#include "base/diagnostics.h"
#include "base/file.h"
#include "syntax/ini_lines.h"

#define LARGEST_SETTINGS_FILE ((size_t)1024 * 1024)

typedef enum { SETTING_VOLUME, SETTING_MUTE, SETTING_PARAMETER } SettingKind;

#define SETTING_KINDS 3U

/* The section that holds each kind. */
extern const char *const setting_sections[SETTING_KINDS];

typedef struct {
    SettingKind kind;
    const char *name;
    const char *text; /* a parameter's value */
    float volume;     /* 0 to 1 */
    bool muted;
    Place place;
} Setting;

typedef struct {
    Setting *items;
    uint32_t count;
    bool damaged;
} Settings;

/* Returns what is wrong with the line, or null. Only an entry fills in `setting`. */
const char *setting_read(const IniLine *line, Setting *setting);

/* Inside a guard_run on the arena. A missing file has no settings. A damaged one has none, and gets a warning. Whether
 * the names mean anything is for the caller to judge. */
Settings settings_read(const Files *files, const char *path, Arena *arena, Diagnostics *diagnostics);

/* Sets these in the file as it is now, atomically, keeping its other lines, its comments and its line endings. */
segue_result settings_write(const Allocator *allocator, const char *path, const Setting *settings, uint32_t count,
                            bool overwrite_damaged);
