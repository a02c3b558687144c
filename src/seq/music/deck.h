/* A deck plays one song or vibe. The music has several while they crossfade. */
#pragma once

#include "seq/plays/play.h"

#define MAX_DECKS 10

/* A song's stems on their way to an event's volumes. */
typedef struct {
    const SongEvent *event;
    const SongEvent *waiting; /* for its At */
    Ticks waiting_position;
    Fade share;
    Tone from_tone, to_tone;
    float from[MAX_STEMS], to[MAX_STEMS];
} EventBlend;

typedef struct Deck {
    const Piece *piece; /* null while the deck is free */
    const Song *song;   /* null for a vibe */
    Draw draw;
    Playhead playhead;
    Ticks entry;       /* the position at which it begins */
    int64_t passes;    /* 0 is for ever */
    Ticks until;       /* the position at which it is cut */
    Ticks leads_until; /* the position after which its beats no longer count */
    Ticks told_up_to, next_to_tell;
    int64_t decided_pass; /* the last for which Next has been drawn */
    Ticks next_pick_up;   /* the longest among its Next, or below zero until known */
    Ticks wake;
    Fade fade;
    bool leaving;
    bool stopped; /* nothing follows it, so a pause need not keep it */
    bool ran_out; /* it reached its own end, so there is nothing to resume or turn round */
    Harmony harmony;
    Changes inputs;
    Tone tone;
    Voice *voices;
    Play *phrases;
    EventBlend blend;
} Deck;

typedef struct {
    Ticks position; /* where it begins to sound */
    Ticks delay;    /* from the start of this step; it need not be on a frame */
    Ticks fade_in;
    bool cuts_in; /* it rises to its full level just ahead of `position`, in place of a fade */
    bool eased;   /* its voices ease in by themselves, as soon as their pages are ready */
    Draw draw;    /* 0 for a new one */
} DeckStart;

/* Only a last pass gets this far. */
static inline bool spot_is_past_loop(const Song *song, SongSpot spot)
{
    return spot.in_file >= song->loop_start + song_period(song);
}

/* ---- deck.c ---- */

Deck *deck_start(Seq *seq, const Piece *piece, DeckStart start);

/* Where its fade or its cut silences a song, or did; or TICKS_NEVER if it has neither. */
Ticks deck_last_position(const Seq *seq, const Deck *deck);

/* Leaves its place for Resume, and lets its voices fall over `steps`. */
void deck_free(Seq *seq, Deck *deck, uint32_t steps);

void deck_update(Seq *seq, Deck *deck);

/* The deck on which this piece is fading out, if it can still turn round. One that is past that is freed. */
Deck *deck_fading(Seq *seq, const Piece *piece);

/* An equal-power fade, after `delay`. */
void deck_fade(Seq *seq, Deck *deck, float to, Ticks delay, Ticks length);

/* The ramp of a cut takes the last whole step before its point, so that what follows the point is exact. This is how
 * long until it starts, which is below zero if the point is too near. */
Ticks cut_ramp_delay(const Seq *seq, Ticks time_to_point);

void deck_set_ending(Seq *seq, Deck *deck, int64_t passes, Ticks until);

/* Makes this pass its last, or a vibe's Length its end; or lets it go on. */
void deck_play_once(Seq *seq, Deck *deck, bool once);

bool deck_has_begun(const Seq *seq, const Deck *deck, Ticks delay);
SongSpot deck_spot(const Seq *seq, const Deck *deck);
Ticks deck_clock(const Seq *seq, const Deck *deck);
Ticks deck_position(const Seq *seq, const Deck *deck);
Ticks deck_time_to(const Seq *seq, const Deck *deck, Ticks position);
Ticks deck_position_after(const Seq *seq, const Deck *deck, Ticks delay);
Instance *deck_vibe(const Deck *deck);

/* Its times in beats, bars and frames are the piece's own, where it has them. */
Reader piece_reader(const Seq *seq, const Piece *piece, Ticks in_file, Draw draw);
Reader deck_reader(const Seq *seq, const Deck *deck);

/* How long this much of a song would take, if it started now. */
Ticks song_time_to_play(const Seq *seq, const Song *song, Ticks length);

/* 0 if it sets none by then. */
Harmony piece_harmony(const Piece *piece, Ticks in_file);

/* The first position, at least `delay` away, at which something may happen. */
Ticks deck_next_point(const Seq *seq, const Deck *deck, At at, Ticks delay);

/* ---- stems.c ---- */

/* Gives a voice to each that has none. */
void stems_load(Seq *seq, Deck *deck);

/* With a reader, the stems' own keys are worked out again. */
void stems_update(Seq *seq, Deck *deck, Reader *reader);
void stems_rebind(Seq *seq, Deck *deck, const Stage *old, const Song *was, Ticks shift);
bool piece_prefetch(Seq *seq, const Piece *piece, Ticks position);

/* ---- events.c ---- */

/* Heads for the music's event. */
void blend_begin(Seq *seq, Deck *deck);
void blend_change(Seq *seq, Deck *deck);
void blend_rebind(Seq *seq, Deck *deck, const Stage *old, const Song *was);

/* Takes up a change that is under way on the song before. */
void blend_carry_on(const Seq *seq, Deck *deck, const Deck *before);

/* Whether its tone is moving, or an event that waited is due. */
bool blend_is_busy(const Seq *seq, const Deck *deck);

/* Returns its tone at the end of this step. */
Tone blend_update(Seq *seq, Deck *deck, Reader *reader);
float blend_volume(const Deck *deck, const Voice *voice, float share);

/* ---- beats.c ---- */

/* Reports the beats, bars, markers and passes of this step. */
void beats_tell(Seq *seq, Deck *deck);
