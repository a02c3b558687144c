/* Makes the sequencer, and takes it through each step. */
#include "seq/state.h"

/* Inputs that move by themselves are read this often; the mixer's smoothing covers the steps between. */
#define TIME_CHANGES_EVERY_STEPS 4

/* Beyond the game's own plays: those of rules and fields. */
#define SPARE_PLAYS 1024

/* On average: the emitters share one pool. */
#define VALUES_PER_EMITTER 8

static void set_rate(Seq *seq, uint32_t rate)
{
    seq->frame_ticks = ticks_per_frame(rate);
    seq->step_ticks = seq->frame_ticks * STEP_FRAMES;
}

Seq *seq_create(const SeqSetup *setup)
{
    const Allocator *allocator = setup->allocator;
    Seq *seq = memory_zeroed(allocator, 1, sizeof(Seq));
    if (seq == NULL) {
        return NULL;
    }
    const uint32_t plays = setup->max_plays + SPARE_PLAYS;
    seq->emitters = memory_alloc(allocator, setup->max_emitters, sizeof(Emitter));
    seq->watches = memory_alloc(allocator, plays + PLAYS_FOR_MUSIC, sizeof(Watch));
    seq->by_handle = memory_zeroed(allocator, setup->max_plays, sizeof(Play *));
    if (seq->emitters == NULL || seq->watches == NULL || seq->by_handle == NULL ||
        !pool_init(&seq->plays, allocator, plays + PLAYS_FOR_MUSIC, sizeof(Play)) ||
        !pool_init(&seq->instances, allocator, 2 * plays + INSTANCES_FOR_MUSIC, sizeof(Instance)) ||
        !pool_init(&seq->voices, allocator, plays + plays / 2 + VOICES_FOR_MUSIC, sizeof(Voice)) ||
        !pool_init(&seq->emitter_values, allocator, VALUES_PER_EMITTER * setup->max_emitters, sizeof(EmitterValue))) {
        seq_destroy(seq, allocator);
        return NULL;
    }
    seq->stage = setup->stage;
    seq->bank = setup->stage->bank;
    seq->mixer = setup->mixer;
    seq->messages = setup->messages;
    seq->reports = setup->reports;
    seq->report_reserve = setup->report_reserve;
    seq->trace = setup->trace;
    seq->seed = setup->seed;
    seq->changed = CHANGED_ALL;
    seq->listener = listener_at_rest();
    seq->listener_on = NO_EMITTER;
    set_rate(seq, setup->rate);
    music_init(seq);
    return seq;
}

void seq_destroy(Seq *seq, const Allocator *allocator)
{
    if (seq == NULL) {
        return;
    }
    memory_free(allocator, seq->emitters);
    memory_free(allocator, seq->watches);
    memory_free(allocator, (void *)seq->by_handle);
    memory_free(allocator, seq->plays.blocks);
    memory_free(allocator, seq->instances.blocks);
    memory_free(allocator, seq->voices.blocks);
    memory_free(allocator, seq->emitter_values.blocks);
    memory_free(allocator, seq);
}

static void decide(Seq *seq)
{
    messages_land(seq);
    parameters_decide(seq);
    rules_decide(seq);
    fields_decide(seq);
    buses_decide(seq);
    music_decide(seq);
    limits_decide(seq);
    plays_decide(seq);
}

void seq_settle(Seq *seq)
{
    seq->settling = true;
    decide(seq);
    seq->settling = false;
}

void seq_step(Seq *seq, float *const *outputs)
{
    decide(seq);
    mixer_step(seq->mixer, outputs);
    buses_advance(seq);
    fields_advance(seq);
    seq->frame += STEP_FRAMES;
    seq->now += seq->step_ticks;
    seq->changed = seq->next_changed | (seq->frame / STEP_FRAMES % TIME_CHANGES_EVERY_STEPS == 0 ? CHANGED_TIME : 0);
    seq->next_changed = 0;
    seq->starts = 0;
    seq->waiting_count = 0;
}

uint64_t seq_frame(const Seq *seq)
{
    return seq->frame;
}

void seq_skip(Seq *seq, uint64_t steps)
{
    seq->frame += steps * STEP_FRAMES;
    seq->now += (Ticks)steps * seq->step_ticks;
}

static void move_voices(Seq *seq, Voice *voices, Ticks frame_ticks)
{
    for (Voice *voice = voices; voice != NULL; voice = voice->next) {
        voice_fall_silent(seq, voice, 0);
        playhead_reframe(&voice->playhead, bus_clock(seq, voice->bus), seq->frame_ticks, frame_ticks);
    }
}

static void move_instance(Seq *seq, Instance *instance, void *context)
{
    move_voices(seq, instance->voices, *(const Ticks *)context);
}

void seq_move_to(Seq *seq, Mixer *mixer, uint32_t rate)
{
    Ticks frame_ticks = ticks_per_frame(rate);
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL) {
            move_voices(seq, deck->voices, frame_ticks);
            playhead_reframe(&deck->playhead, deck_clock(seq, deck), seq->frame_ticks, frame_ticks);
        }
    }
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        if (seq->watches[index].play->tree != NULL) {
            instance_each(seq, seq->watches[index].play->tree, move_instance, &frame_ticks);
        }
    }
    seq->mixer = mixer;
    set_rate(seq, rate);
    seq->changed = CHANGED_ALL;
}
