/* Works out which files to decode together, and what to measure in them. */
#pragma once

#include "analysis/checker.h"
#include "analysis/listening.h"

typedef struct {
    Listening listening;
    const Playable *owner; /* the song or the looping sound; null for a file that is neither */
} PlanItem;

/* One item for each song, for each different loop of a sound, and for each file that none of those holds. */
typedef struct {
    PlanItem *items;
    uint32_t count;
    Map holders; /* from a clip's address to the first item that holds it */
} ListeningPlan;

/* With `files_only`, it reads nothing of the bank but its clips. */
ListeningPlan plan_listening(const Checker *checker, bool files_only);

/* Of any clip that was opened. */
const Track *planned_track(const ListeningPlan *plan, const Clip *clip);

/* Null unless it is a song's. */
const Song *song_of(const PlanItem *item);

/* Where a warning about one of its tracks belongs. */
Place track_place(const PlanItem *item, uint32_t index);
