/* Places in the designer's text, and what is wrong at them. */
#pragma once

#include "base/map.h"

typedef struct Source {
    const char *path;         /* as it is shown */
    const char *folder;       /* what its Include and Table paths are relative to */
    const char *audio_folder; /* what its audio paths are relative to */
    const char *text;         /* terminated; null if it must not be echoed */
    uint32_t size;
} Source;

/* Zeros are nowhere. A line of 0 is the whole file. */
typedef struct {
    const Source *source;
    uint32_t line;
    uint32_t offset, length; /* bytes in the source's text */
} Place;

/* Ready to use once `arena` is set. Sources must outlive it. Past 1,000 of a severity it only counts, and says so. */
typedef struct {
    Arena *arena;
    struct Diagnostic *items; /* in order of file and line */
    struct Diagnostic *noted; /* what the next note follows; null if that was left out */
    Map seen, allowances;
    uint32_t kept[2], unlisted[2]; /* of errors, and of warnings */
    uint32_t errors, warnings;     /* neither repeats nor what is silenced */
} Diagnostics;

/* The message carries the cause and the likely fix. `code` is a literal. A repeat at the same place is left out. */
void diagnose_error(Diagnostics *diagnostics, Place place, const char *code, const char *format, ...) PRINTF_LIKE(4, 5);
void diagnose_warning(Diagnostics *diagnostics, Place place, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Adds a second place to the diagnostic before it. */
void diagnose_note(Diagnostics *diagnostics, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Silences warnings with this code on these lines, whenever they are made. A null source is everywhere. */
void diagnostics_allow(Diagnostics *diagnostics, const char *code, const Source *source, uint32_t first_line,
                       uint32_t last_line);

/* Hands over all that is not silenced, in order of file and line, with control characters made harmless.
 * It allocates nothing. */
void diagnostics_deliver(Diagnostics *diagnostics, void (*receive)(void *user, const segue_diagnostic *diagnostic),
                         void *user);

/* Part of a place. It gives the whole place if the part does not fit, as when the text had escapes. */
Place place_within(Place place, size_t offset, size_t length);
