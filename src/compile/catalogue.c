/* Sets of named definitions. */
#include "compile/catalogue.h"

#include <inttypes.h>

Definition *catalogue_add(Compiler *compiler, Catalogue *catalogue, const Node *node, const BlockSpec *spec)
{
    const NameId id = name_id(node->key);
    const uint32_t earlier = map_get(&catalogue->names, id);
    if (earlier != MAP_ABSENT) {
        const Definition *first = &catalogue->items[earlier];
        MISTAKE(compiler, node->key_place, "duplicate-name", "\"%s\" is already the name of %s; rename one", node->key,
                first->spec ? first->spec->noun : "another here");
        diagnose_note(compiler->diagnostics, first->named.place, "\"%s\" is first defined here", first->named.name);
        return NULL;
    }
    if (*node->key) {
        map_put_in(&catalogue->names, compiler->scratch, id, catalogue->count);
    }
    Definition *definition = APPEND(compiler->scratch, catalogue->items, catalogue->count);
    *definition =
        (Definition){.named = {id, keep_text(compiler, node->key), node->key_place}, .node = node, .spec = spec};
    return definition;
}

void catalogue_add_members(Compiler *compiler, Catalogue *catalogue, const Node *block, const BlockSpec *spec)
{
    EACH_CHILD(child, block) {
        spend_on(compiler, child);
        if (is_remark(child) || child->key == inherited_key) {
            continue;
        }
        const Node *member = child;
        if (!*child->key) {
            Node *numbered = ARENA_NEW(compiler->scratch, Node);
            *numbered = *child;
            numbered->key = arena_format(compiler->scratch, "%" PRIu32, catalogue->count);
            member = numbered;
        }
        if (!spec || spec->shorthand || expect_block(compiler, member)) {
            catalogue_add(compiler, catalogue, member, spec);
        }
    }
}

Definition *catalogue_find(const Catalogue *catalogue, const char *name)
{
    const uint32_t index = map_get(&catalogue->names, name_id(name));
    return index < catalogue->count ? &catalogue->items[index] : NULL;
}

void catalogue_offer(Compiler *compiler, const Catalogue *catalogue, const BlockSpec *spec, Suggestion *suggestion)
{
    for (uint32_t index = 0; index < catalogue->count; index++) {
        const Definition *definition = &catalogue->items[index];
        if (!offer(compiler, suggestion, !spec || definition->spec == spec ? definition->named.name : NULL)) {
            return;
        }
    }
}

uint32_t catalogue_resolve(Compiler *compiler, const Catalogue *catalogue, Item name, const char *noun)
{
    const uint32_t index = map_get(&catalogue->names, name_id(name.text));
    if (index == MAP_ABSENT) {
        Suggestion suggestion = suggestion_for(name.text);
        catalogue_offer(compiler, catalogue, NULL, &suggestion);
        report_unknown(compiler, name, noun, &suggestion);
    }
    return index < catalogue->count ? index : MAP_ABSENT;
}

void catalogue_limit(Compiler *compiler, Catalogue *catalogue, uint32_t most, const char *plural)
{
    if (catalogue->count > most) {
        MISTAKE(compiler, catalogue->items[most].named.place, "limit",
                "there are %" PRIu32 " %s here, and the most there may be is %" PRIu32, catalogue->count, plural, most);
        catalogue->count = most;
    }
}
