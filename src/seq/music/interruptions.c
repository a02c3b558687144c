/* The stack of music that has been interrupted. Each level holds what its interruption replaced. */
#include "seq/state.h"

/* The join at the end of an interrupting song is planned early, from the stack as it was. */
static void replan_return(Seq *seq)
{
    if (seq->music.plan.ends_interruption) {
        music_cancel_plan(seq);
    }
}

/* Ends an interruption that a later one covers, which then leads back to what this one replaced. */
static void end_covered(Seq *seq, uint32_t level)
{
    Music *music = &seq->music;
    Interruption *ended = &music->interruptions[level];
    ended[1].interrupted = ended->interrupted;
    memmove(ended, ended + 1, (--music->interruption_count - level) * sizeof(Interruption));
    replan_return(seq);
}

void music_interrupt(Seq *seq, const Playable *playable, NameId rule, Place place)
{
    restore_finish(seq);
    Music *music = &seq->music;
    const Plan *plan = &music->plan;
    const Selection to = selection_of(playable);
    const Selection was = plan_is_awaited(seq)
                              ? (Selection){plan->takes_turn ? NULL : plan->to.piece, plan->to.playlist}
                              : music_selection(seq);
    const bool repeats =
        music->interruption_count > 0 && rule == 0 &&
        (to.playlist != NULL ? to.playlist == was.playlist : selection_name(to) == selection_name(was));
    if (!repeats) {
        if (music->interruption_count == MAX_INTERRUPTIONS) {
            notify_overflow(seq, selection_name(music->interruptions[1].interrupted),
                            "there are too many interruptions within each other, so this one will not come back");
            end_covered(seq, 0);
        }
        music->interruptions[music->interruption_count++] = (Interruption){was, rule};
    }
    music_go_to(seq, plan_for(seq, to, BY_INTERRUPT, place));
}

void music_return(Seq *seq, NameId rule)
{
    Music *music = &seq->music;
    uint32_t depth = music->interruption_count;
    while (depth > 0 && rule != 0 && music->interruptions[depth - 1].rule != rule) {
        depth--;
    }
    if (depth == 0) {
        return;
    }
    if (depth < music->interruption_count) {
        end_covered(seq, depth - 1);
        return;
    }
    restore_finish(seq);
    const Selection back_to = music->interruptions[--music->interruption_count].interrupted;
    music_go_to(seq, plan_for(seq, back_to, BY_RETURN, (Place){0}));
}

bool interruptions_defer(Seq *seq, Selection to)
{
    Music *music = &seq->music;
    for (uint32_t level = 0; level < music->interruption_count; level++) {
        if (music->interruptions[level].rule != 0) {
            music->interruptions[0].interrupted = to;
            replan_return(seq);
            return true;
        }
    }
    return false;
}

void interruptions_skip(Seq *seq, const Song *song)
{
    Music *music = &seq->music;
    for (uint32_t level = music->interruption_count; level-- > 0 && song->next_count == 0;) {
        Selection *waiting = &music->interruptions[level].interrupted;
        if (waiting->piece != &song->piece || (song->loop && waiting->playlist == NULL)) {
            continue;
        }
        notify_ended(seq, &song->piece.playable, 0);
        if (waiting->playlist != NULL && playlist_is_over(seq, waiting->playlist)) {
            notify_ended(seq, &waiting->playlist->playable, 0);
            waiting->playlist = NULL;
        }
        waiting->piece = NULL;
        if (waiting->playlist == NULL && level > 0) {
            end_covered(seq, level - 1);
        }
        replan_return(seq);
        return;
    }
}
