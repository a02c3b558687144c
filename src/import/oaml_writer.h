/* What the parts of oaml_write share. */
#pragma once

#include "import/oaml.h"

typedef struct {
    const char *name;
    const OamlTrack **tracks;
    uint32_t track_count;
} Group;

typedef struct {
    Output output;
    Arena *arena;
    Diagnostics *diagnostics;
    Map names; /* of tracks, songs, sounds and rules */
    uint32_t music_tracks;
    Group *groups;
    uint32_t group_count;
} Writer;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define EACH_TRACK(track, project)                                                                                     \
    for (OamlTrack *track = (project)->tracks; (track) < (project)->tracks + (project)->track_count; (track)++)
#define EACH_CLIP(clip, track)                                                                                         \
    for (OamlClip *clip = (track)->clips; (clip) < (track)->clips + (track)->clip_count; (clip)++)
// NOLINTEND(bugprone-macro-parentheses)

/* ---- oaml_names.c ---- */

/* Makes every name unique, and as it is to be written. A track's only opening clip, or its pool, takes the track's
 * name. */
void settle_names(Writer *writer, OamlProject *project);

/* For a name that the game's code uses, so that it warns if the name has to change. */
const char *claim_known_name(Writer *writer, Map *taken, const char *wanted, Place place);

/* Declares the conditions and layers that the project uses, and settles the layers' names. */
void write_parameters(Writer *writer, OamlProject *project);

const char *condition_text(Arena *arena, const OamlClip *clip);

/* ---- oaml_joins.c ---- */

/* A rule cannot tell which track is playing, so only a project's sole music track can be interrupted by one. */
static inline bool interrupts_by_rule(const Writer *writer)
{
    return writer->music_tracks == 1;
}

bool has_next(const Writer *writer, const OamlTrack *track, const OamlClip *clip);
void write_next(Writer *writer, const OamlTrack *track, const OamlClip *clip);
void write_playlists(Writer *writer, const OamlTrack *track);
void write_rules(Writer *writer, const OamlTrack *track);

/* Between the two go a playlist's choices. `also_when` may be empty. */
void open_playlist(Writer *writer, const char *name);
void close_playlist(Writer *writer);
void write_choices(Writer *writer, const OamlChoices *choices, const char *also_when);

/* ---- oaml_fades.c ---- */

/* The milliseconds of xfadeIn that a curve over the song's age can stand for, or 0. */
double follow_on_fade(const Writer *writer, const OamlTrack *track, const OamlClip *clip);
void warn_of_lost_fades(const Writer *writer, const OamlTrack *track);
void write_transitions(Writer *writer, const OamlTrack *track);

/* ---- oaml_groups.c ---- */

void settle_groups(Writer *writer, const OamlProject *project);
void write_groups(Writer *writer);
