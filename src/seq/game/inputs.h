/* What values and conditions read, and knowing when to read it again. */
#pragma once

#include "seq/stage.h"

/* Reading an input notes its bit, and changing it raises that bit for one step. Parameters and fields share theirs. */
typedef uint64_t Changes;

#define CHANGED_SPACE   (UINT64_C(1) << 0U)
#define CHANGED_TIME    (UINT64_C(1) << 1U) /* raised every few steps, for what moves by itself */
#define CHANGED_HARMONY (UINT64_C(1) << 2U)
#define CHANGED_VOICES  (UINT64_C(1) << 3U)
#define CHANGED_BUSES   (UINT64_C(1) << 4U) /* a pause, pitch, pan or mute: everything depends on it */
#define CHANGED_UNREAD  (UINT64_C(1) << 5U) /* always raised: for what has yet to be worked out */
#define CHANGED_ALL     UINT64_MAX

static inline Changes changed_field(uint32_t field)
{
    return UINT64_C(1) << (6U + field % 14U);
}

static inline Changes changed_parameter(uint32_t parameter)
{
    return UINT64_C(1) << (20U + parameter % 44U);
}

/* Where something plays. */
typedef struct {
    EmitterSlot emitter;
    uint32_t serial; /* of that emitter; another, or none, may have its slot by now */
    uint32_t copy;   /* from 1, among Copies */
    uint32_t field;  /* NO_INDEX unless it is a field's one voice */
    Draw draw;
    Vec3 position, facing, offset;
    bool placed;
    bool left_behind;
} Site;

/* A scope that reads from the sequencer. */
typedef struct {
    Scope scope;
    const Seq *seq;
    const struct Play *play; /* these two may be null */
    Site *site;
    float roll;
    Ticks age;
    Changes inputs;
} Reader;

/* For what belongs to no play. */
Reader reader_for(const Seq *seq, Draw draw);

/* The draw that all of a definition's come from. */
Draw draw_for(const Seq *seq, NameId id);

Site site_on(const Seq *seq, EmitterSlot emitter);

/* Null if it has none, or that was removed. */
const struct Emitter *site_emitter(const Seq *seq, const Site *site);

/* Catches up with its emitter. */
void site_follow(const Seq *seq, Site *site);

/* The reader must have a site that is placed. */
ShapeSighting reader_sighting(Reader *reader);
