/* The files that a name or a pattern stands for, or why there are none. */
#pragma once

#include "syntax/listing.h"

typedef struct {
    const char **paths;
    uint32_t count;
} PathList;

/* What searches share, so that many patterns cost one listing. Zeros are empty. It grows in the tree's arena. */
typedef struct {
    FolderListings listings;
    Map checked; /* paths that need not be reported again */
    uint64_t steps, names_compared;
} PathFinder;

/* Reports it, and returns false, if the two together are too long. */
bool path_fits(Diagnostics *diagnostics, const char *folder, const char *path, Place place);

/* The files that `pattern` names from `folder`, in natural order. '*' may stand in any part of it. With none, it has
 * reported why at `place`: outside confine_to, no match, the file that differs in letter case, or the nearest name. */
PathList syntax_find_files(const SyntaxContext *context, PathFinder *finder, const char *folder, const char *pattern,
                           Place place);
