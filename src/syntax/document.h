/* One file on its way into the tree: what the reader of each syntax is given, and builds with. */
#pragma once

#include "base/name.h"
#include "syntax/span.h"
#include "syntax/tree.h"

/* What the files of one config share. */
typedef struct {
    const SyntaxContext *context;
    uint32_t node_count, token_count;
    size_t byte_count;
    uint64_t group_work; /* the sum of the squares of the sizes of libconfig groups */
    bool given_up;       /* a limit on the whole config was passed */
} Reading;

/* A block that is being filled. */
typedef struct {
    Node *node;
    Node **tail;
    uint32_t depth;
    uint64_t identity; /* the same for blocks that merge */
} Block;

typedef enum { DIRECTIVE_INCLUDE, DIRECTIVE_TABLE, DIRECTIVE_AUDIO_FOLDER } DirectiveKind;

/* An entry that is carried out once its file has been read. What it brings then takes its place. */
typedef struct {
    DirectiveKind kind;
    Node *entry;
    Block around; /* as it was just before the entry was added */
    Node *brought, **brought_tail;
} Directive;

typedef struct {
    Reading *reading;
    Arena *arena;   /* the tree's */
    Arena *scratch; /* emptied once the reader returns */
    Diagnostics *diagnostics;
    Source *source;
    Span text;
    bool has_bad_bytes; /* perhaps only in comments */
    Directive *directives;
    uint32_t directive_count;
} Document;

/* `text` lies in the document's text. */
Place document_place(const Document *document, uint32_t line, Span text);

/* Reports the first byte in it that is not text, and returns false, if there is one. */
bool document_check_bytes(const Document *document, uint32_t line, Span text);

/* These count towards the limits on a config's size. */
void document_count_token(Document *document, Place place);
Node *document_node(Document *document, const char *key, Place key_place);

/* Whether a limit has been passed, or there are too many errors to go on. */
bool document_given_up(const Document *document);

/* Lets diagnostics quote the text, once it is known to be meant for Segue. */
void document_show(Document *document);

/* Reports it, and returns false, if a block at this depth is too deep. */
bool document_check_depth(const Document *document, uint32_t depth, Place place);

/* How much of some text a message quotes, for "%.*s". */
int quoted_length(Span text);

Block block_inside(const Block *outer, Node *node);
void block_add(Block *block, Node *node);

/* The same, but if it is an Include, a Table or an Audio Folder, it is noted for carrying out. */
void block_add_entry(Document *document, Block *block, Node *entry);

/* What stands before an '=' or a '{', or at the head of a column: Key, "Key" or Key[index]. */
typedef struct {
    const char *name, *index; /* the index may be null */
    Place place, index_place;
    bool quoted, stacks;
} Key;

/* `text` is a trimmed copy of what stands at `place`, or the thing itself. Returns false after reporting a bad key. */
bool key_read(const Document *document, Span text, Place place, Key *key);

/* Returns the node to add to a block. `*inner` is the one that takes the value or the members. */
Node *key_nodes(Document *document, const Key *key, Node **inner);
