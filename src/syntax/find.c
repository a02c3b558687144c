/* The files that a name or a pattern stands for, or why there are none. */
#include "syntax/find.h"

#include "base/path.h"
#include "syntax/bounds.h"
#include "syntax/confine.h"
#include "syntax/search.h"

#include <string.h>

/* Whether this is the first time that it is asked about this path. */
static bool is_news(const Search *search, const char *path)
{
    Map *checked = &search->finder->checked;
    return map_get(checked, path_key(path)) == MAP_ABSENT && map_put_in(checked, search->arena, path_key(path), 0);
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
    Search for_folder = *search;
    if (!search_may_read(&for_folder, folder) || search_look_up(search, folder, &info) || strcmp(folder, ".") == 0 ||
        strcmp(folder, search->place.source->folder) == 0) {
        return false;
    }
    for_folder.pattern = "";
    for_folder.nearest = NULL;
    const Matches matches = search_matches(&for_folder, folder);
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
    if (search_finds_file(&aside, beside)) {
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
    if (finder_is_spent(search->finder)) {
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
    if (finder_is_spent(finder) || !path_fits(context->diagnostics, folder, pattern, place)) {
        return (PathList){0};
    }
    Search search = {.context = context, .arena = arena, .finder = finder, .pattern = pattern, .place = place};
    const char *path = path_join(arena, folder, pattern);
    PathList list = {0};
    if (!strchr(pattern, '*') && search_finds_file(&search, path)) {
        list = (PathList){ARENA_NEW(arena, const char *), 1};
        list.paths[0] = path;
    } else if (!search.outside) {
        list = search_files_among(&search, search_matches(&search, path));
    }
    return conclude(&search, list, folder, path);
}
