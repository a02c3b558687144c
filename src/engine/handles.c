/* Handles: a slot, and a generation that makes a stale one harmless. */
#include "engine/engine.h"

segue_handle handle_open(Handles *handles, NameId name, char *speech)
{
    uint32_t slot = handles->first_free;
    if (slot != NO_INDEX) {
        handles->first_free = handles->slots[slot].next_free;
    } else if (handles->touched < handles->capacity) {
        slot = handles->touched++;
        handles->slots[slot].generation = 0;
    } else {
        return 0;
    }
    const uint32_t generation = handles->slots[slot].generation % UINT32_MAX + 1;
    handles->slots[slot] = (HandleSlot){generation, NO_INDEX, name, NULL};
    handles->slots[slot].speech = speech;
    return (segue_handle)generation << 32U | slot;
}

HandleSlot *handle_find(const Handles *handles, segue_handle handle)
{
    HandleSlot *slot = (uint32_t)handle < handles->touched ? &handles->slots[(uint32_t)handle] : NULL;
    return slot != NULL && slot->name != 0 && slot->generation == handle >> 32U ? slot : NULL;
}

void handle_close(Handles *handles, const Allocator *allocator, segue_handle handle)
{
    HandleSlot *slot = handle_find(handles, handle);
    if (slot != NULL) {
        memory_free(allocator, slot->speech);
        *slot = (HandleSlot){.generation = slot->generation, .next_free = handles->first_free};
        handles->first_free = (uint32_t)handle;
    }
}

bool segue_is_playing(segue *engine, segue_handle handle)
{
    if (engine == NULL) {
        return false;
    }
    mutex_lock(&engine->lock);
    const bool playing = handle_find(&engine->handles, handle) != NULL;
    mutex_unlock(&engine->lock);
    return playing;
}
