/* An INI file as lines, through inih, so that it can be both read and edited. */
#pragma once

#include "base/arena.h"
#include "syntax/span.h"

#define INI_FOREIGN UINT32_MAX
/* The most that inih reads as one line, less room for its ending. */
#define INI_LONGEST_LINE 190

typedef enum { INI_OTHER, INI_SECTION, INI_ENTRY, INI_BROKEN } IniLineKind;

typedef struct IniLine {
    IniLineKind kind;
    uint32_t number;
    uint32_t section;  /* an index into the caller's sections, or INI_FOREIGN */
    Span text, ending; /* as they stand in the file */
    Span written;      /* an entry's value, within the text */
    const char *name, *value;
    struct IniLine *next;
} IniLine;

/* Lines in foreign sections belong to someone else, so they are all INI_OTHER. Inside a guard_run. */
IniLine *ini_lines_read(Arena *arena, Span text, const char *const *sections, uint32_t section_count);
