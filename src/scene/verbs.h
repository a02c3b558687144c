/* The verbs of a scene: one table, which serves reading, writing, help and completion. */
#pragma once

#include <segue.h>

/* What a part of a line holds, and so where it goes in a SceneLine. */
typedef enum {
    SLOT_NONE,
    SLOT_NAME,
    SLOT_WHOLE_NAME, /* the rest of the line, spaces and all */
    SLOT_TARGET,     /* a name, a label, or `all` */
    SLOT_EMITTER,
    SLOT_EMITTER_OR_NONE,
    SLOT_PARENT,
    SLOT_TEXT,
    SLOT_CHUNK,
    SLOT_SETTING, /* a parameter and its value */
    SLOT_OVERRIDES,
    SLOT_FADE,
    SLOT_GLIDE,
    SLOT_VOLUME,
    SLOT_POSITION,
    SLOT_FACING,
    SLOT_UP,
    SLOT_SHAPE,
    SLOT_POINTS, /* written out, or a file's name */
    SLOT_LABEL,
    SLOT_NEW_SAVE,
    SLOT_OLD_SAVE, /* a slot, or `bytes` and the save itself */
    SLOT_CONFIG,
    SLOT_SEED,
    SLOT_RATE,
    SLOT_EXPECTATION,
    SLOT_COUNT,
} Slot;

/* Sets of segue_kind. */
typedef uint32_t KindSet;
#define KIND_COUNT     (SEGUE_KIND_MIX + 1)
#define KIND(name)     (UINT32_C(1) << SEGUE_KIND_##name)
#define MUSIC_KINDS    (KIND(SONG) | KIND(VIBE) | KIND(PLAYLIST))
#define PLAYABLE_KINDS (KIND(SOUND) | KIND(ROUTE) | KIND(VIBE) | KIND(RULE))

/* Parts with a keyword follow those without, in any order. */
typedef struct {
    const char *placeholder;
    Slot slot;
    KindSet names; /* what completion should offer */
    const char *keyword;
    bool optional;
} Part;

typedef enum {
    LINE_COMMAND,
    LINE_SAVE,
    LINE_RELOAD,
    LINE_EXPECT,
    LINE_UPDATE,
    LINE_INEXACT,
    LINE_SEED,
    LINE_RATE,
    LINE_END,
} LineKind;

#define MOST_PARTS 5

typedef struct {
    const char *words;
    LineKind kind;
    segue_verb command;
    const char *help;
    Part parts[MOST_PARTS + 1]; /* up to one with SLOT_NONE */
} Verb;

/* Null past the last. A verb of two words comes before one that is its first word. */
const Verb *verb_at(size_t index);

const Verb *verb_for(const segue_command *command);

/* Whether only a recording has a use for it. */
bool verb_is_for_recordings(const Verb *verb);

/* The words that a name must be quoted to be told from. */
bool is_scene_keyword(const char *word);

#define VERB_USAGE_SIZE 128

/* Such as "stop NAME [on EMITTER] [over TIME]". Returns `usage`. */
const char *verb_usage(const Verb *verb, char usage[VERB_USAGE_SIZE]);

typedef struct {
    const char *word;
    unsigned size_count;
} ShapeSpelling;

#define SHAPE_KIND_COUNT (SEGUE_SHAPE_CAPSULE + 1)

const ShapeSpelling *shape_spelling(segue_shape_kind kind);
