/* The files that a name or a pattern stands for, or why there are none. */
#include "syntax/find.h"

#include "base/name.h"
#include "syntax/bounds.h"
#include "syntax/confine.h"
#include "syntax/span.h"

#include <stdlib.h>

/* Suggestions stop after this many comparisons, or many missing files in a large folder would take quadratic time. */
#define MOST_NAMES_COMPARED 200000U

/* A step is the time that it takes to compare two letters. */
#define STEPS_PER_LOOK_UP     1024U
#define STEPS_PER_PATH_BYTE   4U
#define STEPS_PER_LISTED_NAME 256U
#define MOST_STEPS            ((uint64_t)MAX_LOOK_UPS * STEPS_PER_LOOK_UP)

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

static bool may_go_on(const Search *search)
{
    return search->visits <= MAX_PATTERN_VISITS && search->finder->steps <= MOST_STEPS;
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

/* Whether this is the first time that it is asked about this path. */
static bool is_news(const Search *search, const char *path)
{
    Map *checked = &search->finder->checked;
    return map_get(checked, path_key(path)) == MAP_ABSENT && map_put_in(checked, search->arena, path_key(path), 0);
}

static bool is_allowed(Search *search, const char *path)
{
    const char *confine_to = search->context->confine_to;
    if (!confine_to || path_is_confined(search->arena, confine_to, path)) {
        return true;
    }
    search->outside = true;
    return false;
}

static bool look_up(const Search *search, const char *path, segue_file_info *info)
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
    if (!wild && look_up(search, path, &info)) {
        add_match(search, matches, path, folder.other_case);
        return;
    }
    if (!is_allowed(search, folder.path)) {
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
static Matches match_path(Search *search, const char *path)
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
        if (stars == 0 && look_up(search, start, &info)) {
            break;
        }
    }
    const char *rest = strcmp(start, ".") == 0 ? path : path + strlen(start);
    return walk(search, start, rest + (*rest == '/'));
}

static bool is_wanted_file(Search *search, const char *path)
{
    segue_file_info info;
    if (!is_allowed(search, path) || !look_up(search, path, &info)) {
        return false;
    }
    search->folder_found = info.is_folder ? path : search->folder_found;
    return !info.is_folder;
}

static int compare_paths(const void *left, const void *right)
{
    return natural_compare(*(const char *const *)left, *(const char *const *)right);
}

