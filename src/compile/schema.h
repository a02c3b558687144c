/* Every section and key of the language. Reading, suggestions, the reference and the editor grammars come from here. */
#pragma once

#include "model/bank.h"

/* How a key is read, and so what its member is. */
typedef enum {
    KIND_VALUE,     /* const Value * */
    KIND_FLOAT,     /* float */
    KIND_DOUBLE,    /* double */
    KIND_TICKS,     /* Ticks */
    KIND_INTEGER,   /* int32_t or uint32_t */
    KIND_PAIR,      /* float[2] */
    KIND_FLAG,      /* bool */
    KIND_WORD,      /* an enum */
    KIND_TEXT,      /* const char * */
    KIND_CONDITION, /* const Condition * */
    KIND_INPUT,     /* Input */
    KIND_AT,        /* At */
    KIND_HARMONY,   /* Harmony */
    KIND_NOTE,      /* float */
    KIND_FILES,     /* ClipList */
    KIND_BUS,       /* BusIndex */
    KIND_FIELD,     /* const Field * */
    KIND_PLAYABLE,  /* const Playable * */
    KIND_TARGET,    /* Target */
    KIND_PLAYABLES, /* PlayableList */
    KIND_SENDS,     /* Treatment.sends */
    KIND_BLOCK,     /* whatever the key's own block fills */
    KIND_NODE,      /* const Node *: its section's code reads it, once it knows enough to */
} KeyKind;

typedef enum {
    MEASURE_NONE,
    MEASURE_VOLUME,
    MEASURE_SHARE,
    MEASURE_CHANCE,
    MEASURE_TIME,      /* seconds, beats, bars or frames */
    MEASURE_FILE_TIME, /* seconds or frames */
    MEASURE_SECONDS,
    MEASURE_PITCH,
    MEASURE_LOW_PASS,
    MEASURE_HIGH_PASS,
    MEASURE_RATE,
    MEASURE_NUMBER, /* bare, or a percentage */
    MEASURE_FACTOR, /* likewise, but += multiplies */
    MEASURE_PLAIN,
    MEASURE_COUNT,
} Measure;

typedef enum {
    TYPE_VOLUME,
    TYPE_PITCH,
    TYPE_PAN,
    TYPE_LOW_PASS,
    TYPE_HIGH_PASS,
    TYPE_CHANCE,
    TYPE_AMOUNT,
    TYPE_TIME,
    TYPE_PERIOD,
    TYPE_POSITION,
    TYPE_FILE_POSITION,
    TYPE_DISTANCE,
    TYPE_HEIGHT,
    TYPE_ARC,
    TYPE_TIMES,
    TYPE_COPIES,
    TYPE_PER_LETTER,
    TYPE_LAYER_COUNT,
    TYPE_NUMBER,
    TYPE_SCALE,
    TYPE_WEIGHT,
    TYPE_GAIN,
    TYPE_DUCK,
    TYPE_SHARE,
    TYPE_FEEDBACK,
    TYPE_RADIUS,
    TYPE_FULL_AT,
    TYPE_DECAY,
    TYPE_PRE_DELAY,
    TYPE_ECHO_TIME,
    TYPE_NOISE,
    TYPE_TEMPO,
    TYPE_SECONDS,
    TYPE_LIMIT,
    TYPE_VOICES,
    TYPE_PRIORITY,
    TYPE_RANGE,
    TYPE_DUCK_TIME,
    TYPE_FLAG,
    TYPE_ORDER,
    TYPE_SIDE,
    TYPE_SPACE,
    TYPE_WHEN_FULL,
    TYPE_TUNE,
    TYPE_RESUME,
    TYPE_EFFECT,
    TYPE_MODE,
    TYPE_TEXT,
    TYPE_CONDITION,
    TYPE_INPUT,
    TYPE_AT,
    TYPE_HARMONY,
    TYPE_NOTE,
    TYPE_FILES,
    TYPE_BUS,
    TYPE_FIELD,
    TYPE_ROUTED,
    TYPE_SOUND,
    TYPE_BRIDGE,
    TYPE_MUSIC,
    TYPE_SONG,
    TYPE_SOUNDS,
    TYPE_MUSIC_LIST,
    TYPE_PIECES,
    TYPE_VIBES,
    TYPE_STOPPED,
    TYPE_SENDS,
    TYPE_BLOCK,
    TYPE_OTHER,
    TYPE_COUNT,
} TypeId;

