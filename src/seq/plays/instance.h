/* A play is a tree of instances. Treatments stack from its root to its leaves, which hold the voices. */
#pragma once

#include "seq/voices/voice.h"

typedef enum {
    INSTANCE_ROUTE,
    INSTANCE_ROW,
    INSTANCE_COPIES,
    INSTANCE_REPEAT,
    INSTANCE_SOUND,
    INSTANCE_ENDING,
    INSTANCE_VIBE,
    INSTANCE_PHRASE,
    INSTANCE_PHRASE_LAYER,
} InstanceKind;

/* What an instance hands down to all that it starts. */
typedef struct {
    Site site;
    Space space;
    BusIndex bus; /* a row's, or NO_BUS */
    bool reverse;
    bool scripted; /* speech: draws come from the line, and not from how often the sound has played */
    float roll;    /* below zero until drawn */
    uint32_t script_turn;
} Heritage;

typedef struct {
    uint32_t file;
    float blend;
    uint64_t layers_on;
    Ticks lead_in; /* how long its layers wait for its Start */
    uint64_t note_turn;
    Fade note;      /* in semitones */
    float noted_at; /* the pitch that the note was chosen for, or 0 if it must be chosen again */
    Harmony harmony;
    bool tuned;
} SoundState;

typedef struct {
    Ticks last;
    Ticks period;
    uint32_t done, times; /* `times` is 0 for ever */
} RepeatState;

typedef struct {
    uint32_t index; /* NO_INDEX while none matches */
    NameId plays;
    struct Instance *current;
    bool follows;
    bool reloaded; /* the index belongs to an older bank */
} RouteState;

typedef struct {
    bool running;                      /* as music; otherwise it plays one phrase */
    Ticks phrase_end, gap, last_start; /* on its bus's clock, but for the gap; the last start is a playlist's Length */
    Ticks prefetched_at;
    struct Instance *phrase;
    bool held_back;
} VibeState;

typedef struct {
    uint32_t index;
    bool empty;
    uint64_t loadouts;
    Ticks cued_at; /* its start, before any Delay */
    bool restored; /* its loadouts and its layers are given, and not drawn */
    uint32_t restored_layers;
} PhraseState;

typedef struct Instance {
    struct Instance *next, *children, *parent;
    struct Instance **link; /* what points to it, among its siblings */
    struct Play *play;
    const Playable *playable;
    Voice *voices;
    Changes inputs, tree_inputs;
    Ticks wake;           /* on the sequencer's clock */
    Ticks start, stop_at; /* on its bus's clock */
    Ticks file_frame;     /* what its times in frames count */
    InstanceKind kind;
    BusIndex bus;
    uint8_t layer;
    bool listed;  /* it stands for one play of its definition, in limits and counts */
    bool queued;  /* behind a Limit */
    bool warming; /* its first pages may not be ready */
    bool stopping;
    bool set;         /* its tone is no longer worked out, since a reload */
    bool fades_whole; /* its fade is for its children too */
    bool captioned;
    uint16_t steps_waited;
    Draw draw;
    Draw recent_key; /* under which it holds back its doubles, or 0 */
    Tone tone;
    Placement placement;
    float near, far;
    Fade fade;
    Heritage heritage;
    Link by_name, by_bus; /* the second also serves the queue */
    union {
        SoundState sound;
        RepeatState repeat;
        RouteState route; /* a row has only its index */
        VibeState vibe;
        PhraseState phrase;
    };
} Instance;

/* How to start something. */
typedef struct {
    struct Play *play;
    Instance *parent;
    Heritage heritage;
    Ticks delay;  /* from the start of this step; below zero, it joins as if it had been playing */
    bool joining; /* it takes over from another, so it has no Start, Chance or Cooldown */
    Draw script;
    uint32_t letters;
    uint8_t layer;
} Cue;

typedef enum {
    STOP_GENTLY, /* a sound plays its End */
    STOP_OUTRIGHT,
} StopManner;

/* What each kind does. Any may be null. */
typedef struct {
    /* Works out its tone, and whatever else follows its inputs. */
    void (*evaluate)(Seq *seq, Instance *instance, Reader *reader);
    /* Starts what is due, and returns how long until it has more to start. */
    Ticks (*advance)(Seq *seq, Instance *instance);
    /* Whether it lives on with no children or voices. */
    bool (*persists)(const Instance *instance);
    /* After a reload has given it its new definition. */
    void (*rebind)(Seq *seq, Instance *instance, const Playable *old);
} Behaviour;

extern const Behaviour route_behaviour, row_behaviour, repeat_behaviour, sound_behaviour, vibe_behaviour,
    phrase_behaviour, phrase_layer_behaviour;

const Behaviour *behaviour_of(const Instance *instance);

/* ---- instance.c ---- */

/* Null, with a drop, if there are too many. */
Instance *instance_create(Seq *seq, const Cue *cue, InstanceKind kind, const Playable *playable, BusIndex bus,
                          Draw draw);
void instance_free(Seq *seq, Instance *instance, uint32_t release_steps);

/* Starts a sound, a route or a phrase. Null if nothing came of it. */
Instance *instance_start(Seq *seq, const Cue *cue, const Playable *playable);

Cue instance_cue(const Seq *seq, Instance *parent);
Reader instance_reader(const Seq *seq, Instance *instance);

