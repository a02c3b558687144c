/* Keeps up with the emitters and the listener. */
#include "seq/state.h"

/* Updates land on the edges of audio blocks, so over any less than this their timing is mostly jitter. */
#define SHORTEST_MEASURE (TICKS_PER_SECOND / 11)
/* Something that has not been moved for this long, or for twice its usual interval, has stopped. */
#define SHORTEST_COAST  (TICKS_PER_SECOND / 4)
#define LONGEST_MEASURE (TICKS_PER_SECOND * 5 / 4)

static void motion_note(Motion *motion, Vec3 position, Ticks now)
{
    const Ticks elapsed = now - motion->measured_at;
    if (!motion->known || elapsed > LONGEST_MEASURE || (elapsed == 0 && motion->stops_at == 0)) {
        *motion = (Motion){.position = position, .measured_at = now, .known = true};
    } else if (elapsed >= SHORTEST_MEASURE) {
        const float distance = vec3_length(vec3_subtract(position, motion->position));
        *motion = (Motion){position, now, now + ticks_max(SHORTEST_COAST, elapsed + elapsed / 4),
                           distance / (float)ticks_to_seconds(elapsed), true};
    }
}

float motion_speed(const Motion *motion, Ticks now)
{
    return now < motion->stops_at ? motion->speed : 0;
}

EmitterValue *emitter_value(const Emitter *emitter, uint32_t parameter)
{
    EmitterValue *value = emitter->values;
    while (value != NULL && value->parameter != parameter) {
        value = value->next;
    }
    return value;
}

void emitter_born(Seq *seq, const Message *message)
{
    for (; seq->emitter_count <= message->emitter; seq->emitter_count++) {
        seq->emitters[seq->emitter_count] = (Emitter){0};
    }
    seq->last_serial = seq->last_serial == UINT32_MAX ? 1 : seq->last_serial + 1;
    Emitter *emitter = &seq->emitters[message->emitter];
    *emitter = (Emitter){
        .serial = seq->last_serial,
        .pose = {.facing = {0, 0, -1}, .parent = NO_EMITTER},
        .id = message->born.id,
    };
    memcpy(emitter->name, message->born.name, sizeof(emitter->name));
}

void emitter_moved(Seq *seq, EmitterSlot slot, const Pose *pose)
{
    Emitter *emitter = &seq->emitters[slot];
    /* A new parent brings other parameters with it. */
    seq->changed |= pose->parent == emitter->pose.parent ? CHANGED_SPACE : CHANGED_ALL;
    emitter->pose = *pose;
    motion_note(&emitter->motion, pose->position, seq->now);
}

void emitter_removed(Seq *seq, EmitterSlot slot)
{
    Emitter *emitter = &seq->emitters[slot];
    while (emitter->plays.first != NULL) {
        play_lose_emitter(seq, LINK_OWNER(emitter->plays.first, Play, on_emitter));
    }
    while (emitter->values != NULL) {
        EmitterValue *value = emitter->values;
        emitter->values = value->next;
        pool_give(&seq->emitter_values, value);
    }
    emitter->serial = 0;
    seq->changed |= CHANGED_SPACE;
}

void listener_moved(Seq *seq, const Listener *listener, EmitterSlot on)
{
    /* Switching to another body is not travel. */
    seq->listener_motion.known &= on == seq->listener_on;
    seq->listener = *listener;
    seq->listener_on = on;
    motion_note(&seq->listener_motion, listener->position, seq->now);
    seq->changed |= CHANGED_SPACE;
}
