/* Where an instance plays, and what that does to its level and pan. */
#include "seq/state.h"

#include <math.h>

enum { MEMBER_SALT = 80, DIRECTION_SALT };

#define FULL_CIRCLE        360.0F
#define RADIANS_PER_DEGREE ((float)(QUARTER_TURN / 90))

Site site_of_member(const Seq *seq, const FieldMember *member)
{
    /* A reading can be a little older than the emitters. */
    const bool on_emitter = member->emitter < seq->emitter_count && seq->emitters[member->emitter].serial != 0;
    Site site = site_on(seq, on_emitter ? member->emitter : NO_EMITTER);
    if (!on_emitter) {
        uint32_t bits[3];
        memcpy(bits, &member->position, sizeof(bits));
        site.draw = draw_with(draw_with(bits[0], bits[1]), bits[2]);
        site.position = member->position;
        site.placed = true;
    }
    return site;
}

static bool is_at(const Site *site, const FieldMember *member)
{
    if (member->emitter != NO_EMITTER) {
        return site->serial != 0 && member->emitter == site->emitter;
    }
    return site->placed && vec3_length(vec3_subtract(site->position, member->position)) == 0;
}

/* Never the member that it is already on, if there is another: so a call is answered from elsewhere. */
static bool move_to_member(const Seq *seq, Instance *instance, const Field *field)
{
    const FieldReading *reading = &seq->stage->fields[field->index].memory.reading;
    const FieldMember *others[FIELD_MEMBERS] = {&reading->members[0]};
    uint32_t count = 0;
    for (uint32_t index = 0; index < reading->member_count; index++) {
        if (!is_at(&instance->heritage.site, &reading->members[index])) {
            others[count++] = &reading->members[index];
        }
    }
    if (reading->member_count > 0) {
        instance->heritage.site =
            site_of_member(seq, others[draw_below(draw_with(instance->draw, MEMBER_SALT), count)]);
    }
    return reading->member_count > 0;
}

static void scatter(const Seq *seq, Instance *instance, const Sound *sound)
{
    Reader reader = instance_reader(seq, instance);
    const float distance = value_number(sound->scatter, &reader.scope, 0);
    const float arc = value_number(sound->arc, &reader.scope, FULL_CIRCLE);
    const float height = value_number(sound->height, &reader.scope, 0);
    const bool keeps_its_place = sound->scatter != NULL && sound->scatter->per_emitter;
    const Draw draw = keeps_its_place ? draw_with(reader.scope.emitter_draw, sound->playable.named.id) : instance->draw;
    const float angle = (draw_share(draw_with(draw, DIRECTION_SALT)) - 0.5F) * arc * RADIANS_PER_DEGREE;

    /* Level, however the listener's head is tilted; and a whole circle does not turn with it. */
    const Vec3 up = {0, 1, 0};
    Listener frame = listener_at_rest();
    if (arc < FULL_CIRCLE) {
        listener_turn(&frame, (Vec3){seq->listener.forward.x, 0, seq->listener.forward.z}, up);
    }
    const Vec3 level = vec3_add(vec3_scale(frame.forward, cosf(angle)), vec3_scale(frame.right, sinf(angle)));
    const Vec3 offset = vec3_add(vec3_scale(level, distance), vec3_scale(up, height));

    Site *site = &instance->heritage.site;
    site->position = vec3_add(site->placed ? site->position : seq->listener.position, offset);
    site->offset = vec3_add(site->offset, offset);
    site->placed = true;
    site->field = NO_INDEX;
}

bool space_choose(Seq *seq, Instance *instance, const Sound *sound)
{
    if (sound->on != NULL && !move_to_member(seq, instance, sound->on)) {
        return false;
    }
    if (sound->scatter != NULL || sound->height != NULL) {
        scatter(seq, instance, sound);
    }
    return true;
}

void space_place(Instance *instance, Reader *reader)
{
    const Site *site = &instance->heritage.site;
    const bool flat = instance->heritage.space == SPACE_2D;
    instance->placement = PLACEMENT_FLAT;
    if (site->field != NO_INDEX) {
        const FieldMemory *field = &reader->seq->stage->fields[site->field].memory;
        reader->inputs |= changed_field(site->field);
        instance->placement =
            flat ? (Placement){field->level, 0, 1, false} : (Placement){field->level, field->pan, field->width, true};
    } else if (site->placed && !flat) {
        const ShapeSighting sighting = reader_sighting(reader);
        const float gain = distance_gain(sighting.distance, instance->near, instance->far);
        const float pan = gain > 0 ? pan_towards(&reader->seq->listener, sighting.point, instance->near) : 0;
        instance->placement = (Placement){gain, pan, 0, true};
    }
}
