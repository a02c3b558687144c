/* Songs, transitions, playlists, vibes and loadouts. */
#pragma once

#include "model/definition.h"
#include "model/tempo.h"

#define MAX_STEMS 64

typedef struct {
    Named named; /* its number or name */
    const Clip *clip;
    Treatment treatment; /* with no pitch, since stems share a playhead */
} Stem;

typedef struct {
    Named named;
    const Value **volumes; /* one for each stem; a null is 100% */
    const Value *fade_time;
    At at;
    Treatment treatment; /* for the whole song, with no volume */
} SongEvent;

typedef struct {
    Named named;
    Ticks position;
} Marker;

typedef struct {
    Ticks position;
    Harmony harmony;
} HarmonyChange;

typedef struct {
    const Playable *playable; /* a song, vibe or playlist; null is `none` */
    const Value *weight;
    const Condition *when;
    Place place;
} NextOption;

typedef enum { RESUME_NO, RESUME_YES, RESUME_RUNNING } Resume;

/* The first member of songs and vibes. */
typedef struct {
    Playable playable;
    const char *title; /* or null */
    BusIndex bus;
    Treatment treatment;
    const Value *fade_time; /* its own, or else Default Fade Time; never null */
    const Value *fade_in, *fade_out;
    const HarmonyChange *harmonies; /* in order */
    uint32_t harmony_count;
} Piece;

typedef struct {
    Piece piece;
    const Stem *stems; /* at least one */
    uint32_t stem_count;
    ClipList intro; /* one file, at the loudest stem's volume; or one for each stem */
    Ticks intro_length;
    Ticks length; /* of the longest stem */
    Ticks frame;  /* of the first stem; the loop's points and the overlap are whole numbers of it */
    bool loop, tail;
    Ticks loop_start, loop_end, overlap; /* from the keys, the tags or the ends; with Loop = no, tags are ignored */
    Resume resume;
    const SongEvent *events; /* the first is the default */
    uint32_t event_count;
    TempoMap tempo;
    Ticks first_beat;
    const Marker *markers; /* in order */
    uint32_t marker_count;
    const NextOption *next;
    uint32_t next_count;
    Place loop_place;
} Song;

/* Saves hold these by number, so new ones go last. */
typedef enum { ENTER_UNSET, ENTER_START, ENTER_SAME_TIME, ENTER_RESUME, ENTER_RANDOM, ENTER_MARKER } EnterKind;

typedef struct {
    EnterKind kind;
    NameId marker;
} Enter;

typedef struct {
    Place place;
    PlayableList from, to; /* an empty `from` is any music but not silence; an empty `to` is anything */
    const Condition *when;
    At at;
    const Value *fade_out, *fade_in;
    const Playable *bridge; /* a song or a sound */
    Enter enter;
} Transition;

typedef struct {
    Playable playable;
    PlayableList items;        /* songs and vibes; at least one */
    Order order;               /* a sequence unless set */
    const NextOption *options; /* if there are any, each turn draws among those that hold, and Order is not used */
    uint32_t option_count;
    const Value *gap;
    bool loop;
} Playlist;

#define MAX_PHRASE_LAYERS 8

typedef struct {
    const char *name;
    const Clip *clip;
} PhraseLayer;

typedef struct {
    const char *name;
    const PhraseLayer *layers; /* at least one */
    uint32_t layer_count;
    Place place;
} Phrase;

typedef struct {
    const Phrase *items;
    uint32_t count;
} PhraseList;

/* What a loadout can lay over a vibe. */
typedef struct {
    const Value *gap;    /* 0 unless set */
    const Value *layers; /* all unless set */
    Treatment each_phrase, each_layer;
} Phrasing;

typedef struct {
    Piece piece;
    PhraseList phrases; /* at least one */
    PhraseList empty_phrases;
    Order order;
    Phrasing phrasing;
    const struct Field *from;
    const Value *near, *far; /* for layers on members; unless set, a fifth of the field's Far, and never */
    float same_within;       /* 0 unless set */
    uint32_t same_count;
    const Condition *wait_while; /* null is never */
    const Value *length;         /* in a playlist; never null */
} Vibe;

#define MAX_LOADOUTS 64

typedef struct {
    Named named;
    const Condition *when;
    PlayableList vibes; /* For; empty is all */
    Phrasing phrasing;
} Loadout;
