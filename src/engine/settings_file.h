/* The player's INI file. */
#pragma once

#include "base/diagnostics.h"
#include "base/file.h"

typedef enum { SETTING_VOLUME, SETTING_MUTE, SETTING_PARAMETER } SettingKind;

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

/* Inside a guard_run on the arena. A missing file has no settings. A damaged one has none, and gets a warning. Whether
 * the names mean anything is for the caller to judge. */
Settings settings_read(const Files *files, const char *path, Arena *arena, Diagnostics *diagnostics);

/* Sets these in the file as it is now, atomically, keeping its other lines, its comments and its line endings. */
segue_result settings_write(const Allocator *allocator, const char *path, const Setting *settings, uint32_t count,
                            bool overwrite_damaged);