typedef struct {
    const char *word;
    int number;
} Word;

#define ACCEPTS(kind) (1U << (unsigned)(kind))
#define ACCEPTS_NONE  (1U << 8U)

typedef struct {
    KeyKind kind;
    Measure measure;
    const char *text;         /* what it takes, in words */
    const char *least, *most; /* spelled as a designer would */
    const Word *words;        /* ends with a null word */
    unsigned accepts;         /* kinds of playable */
    bool varies;              /* it may be a range, a choice or a curve, and may stack */
} KeyType;

typedef struct {
    const char *name; /* null ends a list */
    TypeId type;
    size_t offset;
    const char *help;
    const char *fallback;          /* read in its place when it is left out */
    const char *takes;             /* for TYPE_OTHER and TYPE_BLOCK */
    const char *needs;             /* a key without which it does nothing */
    const struct BlockSpec *block; /* what it holds, or each of its members does */
    bool required;
    bool is_list; /* of TYPE_OTHER: += adds to its items */
} KeySpec;

#define KEY(Struct, key_name, key_type, member, ...)                                                                   \
    {                                                                                                                  \
        .name = (key_name), .type = (key_type), .offset = offsetof(Struct, member), .help = __VA_ARGS__                \
    }

/* Keys that several blocks share, and where in each their struct lies. */
typedef struct {
    const KeySpec *keys;
    size_t offset;
} KeyGroup;

#define MOST_GROUPS 8
#define MOST_KEYS   56
#define MOST_BLOCKS 24

typedef struct BlockSpec {
    const char *noun, *help;
    size_t size;
    KeyGroup groups[MOST_GROUPS];
    const char *others;    /* what it holds besides keys, if anything */
    const char *shorthand; /* the key that `name = value` sets */
    bool likeable;
    bool has_rows; /* with Like, its own rows go before those that it takes */
    bool global;   /* nothing is playing where its values are worked out */
} BlockSpec;

/* Its noun without the article. */
const char *bare_noun(const BlockSpec *spec);

/* The first six are numbered as their PlayableKinds are. */
typedef enum {
    SECTION_SOUNDS,
    SECTION_ROUTES,
    SECTION_BGM,
    SECTION_VIBES,
    SECTION_PLAYLISTS,
    SECTION_RULES,
    SECTION_TRANSITIONS,
    SECTION_LOADOUTS,
    SECTION_PARAMETERS,
    SECTION_BUSES,
    SECTION_MIXES,
    SECTION_FIELDS,
    SECTION_COUNT,
} SectionId;

typedef struct {
    const char *name;
    const BlockSpec *member;
    const BlockSpec *own; /* keys of the section itself, or null */
} SectionSpec;

bool same_name(const char *left, const char *right);

/* SECTION_COUNT if there is none. */
SectionId section_named(const char *name);

bool names_section(const char *name);
bool names_key(const char *name); /* of any block */

/* A name with a line of help. Lists end with a null name. */
typedef struct {
    const char *name, *help;
} Term;

typedef struct {
    const char *name, *same_as;
} Alias;

typedef struct {
    const char *name;
    const char *steps; /* semitones above the key note, as base-12 digits */
} Scale;

extern const KeyType key_types[TYPE_COUNT];
extern const SectionSpec sections[SECTION_COUNT];
extern const BlockSpec *const all_blocks[]; /* ends with null */
extern const Term general_keys[], warning_codes[];
extern const Alias key_aliases[];
extern const Scale scales[];
extern const Word at_words[], enter_words[];
extern const char *const standard_buses[]; /* ends with null */

/* The keys of a Treatment, in the sets that blocks take or leave; and those of a Limit. */
extern const KeySpec volume_keys[], pitch_keys[], colour_keys[], chance_keys[], onset_keys[], limit_keys[];

extern const BlockSpec top_block, bgm_block, song_block, stem_block, event_block, next_block, transition_block,
    playlist_block, vibe_block, loadout_block, treatment_block, sound_block, layer_block, route_block, row_block,
    rule_block, field_block, parameter_block, bus_block, mix_block, mix_part_block;
