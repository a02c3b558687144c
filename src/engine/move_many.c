/* Moves many emitters under one lock, and remembers which slot each id's emitter has. */
#include "engine/engine.h"

static bool cover_every_id(segue *engine)
{
    KnownSlots *known = &engine->known_slots;
    if (known->count == engine->names.count) {
        return true;
    }
    EmitterSlot *slots =
        memory_reserve(&engine->loader.allocator, known->slots, &known->capacity, engine->names.count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    known->slots = slots;
    for (; known->count < engine->names.count; known->count++) {
        slots[known->count] = NO_EMITTER;
    }
    return true;
}

void known_slot_forget(segue *engine, NameId emitter)
{
    const uint32_t index = map_get(&engine->names.by_id, emitter);
    if (index < engine->known_slots.count) {
        engine->known_slots.slots[index] = NO_EMITTER;
    }
}

static segue_result check_moves(segue *engine, const segue_placing *moves, size_t count)
{
    if (moves == NULL && count > 0) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the moves are null");
    }
    for (size_t index = 0; index < count; index++) {
        const segue_placing *move = &moves[index];
        if (move->emitter == 0 || move->emitter > engine->names.count) {
            return id_refuse(engine, move->emitter);
        }
        if (!vec3_is_usable(move->position) || !vec3_is_usable(move->facing)) {
            return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the position or the facing of %s " UNUSABLE_VECTOR,
                               engine->names.items[move->emitter - 1].text);
        }
    }
    return cover_every_id(engine) ? SEGUE_OK : engine_out_of_memory(engine);
}

/* An emitter's first move, and any that a tap must see, is an ordinary command. */
static segue_result move_as_command(segue *engine, const segue_placing *move)
{
    const segue_command command = {
        .verb = SEGUE_MOVE, .emitter.id = move->emitter, .position = move->position, .facing = move->facing};
    const segue_result result = engine_send(engine, &command, false, NULL);
    const size_t index = move->emitter - 1;
    engine->known_slots.slots[index] = world_find_emitter(engine->world, engine->names.items[index].id);
    return result;
}

segue_result segue_move_many(segue *engine, const segue_placing *moves, size_t count)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    segue_result result = check_moves(engine, moves, count);
    const size_t accepted = result == SEGUE_OK ? count : 0;
    const bool tapped = engine->desc.tap.observe != NULL;
    for (size_t index = 0; index < accepted; index++) {
        const segue_placing *move = &moves[index];
        const EmitterSlot slot = engine->known_slots.slots[move->emitter - 1];
        if (slot != NO_EMITTER && !tapped) {
            world_move(engine->world, slot, move->position, move->facing);
            continue;
        }
        const segue_result moved = move_as_command(engine, move);
        result = moved != SEGUE_OK ? moved : result;
    }
    mutex_unlock(&engine->lock);
    return result;
}
