/* Audio files: finding them, opening them, and the loops that lie in them. */
#include "compile/clips.h"

#include "compile/nodes.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define CLIPS_PER_WORK 8

/* Unlike a name, a path tells letter case and separators apart. */
static Draw text_key(Draw key, const char *text)
{
    return draw_with(key, bytes_digest(text, strlen(text))) | 1U;
}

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
    Draw key = text_key(0, path);
    for (uint32_t index = 0; (index = map_get(&compiler->clip_paths, key)) != MAP_ABSENT; key = text_key(key, path)) {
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

/* A path that fails is searched for again at each place that names it, so that each is reported. */
Matches find_clips(Compiler *compiler, Item pattern)
{
    const char *folder = pattern.place.source->audio_folder;
    const Draw key = text_key(text_key(0, folder), pattern.text);
    const uint32_t known = map_get(&compiler->patterns, key);
    if (!*pattern.text) {
        MISTAKE(compiler, pattern.place, "bad-value", "expected a file's name, but found nothing");
        return (Matches){0};
    }
    const Matches matches = known == MAP_ABSENT ? search(compiler, folder, pattern) : compiler->matches[known];
    if (matches.count == 0) {
        compiler->mistakes++;
    } else if (known == MAP_ABSENT) {
        map_put_in(&compiler->patterns, compiler->scratch, key, compiler->match_count);
        *APPEND(compiler->scratch, compiler->matches, compiler->match_count) = matches;
    }
    return spend(compiler, matches.count / CLIPS_PER_WORK, pattern.place) ? matches : (Matches){0};
}

void read_clips(Compiler *compiler, const Node *entry, ClipList *list)
{
    const ItemList patterns = syntax_items(entry, compiler->scratch);
    list->place = list->place.source ? list->place : place_of_value(entry);
    if (patterns.count == 0) {
        find_clips(compiler, (Item){.text = "", .place = place_of_value(entry)});
    }
    for (uint32_t pattern = 0; pattern < patterns.count; pattern++) {
        const Matches matches = find_clips(compiler, patterns.items[pattern]);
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

bool has_loop_tags(Compiler *compiler, const Clip *clip)
{
    ClipInfo *info = &((Clip *)unfinished(clip))->info;
    if (info->loop_end == 0) {
        return false;
    }
    const int64_t end = info->loop_end < info->frames ? info->loop_end : info->frames;
    if (info->loop_start < 0 || info->loop_start > end - LEAST_LOOP_FRAMES) {
        diagnose_warning(compiler->diagnostics, clip->place, "loop-tag",
                         "%s is tagged to loop from frame %" PRId64 " to %" PRId64
                         ", which leaves too little of its %" PRId64 " frames, so all of it loops; tag it again",
                         clip->name, info->loop_start, info->loop_end, info->frames);
        info->loop_start = info->loop_end = 0;
        return false;
    }
    if (end < info->loop_end) {
        diagnose_warning(compiler->diagnostics, clip->place, "loop-tag",
                         "%s is tagged to loop at frame %" PRId64 ", past its end, so it loops at %" PRId64
                         "; tag it again, or set Loop End",
                         clip->name, info->loop_end, end);
        info->loop_end = end;
    }
    return true;
}

const char *shown_time(Compiler *compiler, Ticks time, Ticks frame)
{
    return arena_format(compiler->scratch, "%ss (%" PRId64 " frames)",
                        shown(compiler, round(ticks_to_seconds(time) * 1000) / 1000), ticks_nearest(time, frame));
}

void check_loop(Compiler *compiler, const LoopPoints *loop)
{
    const Ticks frame = loop->frame;
    const Ticks period = loop->end - loop->start;
    const bool starts_outside = loop->start >= loop->length;
    if (starts_outside || loop->end > loop->length) {
        MISTAKE(compiler, starts_outside ? loop->start_place : loop->end_place, "loop-outside-file",
                "the loop %s at %s, but %s is only %s long", starts_outside ? "starts" : "ends",
                shown_time(compiler, starts_outside ? loop->start : loop->end, frame), loop->file,
                shown_time(compiler, loop->length, frame));
    } else if (period < LEAST_LOOP_FRAMES * frame) {
        MISTAKE(compiler, loop->start > 0 ? loop->start_place : loop->end_place, "loop-too-short",
                "the loop in %s runs from %s to %s; it must last at least %d frames", loop->file,
                shown_time(compiler, loop->start, frame), shown_time(compiler, loop->end, frame), LEAST_LOOP_FRAMES);
    } else if (loop->overlap > period / 2) {
        MISTAKE(compiler, loop->overlap_place, "overlap-too-long",
                "Overlap may be half the loop at most, which in %s is %s", loop->file,
                shown_time(compiler, period / frame / 2 * frame, frame));
    }
}
