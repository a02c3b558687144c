/* The operating system's part of replacing a file: a draft beside it, which takes its place in one step. */
#pragma once

#include "base/file.h"

typedef struct {
    char target[LONGEST_PATH]; /* with links followed */
    char path[LONGEST_PATH];   /* empty for a device, a pipe or standard output, which is written to and must not be
                                  replaced */
} Draft;

/* `draft` starts as zeros. `name` is the draft's own, with no folder. Failure leaves nothing behind. */
FILE *draft_create(Draft *draft, const char *target, const char *name);

/* Returns when what was flushed is on the disk. */
bool draft_sync(FILE *stream);

bool draft_replace_target(const Draft *draft);
void draft_remove(const Draft *draft);
