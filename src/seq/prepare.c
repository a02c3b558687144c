/* Asks for the opening pages of anything, ahead of need. */
#include "seq/state.h"

/* Enough for a sound's variations, and no threat to the cache or the step from a route of thousands. */
#define MOST_FILES 64

static void prepare_clips(Seq *seq, const ClipList *clips, uint32_t *budget)
{
    for (uint32_t index = 0; *budget > 0 && index < clips->count; index++, (*budget)--) {
        const Tape tape = tape_of(clips->items[index]);
        mixer_prefetch(seq->mixer, &tape, 0, seq->frame_ticks);
    }
}

static void prepare(Seq *seq, const Playable *playable, uint32_t *budget);

static void prepare_sound(Seq *seq, const Sound *sound, uint32_t *budget)
{
    prepare_clips(seq, &sound->start, budget);
    prepare_clips(seq, &sound->files, budget);
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        prepare(seq, &sound->layers[index]->playable, budget);
    }
}

static void prepare_rule(Seq *seq, const Rule *rule, uint32_t *budget)
{
    prepare(seq, rule->music.playable, budget);
    prepare(seq, rule->interrupt.playable, budget);
    for (uint32_t index = 0; index < rule->sounds.count; index++) {
        prepare(seq, rule->sounds.items[index], budget);
    }
}

static void prepare(Seq *seq, const Playable *playable, uint32_t *budget)
{
    if (playable == NULL || *budget == 0) {
        return;
    }
    (*budget)--;
    if (playable->kind == PLAY_SOUND) {
        prepare_sound(seq, (const Sound *)playable, budget);
    } else if (playable->kind == PLAY_RULE) {
        prepare_rule(seq, (const Rule *)playable, budget);
    } else if (playable->kind == PLAY_ROUTE) {
        const Route *route = (const Route *)playable;
        for (uint32_t index = 0; *budget > 0 && index < route->row_count; index++) {
            prepare(seq, route->rows[index].plays, budget);
        }
    } else {
        const Plan plan = plan_for(seq, selection_of(playable), BY_GAME, (Place){0});
        const Entry entry = plan_entry(seq, &plan, 0);
        piece_prefetch(seq, plan.to.piece, entry.position);
    }
}

void playable_prepare(Seq *seq, const Playable *playable)
{
    uint32_t budget = MOST_FILES;
    prepare(seq, playable, &budget);
}
