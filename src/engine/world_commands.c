/* The commands that change emitters, the listener and fields. */
#include "engine/engine.h"

#include <string.h>

segue_result call_emitter(segue *engine, const Call *call, Name name, EmitterSlot *slot)
{
    *slot = name.id != 0 ? world_find_emitter(engine->world, name.id) : NO_EMITTER;
    if (name.id == 0 || *slot != NO_EMITTER) {
        return SEGUE_OK;
    }
    if (name.text[0] == '\0' || strnlen(name.text, SEGUE_EMITTER_NAME_SIZE) == SEGUE_EMITTER_NAME_SIZE) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "an emitter's name must be from 1 to %d bytes long",
                           SEGUE_EMITTER_NAME_SIZE - 1);
    }
    const segue_result result = call->checking ? SEGUE_OK : world_name_emitter(engine->world, name.id, name.text, slot);
    if (result == SEGUE_ERROR_FULL) {
        return engine_fail(engine, result,
                           "there is no room for the emitter %s: remove some, or raise max_emitters from %u", name.text,
                           (unsigned)engine->desc.max_emitters);
    }
    return result == SEGUE_OK ? result : engine_out_of_memory(engine);
}

static segue_result needed_emitter(segue *engine, const Call *call, EmitterSlot *slot)
{
    if (call->emitter.id == 0) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the call needs the name of an emitter");
    }
    return call_emitter(engine, call, call->emitter, slot);
}

/* Undoing something must not bring back an emitter that the game has removed, and will not remove again. */
static bool names_no_living_emitter(const segue *engine, const Call *call)
{
    return call->emitter.id != 0 && world_find_emitter(engine->world, call->emitter.id) == NO_EMITTER;
}

static segue_result fail_unusable(segue *engine, const char *what)
{
    return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s " UNUSABLE_VECTOR, what);
}

segue_result call_move(segue *engine, Call *call)
{
    const segue_command *command = call->command;
    if (!vec3_is_usable(command->position) || !vec3_is_usable(command->facing)) {
        return fail_unusable(engine, "the position or the facing");
    }
    EmitterSlot slot = NO_EMITTER;
    const segue_result result = needed_emitter(engine, call, &slot);
    if (result == SEGUE_OK && !call->checking) {
        world_move(engine->world, slot, command->position, command->facing);
    }
    return result;
}

segue_result call_shape(segue *engine, Call *call)
{
    const Shape shape = call->command->shape;
    if ((uint32_t)shape.kind > SEGUE_SHAPE_CAPSULE || !vec3_is_usable(shape.size) || shape.size.x < 0 ||
        shape.size.y < 0 || shape.size.z < 0) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "a shape's sizes must be numbers from 0 to a billion");
    }
    EmitterSlot slot = NO_EMITTER;
    const segue_result result = needed_emitter(engine, call, &slot);
    if (result == SEGUE_OK && !call->checking) {
        world_set_shape(engine->world, slot, shape);
    }
    return result;
}

segue_result call_attach(segue *engine, Call *call)
{
    if (call->emitter.id != 0 && call->emitter.id == call->name.id) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s cannot be attached to itself", call->emitter.text);
    }
    if (call->name.id == 0 && names_no_living_emitter(engine, call)) {
        return SEGUE_OK;
    }
    EmitterSlot slot = NO_EMITTER;
    EmitterSlot parent = NO_EMITTER;
    segue_result result = needed_emitter(engine, call, &slot);
    result = result != SEGUE_OK ? result : call_emitter(engine, call, call->name, &parent);
    if (result == SEGUE_OK && !call->checking && !world_attach(engine->world, slot, parent)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT,
                           "attaching %s to %s would make a circle, or a chain of more than %d", call->emitter.text,
                           call->name.text, MAX_ATTACHMENT_DEPTH);
    }
    return result;
}

segue_result call_listener(segue *engine, Call *call)
{
    const segue_command *command = call->command;
    if (!vec3_is_usable(command->position) || !vec3_is_usable(command->facing) || !vec3_is_usable(command->up)) {
        return fail_unusable(engine, "the listener's position or direction");
    }
    if (!call->checking) {
        world_set_listener(engine->world, command->position, command->facing, command->up);
    }
    return SEGUE_OK;
}

segue_result call_listener_on(segue *engine, Call *call)
{
    EmitterSlot slot = NO_EMITTER;
    const segue_result result = call_emitter(engine, call, call->emitter, &slot);
    if (result == SEGUE_OK && !call->checking) {
        world_set_listener_on(engine->world, slot);
    }
    return result;
}

static segue_result find_field(segue *engine, const Call *call, uint32_t *field)
{
    return name_find(engine, engine->newest->bank, call->name, KIND_BIT(SEGUE_KIND_FIELD), field);
}

segue_result call_points(segue *engine, Call *call)
{
    const segue_command *command = call->command;
    const bool is_line = command->verb == SEGUE_LINE;
    if ((command->points == NULL && command->point_count > 0) || (is_line && command->point_count < 2)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "%s",
                           is_line ? "a line needs at least two points" : "the points are null");
    }
    for (size_t index = 0; index < command->point_count; index++) {
        if (!vec3_is_usable(command->points[index])) {
            return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "point %zu " UNUSABLE_VECTOR, index + 1);
        }
    }
    uint32_t field = 0;
    const segue_result result = find_field(engine, call, &field);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    const bool added = (is_line ? world_add_line : world_add_points)(engine->world, field, name_of(command->text).id,
                                                                     command->points, command->point_count);
    return added ? SEGUE_OK : engine_out_of_memory(engine);
}

segue_result call_join(segue *engine, Call *call)
{
    uint32_t field = 0;
    EmitterSlot slot = NO_EMITTER;
    segue_result result = find_field(engine, call, &field);
    const bool leaves = call->command->verb == SEGUE_LEAVE;
    if (result != SEGUE_OK || (leaves && names_no_living_emitter(engine, call))) {
        return result;
    }
    result = needed_emitter(engine, call, &slot);
    if (result != SEGUE_OK || call->checking) {
        return result;
    }
    if (leaves) {
        world_leave(engine->world, field, slot);
        return SEGUE_OK;
    }
    return world_join(engine->world, field, slot) ? SEGUE_OK : engine_out_of_memory(engine);
}

segue_result call_remove(segue *engine, Call *call)
{
    if (call->emitter.id == 0) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the call needs the name of an emitter or a chunk");
    }
    if (call->checking) {
        return SEGUE_OK;
    }
    const Message message = {.kind = MESSAGE_REMOVED, .emitter = world_find_emitter(engine->world, call->emitter.id)};
    if (message.emitter != NO_EMITTER) {
        world_remove_emitter(engine->world, message.emitter);
        known_slot_forget(engine, call->emitter.id);
        outbox_add(engine, &message, MESSAGE_SIZE(emitter));
    }
    if (!world_remove_chunk(engine->world, call->emitter.id) && message.emitter == NO_EMITTER) {
        return engine_fail(engine, SEGUE_ERROR_UNKNOWN_NAME, "there is no emitter or chunk named %s to remove",
                           call->emitter.text);
    }
    return SEGUE_OK;
}
