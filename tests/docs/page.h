/* The project's Markdown pages, as their headings, examples and links. All is valid until the test ends. */
#pragma once

#include "base/file.h"
#include "support/support.h"

typedef struct Part {
    struct Part *next;
    enum { PART_HEADING, PART_EXAMPLE, PART_LINK } kind;
    unsigned line;
    const char *section;  /* the anchor of the heading that it stands under, or is */
    const char *language; /* of an example */
    const char *text;     /* an example's lines, or a link's target */
} Part;

typedef struct {
    const char *path; /* from the project's root */
    const char *text;
    const Part *parts;
} Page;

Page read_page(const char *path);

/* The README and all of docs/. The list ends with null. */
const char **manual_paths(void);

bool is_example(const Part *part, const char *language);

void add_example_tests(Suite *suite);
