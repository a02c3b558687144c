/* What all definitions have in common. */
#pragma once

#include "base/name.h"
#include "model/condition.h"
#include "model/selection.h"
#include "model/treatment.h"

/* The first member of every definition. */
typedef struct {
    NameId id;
    const char *name;
    Place place;
} Named;

typedef enum { PLAY_SOUND, PLAY_ROUTE, PLAY_SONG, PLAY_VIBE, PLAY_PLAYLIST, PLAY_RULE } PlayableKind;

/* The first member of the six kinds that share one set of names, so a pointer to it can be cast to its kind. */
typedef struct Playable {
    Named named;
    PlayableKind kind;
    uint32_t index; /* in the bank's playables */
    bool is_layer;  /* its name is "sound.layer", and the game cannot play it */
} Playable;

/* Where `none` is allowed, it is a null item. */
typedef struct {
    const Playable **items;
    uint32_t count;
} PlayableList;

/* A key that may be left out, or may say `none`. */
typedef struct {
    bool is_set;
    const Playable *playable;
    Place place;
} Target;

/* An audio file. Each path has one, however often it is named. */
typedef struct {
    const char *path;
    const char *name; /* as seen from its audio folder */
    Place place;      /* where it is first named */
    ClipInfo info;    /* zeros if audio was not opened */
    struct Asset *asset;
    bool effect;  /* a sound plays it */
    bool pitched; /* a sound or vibe may play it at another pitch: by its own keys, a row's, a loadout's or a bus's */
} Clip;

typedef struct {
    const Clip **items;
    uint32_t count;
    Place place;
} ClipList;

typedef enum { AT_UNSET, AT_NOW, AT_BEATS, AT_BARS, AT_MARKER, AT_END } AtKind;

/* The next point in the music at which something may happen. */
typedef struct {
    AtKind kind;
    double every; /* beats or bars */
    Place place;
} At;

/* One bit a pitch class, from C up. Zero is no harmony. */
typedef uint16_t Harmony;

#define NO_BUS UINT16_MAX
