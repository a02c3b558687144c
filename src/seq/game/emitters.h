/* The sequencer's copy of the emitters and the listener. */
#pragma once

#include "seq/stage.h"

/* Speed, measured from the positions that land. */
typedef struct {
    Vec3 position;
    Ticks measured_at, stops_at;
    float speed;
    bool known;
} Motion;

typedef struct EmitterValue {
    struct EmitterValue *next;
    uint32_t parameter;
    Slew slew;
} EmitterValue;

typedef struct Emitter {
    uint32_t serial; /* 0 once removed */
    Pose pose;
    EmitterValue *values;
    Motion motion;
    NameId id;
    List plays;
    char name[SEGUE_EMITTER_NAME_SIZE];
} Emitter;

float motion_speed(const Motion *motion, Ticks now);
EmitterValue *emitter_value(const Emitter *emitter, uint32_t parameter);

void emitter_born(Seq *seq, const Message *message);
void emitter_moved(Seq *seq, EmitterSlot slot, const Pose *pose);
void emitter_removed(Seq *seq, EmitterSlot slot);
void listener_moved(Seq *seq, const Listener *listener, EmitterSlot on);
