/* The state of each definition in a bank. Members named `shown` are what other threads read. */
#pragma once

#include "base/list.h"
#include "model/song_time.h"
#include "seq/fade.h"
#include "seq/seq.h"

/* The part of a playable's state that reloads and saves carry over. */
typedef struct {
    uint64_t plays;     /* tells one play's draws from the next's */
    uint64_t turn;      /* through its files, phrases or items */
    uint64_t side_turn; /* through a sound's notes, or a vibe's empty phrases */
    Harmony tuned_to;
    bool has_spot; /* a song was left part of the way through */
    SongSpot spot;
    Ticks left_at;        /* on its bus's clock */
    float left_pitch;     /* at which it was playing */
    uint64_t handful;     /* the turn at which a vibe's phrases for this place begin */
    uint32_t visits;      /* phrases played in this place */
    uint32_t last_phrase; /* from 1 */
    Vec3 place;
    NameId last_item; /* of a playlist */
} History;

typedef struct {
    History history;
    List instances; /* the oldest first, without those that were stopped */
    bool muted;
    uint32_t rule; /* a rule's index among the rules */
    _Atomic uint32_t shown_count;
} PlayableState;

/* A value on its way to another, at its parameter's Rise or Fall. */
typedef struct {
    float from, to;
    Ticks since;
} Slew;

typedef struct {
    Slew slew;
    float value;
    bool set_by_game;
    _Atomic float shown;
} ParameterState;

/* The part of a bus's state that a reload carries over. */
typedef struct {
    Ticks time_frozen;
    Fade own, pause, duck, user; /* its Volume; 1 unless paused; how far it is ducked; the player's */
    Fade voices_pause;           /* for a bus above ui, which a pause of everything leaves running */
    float user_volume;
    bool muted, paused_by_game;
    bool frozen;        /* with all within it */
    bool voices_frozen; /* its clock stands still */
} BusMemory;

typedef struct {
    BusMemory memory;
    Tone tone;   /* with its mixes */
    float gain;  /* for all that is on it, but for the player's volume */
    float pitch; /* with the buses above */
    float pan;   /* with the buses above, to add to each voice's; a return has it as `balance` instead */
    float balance;
    float reach;     /* `gain` with the buses above */
    Ticks mix_pause; /* the fade of the mix that pauses it, or DEFAULT_FADE */
    Ticks mix_resume;
    uint32_t sounding; /* mixed voices, here and below */
    bool ducks_others;
    bool is_return;     /* it has an effect or takes sends, so its pan cannot be left to its voices */
    uint32_t sounds;    /* what counts towards its Limit, here and below */
    List instances;     /* those of them that are here */
    BusIndex successor; /* in the next stage, during a reload: itself, or its nearest ancestor if it is `removed` */
    bool removed;
    _Atomic float shown_rms, shown_peak, shown_user_volume;
    _Atomic bool shown_muted, shown_paused;
} BusState;

typedef struct {
    Fade presence, amount;
    _Atomic float shown;
} MixState;

typedef struct {
    bool condition, holds;
    bool turned;      /* `holds` changed when it was last looked at */
    Ticks changes_at; /* while the two differ */
} RuleState;

#define READ_OUTS (INPUT_FIELD_FACING - INPUT_FIELD_DISTANCE + 1)

typedef enum {
    FIELD_FREE,
    FIELD_STOPPED,   /* by its sound's name: it waits until nothing is in range */
    FIELD_HUSHED,    /* with everything else: it waits for its reading to change */
    FIELD_RETURNING, /* that has changed: it waits for the fade to end */
} FieldStop;

/* The part of a field's state that a reload carries over. */
typedef struct {
    FieldReading reading;
    float level, pan, width; /* gliding after the reading */
    struct Play *play;
    FieldStop stop;
    Ticks retry_at;
} FieldMemory;

typedef struct {
    FieldMemory memory;
    _Atomic float shown[READ_OUTS];
} FieldState;

struct Stage {
    const Bank *bank;
    MixGraph *graph;
    PlayableState *playables;
    ParameterState *parameters;
    BusState *buses; /* with one more, for routes_clock */
    MixState *mixes;
    RuleState *rules;
    FieldState *fields;
};

static inline bool history_is_blank(const History *history)
{
    return history->plays == 0 && history->turn == 0 && history->side_turn == 0 && !history->has_spot;
}

static inline void show(_Atomic float *shown, float value)
{
    atomic_store_explicit(shown, value, memory_order_relaxed);
}
