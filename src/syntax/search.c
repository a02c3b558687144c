/* Follows a path, and the wildcards in it, through the folders, within a budget of work. */
#include "syntax/search.h"

#include "base/name.h"
#include "base/path.h"
#include "syntax/bounds.h"
#include "syntax/confine.h"

#include <stdlib.h>
#include <string.h>

/* Suggestions stop after this many comparisons, or many missing files in a large folder would take quadratic time. */
#define MOST_NAMES_COMPARED 200000U

/* A step is the time that it takes to compare two letters. */
#define STEPS_PER_LOOK_UP     1024U
#define STEPS_PER_PATH_BYTE   4U
#define STEPS_PER_LISTED_NAME 256U
#define MOST_STEPS            ((uint64_t)MAX_LOOK_UPS * STEPS_PER_LOOK_UP)

bool finder_is_spent(const PathFinder *finder)
{
    return finder->steps > MOST_STEPS;
}

static bool may_go_on(const Search *search)
{
    return search->visits <= MAX_PATTERN_VISITS && !finder_is_spent(search->finder);
}

static void count_path(const Search *search, const char *path)
{
    search->finder->steps += STEPS_PER_PATH_BYTE * strlen(path);
}

static Listing list_folder(const Search *search, const char *folder)
{
    FolderListings *listings = &search->finder->listings;
    const uint32_t known = listings->count;
    const Listing listing = listing_of(search->context, listings, folder);
    if (listings->count > known) {
        search->finder->steps += STEPS_PER_LOOK_UP + (uint64_t)listing.count * STEPS_PER_LISTED_NAME;
    }
    return listing;
}

bool search_may_read(Search *search, const char *path)
{
    const char *confine_to = search->context->confine_to;
    if (!confine_to || path_is_confined(search->arena, confine_to, path)) {
        return true;
    }
    search->outside = true;
    return false;
}

bool search_look_up(const Search *search, const char *path, segue_file_info *info)
{
    const Files *files = search->context->files;
    search->finder->steps += STEPS_PER_LOOK_UP;
    count_path(search, path);
    return files->stat(files->user, path, info);
}

static bool wildcard_matches(const Search *search, const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    for (; *name; search->finder->steps++) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    const size_t stars = strspn(pattern, "*");
    search->finder->steps += stars;
    return pattern[stars] == '\0';
}

static void add_match(Search *search, Matches *matches, const char *path, bool other_case)
{
    matches->items = arena_grow(search->arena, matches->items, matches->count, sizeof(Match));
    matches->items[matches->count++] = (Match){path, other_case};
    search->visits++;
    search->finder->steps += STEPS_PER_LISTED_NAME;
    count_path(search, path);
}

static void suggest(Search *search, const char *folder, Listing listing, const char *name)
{
    if (search->nearest || search->finder->names_compared > MOST_NAMES_COMPARED) {
        return;
    }
    search->finder->names_compared += listing.count;
    Suggestion suggestion = suggestion_for(name);
    const char *dot = strrchr(name, '.');
    const size_t stem = dot ? (size_t)(dot - name) : strlen(name);
    const char *other_ending = NULL;
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *entry = listing.entries[i].name;
        suggestion_offer(&suggestion, entry);
        if (!other_ending && strncmp(entry, name, stem) == 0 && entry[stem] == '.') {
            other_ending = entry;
        }
    }
    const char *best = other_ending ? other_ending : suggestion.best;
    search->nearest = best ? path_join(search->arena, folder, best) : NULL;
}

/* Adds what one part of a path matches in a folder. Hidden files, such as editors' copies, must be asked for. */
static void match_part(Search *search, Match folder, const char *part, Matches *matches)
{
    const bool wild = strchr(part, '*') != NULL;
    const char *path = path_join(search->arena, folder.path, part);
    segue_file_info info;
    if (!wild && search_look_up(search, path, &info)) {
        add_match(search, matches, path, folder.other_case);
        return;
    }
    if (!search_may_read(search, folder.path)) {
        return;
    }
    const Spelling wanted = spelling_of(search->arena, part);
    const Listing whole = list_folder(search, folder.path);
    const Listing near = listing_with_prefix(whole, wanted.folded, strcspn(wanted.folded, "*"));
    const uint32_t before = matches->count;
    for (uint32_t i = 0; i < near.count && may_go_on(search); i++) {
        search->finder->steps++;
        const Spelling *entry = &near.entries[i];
        if ((entry->name[0] != '.' || part[0] == '.') && wildcard_matches(search, wanted.folded, entry->folded)) {
            add_match(search, matches, path_join(search->arena, folder.path, entry->name),
                      folder.other_case || !wildcard_matches(search, wanted.composed, entry->composed));
        }
    }
    if (matches->count == before && !wild) {
        suggest(search, folder.path, whole, part);
    }
}

/* Follows a path part by part from a folder that is taken as it is. */
static Matches walk(Search *search, const char *folder, const char *path)
{
    Matches matches = {0};
    add_match(search, &matches, folder, false);
    while (*path && matches.count > 0 && may_go_on(search)) {
        const size_t length = strcspn(path, "/");
        const char *part = arena_text(search->arena, path, length);
        Matches deeper = {0};
        for (uint32_t i = 0; i < matches.count && may_go_on(search); i++) {
            match_part(search, matches.items[i], part, &deeper);
        }
        matches = deeper;
        path += length + (path[length] == '/');
    }
    return matches;
}

/* Starts from the deepest folder that is there as it is spelt, and whose name came before any '*' of the pattern's. */
Matches search_matches(Search *search, const char *path)
{
    size_t stars = 0;
    for (const char *at = search->pattern; *at; at++) {
        stars += *at == '*';
    }
    const char *start = path;
    for (segue_file_info info;;) {
        const char *above = path_folder(search->arena, start);
        if (strcmp(above, start) == 0) {
            break;
        }
        for (const char *at = path_name(start); *at && stars > 0; at++) {
            stars -= *at == '*';
        }
        start = above;
        count_path(search, start);
        if (stars == 0 && search_look_up(search, start, &info)) {
            break;
        }
    }
    const char *rest = strcmp(start, ".") == 0 ? path : path + strlen(start);
    return walk(search, start, rest + (*rest == '/'));
}

bool search_finds_file(Search *search, const char *path)
{
    segue_file_info info;
    if (!search_may_read(search, path) || !search_look_up(search, path, &info)) {
        return false;
    }
    search->folder_found = info.is_folder ? path : search->folder_found;
    return !info.is_folder;
}

static int compare_paths(const void *left, const void *right)
{
    return natural_compare(*(const char *const *)left, *(const char *const *)right);
}

PathList search_files_among(Search *search, Matches matches)
{
    PathList list = {ARENA_ARRAY(search->arena, const char *, matches.count + 1), 0};
    for (uint32_t i = 0; i < matches.count && may_go_on(search); i++) {
        if (!search_finds_file(search, matches.items[i].path)) {
            continue;
        }
        if (!matches.items[i].other_case) {
            list.paths[list.count++] = matches.items[i].path;
        } else if (!search->other_case) {
            search->other_case = matches.items[i].path;
        }
    }
    qsort((void *)list.paths, list.count, sizeof list.paths[0], compare_paths);
    return list;
}
