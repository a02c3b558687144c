/* Gives each field its one voice, and glides it after the world's readings. */
#include "seq/state.h"

#include <math.h>

/* How soon a field whose sound would not start, or has ended, tries again. */
#define RETRY_PERIOD (TICKS_PER_SECOND / 4)

float field_read_out(const FieldReading *reading, InputKind kind)
{
    switch (kind) {
    case INPUT_FIELD_DISTANCE:
        return reading->distance;
    case INPUT_FIELD_COUNT:
        return (float)reading->count;
    case INPUT_FIELD_DENSITY:
        return reading->density;
    case INPUT_FIELD_BEARING:
        return reading->bearing;
    default:
        return reading->facing;
    }
}

static float wanted_level(const Field *field, const FieldReading *reading)
{
    if (reading->count == 0) {
        return 0;
    }
    return field->mode == FIELD_DENSITY ? reading->density : distance_gain(reading->distance, field->near, field->far);
}

static bool sounds_alike(const FieldReading *left, const FieldReading *right)
{
    return left->count == right->count && left->distance == right->distance && left->facing == right->facing;
}

void field_read(Seq *seq, uint32_t field, const FieldReading *reading)
{
    FieldState *state = &seq->stage->fields[field];
    FieldMemory *memory = &state->memory;
    if (memory->stop == FIELD_HUSHED && !sounds_alike(&memory->reading, reading)) {
        memory->stop = FIELD_RETURNING;
    }
    memory->reading = *reading;
    if (memory->level == 0 || seq->frame == 0) {
        memory->pan = reading->pan;
        memory->width = reading->width;
        memory->level = seq->frame == 0 ? wanted_level(&seq->bank->fields[field], reading) : 0;
    }
    for (InputKind kind = INPUT_FIELD_DISTANCE; kind <= INPUT_FIELD_FACING; kind++) {
        show(&state->shown[kind - INPUT_FIELD_DISTANCE], field_read_out(reading, kind));
    }
    seq->changed |= changed_field(field);
    seq->fields_moving = true;
}

static void let_go(Seq *seq, FieldMemory *memory)
{
    if (!memory->play->stopped) {
        play_stop(seq, memory->play, DEFAULT_FADE, STOP_OUTRIGHT);
    }
    memory->play->holder = NULL;
    memory->play = NULL;
    memory->retry_at = seq->now;
}

static void start_voice(Seq *seq, const Field *field, FieldMemory *memory)
{
    memory->retry_at = seq->now + RETRY_PERIOD;
    memory->play = play_create(seq, field->sound, NO_EMITTER, PLAYED_BY_FIELD);
    if (memory->play != NULL) {
        memory->play->owner = field->named.id;
        memory->play->holder = &memory->play;
        const Cue cue = play_cue(seq, memory->play);
        play_begin(seq, &cue);
    }
}

static bool was_stopped_by_name(const FieldMemory *memory)
{
    return memory->stop == FIELD_FREE && memory->play != NULL && memory->play->stopped;
}

static void follow_stops(Seq *seq, FieldMemory *memory)
{
    if (was_stopped_by_name(memory)) {
        memory->stop = FIELD_STOPPED;
        let_go(seq, memory);
    }
    if (memory->stop == FIELD_STOPPED && memory->reading.count == 0) {
        memory->stop = FIELD_FREE;
    } else if (memory->stop == FIELD_RETURNING && memory->play == NULL) {
        memory->stop = FIELD_FREE;
        memory->level = 0;
        seq->fields_moving = true;
    }
}

void fields_decide(Seq *seq)
{
    for (uint32_t index = 0; index < seq->bank->field_count; index++) {
        const Field *field = &seq->bank->fields[index];
        FieldMemory *memory = &seq->stage->fields[index].memory;
        const bool in_range = memory->reading.count > 0;
        follow_stops(seq, memory);
        if (memory->play != NULL && (memory->play->playable != field->sound || (!in_range && memory->level == 0))) {
            let_go(seq, memory);
        }
        if (memory->play == NULL && field->sound != NULL && in_range && memory->stop == FIELD_FREE &&
            memory->retry_at <= seq->now) {
            start_voice(seq, field, memory);
        }
    }
}

void fields_hush(Seq *seq)
{
    for (uint32_t index = 0; index < seq->bank->field_count; index++) {
        FieldMemory *memory = &seq->stage->fields[index].memory;
        follow_stops(seq, memory);
        memory->stop = memory->stop == FIELD_STOPPED ? FIELD_STOPPED : FIELD_HUSHED;
    }
}

void fields_forget_stops(Seq *seq)
{
    for (uint32_t index = 0; index < seq->bank->field_count; index++) {
        FieldMemory *memory = &seq->stage->fields[index].memory;
        memory->stop = FIELD_FREE;
        if (memory->play != NULL && memory->play->stopped) {
            let_go(seq, memory);
        }
    }
}

static bool glide(float *value, float goal, float most)
{
    const float distance = goal - *value;
    *value = fabsf(distance) <= most ? goal : *value + copysignf(most, distance);
    return distance != 0;
}

void fields_advance(Seq *seq)
{
    const uint32_t count = seq->fields_moving ? seq->bank->field_count : 0;
    seq->fields_moving = false;
    for (uint32_t index = 0; index < count; index++) {
        const Field *field = &seq->bank->fields[index];
        FieldMemory *memory = &seq->stage->fields[index].memory;
        const float most = (float)((double)seq->step_ticks / (double)ticks_max(field->glide, seq->step_ticks));
        bool moved = glide(&memory->level, wanted_level(field, &memory->reading), most);
        /* With nothing in range it fades where it is. */
        if (memory->reading.count > 0) {
            moved |= glide(&memory->pan, memory->reading.pan, 2 * most);
            moved |= glide(&memory->width, memory->reading.width, most);
        }
        seq->next_changed |= moved ? changed_field(index) : 0;
        seq->fields_moving |= moved;
    }
}

void fields_rebind(Seq *seq, const Stage *old)
{
    for (uint32_t was = 0; was < old->bank->field_count; was++) {
        const FieldMemory *before = &old->fields[was].memory;
        const uint32_t index = map_get(&seq->bank->field_names, old->bank->fields[was].named.id);
        FieldMemory *memory = index != MAP_ABSENT ? &seq->stage->fields[index].memory : NULL;
        if (memory != NULL) {
            *memory = *before;
            field_read(seq, index, &before->reading);
        }
        if (before->play != NULL) {
            before->play->holder = memory != NULL ? &memory->play : NULL;
        }
    }
}
