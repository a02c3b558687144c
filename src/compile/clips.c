/* Audio files: finding them and opening them. */
#include "compile/clips.h"

#include "base/path.h"
#include "compile/nodes.h"

#include <string.h>

/* It is the pattern's own climbs, and then as many of the path's last parts as the pattern has after them. */
const char *name_by_pattern(Arena *arena, const char *path, const char *pattern)
{
    const char *tidy = path_join(arena, ".", pattern);
    int climbs = 0;
    while (strncmp(tidy + climbs, "../", 3) == 0) {
        climbs += 3;
    }
    size_t slashes = 0;
    for (const char *letter = tidy + climbs; *letter; letter++) {
        slashes += *letter == '/';
    }
    const char *tail = path + strlen(path);
    while (tail > path && (tail[-1] != '/' || slashes-- > 0)) {
        tail--;
    }
    return climbs > 0 ? arena_format(arena, "%.*s%s", climbs, tidy, tail) : tail;
}

static const Clip *clip_at(Compiler *compiler, const char *path, Item pattern)
{
    Bank *bank = compiler->bank;
    Draw key = path_key(path);
    for (uint32_t index = 0; (index = map_get(&compiler->clip_paths, key)) != MAP_ABSENT;
         key = draw_with(key, 0) | 1U) {
        if (strcmp(bank->clips[index]->path, path) == 0) {
            return bank->clips[index];
        }
    }
    Clip *clip = ARENA_NEW(compiler->arena, Clip);
    clip->path = keep_text(compiler, path);
    clip->name = keep_text(compiler, name_by_pattern(compiler->scratch, path, pattern.text));
    clip->place = pattern.place;
    map_put_in(&compiler->clip_paths, compiler->scratch, key, bank->clip_count);
    *APPEND(compiler->arena, bank->clips, bank->clip_count) = clip;
    return clip;
}

static Matches search(Compiler *compiler, const char *folder, Item pattern)
{
    const PathList paths = syntax_find_files(&compiler->syntax, &compiler->finder, folder, pattern.text, pattern.place);
    const Matches matches = {ARENA_ARRAY(compiler->scratch, const Clip *, paths.count), paths.count};
    for (uint32_t index = 0; index < paths.count; index++) {
        matches.clips[index] = clip_at(compiler, paths.paths[index], pattern);
    }
    return matches;
}

void speak_for(Compiler *compiler, SpokenFor *spoken_for, const Clip *clip)
{
    map_put_in(spoken_for, compiler->scratch, (uintptr_t)clip, 0);
}

/* A plain path has one match, so it keeps it. */
static Matches without(Compiler *compiler, Matches matches, const SpokenFor *spoken_for)
{
    Matches rest = {ARENA_ARRAY(compiler->scratch, const Clip *, matches.count), 0};
    for (uint32_t index = 0; index < matches.count; index++) {
        if (map_get(spoken_for, (uintptr_t)matches.clips[index]) == MAP_ABSENT) {
            rest.clips[rest.count++] = matches.clips[index];
        }
    }
    return rest.count > 0 ? rest : matches;
}

/* A path that fails is searched for again at each place that names it, so that each is reported. */
Matches find_clips(Compiler *compiler, Item pattern, const SpokenFor *spoken_for)
{
    const char *folder = pattern.place.source->audio_folder;
    const Draw key = draw_with(path_key(folder), path_key(pattern.text)) | 1U;
    const uint32_t known = map_get(&compiler->patterns, key);
    if (!*pattern.text) {
        MISTAKE(compiler, pattern.place, "bad-value", "expected a file's name, but found nothing");
        return (Matches){0};
    }
    const Matches matches = known == MAP_ABSENT ? search(compiler, folder, pattern) : compiler->matches[known];
    if (matches.count == 0) {
        count_mistake(compiler);
    } else if (known == MAP_ABSENT) {
        map_put_in(&compiler->patterns, compiler->scratch, key, compiler->match_count);
        *APPEND(compiler->scratch, compiler->matches, compiler->match_count) = matches;
    }
    spend(compiler, matches.count / CLIPS_PER_WORK, pattern.place);
    return spoken_for && spoken_for->count > 0 ? without(compiler, matches, spoken_for) : matches;
}

void read_clips(Compiler *compiler, const Node *entry, const SpokenFor *spoken_for, ClipList *list)
{
    const ItemList patterns = syntax_items(entry, compiler->scratch);
    list->place = list->place.source ? list->place : place_of_value(entry);
    if (patterns.count == 0) {
        find_clips(compiler, (Item){.text = "", .place = place_of_value(entry)}, NULL);
    }
    for (uint32_t pattern = 0; pattern < patterns.count; pattern++) {
        const Matches matches = find_clips(compiler, patterns.items[pattern], spoken_for);
        for (uint32_t index = 0; index < matches.count; index++) {
            *APPEND(compiler->arena, list->items, list->count) = matches.clips[index];
        }
    }
}

void open_clips(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    const ClipOpener *opener = &compiler->request->opener;
    bank->has_audio = opener->open != NULL;
    if (!opener->open || bank->clip_count == 0) {
        return;
    }
    ClipProblem *problems = ARENA_ARRAY(compiler->scratch, ClipProblem, bank->clip_count);
    opener->open(opener->user, bank->clips, problems, bank->clip_count);
    for (uint32_t index = 0; index < bank->clip_count; index++) {
        Clip *clip = bank->clips[index];
        if (problems[index].code) {
            clip->info = (ClipInfo){0};
            MISTAKE(compiler, clip->place, problems[index].code, "%s %s", clip->name, problems[index].text);
        }
    }
}
