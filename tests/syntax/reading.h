/* What the syntax tests share: reading a config, and its tree and diagnostics as text to compare. */
#pragma once

#include "support/support.h"
#include "syntax/tree.h"

#define REPORT_SIZE 16384

typedef struct {
    Guard guard;
    Arena arena;
    Diagnostics diagnostics;
    SyntaxContext context;
    const Node *root;
    char tree[REPORT_SIZE];     /* a{b=1;c+=2;}, with '|' before a row */
    char problems[REPORT_SIZE]; /* "code@line:column" for each, with spaces between */
    char messages[REPORT_SIZE]; /* with the files and the source lines */
} Loaded;

/* Ready to read from the system's files. It lasts until the test ends. */
Loaded *loaded_new(void);

/* Fills in `problems` and `messages`. */
void gather_diagnostics(Loaded *loaded);

Loaded *load_with(Loaded *loaded, const char *path);
Loaded *load(const char *path);
Loaded *load_text(const char *path, const char *text);

typedef struct {
    const char *text, *tree, *problems, *words;
} Example;

/* Null problems are none; `words`, if any, must be in the messages. */
void check_loaded(const Loaded *loaded, const Example *example);

#define COUNT(array) ((int)COUNT_OF(array))

void add_brace_tests(Suite *suite);
void add_file_tests(Suite *suite);
void add_include_tests(Suite *suite);
void add_other_spelling_tests(Suite *suite);
void add_quantity_tests(Suite *suite);
void add_settings_tests(Suite *suite);
void add_stranger_tests(Suite *suite);
