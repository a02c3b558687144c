/* An XML file as a tree, through expat. */
#pragma once

#include "base/diagnostics.h"

typedef struct Element {
    const char *name;
    const char *text;        /* trimmed, on one line */
    const char **attributes; /* names and values by turns, up to a null */
    Place place;
    struct Element *first, *next;
} Element;

/* The file may have any number of top-level elements, which are the result's members. Null after an error.
 * Inside a guard_run. */
const Element *xml_read(Arena *arena, Diagnostics *diagnostics, const Source *source);

/* Null if it has none. */
const char *xml_attribute(const Element *element, const char *name);
