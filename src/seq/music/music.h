/* Which song or vibe plays, and how one joins the next. */
#pragma once

#include "seq/music/deck.h"

#define MAX_INTERRUPTIONS 8

/* A song, a vibe or silence, and the playlist that it is part of. */
typedef struct {
    const Piece *piece;
    const Playlist *playlist;
} Selection;

/* Saves hold these by number, so new ones go last. */
typedef enum {
    BY_GAME,
    BY_RULE,
    BY_NEXT,
    BY_PLAYLIST,
    BY_INTERRUPT,
    BY_RETURN,
    BY_RESTORE,
    BY_BRIDGE,
    BY_ENDING
} Reason;

/* The join that is to come. */
typedef struct {
    bool active;
    Selection to;
    Reason reason;
    const Transition *row;
    Place place;
    At at;
    Enter enter;
    Ticks fade;             /* a rule's own, or during a bridge the row's Fade In; or DEFAULT_FADE */
    bool takes_turn;        /* its piece is the playlist's next item */
    bool fresh;             /* that playlist is beginning */
    bool resumes;           /* it comes back where it fell silent, whatever its Resume */
    bool follows_on;        /* from the end of what went before, with no crossfade */
    bool ends_interruption; /* by itself, and not because the game said so */
    bool bridged;           /* its bridge is playing */
    bool fixed;             /* its audio is ready, and its point is chosen */
    Ticks position;         /* of the join on the current deck */
    Ticks due;              /* of the join on the music's clock, if there is no current deck */
    Ticks gap;              /* of silence, between the items of a playlist */
    Ticks same_time;        /* for Enter = same time, across a bridge */
    uint32_t steps_waited;
} Plan;

typedef struct {
    Selection interrupted;
    NameId rule; /* that holds it, or 0 */
} Interruption;

typedef struct {
    Deck decks[MAX_DECKS];
    Deck *current;
    Deck *previous; /* it leads until the join */
    Ticks join_at;  /* on the music's clock */
    const Playlist *playlist;
    Plan plan;
    Interruption interruptions[MAX_INTERRUPTIONS];
    uint32_t interruption_count;
    NameId event;
    Harmony harmony;
    float pitch; /* without its buses' */
    double beat_ticks, bar_ticks;
    bool has_had_tempo; /* from a song that played */
    BusIndex bus;       /* whose clock is the music's */
} Music;

/* ---- music.c: requests ---- */

void music_init(Seq *seq);

/* Until a song has set one, beats and bars go by the bank's first. */
void music_assume_tempo(Seq *seq);

void music_request(Seq *seq, const Playable *playable, Reason reason, Place place, Ticks fade);

/* Makes this the join that is to come, unless it leads to what already plays or is planned. */
void music_go_to(Seq *seq, Plan wanted);

/* Whatever follows on from the current song is then worked out again. */
void music_cancel_plan(Seq *seq);

/* Fades every deck out now, whatever the Transitions say. */
void music_stop(Seq *seq, Ticks fade);

/* Does nothing unless it is what plays, or is about to: the song, the vibe or the playlist. */
void music_stop_named(Seq *seq, const Playable *playable, Ticks fade);

void music_set_event(Seq *seq, const Named *event);
const Named *music_event(const Seq *seq);
void music_set_harmony(Seq *seq, Harmony harmony);

/* How long until the music next reaches such a point. */
Ticks music_time_to(const Seq *seq, At at);

/* The current piece's Fade Out, or Fade In, for a pause of its bus. */
Ticks music_pause_fade(const Seq *seq, BusIndex bus, bool pausing);

/* What is current. */
Selection music_selection(const Seq *seq);

/* The deck whose beats count now, or null. */
Deck *music_lead(const Seq *seq);

void music_decide(Seq *seq);

/* ---- reload.c ---- */

void music_prune(Seq *seq, const Bank *bank);
void music_rebind(Seq *seq, const Stage *old);

/* ---- interruptions.c ---- */

void music_interrupt(Seq *seq, const Playable *playable, NameId rule, Place place);

/* With a rule, only if that rule interrupted. */
void music_return(Seq *seq, NameId rule);

/* If a rule is interrupting, makes this the music that comes back after all the interruptions, and returns true. */
bool interruptions_defer(Seq *seq, Selection to);

/* It reached its end as it faded, so what comes back is whatever would have followed it. */
void interruptions_skip(Seq *seq, const Song *song);

/* ---- plan.c: choosing a join ---- */

/* For a song, a vibe, a playlist or null. */
Selection selection_of(const Playable *playable);

/* The playlist's name stands for the selection only if there is no piece. Null for silence. */
const Named *selection_name(Selection selection);

/* With a playlist and no piece, it is for the playlist's next item. */
Plan plan_for(const Seq *seq, Selection to, Reason reason, Place place);
void plan_find_row(const Seq *seq, Plan *plan);
void plan_decide(Seq *seq);

/* Whether the music is on its way there, and not just lined up behind the end of the current song. */
bool plan_is_awaited(const Seq *seq);

/* Whether its join is at a point in the music, and not at once. */
bool plan_is_timed(const Plan *plan);

/* Null if it has none, or that is already playing. */
const Playable *plan_bridge(const Plan *plan);

/* How long before the join its bridge begins. */
Ticks plan_bridge_lead(const Seq *seq, const Plan *plan);

/* How far past its first beat the current song will be at the join. */
Ticks plan_same_time(const Seq *seq, const Plan *plan, Ticks delay);

typedef struct {
    Ticks position; /* where it begins to sound */
    Ticks lead;     /* how long before the join that is, for a pick-up */
    bool midway;
} Entry;

Entry plan_entry(const Seq *seq, const Plan *plan, Ticks delay);

/* ---- join.c: making it ---- */

void join_make(Seq *seq, Ticks delay);

/* Brings back a deck that is fading out. */
void join_turn_round(Seq *seq, Deck *deck);

/* Makes a deck the current one, or with null has silence. */
void join_arrive(Seq *seq, Deck *deck, const Playlist *playlist, Ticks delay);

/* It no longer leads from this position, which is `delay` away, and starts no more phrases. */
void join_mark_leaving(Seq *seq, Deck *deck, Ticks position, Ticks delay);

void join_notify(Seq *seq, const Piece *piece, Reason reason, Place place, Ticks delay);
Ticks deck_fade_in(const Seq *seq, const Piece *piece, const Value *given);
Ticks deck_fade_out(const Seq *seq, const Deck *deck, const Piece *next);

/* ---- playlist.c ---- */

/* Null if no item can play now. */
const Piece *playlist_peek(const Seq *seq, const Playlist *playlist, bool fresh);
void playlist_take(Seq *seq, const Playlist *playlist, bool fresh, const Piece *piece);
bool playlist_is_over(const Seq *seq, const Playlist *playlist);

/* By weight, among those that hold. `avoid` is chosen only if no other can be. Null if none can. */
const NextOption *option_draw(const NextOption *options, uint32_t count, Reader *reader, NameId avoid);

/* ---- follow_on.c: what comes after the end of a pass ---- */

void follow_on_decide(Seq *seq);
