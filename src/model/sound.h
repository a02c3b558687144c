/* Sounds, routes, rules and fields. */
#pragma once

#include "base/readings.h"
#include "model/definition.h"

typedef enum { SPACE_UNSET, SPACE_2D, SPACE_3D } Space;

typedef enum { FULL_STEAL_OLDEST, FULL_STEAL_QUIETEST, FULL_DROP, FULL_QUEUE } WhenFull;

typedef struct {
    uint32_t most; /* 0 is no limit */
    WhenFull when_full;
    Place place;
} Limit;

typedef enum { TUNE_NO, TUNE_NEAREST, TUNE_RANDOM, TUNE_SHUFFLE } Tune;

#define MAX_LAYERS 64
/* Of layers within layers, and routes to routes, all told. */
#define MAX_NESTING 16

/* A layer takes from the sound that holds it, when compiled, whichever of Bus, Loop, Near, Far, Space, Priority,
 * Overlap, Fade In, Fade Out, Tune, Root and Glide it does not set; but one with Every does not take Loop. A layer with
 * neither files nor layers plays the file that its sound picked, and the sound then does not play that file itself. */
typedef struct Sound {
    Playable playable;
    Treatment treatment;
    BusIndex bus;
    ClipList files, start, end;
    Order order;
    Sweep pick; /* INPUT_NONE unless set; over n choices it runs from 0 to n */
    FileSide side;
    bool loop;
    const Value *loop_start, *loop_end, *overlap; /* fixed */
    const Value *fade_in, *fade_out;
    const Value *length; /* it stops by itself after this long */
    At at;

    Space space;
    const Value *near, *far;
    const Condition *follow;             /* it keeps to its emitter only while this holds */
    const Value *scatter, *arc, *height; /* Arc is degrees, centred on the listener's gaze */
    const struct Field *on;

    const Value *cooldown; /* for each emitter */
    int32_t priority;      /* the higher keeps its voice */
    Limit limit;
    const char *caption;

    const Value *every, *times, *copies, *per_letter;

    const struct Sound **layers;
    uint32_t layer_count;
    const Condition *when; /* on a layer */
    Sweep blend;           /* INPUT_NONE unless set; over n choices it runs from 0 to n - 1, or around, to n */
    bool blend_around;

    Tune tune;
    float root; /* a MIDI note: C4 is 60 */
    const Value *glide;

    bool endless; /* it, or a layer, loops or repeats until stopped, and it has no Length */
} Sound;

typedef struct {
    Place place;
    Draw identity;         /* from what it tests and plays, so that a reload can find it again */
    const Condition *when; /* all its tests, with Either Order worked in */
    const Playable *plays; /* a sound, route or vibe; null is `none` */
    Space space;
    BusIndex bus; /* NO_BUS unless set */
    Treatment treatment;
} RouteRow;

/* For one parameter with choices: which rows can match for each choice, one bit a row. */
typedef struct {
    uint32_t parameter;
    const uint64_t *rows; /* [choice * words + word], where words = (row_count + 63) / 64 */
} RouteSieve;

typedef struct {
    Playable playable;
    const RouteRow *rows;
    uint32_t row_count;
    const RouteSieve *sieves;
    uint32_t sieve_count;
    const Value *fade_time; /* never null */
    Treatment treatment;    /* under every row's */
    bool endless;           /* some row's sound is */
} Route;

typedef struct {
    Playable playable;
    const Condition *when; /* null: it runs when played */
    const Value *after, *linger, *fade_time;
    Target music;
    Target interrupt; /* a song that stands in for the music while the rule holds */
    const Named *event;
    Harmony harmony;
    PlayableList sounds; /* sounds and routes */
    bool stop_all;
    PlayableList stops;
} Rule;

#define MAX_FIELDS 2048

typedef struct Field {
    Named named;
    uint32_t index;
    const Playable *sound; /* a sound or route, or null */
    FieldMode mode;
    float near, far, full_at; /* Near is a fifth of Far unless set */
    Ticks glide;              /* how long its level, pan and width take to follow a change */
} Field;
