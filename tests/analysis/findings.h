/* Runs the checks, and sums up what they found. */
#pragma once

#include "analysis/check.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    char codes[4096];     /* "hidden-row:7 note:5", with lines */
    char messages[16384]; /* one a line */
    uint32_t count;       /* notes aside */
} Findings;

/* These stay valid until the next call. */
const Findings *findings_of(CheckRequest request);
const Findings *findings_in(const char *config_text);

#define assert_findings(config_text, expected)                                                                         \
    do {                                                                                                               \
        const Findings *found_ = findings_in(config_text);                                                             \
        ck_assert_msg(strcmp(found_->codes, expected) == 0, "found '%s': %.900s", found_->codes, found_->messages);    \
    } while (0)

/* Of the last run. */
void assert_said(const char *words);
