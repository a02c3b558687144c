/* One field: its members, and the query of them that may be spread over several updates. */
#pragma once

#include "world/grid.h"
#include "world/tally.h"

/* The two kinds that come in chunks are first. */
typedef enum { MEMBER_POINT, MEMBER_SEGMENT, MEMBER_EMITTER, MEMBER_KINDS } MemberKind;

typedef struct Field {
    FieldSpec spec;
    Grid grids[MEMBER_KINDS];
    bool stale;      /* something near has changed since the last query began */
    bool querying;   /* `tally` is part of the way through */
    bool has_news;   /* `reading` has yet to be reported */
    bool answered;   /* `reading` comes from a query with this spec */
    uint32_t serial; /* of the last query to begin */
    Tally tally;
    FieldReading reading;
    struct Field *next; /* among all that the world has known */
} Field;

/* An emitter's place in a field. */
typedef struct Membership {
    SizedNode sized;
    NodeIndex index;
    EmitterSlot emitter;
    uint32_t counted_in; /* a query's serial */
    const Pose *pose;
    Field *field;
    struct Membership *next; /* of the same emitter */
} Membership;

Field *field_create(const Allocator *allocator, const FieldSpec *spec);
void field_destroy(Field *field, const Allocator *allocator);

/* Starts afresh: the next reading is reported even if it is the same as the last. */
void field_set_spec(Field *field, const FieldSpec *spec);

/* Adds points, or the segments between them, to the list of siblings that starts at `*first`. */
bool field_add(Field *field, const Allocator *allocator, MemberKind kind, const Vec3 *points, size_t count,
               NodeIndex *first);
void field_remove_list(Field *field, MemberKind kind, NodeIndex first);

/* `pose` stays where it is, and membership_follow is called when it changes. Null if memory runs out. */
Membership *field_join(Field *field, const Allocator *allocator, EmitterSlot emitter, const Pose *pose);
void membership_follow(Membership *membership);
void membership_end(Membership *membership);

static inline bool field_needs_work(const Field *field)
{
    return field->stale || field->querying;
}

/* Carries on with the query, or begins one from where `listener` is. Returns the work done: above 0, and at most a
 * batch beyond `allowance`. */
uint32_t field_work(Field *field, const Listener *listener, uint32_t allowance);
