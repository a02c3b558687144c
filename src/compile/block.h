/* Reads a block into a struct, as the schema describes it. */
#pragma once

#include "compile/nodes.h"
#include "compile/setting.h"

/* One of a block's keys, with its group's offset worked in. */
typedef struct {
    const KeySpec *spec;
    size_t offset;
    NameId id;
} Key;

typedef struct {
    const Key *key;
    const Node *node; /* the first to set it */
    BlockBuilder joined;
} Given;

/* A block that has been read. */
typedef struct {
    Compiler *compiler;
    const BlockSpec *spec;
    const Node *block;
    Draw salt;
    char *target;
    const Node *like;      /* its Like entry, or null */
    const Node *inherited; /* an entry that Like put under the block, or null */
    const Node **others;   /* children that are not keys, if the spec holds any */
    uint32_t other_count;
    bool incomplete; /* it may have been meant to hold more: a key was not understood, or it is damaged */
    uint32_t given_count;
    Given given[MOST_KEYS];
} Reading;

/* Overwrites all of `target`, which is the spec's struct. An entry is read as the spec's shorthand. */
void read_block(Reading *reading, Compiler *compiler, const BlockSpec *spec, const Node *block, Draw salt,
                void *target);

/* Reads a definition with a salt of its own, from its section and its name. */
void read_definition(Reading *reading, Compiler *compiler, const Definition *definition, void *target);

/* For a section's code to read a key of TYPE_OTHER, or a part of one, as another type. */
Setting setting_within(const Reading *reading, const char *name, TypeId type);

/* The node that set this member of the target, or null. */
const Node *given(const Reading *reading, const void *member);

/* Where a member was set, or else the block's own place. */
Place given_place(const Reading *reading, const void *member);

bool block_has_key(Compiler *compiler, const BlockSpec *spec, const char *name);

/* Reports that the block lacks something, unless an earlier mistake may be why. */
void report_missing(const Reading *reading, const char *what);

void report_conflict(const Reading *reading, const void *member, const void *other_member, const char *advice);

/* Says where the key belongs, or what it may have meant. `suggestion` holds any other candidates, and may be null. */
void report_unknown_key(Compiler *compiler, const BlockSpec *spec, const Node *node, Suggestion *suggestion);
