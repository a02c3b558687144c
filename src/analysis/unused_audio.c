/* Audio that lies in a config's audio folders, and that nothing plays. */
#include "analysis/checker.h"
#include "base/path.h"

#include "syntax/listing.h"

#include <string.h>

#define MOST_NAMED 3
#define MOST_DEPTH 16

typedef struct {
    const Checker *checker;
    FileSet *seen;
    Map folders; /* from the stamp of each that holds a used file, to the first such clip */
    Map visited;
    FolderListings listings;
} Sweeping;

static uint64_t key_of(const segue_file_info *info)
{
    return draw_with(info->stamp, info->size) | 1U;
}

static bool stat_of(const Checker *checker, const char *path, segue_file_info *info)
{
    return checker->files->stat(checker->files->user, path, info);
}

static bool is_new(const Checker *checker, Map *map, uint64_t key, uint32_t value)
{
    return map_get(map, key) == MAP_ABSENT && map_put_in(map, checker->arena, key, value);
}

void note_used_audio(const Checker *checker, FileSet *used)
{
    for (uint32_t i = 0; i < checker->bank->clip_count; i++) {
        segue_file_info info;
        if (stat_of(checker, checker->bank->clips[i]->path, &info)) {
            is_new(checker, &used->stamps, key_of(&info), 0);
        }
    }
}

static bool has_audio_ending(const char *name)
{
    static const char *const endings[] = {".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aif", ".aiff"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (path_ends_with(name, endings[i])) {
            return true;
        }
    }
    return false;
}

static void report(const Checker *checker, Place place, const char *folder, const char *names, uint32_t count)
{
    const char *more = count > MOST_NAMED ? arena_format(checker->arena, " and %u more", count - MOST_NAMED) : "";
    const char *them = count == 1 ? "it" : "them";
    diagnose_warning(checker->diagnostics, place, "unused-audio",
                     "nothing plays %s%s in %s/; use %s, or move %s out of the audio folder", names, more, folder, them,
                     them);
}

/* One warning for each folder, beside a file in it that is used, or else at `place`. */
static void sweep(Sweeping *sweeping, const char *folder, Place place, int depth_left)
{
    const Checker *checker = sweeping->checker;
    segue_file_info info;
    if (!stat_of(checker, folder, &info) || !is_new(checker, &sweeping->visited, key_of(&info), 0)) {
        return;
    }
    const uint32_t neighbour = map_get(&sweeping->folders, key_of(&info));
    place = neighbour == MAP_ABSENT ? place : checker->bank->clips[neighbour]->place;
    const SyntaxContext context = {.files = checker->files, .tree_arena = checker->arena};
    const Listing listing = listing_of(&context, &sweeping->listings, folder);
    const char *names = "";
    uint32_t count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const char *path = path_join(checker->arena, folder, name);
        if (name[0] == '.' || !stat_of(checker, path, &info)) {
            continue;
        }
        if (info.is_folder && depth_left > 0) {
            sweep(sweeping, path, place, depth_left - 1);
        } else if (!info.is_folder && has_audio_ending(path) &&
                   is_new(checker, &sweeping->seen->stamps, key_of(&info), 0) && count++ < MOST_NAMED) {
            names = arena_format(checker->arena, "%s%s%s", names, count > 1 ? ", " : "", name);
        }
    }
    if (count > 0) {
        report(checker, place, folder, names, count);
    }
}

/* Without an Audio Folder, a config's own folder may be a whole game's, so only those that it draws on are swept. */
void check_unused_audio(const Checker *checker, FileSet *seen)
{
    const Bank *bank = checker->bank;
    Sweeping sweeping = {.checker = checker, .seen = seen};
    for (uint32_t i = 0; i < bank->clip_count; i++) {
        segue_file_info info;
        if (stat_of(checker, path_folder(checker->arena, bank->clips[i]->path), &info)) {
            is_new(checker, &sweeping.folders, key_of(&info), i);
        }
    }
    for (uint32_t i = 0; i < bank->clip_count; i++) {
        const Source *source = bank->clips[i]->place.source;
        if (source != NULL && strcmp(source->audio_folder, source->folder) != 0) {
            sweep(&sweeping, source->audio_folder, bank->clips[i]->place, MOST_DEPTH);
        }
    }
    for (uint32_t i = 0; i < bank->clip_count; i++) {
        sweep(&sweeping, path_folder(checker->arena, bank->clips[i]->path), bank->clips[i]->place, 0);
    }
}
