/* Finds the places where one file runs straight into another, and listens to them. */
#include "analysis/joins.h"

#include "analysis/parallel.h"
#include "analysis/seam.h"
#include "analysis/song_gains.h"
#include "model/song_time.h"

typedef struct {
    const Checker *checker;
    Joins joins;
} Search;

static void add_join(Search *search, Place place, JoinSide before, JoinSide after)
{
    Joins *joins = &search->joins;
    joins->items = arena_grow(search->checker->arena, joins->items, joins->count, sizeof(Join));
    joins->items[joins->count++] = (Join){place, before, after, 0};
}

static JoinSide new_side(const Search *search, const char *name, uint32_t count)
{
    return (JoinSide){name, ARENA_ARRAY(search->checker->arena, JoinPart, count), count};
}

static int64_t frame_of(const Clip *clip, Ticks position)
{
    return ticks_nearest(position, ticks_per_frame(clip->info.rate));
}

/* ---- Songs ---- */

static JoinSide stems_at(const Search *search, const Song *song, Ticks position, float age_seconds)
{
    const float *gains = song_gains(search->checker, song, &song->events[0], age_seconds);
    const JoinSide side = new_side(search, song->piece.playable.named.name, song->stem_count);
    for (size_t i = 0; i < song->stem_count; i++) {
        side.parts[i] = (JoinPart){song->stems[i].clip, frame_of(song->stems[i].clip, position), &gains[2 * i]};
    }
    return side;
}

/* An intro of one file plays at the loudest stem's volume. */
static JoinSide intro_at(const Search *search, const Song *song, Ticks position)
{
    const float *gains = song_gains(search->checker, song, &song->events[0], (float)ticks_to_seconds(position));
    const float *loudest = gains;
    for (size_t i = 1; i < song->stem_count; i++) {
        loudest = gains[2 * i] + gains[2 * i + 1] > loudest[0] + loudest[1] ? &gains[2 * i] : loudest;
    }
    const char *name = arena_format(search->checker->arena, "the Intro of %s", song->piece.playable.named.name);
    const JoinSide side = new_side(search, name, song->intro.count);
    for (size_t i = 0; i < side.count; i++) {
        const Clip *clip = song->intro.items[i];
        side.parts[i] = (JoinPart){clip, frame_of(clip, position), side.count == 1 ? loudest : &gains[2 * i]};
    }
    return side;
}

static JoinSide opening_of(const Search *search, const Playable *playable)
{
    const Song *song = playable->kind == PLAY_SONG ? (const Song *)playable : NULL;
    if (song == NULL || song->resume != RESUME_NO || song_pick_up(song) > 0) {
        return (JoinSide){0};
    }
    return song->intro.count > 0 ? intro_at(search, song, 0) : stems_at(search, song, 0, 0);
}

/* A song that is its own Next makes a loop, which is judged as one. */
static void find_in_song(Search *search, const Song *song)
{
    if (song->intro.count > 0) {
        add_join(search, song->intro.place, intro_at(search, song, song->intro_length),
                 stems_at(search, song, 0, (float)ticks_to_seconds(song->intro_length)));
    }
    if (song->next_count == 0 || song_rings_over(song)) {
        return;
    }
    const JoinSide ending = stems_at(search, song, song->loop_end, SETTLED_AGE);
    for (const NextOption *next = song->next; next < song->next + song->next_count; next++) {
        if (next->playable != NULL && next->playable != &song->piece.playable) {
            add_join(search, next->place, ending, opening_of(search, next->playable));
        }
    }
}

/* ---- Sounds ---- */

static JoinSide file_at(const Search *search, const Clip *clip, int64_t frame)
{
    static const float unit_gains[] = {1, 1};
    const JoinSide side = new_side(search, clip->name, 1);
    side.parts[0] = (JoinPart){clip, frame, unit_gains};
    return side;
}

/* Any of the one list may meet any of the other. Each file is tried once, since the pairs could be millions. */
static void join_lists(Search *search, Place place, const ClipList *ends, const ClipList *starts)
{
    for (uint32_t i = 0; ends->count > 0 && starts->count > 0 && (i < ends->count || i < starts->count); i++) {
        const Clip *before = ends->items[i % ends->count];
        add_join(search, place, file_at(search, before, before->info.frames),
                 file_at(search, starts->items[i % starts->count], 0));
    }
}

/* A loop's End begins wherever the loop was stopped. Layers and Reverse change what meets the join. */
static void find_in_sound(Search *search, const Sound *sound)
{
    if (sound->layer_count > 0 || sound->treatment.reverse != NULL) {
        return;
    }
    join_lists(search, sound->start.place, &sound->start, &sound->files);
    if (!sound->loop && sound->length == NULL) {
        join_lists(search, sound->end.place, &sound->files, &sound->end);
    }
}

/* ---- Listening ---- */

/* A file that fails is left silent: that is reported where it is decoded whole. */
static void add_side(Seam *seam, const Files *files, const JoinSide *side,
                     void (*add)(Seam *seam, Decoder *decoder, int64_t frame, const float gains[2]))
{
    for (const JoinPart *part = side->parts; part < side->parts + side->count; part++) {
        ClipProblem problem;
        Decoder *decoder = decoder_open(system_allocator(), files, part->clip->path, &part->clip->info, &problem);
        if (decoder != NULL) {
            add(seam, decoder, part->frame, part->gains);
        }
        decoder_close(decoder);
    }
}

static void listen_to_join(void *context, uint32_t index)
{
    const Search *search = context;
    Join *join = &search->joins.items[index];
    if (join->after.count == 0) {
        return;
    }
    int64_t shortest = INT64_MAX;
    for (uint32_t i = 0; i < join->before.count; i++) {
        shortest = ticks_min(shortest, join->before.parts[i].frame);
    }
    Seam seam;
    seam_begin(&seam, shortest);
    add_side(&seam, search->checker->files, &join->before, seam_add_end);
    add_side(&seam, search->checker->files, &join->after, seam_add_start);
    join->click = seam_click(&seam);
}

Joins joins_measure(const Checker *checker)
{
    Search search = {.checker = checker};
    for (uint32_t i = 0; i < checker->bank->playable_count; i++) {
        const Playable *playable = checker->bank->playables[i];
        if (playable->kind == PLAY_SONG) {
            find_in_song(&search, (const Song *)playable);
        } else if (playable->kind == PLAY_SOUND) {
            find_in_sound(&search, (const Sound *)playable);
        }
    }
    run_in_parallel(search.joins.count, listen_to_join, &search);
    return search.joins;
}
