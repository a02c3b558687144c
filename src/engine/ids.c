/* Ids: places in a table of names that only grows, so that they outlast reloads. */
#include "engine/engine.h"

#include <string.h>

Name name_of(const char *text)
{
    return (Name){text != NULL ? name_id(text) : 0, text};
}

static segue_id intern(segue *engine, Name name)
{
    Names *names = &engine->names;
    const uint32_t known = map_get(&names->by_id, name.id);
    if (known != MAP_ABSENT) {
        return known + 1;
    }
    Name *items =
        memory_reserve(&engine->loader.allocator, names->items, &names->capacity, names->count + 1, sizeof(Name));
    names->items = items != NULL ? items : names->items;
    name.text = arena_text(&names->arena, name.text, strlen(name.text));
    if (items == NULL || name.text == NULL ||
        !map_put(&names->by_id, &engine->loader.allocator, name.id, (uint32_t)names->count)) {
        return 0;
    }
    items[names->count++] = name;
    return (segue_id)names->count;
}

segue_id segue_lookup(segue *engine, const char *name)
{
    if (engine == NULL || name == NULL) {
        return 0;
    }
    mutex_lock(&engine->lock);
    const segue_id id = intern(engine, name_of(name));
    mutex_unlock(&engine->lock);
    return id;
}

segue_result id_refuse(segue *engine, segue_id id)
{
    return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the id %u did not come from segue_lookup", (unsigned)id);
}

segue_result name_resolve(segue *engine, segue_name given, Name *name)
{
    if (given.id > engine->names.count) {
        return id_refuse(engine, given.id);
    }
    *name = given.id != 0 ? engine->names.items[given.id - 1] : name_of(given.text);
    return SEGUE_OK;
}
