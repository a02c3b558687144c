/* Copies the config's names, so that a long list can be shown from the middle. */
#include "console/catalogue.h"

static void copy_names(void *context)
{
    Catalogue *catalogue = context;
    scene_names_add_config(catalogue->names, &catalogue->arena, catalogue->engine);
}

void catalogue_read(Catalogue *catalogue, segue *engine)
{
    catalogue_free(catalogue);
    *catalogue = (Catalogue){.engine = engine, .arena = {.allocator = system_allocator(), .guard = &catalogue->guard}};
    guard_run(&catalogue->guard, copy_names, catalogue);
}

void catalogue_free(Catalogue *catalogue)
{
    arena_free(&catalogue->arena);
}

static uint32_t count_of_kind(const Catalogue *catalogue, KindSet kinds, segue_kind kind)
{
    return kinds >> kind & 1U ? catalogue->names[kind].count : 0;
}

uint32_t catalogue_count(const Catalogue *catalogue, KindSet kinds)
{
    uint32_t count = 0;
    for (segue_kind kind = 0; kind < KIND_COUNT; kind++) {
        count += count_of_kind(catalogue, kinds, kind);
    }
    return count;
}

const char *catalogue_name(const Catalogue *catalogue, KindSet kinds, uint32_t index)
{
    for (segue_kind kind = 0; kind < KIND_COUNT; kind++) {
        if (index < count_of_kind(catalogue, kinds, kind)) {
            return catalogue->names[kind].names[index];
        }
        index -= count_of_kind(catalogue, kinds, kind);
    }
    return NULL;
}
