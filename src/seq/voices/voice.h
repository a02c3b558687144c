/* One file playing. Stems, sounds and phrases' layers are all this. It has a voice in the mixer only while it is heard.
 */
#pragma once

#include "seq/game/inputs.h"
#include "seq/voices/playhead.h"

/* What is scheduled is handed to the mixer this many steps ahead, since the resampler rings before a start. */
#define LEAD_STEPS 2

/* What space does to a voice. */
typedef struct {
    float gain, pan, width;
    bool spatial;
} Placement;

#define PLACEMENT_FLAT ((Placement){.gain = 1, .width = 1})

/* How its owner wants it to sound through this step. */
typedef struct {
    Tone tone; /* with its bus's pitch and pan */
    Placement placement;
    Envelope envelope;
    float stem_volume; /* already in the envelope; for the trace */
    bool muted;
} Sounding;

/* An extra is an intro, a Start or an End. */
typedef enum { ROLE_BODY, ROLE_EXTRA } VoiceRole;

typedef struct Voice {
    struct Voice *next;
    struct Instance *instance; /* one of these two owns it */
    struct Deck *deck;
    Playhead playhead;
    Ticks end; /* the position at which it falls silent */
    BusIndex bus;
    MixVoice mixed;
    MixVoice outgoing; /* what it replaces, which plays on until this one's pages are ready */
    uint16_t heard_index;
    VoiceRole role;
    uint32_t stem;
    Ticks offset; /* how far a stem is behind its deck */
    int32_t priority;
    float loudness;
    bool music, announced, starved, dropped, finished;
    Ticks mixed_at;
    const char *file; /* within its asset's path */
    Sounding sounding;
    Tape tape;
} Voice;

/* Plays once, whole. */
Tape tape_of(const Clip *clip);
bool tape_same_sound(const Tape *left, const Tape *right);

/* Adds one to the end of `list`. The playhead is on the bus's clock. Null if there are too many. */
Voice *voice_create(Seq *seq, Voice **list, const Clip *clip, const Tape *tape, BusIndex bus, Playhead playhead,
                    bool music);

/* Returns how long it can be left alone if nothing changes. It may then be `finished`. */
Ticks voice_update(Seq *seq, Voice *voice, const Sounding *sounding);

/* For when nothing but its envelope has changed. */
void voice_set_envelope(Seq *seq, Voice *voice, const Envelope *envelope);

void voice_set_ending(Seq *seq, Voice *voice, int64_t passes, Ticks until);

/* Crossfades to another tape, at this position. */
void voice_replace(Seq *seq, Voice *voice, const Clip *clip, const Tape *tape, Ticks position);

/* If this clip is its file, saved anew, it crossfades to that: the old contents can no longer be read. */
void voice_follow_file(Seq *seq, Voice *voice, const Clip *clip);

/* Fades out of the mixer, and carries on unheard. */
void voice_fall_silent(Seq *seq, Voice *voice, uint32_t steps);

/* Frees those that are finished, or all of them over `steps`. */
void voices_sweep(Seq *seq, Voice **list);
void voices_release(Seq *seq, Voice **list, uint32_t steps);

Ticks voice_position(const Seq *seq, const Voice *voice);

/* From the start of this step. */
Ticks voice_time_to_begin(const Seq *seq, const Voice *voice);
Ticks voice_time_to_end(const Seq *seq, const Voice *voice);

bool voice_prefetch(Seq *seq, const Voice *voice);
bool voice_is_audible(const Voice *voice);

/* Follows a reload to a bus whose clock is `shift` ahead of the old one's. */
void voice_rebind(Seq *seq, Voice *voice, const Stage *old, BusIndex bus, Ticks shift);

/* ---- panning.c ---- */

VoiceControls voice_controls(const Tape *tape, const Sounding *sounding);

/* 1 up to `near`, then as the inverse of distance, bent to reach 0 at `far` with no corner. */
float distance_gain(float distance, float near, float far);

/* ---- audible.c: who gets one of the voices that can be heard at once ---- */

bool audible_claim(Seq *seq, Voice *voice);
void audible_leave(Seq *seq, Voice *voice);

/* Gives up the weakest, if a reload has lowered Voices. */
void audible_shed(Seq *seq);