/* The draw for the next play of a definition. */
Draw next_draw(Seq *seq, const Cue *cue, const Playable *playable);

/* Applies Chance, Delay and Reverse. Returns false, having freed it, if the chance fails. */
bool instance_set_out(Seq *seq, Instance *instance, const Cue *cue, Onset onset);

void instance_drop(Seq *seq, const Instance *instance, const char *why, Place place);

/* Null if there are too many. `position` is where it is as the instance starts. */
Voice *instance_add_voice(Seq *seq, Instance *instance, const Clip *clip, const Tape *tape, Ticks position);

void instance_stop(Seq *seq, Instance *instance, Ticks fade, StopManner manner);

/* Fades it out as a whole, and has it start nothing more. */
void instance_fade_away(Seq *seq, Instance *instance, Fade fade);

/* Gives a new tree's voices the places of the old one's, where they play the same tape. `old` may be null. */
void instance_take_over(Seq *seq, Instance *instance, Instance *old);

/* A Behaviour's rebind, for what a reload cannot find again by name. */
void instance_keep_tone(Seq *seq, Instance *instance, const Playable *old);

/* Has it updated in this step, or the next if this one has passed it. */
void instance_wake(Seq *seq, Instance *instance);

/* From the start of this step until its last voice ends, or -TICKS_NEVER if it has none. */
Ticks instance_time_to_end(const Seq *seq, const Instance *instance);

/* Visits it and all below it, parents first. */
void instance_each(Seq *seq, Instance *instance, void (*visit)(Seq *seq, Instance *instance, void *context),
                   void *context);

/* ---- update.c ---- */

typedef struct {
    Changes inputs;
    Ticks wake;
} Outlook;

/* Brings a play's tree up to date for this step, and frees it if it has finished. */
Outlook instances_update(Seq *seq, struct Play *play, Changes changed);

/* Gives the captions of it and all above it, once each. */
void instance_tell_caption(Seq *seq, Instance *leaf);

/* ---- sound.c, repeat.c, route.c, vibe.c, phrase.c ---- */

Instance *sound_start(Seq *seq, const Cue *cue, const Sound *sound);

/* One sounding of it, within any Copies and Every. */
Instance *sound_start_once(Seq *seq, const Cue *cue, const Sound *sound);
void sound_play_ending(Seq *seq, Instance *instance);

/* With its layers and blend. */
void layers_follow(Seq *seq, Instance *instance, Reader *reader);
void layers_start(Seq *seq, Instance *instance, const Cue *cue, Reader *reader);
float layer_weight(const Instance *instance, const Instance *child);
void layers_rebind(Instance *instance, const Sound *was);

/* Its Copies, then its Every, then the sound itself. */
Instance *sound_start_repeating(Seq *seq, const Cue *cue, const Sound *sound);

Instance *route_start(Seq *seq, const Cue *cue, const Route *route);

/* With `running`, it goes on making phrases as music. */
Instance *vibe_start(Seq *seq, const Cue *cue, const Vibe *vibe, bool running);
bool vibe_prefetch(Seq *seq, const Vibe *vibe);

/* From the start of this step until it falls silent for good, or TICKS_NEVER while it has phrases to start. */
Ticks vibe_time_to_finish(const Seq *seq, const Instance *instance);

/* Starts one, after `delay`, and sets the vibe's gap. */
void phrase_start(Seq *seq, Instance *vibe, PhraseState choice, Draw draw, Ticks delay);

/* Null if a reload or an edit has removed it. */
const Phrase *phrase_chosen(const Vibe *vibe, PhraseState choice);
const Phrase *phrase_of(const Instance *phrase);

/* These find again what an edit may have moved. The first two give an index past the end, and the last 0, if it is
 * gone. */
uint32_t phrase_named(const Vibe *vibe, PhraseState was, NameId id);
uint32_t phrase_layer_named(const Phrase *phrase, NameId id);
uint64_t loadout_bit(const Bank *bank, NameId id);

/* Gives it and its layers their indices in the current bank. */
void phrase_renumber(const Seq *seq, Instance *phrase, const Vibe *was, const Bank *old);

/* ---- space.c, tune.c, limits.c ---- */

/* Carries out On and Scatter. Returns false if the field has no member to play from. */
bool space_choose(Seq *seq, Instance *instance, const Sound *sound);
Site site_of_member(const Seq *seq, const FieldMember *member);
void space_place(Instance *instance, Reader *reader);

/* Returns the pitch moved to a note of the harmony, and sets how long that will hold. */
float tune_pitch(Seq *seq, Instance *instance, float pitch, Ticks *rest);
void tune_begin(Seq *seq, Instance *instance);

/* Whether Cooldown, a play in the same moment, or a full Limit stops it. If so, the trace says why. */
bool limits_refuse(Seq *seq, const Cue *cue, const Sound *sound, BusIndex bus);

/* Counts it, steals for it, or queues it. */
void limits_admit(Seq *seq, Instance *instance, const Cue *cue);

/* For a route that starts in silence, where no sound can tell. The first of its kind is noted. */
bool limits_is_double(Seq *seq, Instance *route);

/* Once stopped, it no longer stands for other plays in the same moment. */
void limits_forget(Seq *seq, const Instance *instance);
void limits_list(Seq *seq, Instance *instance);
void limits_unlist(Seq *seq, Instance *instance);
void limits_decide(Seq *seq);
void limits_rebind(Seq *seq, const Stage *old);
