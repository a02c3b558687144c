/* What the sequencer tells the game's side. */
#pragma once

#include "mix/mixer.h"
#include "model/bank.h"
#include "seq/message.h"

typedef enum {
    REPORT_NOTICE,
    REPORT_WAITED, /* its notice names what waited */
    /* These are never lost: room is kept for them. */
    REPORT_ENDED,
    REPORT_LANDED,
    REPORT_STAGE_RETIRED,
    REPORT_SAVE_RETURNED,
} ReportKind;

typedef struct {
    ReportKind kind;
    uint64_t frame;
    union {
        segue_handle handle;
        struct Stage *stage;
        SaveBuffer *save;
    };
} Report;

/* Its text is in the same record, so it outlives any reload. */
typedef struct {
    Report report;
    segue_notice notice;
    char text[];
} NoticeReport;

typedef struct {
    const Piece *piece;
    int64_t passes;
    Ticks position, entry; /* where it is at the snapshot's frame, and where it began */
    Ticks speed;           /* for each output frame */
} DeckSnapshot;

typedef struct {
    const struct Stage *stage;
    uint64_t frame, seed;
    DeckSnapshot current, previous;
    uint64_t join_frame; /* until here, `previous` is the one being heard */
    const Playable *playlist, *waiting;
    bool waiting_for_silence;
    const Named *event;
    float listener_speed;
    uint32_t voices, virtual_voices, plays;
    uint64_t dropped_plays, overflows, lost_notices;
    MixerStats mixer;
    const Song *stems_of;
    float stem_volumes[MAX_STEMS];
} Snapshot;
