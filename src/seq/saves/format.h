/* The kinds of record in a save, and what their four numbers hold. These values are stored, so they never change. */
#pragma once

#include "base/ticks.h"

#include <string.h>

typedef enum {
    SAVED_ENGINE = 1,    /* the event: seed, the time by which noise runs, harmony, whether that overrules the song's */
    SAVED_PARAMETER = 2, /* the value now and its goal, the id of its choice or 0 */
    SAVED_TURNS = 3,     /* plays, turn, side turn, the harmony tuned to */
    SAVED_SPOT = 4,      /* a song that can resume: position in its files, pass, time since it was left, its pitch */
    SAVED_PLACE = 5,     /* a vibe's handful, its visits and last phrase, x and y, z */
    SAVED_LAST_ITEM = 6, /* of a playlist: its id */
    SAVED_RULE = 7,      /* holds, its condition holds, time until the first follows the second */
    SAVED_FADER = 8,     /* a bus: the fader's id, its level now and its goal, time left */
    SAVED_MUSIC = 9,     /* a song or vibe: position in its files, pass, draw, the id of its playlist */
    SAVED_VIBE = 10,     /* time to the end of its phrase, the gap after that, time to its last start */
    SAVED_PHRASE = 11,   /* index and whether it is empty, draw, age, loadouts */
    SAVED_REQUEST = 12,  /* what comes next: the id of its playlist, whether it follows on, time until it does, flags */
    SAVED_INTERRUPTION = 13, /* what was interrupted: the id of its playlist, the id of the rule */
    SAVED_LAYER = 14,        /* of that phrase, if it has not ended: its index, its position, the id of its name */
    SAVED_PHRASE_NAME = 15,  /* of that phrase: its id. With this, loadouts go by name and not by their bits. */
    SAVED_LOADOUT = 16,      /* one that is laid over that phrase */
    SAVED_MANNER = 17,       /* of the request, naming its marker: its reason, its Enter, its same time, its fade */
    SAVED_DELAY = 18,        /* the current song: time until it begins */
    SAVED_TEMPO = 19,        /* the last that a song set: the length of a beat, and of a bar */
} SavedKind;

/* A request's flags: its song comes back where it fell silent; its playlist is beginning; its bridge is
 * playing. */
enum { REQUEST_RESUMES = 1, REQUEST_IS_FRESH = 2, REQUEST_IS_BRIDGED = 4 };

/* Any number, brought within what can be added to a clock. */
static inline Ticks saved_time(int64_t number)
{
    return ticks_min(ticks_max(number, -TICKS_NEVER / 8), TICKS_NEVER / 8);
}

static inline int64_t pack_halves(uint32_t low, uint32_t high)
{
    return (int64_t)((uint64_t)high << 32U | low);
}

static inline uint32_t unpack_half(int64_t number, uint32_t half)
{
    return (uint32_t)((uint64_t)number >> (32U * half));
}

static inline int64_t pack_floats(float low, float high)
{
    uint32_t bits[2];
    memcpy(bits, (const float[]){low, high}, sizeof(bits));
    return pack_halves(bits[0], bits[1]);
}

static inline float unpack_float(int64_t number, uint32_t half)
{
    const uint32_t bits = unpack_half(number, half);
    float value = 0;
    memcpy(&value, &bits, sizeof(value));
    return value;
}
