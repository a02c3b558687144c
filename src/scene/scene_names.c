/* Keeps, finds and compares names. */
#include "scene/scene_names.h"

#include "base/name.h"

#include <string.h>

uint32_t scene_names_find(const SceneNames *names, const char *name)
{
    const uint32_t number = map_get(&names->numbers, name_id(name));
    return number == MAP_ABSENT ? 0 : number;
}

uint32_t scene_names_add(SceneNames *names, Arena *arena, const char *name)
{
    const uint32_t known = scene_names_find(names, name);
    if (known) {
        return known;
    }
    names->names = arena_grow(arena, names->names, names->count, sizeof *names->names);
    names->names[names->count] = arena_text(arena, name, strlen(name));
    map_put_in(&names->numbers, arena, name_id(name), names->count + 1);
    return ++names->count;
}

void scene_names_add_config(SceneNames names[KIND_COUNT], Arena *arena, segue *engine)
{
    for (segue_kind kind = 0; kind < KIND_COUNT; kind++) {
        const char *name = NULL;
        for (uint32_t index = 0; (name = segue_name_at(engine, kind, index)); index++) {
            scene_names_add(&names[kind], arena, name);
        }
    }
}

const char *scene_names_nearest(const SceneNames *names, const char *name)
{
    Suggestion suggestion = suggestion_for(name);
    for (uint32_t i = 0; i < names->count; i++) {
        suggestion_offer(&suggestion, names->names[i]);
    }
    return suggestion.best;
}

bool names_match(const char *name, const char *other)
{
    return name && name_id(name) == name_id(other);
}

bool is_default_event(const char *name)
{
    return names_match(name, "Default") || names_match(name, "Default Volume");
}
