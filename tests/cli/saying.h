/* Checks on what the command says. */
#pragma once

#include "support/support.h"

#include <string.h>

static inline CommandResult run_expecting(int status, const char *arguments)
{
    const CommandResult result = run_segue(arguments);
    ck_assert_msg(result.status == status, "exit %d: %.1500s%.1500s", result.status, result.output, result.errors);
    return result;
}

/* Its output, with runs of spaces closed up so that the widths of columns do not matter. */
static inline const char *output_of(int status, const char *arguments)
{
    const CommandResult result = run_expecting(status, arguments);
    char *closed = scratch_alloc(strlen(result.output) + 1, 1);
    char *next = closed;
    for (const char *at = result.output; *at; at++) {
        if (*at != ' ' || at[1] != ' ') {
            *next++ = *at;
        }
    }
    return closed;
}

#define assert_says(text, part)  ck_assert_msg(strstr((text), (part)), "no '%s' in:\n%.3000s", (part), (text))
#define assert_omits(text, part) ck_assert_msg(!strstr((text), (part)), "'%s' in:\n%.3000s", (part), (text))
