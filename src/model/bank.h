/* A compiled config. Nothing in it changes once it is made. */
#pragma once

#include "base/map.h"
#include "model/music.h"
#include "model/sound.h"

typedef enum { PARAMETER_NUMBER, PARAMETER_FLAG, PARAMETER_CHOICE } ParameterKind;

typedef struct {
    Named named;
    ParameterKind kind;
    float least, most; /* infinite for a number with no Range; 0 to 1 for a flag, or with Noise and no Range */
    float initial;
    const char **choices;
    const NameId *choice_ids;
    uint32_t choice_count;
    Ticks rise, fall;
    double noise; /* hertz, or 0 */
    /* Either of these, or noise, makes it Segue's to set: (Value, or else the noise, or else its default) times Scale,
     * held to its range. */
    const Value *value, *scale;
    bool player;
} Parameter;

#define MASTER_BUS 0
#define MAX_BUSES  1024

typedef struct {
    Named named; /* the place of a standard bus that the config never names is nowhere */
    BusIndex parent;
    Treatment treatment;
    float ceiling; /* a gain */
    EffectSpec effect;
    Limit limit;
    const BusIndex *duck_under;
    uint32_t duck_under_count;
    float duck; /* a gain */
    Ticks duck_attack, duck_release;
    Place duck_place;
} Bus;

typedef struct {
    BusIndex bus;
    Treatment treatment;
    bool pause;
    Place place;
} MixPart;

typedef struct {
    Named named;
    const Condition *when;
    const Value *amount;
    const Value *fade_time; /* never null */
    const MixPart *parts;
    uint32_t part_count;
} Mix;

#define MAX_VOICES 2048

typedef struct Bank {
    const Playable **playables; /* in the order written, layers included */
    const Parameter *parameters;
    /* The master is first. Each bus comes before its children, and before every bus that sends to it, even by a mix. */
    const Bus *buses;
    const Mix *mixes;
    const Field *fields;
    const Rule **rules; /* in the order written */
    const Transition *transitions;
    const Loadout *loadouts;
    const Named *events; /* of all songs; the first is the default, with the id of "Default" */
    Clip **clips;
    uint32_t playable_count, parameter_count, bus_count, mix_count, field_count, rule_count, transition_count,
        loadout_count, event_count, clip_count;

    /* From a NameId to an index. "Default Volume" also leads to the default event. */
    Map playable_names, parameter_names, bus_names, mix_names, field_names, event_names;

    /* That of the first song to have one, which beats and bars go by until a song has set another. With none, no time
     * is in beats or bars. */
    const TempoSpan *first_tempo;
    uint32_t voices;
    bool has_audio; /* its clips were opened, so lengths and positions mean something */
} Bank;

/* Null if there is none. */
const Playable *bank_playable(const Bank *bank, NameId id);

/* MAP_ABSENT if there is none. */
uint32_t parameter_choice(const Parameter *parameter, NameId choice);

/* A parameter, a built-in or a field's read-out, by name. INPUT_NONE if there is none. */
Input bank_input(const Bank *bank, const char *name, size_t length);

/* The names of the inputs that are built in, and of the read-outs that follow a field's name and a dot. */
const char *input_kind_name(InputKind kind);

bool bus_is_within(const Bank *bank, BusIndex bus, BusIndex ancestor);

/* The name of the choice that a value stands for, or 0 if the parameter has none. */
NameId parameter_choice_id(const Parameter *parameter, float value);

bool parameter_is_computed(const Parameter *parameter);

/* A null playable is `none`. */
bool playable_list_has(const PlayableList *list, const Playable *playable);

/* Whether it plays until it is stopped. */
bool playable_is_endless(const Playable *playable);