static PathList keep_files(Search *search, Matches matches)
{
    PathList list = {ARENA_ARRAY(search->arena, const char *, matches.count + 1), 0};
    for (uint32_t i = 0; i < matches.count && may_go_on(search); i++) {
        if (!is_wanted_file(search, matches.items[i].path)) {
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

/* A path as the designer would write it from `folder`. */
static const char *as_written(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

/* One error serves for all the files of an Audio Folder that is not there. */
static bool report_missing_folder(Search *search, const char *folder)
{
    segue_file_info info;
    if (look_up(search, folder, &info) || strcmp(folder, ".") == 0 ||
        strcmp(folder, search->place.source->folder) == 0) {
        return false;
    }
    Search for_folder = *search;
    for_folder.pattern = "";
    for_folder.nearest = NULL;
    const Matches matches = match_path(&for_folder, folder);
    if (matches.count > 0 && !matches.items[0].other_case) {
        return false;
    }
    const char *nearest = matches.count > 0 ? matches.items[0].path : for_folder.nearest;
    if (is_news(search, folder)) {
        diagnose_error(search->context->diagnostics, search->place, "missing-folder",
                       "the Audio Folder \"%s\" does not exist; %s", folder,
                       nearest ? arena_format(search->arena, "did you mean \"%s\"?", nearest)
                               : "it is relative to the file that sets it");
    }
    return true;
}

/* The end of a message about a path that is not there. */
static const char *hint_for(Search *search, const char *folder, const char *path)
{
    const char *pattern = search->pattern;
    const char *dot = strchr(path_name(pattern), '.');
    if (strchr(pattern, '=')) {
        return "; put \";\" between two entries on one line";
    }
    if (strstr(pattern, " //")) {
        return "; a comment starts with \"#\"";
    }
    if (search->nearest) {
        return arena_format(search->arena, "; did you mean \"%s\"?", as_written(folder, search->nearest));
    }
    if (dot && strchr(dot, ' ') && strchr(strchr(dot, ' '), '.')) {
        return "; put commas between files";
    }
    const char *beside = path_join(search->arena, search->place.source->folder, pattern);
    Search aside = *search;
    if (is_wanted_file(&aside, beside)) {
        return path_lies_within(search->arena, folder, beside)
                   ? arena_format(search->arena, "; paths start from the Audio Folder, so write \"%s\"",
                                  as_written(folder, beside))
                   : arena_format(search->arena, "; it is beside the config, so move it into \"%s\"", folder);
    }
    return strcmp(pattern, path) == 0 ? "" : arena_format(search->arena, " (looked for \"%s\")", path);
}

static void report_none(Search *search, const char *folder, const char *path)
{
    Diagnostics *diagnostics = search->context->diagnostics;
    const char *pattern = search->pattern;
    const Place place = search->place;
    const bool wild = strchr(pattern, '*') != NULL;
    if (report_missing_folder(search, folder)) {
        return;
    }
    if (search->other_case) {
        diagnose_error(diagnostics, place, "file-case",
                       "\"%s\" differs in letter case from the file that is there, \"%s\"", pattern,
                       as_written(folder, search->other_case));
    } else if (search->folder_found && !wild) {
        diagnose_error(diagnostics, place, "missing-file", "\"%s\" is a folder; for the files in it, write \"%s/*\"",
                       pattern, pattern);
    } else {
        diagnose_error(diagnostics, place, "missing-file", "\"%s\" %s%s", pattern,
                       wild ? "matches no file" : "does not exist", hint_for(search, folder, path));
    }
}

/* Where the system ignores letter case, only a folder's listing tells how a name in it is spelt. */
static void check_case_of_name(const Search *search, const char *folder, const char *path)
{
    const Spelling wanted = spelling_of(search->arena, path_name(path));
    const Listing whole = listing_of(search->context, &search->finder->listings, folder);
    const Listing alike = listing_with_prefix(whole, wanted.folded, strlen(wanted.folded) + 1);
    for (uint32_t i = 0; i < alike.count; i++) {
        if (strcmp(alike.entries[i].composed, wanted.composed) == 0) {
            return;
        }
    }
    if (alike.count > 0) {
        diagnose_warning(
            search->context->diagnostics, search->place, "file-case",
            "\"%s\" is spelt \"%s\" on the disk, so it will not be found where letter case matters, as on Linux",
            wanted.name, alike.entries[0].name);
    }
}

/* The config does not spell the folder that it is in, nor those above. */
static void check_case(const Search *search, const char *path)
{
    while (is_news(search, path) && !path_lies_within(search->arena, path, search->place.source->folder)) {
        const char *folder = path_folder(search->arena, path);
        check_case_of_name(search, folder, path);
        path = folder;
    }
}

static PathList conclude(Search *search, PathList list, const char *folder, const char *path)
{
    Diagnostics *diagnostics = search->context->diagnostics;
    if (search->outside) {
        diagnose_error(diagnostics, search->place, "outside-folder",
                       "\"%s\" leads outside \"%s\", which is all that this config may read", search->pattern,
                       search->context->confine_to);
        return (PathList){0};
    }
    if (search->visits > MAX_PATTERN_VISITS) {
        diagnose_error(diagnostics, search->place, "limit", "a pattern may match at most %u files and folders",
                       MAX_PATTERN_VISITS);
        return (PathList){0};
    }
    if (search->finder->steps > MOST_STEPS) {
        diagnose_error(
            diagnostics, search->place, "limit",
            "the paths and patterns up to here take more than %u look-ups to find; use fewer or narrower ones",
            MAX_LOOK_UPS);
        return (PathList){0};
    }
    if (list.count == 0) {
        report_none(search, folder, path);
    } else if (search->other_case && strchr(search->pattern, '*')) {
        diagnose_warning(diagnostics, search->place, "file-case",
                         "\"%s\" leaves out \"%s\", which differs in letter case; rename the file if it belongs",
                         search->pattern, as_written(folder, search->other_case));
    }
    for (uint32_t i = 0; i < list.count && search->context->check_case; i++) {
        check_case(search, list.paths[i]);
    }
    return list;
}

bool path_fits(Diagnostics *diagnostics, const char *folder, const char *path, Place place)
{
    if (strlen(folder) + strlen(path) > MAX_PATH_BYTES) {
        diagnose_error(diagnostics, place, "limit", "a path may be at most %u bytes long", MAX_PATH_BYTES);
        return false;
    }
    return true;
}

PathList syntax_find_files(const SyntaxContext *context, PathFinder *finder, const char *folder, const char *pattern,
                           Place place)
{
    Arena *arena = context->tree_arena;
    if (pattern[0] == '\0') {
        diagnose_error(context->diagnostics, place, "missing-value", "the name of a file is missing here");
        return (PathList){0};
    }
    if (finder->steps > MOST_STEPS || !path_fits(context->diagnostics, folder, pattern, place)) {
        return (PathList){0};
    }
    Search search = {.context = context, .arena = arena, .finder = finder, .pattern = pattern, .place = place};
    const char *path = path_join(arena, folder, pattern);
    PathList list = {0};
    if (!strchr(pattern, '*') && is_wanted_file(&search, path)) {
        list = (PathList){ARENA_NEW(arena, const char *), 1};
        list.paths[0] = path;
    } else if (!search.outside) {
        list = keep_files(&search, match_path(&search, path));
    }
    return conclude(&search, list, folder, path);
}
