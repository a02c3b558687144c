/* The stages of compiling, each in the file named beside it, and the parts of them that have files of their own. */
#pragma once

#include "compile/block.h"
#include "compile/catalogue.h"
#include "compile/clips.h"
#include "compile/drafts.h"
#include "compile/setting.h"

/* declare.c: gives every definition its name and its room in the bank, so that anything may refer to anything. */
void declare_all(Compiler *compiler);

/* allow.c: silences the warnings that an Allow entry names on a block's lines, or everywhere if `block` is null. */
void apply_allow(Compiler *compiler, const Node *entry, const Node *block);
void apply_allows(Compiler *compiler, const Node *block);

/* Each of these reads what it is named for, in the file of that name. */
void read_parameters(Compiler *compiler);
void read_fields(Compiler *compiler);
void read_sound(Compiler *compiler, Definition *definition);
void read_route(Compiler *compiler, Definition *definition);
void read_song(Compiler *compiler, Definition *definition);
void read_vibe(Compiler *compiler, Definition *definition);
void read_next(const Reading *reading, SongDraft *draft);

/* fields.c */
#define FAR_OVER_NEAR 5 /* where a field's Near is left out */
void report_near_beyond_far(Compiler *compiler, Place far, double near);

/* buses.c: it renumbers the buses, so it comes before all else that names one. */
void read_buses_and_mixes(Compiler *compiler);

/* buses.c: once every Send has been read. */
void settle_dry_levels(Compiler *compiler);

/* sieves.c */
void build_sieves(Compiler *compiler, Route *route);

/* events.c: the default event, and the keys that stand beside the songs. */
void start_songs(Compiler *compiler);

/* events.c: `stems` is null if a mistake leaves their number in doubt. */
void read_events(const Reading *reading, SongDraft *draft, const Catalogue *stems);

/* next.c */
void read_playlist(Compiler *compiler, Definition *definition);

/* vibes.c */
void read_loadouts(Compiler *compiler);

/* phrases.c: adds to a list from an entry of patterns, or from a block with an entry for each phrase. */
void read_phrases(Compiler *compiler, const Node *node, const SpokenFor *spoken_for, PhraseList *list);

/* rules.c: after the songs, which make the events. */
void read_rule(Compiler *compiler, Definition *definition);

/* song_files.c, tempo.c and sound_files.c: these need the audio's lengths and rates. */
void measure_song(Compiler *compiler, SongDraft *draft);
void read_tempo(Compiler *compiler, SongDraft *draft);
void measure_sounds(Compiler *compiler);

/* transitions.c: after the songs are measured, since it needs their tempos and markers. */
void read_transitions(Compiler *compiler);

/* links.c: cycles, depth, and what is endless. */
void link_routes(Compiler *compiler);

/* clip_uses.c: `order` has each playable after all that it plays. */
void mark_clip_uses(Compiler *compiler, const uint32_t *order);

/* at.c: reports an At that no music could ever satisfy. */
typedef struct {
    bool tempo, markers;
    const char *name; /* null for all the songs together */
} Landmarks;

Landmarks landmarks_of(const Compiler *compiler, const Playable *music);
Landmarks landmarks_anywhere(const Compiler *compiler);
void check_at(Compiler *compiler, At at, Landmarks landmarks);

/* beats.c: a null song is all of them. */
void report_no_tempo(Compiler *compiler, Place place, const char *song);
void check_beats(Compiler *compiler, const Value *time, Landmarks landmarks);
void settle_beats(Compiler *compiler);

/* timeline.c: what a song says from each of several points on. */
typedef struct {
    const Node *entry;
    const Value *position;
} Change;

typedef struct {
    Change *items;
    uint32_t count;
} Timeline;

/* An entry is one change, at 0. `node` may be null. */
Timeline read_timeline(Compiler *compiler, const Node *node, const char *name);

/* A position in the song's files. False, with an error, if it is in beats or bars and the song has no tempo. */
bool song_position(Compiler *compiler, const SongDraft *draft, const Value *position, Ticks *ticks);
