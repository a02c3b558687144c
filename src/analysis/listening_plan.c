/* Works out which files to decode together, and what to measure in them. */
#include "analysis/listening_plan.h"

#include "analysis/song_gains.h"

typedef struct {
    const Checker *checker;
    ListeningPlan plan;
    Map loops;
} Planner;

static Listening *add_item(Planner *planner, const Playable *owner, uint32_t track_count)
{
    Arena *arena = planner->checker->arena;
    ListeningPlan *plan = &planner->plan;
    plan->items = arena_grow(arena, plan->items, plan->count, sizeof(PlanItem));
    plan->items[plan->count] = (PlanItem){{.tracks = ARENA_ARRAY(arena, Track, track_count)}, owner};
    return &plan->items[plan->count++].listening;
}

static void add_track(Planner *planner, Listening *listening, const Clip *clip)
{
    listening->tracks[listening->track_count++].clip = clip;
    if (map_get(&planner->plan.holders, (uintptr_t)clip) == MAP_ABSENT) {
        map_put_in(&planner->plan.holders, planner->checker->arena, (uintptr_t)clip, planner->plan.count - 1);
    }
}

static void plan_song(Planner *planner, const Song *song)
{
    Listening *listening = add_item(planner, &song->piece.playable, song->stem_count);
    bool has_one_rate = true;
    for (uint32_t i = 0; i < song->stem_count; i++) {
        add_track(planner, listening, song->stems[i].clip);
        has_one_rate &= song->stems[i].clip->info.rate == song->stems[0].clip->info.rate;
    }
    if (!has_one_rate) {
        return;
    }
    listening->blend_count = song->event_count;
    listening->blends = ARENA_ARRAY(planner->checker->arena, Blend, song->event_count);
    for (uint32_t i = 0; i < song->event_count; i++) {
        listening->blends[i].gains = song_gains(planner->checker, song, &song->events[i], SETTLED_AGE);
    }
    if (song_can_repeat(song) && !song_rings_over(song)) {
        listening->loop_start = song->loop_start / song->frame;
        listening->loop_end = song->loop_end / song->frame;
    }
}

static void plan_loop(Planner *planner, const Sound *sound, const Clip *clip)
{
    const ClipInfo *info = &clip->info;
    Scope scope = {.file_frame = ticks_per_frame(info->rate)};
    const int64_t tagged_end = info->loop_end > 0 ? info->loop_end : info->frames;
    const Ticks start = value_time(sound->loop_start, &scope, info->loop_start * scope.file_frame);
    const Ticks end = value_time(sound->loop_end, &scope, ticks_min(tagged_end, info->frames) * scope.file_frame);
    const int64_t first = ticks_nearest(start, scope.file_frame);
    const int64_t last = ticks_min(ticks_nearest(end, scope.file_frame), info->frames);
    const uint64_t key = draw_with(draw_with((uintptr_t)clip, (uint64_t)first), (uint64_t)last) | 1U;
    if (first < 0 || first >= last || value_time(sound->overlap, &scope, 0) > 0 ||
        map_get(&planner->loops, key) != MAP_ABSENT) {
        return;
    }
    map_put_in(&planner->loops, planner->checker->arena, key, 0);
    Listening *listening = add_item(planner, &sound->playable, 1);
    add_track(planner, listening, clip);
    listening->loop_start = first;
    listening->loop_end = last;
}

static void plan_playable(Planner *planner, const Playable *playable)
{
    if (playable->kind == PLAY_SONG) {
        plan_song(planner, (const Song *)playable);
    } else if (playable->kind == PLAY_SOUND) {
        const Sound *sound = (const Sound *)playable;
        for (uint32_t i = 0; sound->loop && i < sound->files.count; i++) {
            plan_loop(planner, sound, sound->files.items[i]);
        }
    }
}

ListeningPlan plan_listening(const Checker *checker, bool files_only)
{
    const Bank *bank = checker->bank;
    Planner planner = {.checker = checker};
    for (uint32_t i = 0; !files_only && i < bank->playable_count; i++) {
        plan_playable(&planner, bank->playables[i]);
    }
    for (uint32_t i = 0; i < bank->clip_count; i++) {
        const Clip *clip = bank->clips[i];
        if (clip->info.frames > 0 && map_get(&planner.plan.holders, (uintptr_t)clip) == MAP_ABSENT) {
            add_track(&planner, add_item(&planner, NULL, 1), clip);
        }
    }
    return planner.plan;
}

const Track *planned_track(const ListeningPlan *plan, const Clip *clip)
{
    const Track *track = plan->items[map_get(&plan->holders, (uintptr_t)clip)].listening.tracks;
    while (track->clip != clip) {
        track++;
    }
    return track;
}

const Song *song_of(const PlanItem *item)
{
    return item->owner != NULL && item->owner->kind == PLAY_SONG ? (const Song *)item->owner : NULL;
}

Place track_place(const PlanItem *item, uint32_t index)
{
    if (song_of(item) != NULL) {
        return song_of(item)->stems[index].named.place;
    }
    return item->owner != NULL ? ((const Sound *)item->owner)->files.place : item->listening.tracks[0].clip->place;
}
