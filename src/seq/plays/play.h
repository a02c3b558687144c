/* Plays: what the game, a rule, a field or the music has started. */
#pragma once

#include "seq/plays/instance.h"

typedef enum { PLAYED_BY_GAME, PLAYED_BY_RULE, PLAYED_BY_FIELD, PLAYED_BY_MUSIC } PlayedBy;

typedef struct Play {
    Instance *tree;
    const Playable *playable;
    uint32_t heard_voices;
    uint32_t watch;
    segue_handle handle;
    PlayedBy played_by;
    NameId owner;         /* the rule or field */
    struct Play **holder; /* cleared when it ends */
    EmitterSlot emitter;
    Link on_emitter, among_stopped;
    uint64_t end_frame;
    bool spoken, stopped;
    bool rejoins; /* a reload has changed its shape, so it starts again at this age */
    Ticks age;
    uint8_t override_count;
    Override overrides[SEGUE_MAX_OVERRIDES];
} Play;

static inline const Override *play_override(const Play *play, uint32_t parameter)
{
    for (uint8_t index = 0; index < play->override_count; index++) {
        if (play->overrides[index].parameter == parameter) {
            return &play->overrides[index];
        }
    }
    return NULL;
}

/* What is looked at in every step, kept close together. */
typedef struct {
    Ticks wake;
    Changes inputs, missed;
    Play *play;
    uint32_t turn; /* when it is looked at, while it is unheard */
    bool heard;
} Watch;

/* Null, with a drop, if there are too many. One with no tree ends in this step. */
Play *play_create(Seq *seq, const Playable *playable, EmitterSlot emitter, PlayedBy played_by);
Cue play_cue(const Seq *seq, Play *play);
void play_begin(Seq *seq, const Cue *cue);

void play_requested(Seq *seq, const Playable *playable, EmitterSlot emitter, const PlayRequest *request);

void play_stop(Seq *seq, Play *play, Ticks fade, StopManner manner);
void play_stop_handle(Seq *seq, segue_handle handle, Ticks fade);

/* Either may be absent; with both absent, it stops the music too. */
void plays_stop(Seq *seq, const Playable *playable, EmitterSlot emitter, Ticks fade);

void play_lose_emitter(Seq *seq, Play *play);
void play_note_end(const Seq *seq, Play *play, Ticks delay);

void plays_decide(Seq *seq);

/* A reload first fades out what `bank` no longer has, and then, once that is the current bank, rebinds the rest. */
void plays_prune(Seq *seq, const Bank *bank);
void plays_rebind(Seq *seq, const Stage *old);

/* Last of all, it starts again the loops whose shape has changed. */
void plays_rejoin(Seq *seq);

/* Starts decoding the opening of anything. */
void playable_prepare(Seq *seq, const Playable *playable);
