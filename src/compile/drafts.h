/* What blocks are read into: a part of the bank, and the keys that take more work before they join it. */
#pragma once

#include "model/bank.h"
#include "syntax/tree.h"

typedef struct {
    uint32_t voices;
} TopDraft;

typedef struct {
    const Value *fade_time;
} BgmDraft;

typedef struct SongDraft {
    Song song;
    const Node *channels, *default_event, *events, *tempo, *meter, *markers, *harmony, *next;
    const Value *loop_start, *loop_end, *overlap, *first_beat;
    bool flawed; /* a mistake was reported in it, so what it lacks is not worth another */
} SongDraft;

typedef struct {
    Stem stem;
    ClipList files;
} StemDraft;

typedef struct {
    SongEvent event;
    const Node *volumes;
} EventDraft;

typedef struct {
    NextOption option;
    const Node *song;
} NextDraft;

typedef struct {
    Playlist playlist;
    const Node *items;
} PlaylistDraft;

typedef struct {
    Transition transition;
    const Node *enter;
} TransitionDraft;

typedef struct {
    Vibe vibe;
    const Node *phrases, *phrase, *empty_phrases;
    Harmony harmony;
} VibeDraft;

typedef struct {
    Sound sound;
    const Node *layers;
    Input blend_around;
    float pick_range[2], blend_range[2];
} SoundDraft;

typedef struct {
    Route route;
    const Node *either_order;
} RouteDraft;

typedef struct {
    Rule rule;
    const Node *event, *stop;
} RuleDraft;

typedef struct {
    Parameter parameter;
    float range[2];
    const Node *initial, *choices;
} ParameterDraft;

typedef struct {
    Bus bus;
    const Node *duck_under;
    float duck_time[2];
    float feedback;
} BusDraft;
