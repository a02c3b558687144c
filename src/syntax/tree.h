/* What every syntax is read into: entries and blocks, with their places. */
#pragma once

#include "base/diagnostics.h"
#include "base/file.h"

/* These spellings give the same tree:
 *   Key[x] = v, Key[x] { ... }   a block Key that holds the entry or block x; blocks of one key may repeat
 *   a table row                  a block with an empty key, or with the key in its Name cell
 *   a libconfig list of scalars  an entry whose items are joined by commas, and quoted where they need it
 *   any other libconfig list     a block; its members have empty keys, unless they are groups with a `name`
 *   libconfig's rows             the members of that list, in place of it
 *   libconfig's key_add          one `key +=` entry for each member */
typedef struct Node {
    const char *key;   /* as written, trimmed, without quotes */
    const char *value; /* trimmed, with its quotes; null for a block */
    bool stacks;       /* written with += */
    bool is_index;     /* the x of Key[x] */
    bool is_row;       /* a table's row, or a cell of one */
    bool damaged;      /* a syntax error was reported inside it, so what it lacks is not worth a second error */
    uint32_t last_line;
    Place key_place, value_place; /* a row's key_place is its line; a cell's is its column's heading */
    const Place *item_places;     /* for syntax_items: where a libconfig list's items stand */
    struct Node *first, *next;
} Node;

/* The language's words, by which a file that may be anyone's is known for a config or a table. */
typedef struct {
    bool (*is_section)(const char *name);
    bool (*is_key)(const char *name); /* of any block */
} Vocabulary;

typedef struct {
    const Files *files;
    Arena *tree_arena;   /* nodes */
    Arena *source_arena; /* Sources and their text, which Places point to */
    Diagnostics *diagnostics;
    const char *audio_folder; /* optional: stands in for every Audio Folder, and for the lack of one */
    const char *stand_in;     /* optional: the file whose text is read in place of the config's */
    const char *confine_to;   /* optional */
    Vocabulary vocabulary;
    bool check_case; /* lists the folders on each path, to warn of letter case that only this system forgives */
} SyntaxContext;

/* Reads a config inside a guard_run. Include, Table and Audio Folder are carried out, and are not in the tree. The root
 * is never null: after errors it holds what could be made out. Its key_place names the config. */
const Node *syntax_read(const SyntaxContext *context, const char *path);

/* One item of a comma-separated value, trimmed, without its quotes. */
typedef struct {
    const char *text;
    bool quoted;
    Place place;
} Item;

typedef struct {
    Item *items;
    uint32_t count;
} ItemList;

/* Between quotes, two quotes stand for one. An empty value has no items, and a trailing comma adds none. */
ItemList syntax_items(const Node *entry, Arena *arena);

/* The whole value as one item, commas and all. */
Item syntax_text(const Node *entry, Arena *arena);
