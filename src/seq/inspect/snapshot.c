/* Sums up the sequencer for the game's queries. */
#include "seq/state.h"

static DeckSnapshot deck_snapshot(const Seq *seq, const Deck *deck)
{
    if (deck == NULL) {
        return (DeckSnapshot){0};
    }
    const bool frozen = bus_is_frozen(seq, deck->piece->bus);
    return (DeckSnapshot){deck->piece, deck->passes, deck_position(seq, deck), deck->entry,
                          frozen ? 0 : deck->playhead.speed};
}

static void note_stems(const Seq *seq, const Deck *deck, float volumes[MAX_STEMS])
{
    const float share = fade_level(&deck->blend.share, deck_clock(seq, deck));
    memset(volumes, 0, deck->song->stem_count * sizeof(float));
    for (const Voice *voice = deck->voices; voice != NULL; voice = voice->next) {
        if (voice->role == ROLE_BODY) {
            volumes[voice->stem] = blend_volume(deck, voice, share) * voice->sounding.tone.gain;
        }
    }
}

void seq_snapshot(const Seq *seq, Snapshot *snapshot)
{
    const Music *music = &seq->music;
    const Plan *plan = &music->plan;
    const bool waiting = plan->active && (!plan->follows_on || plan->bridged);
    const Deck *lead = music_lead(seq);
    snapshot->stage = seq->stage;
    snapshot->frame = seq->frame;
    snapshot->seed = seq->seed;
    snapshot->current = deck_snapshot(seq, music->current);
    snapshot->previous = deck_snapshot(seq, music->previous);
    snapshot->join_frame = frame_after(seq, music->join_at - bus_clock(seq, music->bus));
    snapshot->playlist = (const Playable *)music->playlist;
    snapshot->waiting = waiting ? (const Playable *)plan->to.piece : NULL;
    snapshot->waiting_for_silence = waiting && plan->to.piece == NULL;
    snapshot->event = music_event(seq);
    snapshot->listener_speed = motion_speed(&seq->listener_motion, seq->now);
    snapshot->voices = seq->audible.with_music;
    snapshot->virtual_voices = seq->voices.taken - seq->audible.with_music;
    snapshot->plays = seq->plays.taken;
    snapshot->dropped_plays = seq->dropped_plays;
    snapshot->overflows = seq->overflows;
    snapshot->lost_notices = seq->lost_notices;
    snapshot->mixer = mixer_stats(seq->mixer);
    snapshot->stems_of = lead != NULL ? lead->song : NULL;
    if (snapshot->stems_of != NULL) {
        note_stems(seq, lead, snapshot->stem_volumes);
    }
}

/* A copy is on an emitter of its own, and also on the one that it was played on. */
static bool is_on(const Seq *seq, const Instance *instance, const char *emitter)
{
    if (emitter == NULL) {
        return true;
    }
    char text[EMITTER_LABEL_SIZE];
    const char *label = instance_label(seq, instance, SEGUE_NOTICE_START, text).emitter;
    const Emitter *host = site_emitter(seq, &instance->heritage.site);
    const NameId wanted = name_id(emitter);
    return (label != NULL && name_id(label) == wanted) || (host != NULL && name_id(host->name) == wanted);
}

uint32_t seq_count_plays(const Seq *seq, NameId name, const char *emitter)
{
    uint32_t count = 0;
    const Playable *playable = bank_playable(seq->bank, name);
    if (playable != NULL && playable->kind != PLAY_RULE) {
        for (Link *link = seq->stage->playables[playable->index].instances.first; link != NULL; link = link->next) {
            count += is_on(seq, LINK_OWNER(link, Instance, by_name), emitter);
        }
        return count;
    }
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        const Play *play = seq->watches[index].play;
        const bool is_owned = play->played_by == PLAYED_BY_RULE || play->played_by == PLAYED_BY_FIELD;
        count +=
            is_owned && play->owner == name && !play->stopped && play->tree != NULL && is_on(seq, play->tree, emitter);
    }
    return count;
}
