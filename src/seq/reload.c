/* Swaps in a new bank, whole, between two steps. */
#include "seq/state.h"

const Playable *playable_successor(const Bank *bank, const Playable *old)
{
    const Playable *playable = old != NULL ? bank_playable(bank, old->named.id) : NULL;
    return playable != NULL && playable->kind == old->kind ? playable : NULL;
}

Ticks clock_shift(const Seq *seq, const Stage *old, BusIndex from, BusIndex to)
{
    return old->buses[from].memory.time_frozen - seq->stage->buses[to].memory.time_frozen;
}

void tone_rebind(Tone *tone, const Stage *old)
{
    uint8_t kept = 0;
    for (uint8_t index = 0; index < tone->send_count; index++) {
        const BusState *bus = &old->buses[tone->sends[index].bus];
        if (!bus->removed) {
            tone->sends[kept++] = (Send){bus->successor, tone->sends[index].gain};
        }
    }
    tone->send_count = kept;
}

static void carry_histories(Seq *seq, const Stage *old)
{
    for (uint32_t index = 0; index < old->bank->playable_count; index++) {
        const PlayableState *was = &old->playables[index];
        const bool has_past = was->muted || !history_is_blank(&was->history);
        const Playable *playable = has_past ? playable_successor(seq->bank, old->bank->playables[index]) : NULL;
        if (playable == NULL) {
            continue;
        }
        PlayableState *state = &seq->stage->playables[playable->index];
        state->history = was->history;
        state->muted = was->muted;
        if (was->history.has_spot) {
            const Piece *before = (const Piece *)old->bank->playables[index];
            state->history.left_at += clock_shift(seq, old, before->bus, ((const Piece *)playable)->bus);
        }
    }
}

void seq_rebind(Seq *seq, Stage *stage)
{
    Stage *old = seq->stage;
    music_prune(seq, stage->bank);
    plays_prune(seq, stage->bank);

    mixer_swap_graph(seq->mixer, stage->graph);
    seq->stage = stage;
    seq->bank = stage->bank;
    music_assume_tempo(seq);
    buses_rebind(seq, old);
    carry_histories(seq, old);
    parameters_rebind(seq, old);
    fields_rebind(seq, old);
    limits_rebind(seq, old);
    plays_rebind(seq, old);
    music_rebind(seq, old);
    plays_rejoin(seq);
    rules_rebind(seq, old);
    audible_shed(seq);
    seq->changed = CHANGED_ALL;

    const segue_notice notice = notice_about(seq, SEGUE_NOTICE_RELOADED, NULL);
    notify(seq, &notice);
    report(seq, (Report){.kind = REPORT_STAGE_RETIRED, .frame = seq->frame, .stage = old});
}
