/* The stages of compiling, each in the file named beside it, and the parts of them that have files of their own. */
#pragma once

#include "compile/block.h"
#include "compile/catalogue.h"
#include "compile/drafts.h"
#include "compile/setting.h"

/* declare.c: gives every definition its name and its room in the bank, so that anything may refer to anything. */
void declare_all(Compiler *compiler);

/* Reads a definition with a salt of its own, from its section and its name. */
void read_definition(Reading *reading, Compiler *compiler, const Definition *definition, void *target);

/* For a section's code to read a key of TYPE_OTHER, or a part of one, as another type. */
Setting setting_within(const Reading *reading, const char *name, TypeId type);

/* Each of these reads what it is named for, in the file of that name. */
void read_parameters(Compiler *compiler);
void read_fields(Compiler *compiler);
void read_sound(Compiler *compiler, Definition *definition);
void read_route(Compiler *compiler, Definition *definition);
void read_song(Compiler *compiler, Definition *definition);
void read_vibe(Compiler *compiler, Definition *definition);
void read_next(const Reading *reading, SongDraft *draft);

/* fields.c */
void report_near_beyond_far(Compiler *compiler, Place far, double near);

/* buses.c: it renumbers the buses, so it comes before all else that names one. */
void read_buses_and_mixes(Compiler *compiler);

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
void read_phrases(Compiler *compiler, const Node *node, PhraseList *list);

/* rules.c: after the songs, which make the events. */
void read_rule(Compiler *compiler, Definition *definition);

/* song_time.c, tempo.c and sound_files.c: these need the audio's lengths and rates. */
void measure_song(Compiler *compiler, SongDraft *draft);
void read_tempo(Compiler *compiler, SongDraft *draft);
void measure_sounds(Compiler *compiler);

/* transitions.c: after the songs are measured, since it needs their tempos and markers. */
void read_transitions(Compiler *compiler);

/* links.c: cycles, depth, what is endless, and which clips are pitched. */
void link_routes(Compiler *compiler);

/* at.c: reports an At that no music could ever satisfy. */
typedef struct {
    bool tempo, markers;
    const char *name; /* null for all the songs together */
} Landmarks;

Landmarks landmarks_of(const Compiler *compiler, const Playable *music);
Landmarks landmarks_anywhere(const Compiler *compiler);
void check_at(Compiler *compiler, At at, Landmarks landmarks);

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
