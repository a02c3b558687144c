/* What folders hold, read once, and searchable whatever the letter case or Unicode normal form. */
#pragma once

#include "base/map.h"
#include "syntax/tree.h"

typedef struct {
    const char *name;     /* as it is in the folder */
    const char *composed; /* the same for names that look the same */
    const char *folded;   /* and for those that differ only in letter case */
} Spelling;

typedef struct {
    const Spelling *entries; /* in order of `folded` */
    uint32_t count;
} Listing;

/* The folders that have been listed. Zeros are none. */
typedef struct {
    Map by_path;
    Listing *listings;
    uint32_t count;
} FolderListings;

/* A hash of the exact bytes. It is never zero. */
uint64_t path_key(const char *path);

Spelling spelling_of(Arena *arena, const char *name);

/* Empty if the folder cannot be listed. */
Listing listing_of(const SyntaxContext *context, FolderListings *listings, const char *folder);

/* The entries whose folded names start with these bytes. */
Listing listing_with_prefix(Listing listing, const char *prefix, size_t length);
