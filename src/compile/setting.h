/* Reads what one key says. Each function reports its own mistakes, and then returns null or false. */
#pragma once

#include "compile/cursor.h"

/* What frames are taken to be at when no file says. */
#define USUAL_RATE 48000

/* A key as it is being read. */
typedef struct {
    Compiler *compiler;
    const BlockSpec *block;
    const char *name;
    const KeyType *type;
    Draw salt;
} Setting;

/* Fills `member` as the key's kind says. `adds` is a += on what an earlier line put there. */
void read_setting(const Setting *setting, const KeySpec *key, const Node *node, void *member, bool adds);

/* Null if the text is none of the words. */
const Word *find_word(const Word *words, const char *text);

/* ---- references.c */

const Playable *resolve_playable(const Setting *setting, Item name);
void read_playables(const Setting *setting, const Node *entry, PlayableList *list);

/* NO_BUS on a mistake. */
BusIndex resolve_bus(Compiler *compiler, Item name);
void read_bus_name(const Setting *setting, Item name, BusIndex *member);
void read_field_name(const Setting *setting, Item name, const Field **member);

/* `member` is a Treatment's `sends`. */
void read_sends(const Setting *setting, const Node *block, void *member);

/* ---- value.c */

const Value *read_value(const Setting *setting, Item text);

/* Reads an entry as the first term of `*value`, or as one more. */
void read_value_term(const Setting *setting, const Node *entry, const Value **value, bool adds);

/* A fixed number, as a gain, seconds, hertz or the like. */
bool read_number(const Setting *setting, Item text, double *number);

const Value *fixed_value(Compiler *compiler, double number);

/* ---- amount.c */

/* With beats and frames of a usual length, for checks that do not know the song or the file. */
Bounds usual_bounds(const Value *value, double absent);

/* ---- beats.c */

/* If it is in beats or bars, sees that it will be checked once the tempos are known. */
void note_beats(const Setting *setting, const Value *term);

/* ---- input.c */

/* INPUT_NONE on a mistake. */
Input resolve_input(Compiler *compiler, const BlockSpec *block, Item name);
void offer_inputs(Compiler *compiler, Suggestion *suggestion);

/* The parameter if the input is one with choices, or null. */
const Parameter *input_choices(const Compiler *compiler, Input input);
bool input_is_flag(const Compiler *compiler, Input input);
const char *input_name(Compiler *compiler, Input input);

uint64_t choice_key(uint32_t parameter, NameId choice);
uint32_t find_choice(const Compiler *compiler, uint32_t parameter, NameId choice);

/* One of an input's values: a choice's name, yes or no, or a number. */
bool read_input_value(Cursor *cursor, Input input, float *number);

/* Once every range is known: 30% is only clear of an input that runs up to 1. */
void check_percentages(Compiler *compiler);

/* ---- condition.c */

const Condition *read_condition(Compiler *compiler, const BlockSpec *block, const Node *entry);

/* What a route's cell asks of its column's input. */
bool read_test(Compiler *compiler, Input input, const Node *cell, Condition *test);

/* The same for the same tests, wherever and in whatever order they are written. */
Draw condition_salt(Compiler *compiler, const Condition *condition);

/* ---- harmony.c */

bool read_harmony(Compiler *compiler, Item text, Harmony *harmony);
bool read_note(Compiler *compiler, Item text, float *note);
