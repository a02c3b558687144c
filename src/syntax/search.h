/* Follows a path, and the wildcards in it, through the folders, within a budget of work. */
#pragma once

#include "syntax/find.h"

/* One pattern's search. It keeps what it came across on the way, for the message if nothing matches. */
typedef struct {
    const SyntaxContext *context;
    Arena *arena;
    PathFinder *finder;
    const char *pattern;
    Place place;
    bool outside;           /* some path was refused */
    const char *other_case; /* a file that would match, but for its letter case */
    const char *nearest;
    const char *folder_found; /* where a file was wanted */
    uint32_t visits;
} Search;

typedef struct {
    const char *path;
    bool other_case;
} Match;

typedef struct {
    Match *items;
    uint32_t count;
} Matches;

bool finder_is_spent(const PathFinder *finder);

/* Whether confine_to allows it. */
bool search_may_read(Search *search, const char *path);

/* A stat that is charged to the budget. */
bool search_look_up(const Search *search, const char *path, segue_file_info *info);

/* Whether it is there, is no folder, and may be read. */
bool search_finds_file(Search *search, const char *path);

/* The files and folders that a path matches, in any letter case. */
Matches search_matches(Search *search, const char *path);

/* Those that are files and have the right case, in natural order. */
PathList search_files_among(Search *search, Matches matches);
