/* Finding things in the tree, and making new blocks from its parts. */
#pragma once

#include "compile/compiler.h"

#define EACH_CHILD(child, block) for (const Node *(child) = (block)->first; (child); (child) = (child)->next)

/* A block being put together from copies. */
typedef struct {
    Node *block;
    Node **end;
} BlockBuilder;

/* An empty block with the key and places of `model`. */
BlockBuilder builder_like(Compiler *compiler, const Node *model);
Node *builder_add(Compiler *compiler, BlockBuilder *builder, const Node *child);
void builder_add_children(Compiler *compiler, BlockBuilder *builder, const Node *block);

/* An entry with the items of both, each keeping its place. */
const Node *joined_lists(Compiler *compiler, const Node *first, const Node *second);

/* Where Like lays a block over an entry, the entry becomes a child of the block, with this very key. */
extern const char inherited_key[];

/* A key's id, the same for each of its spellings. */
NameId key_id(const Compiler *compiler, const char *key);

/* Notes or Allow, which may stand anywhere and define nothing. */
bool is_remark(const Node *node);

/* The first entry with this key, or null. */
const Node *find_entry(const Node *block, const char *key);

/* What it takes to read a node, without its children. */
size_t work_of_node(const Node *node);
void spend_on(Compiler *compiler, const Node *node);

Item key_item(const Node *node);

/* Where to point for a fault in what a key says. */
Place place_of_value(const Node *node);

/* These report a node of the other shape. */
bool expect_entry(Compiler *compiler, const Node *node, const char *name);
bool expect_block(Compiler *compiler, const Node *node);

void report_twice(Compiler *compiler, const char *name, Place again, Place first);
