/* Reads parameters, built-ins and read-outs for whatever is being played. */
#include "seq/state.h"

#define ROLL_SALT UINT64_C(0x726F6C6C)

Draw draw_for(const Seq *seq, NameId id)
{
    return draw_with(seq->seed, id);
}

Site site_on(const Seq *seq, EmitterSlot emitter)
{
    Site site = {.emitter = emitter, .field = NO_INDEX, .facing = {0, 0, -1}};
    if (emitter != NO_EMITTER) {
        site.serial = seq->emitters[emitter].serial;
        site.draw = seq->emitters[emitter].id;
        site.placed = true;
        site.position = seq->emitters[emitter].pose.position;
        site_follow(seq, &site);
    }
    return site;
}

const Emitter *site_emitter(const Seq *seq, const Site *site)
{
    const bool alive = site->serial != 0 && seq->emitters[site->emitter].serial == site->serial;
    return alive ? &seq->emitters[site->emitter] : NULL;
}

void site_follow(const Seq *seq, Site *site)
{
    const Emitter *emitter = site_emitter(seq, site);
    if (emitter != NULL && !site->left_behind) {
        site->position = vec3_add(emitter->pose.position, site->offset);
        site->facing = emitter->pose.facing;
    }
}

ShapeSighting reader_sighting(Reader *reader)
{
    const Seq *seq = reader->seq;
    const Emitter *emitter = site_emitter(seq, reader->site);
    const Shape point = {SEGUE_SHAPE_POINT, {0, 0, 0}};
    reader->inputs |= CHANGED_SPACE;
    site_follow(seq, reader->site);
    return shape_sighting(emitter != NULL ? &emitter->pose.shape : &point, reader->site->position,
                          seq->listener.position);
}

static const Emitter *reader_emitter(const Reader *reader)
{
    return reader->site == NULL ? NULL : site_emitter(reader->seq, reader->site);
}

static float read_parameter(Reader *reader, uint32_t parameter)
{
    const Seq *seq = reader->seq;
    const Override *given = reader->play != NULL ? play_override(reader->play, parameter) : NULL;
    if (given != NULL) {
        return given->value;
    }
    reader->inputs |= changed_parameter(parameter);
    const Emitter *emitter = reader_emitter(reader);
    for (uint32_t depth = 0; emitter != NULL && depth <= MAX_ATTACHMENT_DEPTH; depth++) {
        const EmitterValue *own = emitter_value(emitter, parameter);
        if (own != NULL) {
            const float value = slew_value(&own->slew, &seq->bank->parameters[parameter], seq->now);
            reader->inputs |= value != own->slew.to ? CHANGED_TIME : 0;
            return value;
        }
        emitter = emitter_parent(seq, emitter);
    }
    return seq->stage->parameters[parameter].value;
}

static float read_field(Reader *reader, InputKind kind, uint32_t field)
{
    reader->inputs |= changed_field(field);
    return field_read_out(&reader->seq->stage->fields[field].memory.reading, kind);
}

static float read_place(Reader *reader, InputKind kind, InputKind of_field)
{
    const Site *site = reader->site;
    if (site != NULL && site->field != NO_INDEX) {
        return read_field(reader, of_field, site->field);
    }
    if (site == NULL || !site->placed) {
        return 0;
    }
    const ShapeSighting sighting = reader_sighting(reader);
    if (kind == INPUT_DISTANCE) {
        return sighting.distance;
    }
    const Listener *listener = &reader->seq->listener;
    return kind == INPUT_BEARING ? bearing_degrees(listener, site->position, site->facing)
                                 : facing_degrees(listener, sighting.point);
}

static float read_speed(Reader *reader, const Motion *motion)
{
    const float speed = motion_speed(motion, reader->seq->now);
    reader->inputs |= CHANGED_SPACE | (speed > 0 ? CHANGED_TIME : 0);
    return speed;
}

static bool is_own(Reader *reader)
{
    const Seq *seq = reader->seq;
    reader->inputs |= CHANGED_SPACE;
    const Emitter *emitter = seq->listener_on == NO_EMITTER ? NULL : reader_emitter(reader);
    for (uint32_t depth = 0; emitter != NULL && depth <= MAX_ATTACHMENT_DEPTH; depth++) {
        if (emitter == &seq->emitters[seq->listener_on]) {
            return true;
        }
        emitter = emitter_parent(seq, emitter);
    }
    return false;
}

static float read_input(Scope *scope, Input input)
{
    Reader *reader = (Reader *)scope;
    switch (input.kind) {
    case INPUT_PARAMETER:
        return read_parameter(reader, input.index);
    case INPUT_DISTANCE:
        return read_place(reader, input.kind, INPUT_FIELD_DISTANCE);
    case INPUT_BEARING:
        return read_place(reader, input.kind, INPUT_FIELD_BEARING);
    case INPUT_FACING:
        return read_place(reader, input.kind, INPUT_FIELD_FACING);
    case INPUT_SPEED: {
        const Emitter *emitter = reader_emitter(reader);
        return emitter == NULL ? 0 : read_speed(reader, &emitter->motion);
    }
    case INPUT_LISTENER_SPEED:
        return read_speed(reader, &reader->seq->listener_motion);
    case INPUT_AGE:
        reader->inputs |= CHANGED_TIME;
        return (float)ticks_to_seconds(ticks_max(reader->age, 0));
    case INPUT_OWN:
        return is_own(reader) ? 1.0F : 0.0F;
    case INPUT_ROLL:
        return reader->roll;
    case INPUT_EMITTER_ROLL:
        return draw_share(draw_with(scope->emitter_draw, ROLL_SALT));
    case INPUT_NONE:
        return 0;
    default:
        return read_field(reader, input.kind, input.index);
    }
}

Reader reader_for(const Seq *seq, Draw draw)
{
    return (Reader){
        .scope = {read_input, draw, 0, seq->music.beat_ticks, seq->music.bar_ticks, seq->frame_ticks},
        .seq = seq,
    };
}
