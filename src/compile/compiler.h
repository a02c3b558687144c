/* The state that every stage of compiling shares, and how they report mistakes. */
#pragma once

#include "compile/budget.h"
#include "compile/compile.h"
#include "compile/schema.h"
#include "syntax/find.h"

/* A name and the block that defines it. */
typedef struct {
    Named named;
    const Node *node; /* with Like worked in, once its catalogue is expanded */
    const Node *like; /* its Like entry, or null, once its catalogue is expanded */
    const BlockSpec *spec;
    Playable *playable; /* in the catalogue of playables */
    uint8_t like_depth, nesting;
    bool flawed; /* a mistake was reported in it, so what it lacks is not worth another */
} Definition;

/* Definitions that share a set of names, in the order written. Zeros are empty. */
typedef struct {
    Definition *items;
    uint32_t count;
    Map names;
} Catalogue;

/* A value of an input that was written with a %. */
typedef struct {
    Input input;
    double number;
    Place place;
} Percentage;

typedef struct {
    const CompileRequest *request;
    Arena *arena;   /* the bank's */
    Arena *scratch; /* freed when compiling ends */
    Diagnostics *diagnostics;
    SyntaxContext syntax;
    const Node *root;
    Bank *bank;

    /* Until the last stage, a playable's index is its place in this catalogue. */
    Catalogue playables, transitions, loadouts, parameters, buses, mixes, fields;
    Map choices; /* from a parameter and a choice's name to its index */
    Map sent_to; /* the names of the buses that something sends to */
    Percentage *percentages;
    uint32_t percentage_count;
    const Node *bgm_keys;
    const Value *default_fade_time;
    Named *events;
    bool events_lost; /* a song has a key that was not understood, which may have been its Events */
    struct SongDraft **songs;
    uint32_t song_count;
    Place *beat_places; /* of times in beats or bars that follow whatever music is playing */
    uint32_t beat_place_count;

    struct BlockIndex *block_indexes[MOST_BLOCKS];
    Bounds ranges[TYPE_COUNT]; /* of each type, worked out when first needed */
    Map aliases, salts;
    PathFinder finder;
    Map clip_paths, patterns;
    struct Matches *matches;
    uint32_t match_count;

    uint32_t mistakes; /* repeats included */
    Budget budget;
    int64_t offers_left, sieve_bytes_left;
} Compiler;

/* Compiling ends here once there are too many errors to be worth finding more. */
void count_mistake(Compiler *compiler);

#define MISTAKE(compiler, place, ...)                                                                                  \
    (count_mistake(compiler), diagnose_error((compiler)->diagnostics, (place), __VA_ARGS__))

/* The model is const for those who play it. The compiler made it, and may go back to finish a part. */
static inline void *unfinished(const void *part)
{
    const union {
        const void *finished;
        void *unfinished;
    } both = {part};
    return both.unfinished;
}

/* For an array that grows only this way. Gives the new item, zeroed. */
#define APPEND(arena, items, count)                                                                                    \
    ((items) = arena_grow((arena), (items), (count), sizeof *(items)), &(items)[(count)++])

/* A copy that lasts as long as the bank. */
const char *keep_text(Compiler *compiler, const char *text);

/* Counts work that Like and patterns can multiply. Compiling ends here once there has been too much. */
void spend(Compiler *compiler, size_t work, Place place);

/* `salt`, or another if something already has it. */
Draw unique_salt(Compiler *compiler, Draw salt);

/* Offers a candidate, unless so many have been that searching would slow the load. Returns whether to go on. */
bool offer(Compiler *compiler, Suggestion *suggestion, const char *candidate);

/* The end of a message: `; did you mean "best"?`, or nothing. */
const char *did_you_mean(Compiler *compiler, const Suggestion *suggestion);

/* Reports that there is no such `noun`, unless it may have been lost to a syntax error. */
void report_unknown(Compiler *compiler, Item name, const char *noun, const Suggestion *suggestion);

/* Adds to a list in words: "a", "a, b", and for the last, "a, b or c". Start from null. */
const char *list_with(Compiler *compiler, const char *list, const char *item, bool last);

/* A number for a message. */
const char *shown(Compiler *compiler, double number);
