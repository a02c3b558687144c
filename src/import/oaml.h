/* An oaml project, and its conversion to a config. All of it runs inside a guard_run. */
#pragma once

#include "base/diagnostics.h"
#include "base/file.h"
#include "import/output.h"

#define OAML_MOST_CLIPS  256U /* in a music track, since clips may need a line for each pair of them */
#define OAML_MOST_LABELS 16U  /* of groups, and of subgroups, since each pair is a playlist */

enum { OAML_TENSION = 1, OAML_MAIN_LOOP = 2 };
enum { OAML_EQUAL, OAML_GREATER, OAML_LESS, OAML_RANGE };

/* A number, and where it was set. Its place is nowhere if it was not. */
typedef struct {
    double value;
    Place place;
} OamlNumber;

typedef struct {
    const char *path;
    const char *layer; /* or null */
    double chance;     /* per cent; 0 is always */
} OamlFile;

typedef enum { ROLE_LOOP, ROLE_INTRO, ROLE_CHANCE, ROLE_CONDITIONAL } OamlRole;

/* Times are in milliseconds. */
typedef struct {
    const char *name;
    Place place;
    OamlRole role;
    OamlFile *files;
    uint32_t file_count;
    OamlNumber type, volume, bpm, beats_per_bar, bars, play_order, chance;
    OamlNumber condition, comparison, value, upper_value, movement_bars;
    OamlNumber fade_in, fade_out, crossfade_in, crossfade_out;
} OamlClip;

typedef struct {
    const char *text;
    Place place;
} OamlLabel;

typedef struct {
    OamlLabel *items;
    uint32_t count;
} OamlLabels;

typedef struct {
    const char *name;
    Place place;
    OamlLabels groups, subgroups;
    bool is_sfx;
    bool ordered;     /* every loop has a place in the order */
    const char *pool; /* the playlist of its loops, if they are several and have no order */
    OamlClip *clips;
    uint32_t clip_count;
    OamlNumber volume, fade_in, fade_out, crossfade_in, crossfade_out;
} OamlTrack;

typedef struct {
    OamlTrack *tracks;
    uint32_t track_count;
} OamlProject;

/* The project is of no use if there were errors. What it leaves out gets a warning. */
OamlProject oaml_read(const Files *files, Arena *arena, Diagnostics *diagnostics, const char *path);

/* Settles the project's names. `audio_folder` is as seen from the config. */
Output oaml_write(Arena *arena, Diagnostics *diagnostics, OamlProject *project, const char *audio_folder);

/* ---- oaml_flow.c ---- */

typedef struct {
    const char *name; /* of a clip or a pool */
    double weight;
    const OamlClip *tested; /* whose condition must hold, or null */
} OamlChoice;

typedef struct {
    OamlChoice items[OAML_MOST_CLIPS];
    uint32_t count;
} OamlChoices;

uint32_t oaml_count_role(const OamlTrack *track, OamlRole role);

/* Whether the track's loops are several, and are picked at random. */
bool oaml_needs_pool(const OamlTrack *track);
void oaml_pool(const OamlTrack *track, OamlChoices *choices);

/* The intros, or else the loops that the track may start with. */
void oaml_openers(const OamlTrack *track, OamlChoices *choices);

/* The same, with a pool given as its clips. */
void oaml_first_clips(const OamlTrack *track, OamlChoices *choices);

/* What may follow a clip, conditional clips aside. */
void oaml_followers(const OamlTrack *track, const OamlClip *clip, OamlChoices *choices);
